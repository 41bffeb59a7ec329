import type { IncomingMessage, ServerResponse } from "node:http";
import { Allowance } from "./allowance.js";
import { inspectorFile } from "./inspector-files.js";
import type { Metrics } from "./metrics.js";
import type { Hosting } from "./session.js";

const SCRAPES_A_SECOND = 10;

interface Page {
  readonly status: number;
  readonly body: string;
  readonly headers?: Readonly<Record<string, string>>;
}

/** What the server says over plain HTTP. */
export class Pages {
  private readonly scrapes = new Allowance(SCRAPES_A_SECOND, 5 * SCRAPES_A_SECOND);

  constructor(
    private readonly hosting: Hosting,
    private readonly metrics: Metrics,
    private readonly url: string,
  ) {}

  async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { status, body, headers } = await this.pageFor(request).catch((error): Page => {
      const message = `could not answer an HTTP request: ${error instanceof Error ? error.stack : error}`;
      this.hosting.log({ level: "error", event: "httpError", message });
      return { status: 500, body: "the server failed while answering; its log has the cause" };
    });
    const always = { "content-type": "text/plain; charset=utf-8", "cache-control": "no-store", connection: "close" };
    response.writeHead(status, { ...always, ...headers }).end(body.endsWith("\n") ? body : `${body}\n`);
  }

  private async pageFor(request: IncomingMessage): Promise<Page> {
    const [path] = (request.url ?? "/").split("?");
    // A probe comes with no token and under any host name, so this tells next to nothing.
    if (path === "/healthz") return this.health();
    if (path === "/metrics") return this.scrape(request);
    const refusal = this.hosting.gate.refusal(request);
    if (refusal) return { status: 403, body: refusal };
    const file = await inspectorFile(path);
    return file ? { status: 200, ...file } : { status: 404, body: howToConnect(this.url) };
  }

  private health(): Page {
    const { loop } = this.hosting;
    return {
      status: loop.hasFailed ? 503 : 200,
      body: JSON.stringify({ status: loop.hasFailed ? "failed" : "ok", paused: loop.paused }),
      headers: { "content-type": "application/json" },
    };
  }

  private async scrape(request: IncomingMessage): Promise<Page> {
    const { gate } = this.hosting;
    // The checks of host and origin stand in for a token where there is none.
    const refusal = gate.needsToken ? undefined : gate.refusal(request);
    if (refusal) return { status: 403, body: refusal };
    if (!gate.roleOf(request.headers.authorization?.match(/^Bearer +(.*)$/i)?.[1])) {
      const body = "this needs one of the server's tokens, as `Authorization: Bearer TOKEN`";
      return { status: 401, body, headers: { "www-authenticate": "Bearer" } };
    }
    if (this.scrapes.waitMs > 0) {
      const body = `the metrics can be read ${SCRAPES_A_SECOND} times a second`;
      return { status: 429, body, headers: { "retry-after": "1" } };
    }
    this.scrapes.spend(1);
    return { status: 200, body: await this.metrics.text(), headers: { "content-type": this.metrics.contentType } };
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
