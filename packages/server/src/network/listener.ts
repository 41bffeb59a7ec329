import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { createServer, type Server as HttpServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import type { Log } from "../log.js";
import { Authenticator, isLoopback } from "./authenticator.js";
import { PendingSockets } from "./pending-sockets.js";

export const DEFAULT_HOST = "127.0.0.1";
export const DEFAULT_PORT = 7777;

export interface ListenOptions {
  readonly host?: string;
  /** 0 takes a free one. */
  readonly port?: number;
  /** The admin's. Once any token is set, every client needs one. Any address but loopback needs at least one. */
  readonly token?: string;
  readonly hostToken?: string;
  readonly playerToken?: string;
  readonly viewerToken?: string;
  /** Web pages that may connect, besides those of the server's own origin. */
  readonly origins?: readonly string[];
}

/** The server could not start. The message says why, and what to do. */
export class ListenError extends Error {}

/** An open port, with who may come through it. It may lead to one world or to many. */
export interface Listener {
  readonly http: HttpServer;
  readonly authenticator: Authenticator;
  readonly pendingSockets: PendingSockets;
  /** `ws://HOST:PORT` */
  readonly url: string;
  readonly port: number;
  /** Takes no more connections, and ends those that are not yet websockets. */
  close(): void;
}

export async function listen(options: ListenOptions, log: Log): Promise<Listener> {
  const { host = DEFAULT_HOST } = options;
  const address = await resolveHost(host);
  const authenticator = authenticatorFor(host, isLoopback(address), options);
  const http = createServer();
  const pendingSockets = new PendingSockets(http);
  const port = await bind(http, address, options.port ?? DEFAULT_PORT);
  http.on("error", ({ message }) =>
    log({ level: "error", event: "acceptFailed", message: `could not accept a connection: ${message}` }),
  );
  const close = (): void => {
    http.close();
    pendingSockets.close();
  };
  return { http, authenticator, pendingSockets, url: `ws://${isIPv6(host) ? `[${host}]` : host}:${port}`, port, close };
}

function authenticatorFor(host: string, onLoopback: boolean, options: ListenOptions): Authenticator {
  const tokens = {
    admin: options.token,
    host: options.hostToken,
    player: options.playerToken,
    viewer: options.viewerToken,
  };
  const given = Object.values(tokens).filter(Boolean);
  if (new Set(given).size < given.length) throw new ListenError("two roles have the same token: give each its own");
  if (!onLoopback && given.length === 0)
    throw new ListenError(`other machines can reach ${host}, so the server needs a token there: set one with --token`);
  return new Authenticator(onLoopback, tokens, options.origins ?? []);
}

async function resolveHost(host: string): Promise<string> {
  const found = host === "" ? undefined : await lookup(host).catch(() => undefined);
  if (!found) throw new ListenError(`cannot find the address of the host "${host}"`);
  return found.address;
}

async function bind(http: HttpServer, address: string, port: number): Promise<number> {
  try {
    await once(http.listen(port, address), "listening");
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    const causes: Record<string, string> = {
      EADDRINUSE: `port ${port} is already in use: stop what is using it, or choose another with --port`,
      EACCES: `this user may not listen on port ${port}: choose another with --port`,
      EADDRNOTAVAIL: `${address} is not an address of this machine`,
    };
    throw new ListenError(causes[code] ?? `cannot listen on port ${port} of ${address}: ${message}`);
  }
  return (http.address() as AddressInfo).port;
}
