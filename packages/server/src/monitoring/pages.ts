import type { IncomingMessage, ServerResponse } from "node:http";
import type { Log } from "../log.js";
import type { Listener } from "../network/listener.js";
import { TokenBucket } from "../network/token-bucket.js";
import { type GameFiles, isGameFile } from "./game-files.js";
import { inspectorFile, type Page } from "./inspector-files.js";

const SCRAPES_A_SECOND = 10;

export function sendPage(response: ServerResponse, { status, body, headers }: Page): void {
  const always = {
    "content-type": "text/plain; charset=utf-8",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
    connection: "close",
  };
  response.writeHead(status, { ...always, ...headers }).end(body.endsWith("\n") ? body : `${body}\n`);
}

/** What the pages are about: a world, or a node of a cluster. */
export interface Site {
  /** Any status but `ok`, `notSaving` and `degraded` is a failure. */
  health(): { readonly status: string };
  readonly metrics: { readonly contentType: string; text(): Promise<string> };
  /** Its inspector may follow the world to other nodes. */
  readonly roams?: boolean;
}

/** Answers plain HTTP: the health probe, the metrics, the inspector's files and the game's. */
export class Pages {
  private readonly scrapes = new TokenBucket(SCRAPES_A_SECOND, 5 * SCRAPES_A_SECOND);

  constructor(
    private readonly listener: Listener,
    private readonly log: Log,
    private readonly gameFiles?: GameFiles,
  ) {}

  async answer(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const page = await this.pageFor(site, request, response).catch((error): Page => {
      const message = `could not answer an HTTP request: ${error instanceof Error ? error.stack : error}`;
      this.log({ level: "error", event: "httpError", message });
      return { status: 500, body: "the server failed while answering; its log has the cause" };
    });
    if (!page) return;
    if (response.headersSent) response.destroy();
    else sendPage(response, page);
  }

  /** Undefined if the response has been sent already. */
  private async pageFor(site: Site, request: IncomingMessage, response: ServerResponse): Promise<Page | undefined> {
    const [path] = (request.url ?? "/").split("?");
    // A probe has no token and may use any host name, so this page reveals almost nothing.
    if (path === "/healthz") return this.health(site);
    if (path === "/metrics") return this.scrape(site, request);
    const refusal = this.listener.authenticator.refusal(request);
    if (refusal) return { status: 403, body: refusal };
    if (this.gameFiles && isGameFile(path)) return this.gameFiles.send(request, response);
    return (await inspectorFile(path, site.roams)) ?? { status: 404, body: howToConnect(this.listener.url) };
  }

  private health(site: Site): Page {
    const health = site.health();
    return {
      // A supervisor restarts a server that fails its probe, which would lose all that it has been unable to save.
      status: ["ok", "notSaving", "degraded"].includes(health.status) ? 200 : 503,
      body: JSON.stringify(health),
      headers: { "content-type": "application/json" },
    };
  }

  private async scrape({ metrics }: Site, request: IncomingMessage): Promise<Page> {
    const { authenticator } = this.listener;
    // Without tokens, the checks of host and origin protect the metrics instead.
    const refusal = authenticator.needsToken ? undefined : authenticator.refusal(request);
    if (refusal) return { status: 403, body: refusal };
    const role = authenticator.roleOf(request.headers.authorization?.match(/^Bearer +(.*)$/i)?.[1]);
    // The metrics count entities and events that a player may not see.
    if (role === "player") return { status: 403, body: "a player's token does not allow this" };
    if (!role) {
      const body = "this needs one of the server's tokens, as `Authorization: Bearer TOKEN`";
      return { status: 401, body, headers: { "www-authenticate": "Bearer" } };
    }
    if (this.scrapes.waitMs > 0) {
      const body = `the metrics can be read ${SCRAPES_A_SECOND} times a second`;
      return { status: 429, body, headers: { "retry-after": "1" } };
    }
    this.scrapes.spend(1);
    return { status: 200, body: await metrics.text(), headers: { "content-type": metrics.contentType } };
  }
}

function howToConnect(url: string): string {
  return [
    "This is a Populace server. It speaks websocket.",
    "",
    `From a browser:   ${url.replace("ws:", "http:")}`,
    `From a terminal:  populace console ${url}`,
    `From a program:   connect to ${url} and send {"type": "command", "id": 1, "line": "help"}`,
    "For monitoring:   /healthz and /metrics",
  ].join("\n");
}
