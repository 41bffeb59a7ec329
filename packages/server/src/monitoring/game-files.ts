import { readFile } from "node:fs/promises";
import { type IncomingMessage, type ServerResponse, STATUS_CODES } from "node:http";
import serveStatic from "serve-static";
import type { Page } from "./inspector-files.js";

const PREFIX = "/play";
const CLIENT_PATH = `${PREFIX}/populace-client.js`;
const CLIENT_FILE = new URL("../../../populace/dist/client.min.js", import.meta.url);

export const isGameFile = (path: string): boolean => path === PREFIX || path.startsWith(`${PREFIX}/`);

/** Serves a folder of the game's own files under `/play/`, and beside them the client library. */
export class GameFiles {
  private readonly serveFile: serveStatic.RequestHandler<ServerResponse>;

  constructor(folder: string) {
    this.serveFile = serveStatic(folder, { dotfiles: "ignore", fallthrough: false });
  }

  /** Sends the file that a request names, or returns the page to send in its place. */
  async send(request: IncomingMessage, response: ServerResponse): Promise<Page | undefined> {
    const { url = PREFIX } = request;
    if (url.split("?")[0] === CLIENT_PATH) {
      const headers = { "content-type": "text/javascript; charset=utf-8" };
      return { status: 200, body: await readFile(CLIENT_FILE, "utf8"), headers };
    }
    // A socket that was kept alive would be cut off as one that has failed to become a websocket.
    response.setHeader("connection", "close").setHeader("x-content-type-options", "nosniff");
    // As Express mounts a handler: the redirect from a folder's name to `name/` is made from `originalUrl`.
    Object.assign(request, { originalUrl: url, url: url.slice(PREFIX.length).replace(/^\/?/, "/") });
    return new Promise((resolve, reject) => {
      response.once("close", () => resolve(undefined));
      this.serveFile(request, response, (error) => {
        // The error's own message would give away the folder's path.
        if (error && error.status < 500) resolve({ status: error.status, body: `${STATUS_CODES[error.status]}` });
        else reject(error);
      });
    });
  }
}
