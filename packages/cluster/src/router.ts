import { type IncomingMessage, type ServerResponse, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { didYouMean } from "@populace/core";
import { CloseCode, DIRECTIONS_HEADER, type ServerMessage } from "@populace/protocol";
import { type Listener, type Log, Pages, type Site, sendPage, type WorldServer } from "@populace/server";
import { WebSocketServer } from "ws";

/** How long a client waits for a world that is between nodes. It is a little less than `PendingSockets` allows. */
const LONGEST_WAIT_MS = 8000;
const POLL_MS = 100;

export interface WorldLocator {
  /** The first is the default world. */
  readonly names: readonly string[];
  /** Also true for a world that only other nodes were configured with, as its clients may be sent here. */
  knows(world: string): boolean;
  worldServerOf(world: string): WorldServer | undefined;
  /** The address of the other node that runs it, as last listed. */
  nodeOf(world: string): string | undefined;
  /** Where to ask for it: first the other node that runs it, if one does, and this node last. */
  directions(world: string): string[];
  isOpenAnywhere(world: string): boolean;
}

/** Routes a node's requests: `/NAME` goes to that world if it runs here, and is otherwise redirected. */
export class Router {
  private readonly pages: Pages;
  /** For clients that are only redirected. Nothing that they send is read. */
  private readonly redirector = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: 1 << 16 });

  constructor(
    private readonly listener: Listener,
    private readonly worlds: WorldLocator,
    private readonly site: Site,
    log: Log,
  ) {
    this.pages = new Pages(listener, log);
    listener.http.on("request", (request, response) => void this.answer(request, response));
    listener.http.on("upgrade", (request, socket, head) => void this.upgrade(request, socket, head));
  }

  private answer(request: IncomingMessage, response: ServerResponse): unknown {
    const { worlds } = this;
    const { name, rest } = split(request);
    const serve = (site: Site, url: string): unknown =>
      this.pages.answer(site, Object.assign(request, { url }), response);
    const redirect = (location: string): void =>
      sendPage(response, { status: 307, body: location, headers: { location } });
    if (name === "healthz" || name === "metrics") return serve(this.site, `/${name}`);
    const refusal = this.listener.authenticator.refusal(request);
    if (refusal) return sendPage(response, { status: 403, body: refusal });
    if (name !== "" && !worlds.knows(name)) return sendPage(response, { status: 404, body: this.unknown(name) });
    if (name === "" || rest === "") return redirect(`/${name || worlds.names[0]}/`);
    // Any node can serve a world's inspector, which then follows the world as any client does.
    const site = rest === "/healthz" || rest === "/metrics" ? worlds.worldServerOf(name) : this.site;
    if (site) return serve(site, rest);
    const url = worlds.nodeOf(name);
    if (url) return redirect(`${url.replace(/^ws/, "http")}/${name}${rest}`);
    return sendPage(response, { status: 503, body: `the world "${name}" is between nodes` });
  }

  private async upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    const { worlds } = this;
    const name = split(request).name || worlds.names[0];
    socket.on("error", () => socket.destroy());
    const refusal = this.listener.authenticator.refusal(request);
    if (refusal) return reply(socket, 403, refusal);
    const sendAndClose = (message: ServerMessage, code: number, reason: string): void =>
      this.redirector.handleUpgrade(request, socket, head, (websocket) => {
        websocket.on("error", () => socket.destroy());
        websocket.send(JSON.stringify(message));
        websocket.close(code, reason);
      });
    if (!worlds.knows(name)) {
      const text = this.unknown(name);
      if (!readsDirections(request)) return reply(socket, 404, text);
      const error = { type: "error", ok: false, code: "unknownWorld", text } as const;
      return sendAndClose(error, CloseCode.Refused, "there is no such world");
    }
    const until = performance.now() + LONGEST_WAIT_MS;
    while (!worlds.isOpenAnywhere(name) && performance.now() < until && this.listener.http.listening) {
      await sleep(POLL_MS);
      if (socket.destroyed) return;
    }
    const [worldServer, url] = [worlds.worldServerOf(name), worlds.nodeOf(name)];
    if (worldServer) return worldServer.upgrade(request, socket, head);
    const reason = `the world "${name}" is ${url ? "on another node" : "between nodes"}`;
    if (!readsDirections(request))
      return url ? reply(socket, 307, reason, `${url}/${name}`) : reply(socket, 503, reason);
    sendAndClose({ type: "directions", urls: worlds.directions(name) }, CloseCode.Moved, reason);
  }

  private unknown(name: string): string {
    const hint = didYouMean(name, this.worlds.names);
    return `the cluster has no world "${name.slice(0, 64)}"${hint ? `; ${hint}` : ""}`;
  }
}

function split({ url = "/" }: IncomingMessage): { name: string; rest: string } {
  const [, name = "", rest = ""] = /^\/([^/?]*)([^?]*)/.exec(url) ?? [];
  return { name, rest };
}

/** The standard WebSocket, in a browser or in Node, can neither follow a redirect nor read a refusal. */
function readsDirections({ headers }: IncomingMessage): boolean {
  return [DIRECTIONS_HEADER, "origin", "sec-fetch-mode"].some((name) => headers[name] !== undefined);
}

function reply(socket: Duplex, status: number, text: string, location?: string): void {
  const lines = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    "Connection: close",
    "Content-Type: text/plain; charset=utf-8",
    `Content-Length: ${Buffer.byteLength(text)}`,
    ...(location ? [`Location: ${location}`] : []),
  ];
  socket.end(`${lines.join("\r\n")}\r\n\r\n${text}`, () => socket.destroy());
}
