import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { createServer, type Server as HttpServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { CommandError } from "@populace/core";
import type { ServeSettings } from "@populace/embedding";
import type { Log } from "../log.js";
import { Authenticator, isLoopback } from "./authenticator.js";
import { PendingSockets } from "./pending-sockets.js";

export const DEFAULT_HOST = "127.0.0.1";
export const DEFAULT_PORT = 7777;

type Tokens = "token" | "hostToken" | "playerToken" | "viewerToken";
export type ListenOptions = Pick<ServeSettings, "host" | "port" | "allowOrigin" | Tokens> & {
  readonly hasAccounts?: boolean;
};

/** An open port and its authenticator. It may serve one world or many. */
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

/** Throws a `CommandError` that says why the port cannot be opened, and what to do. */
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
  const { token: admin, hostToken, playerToken: player, viewerToken: viewer } = options;
  const tokens = { admin, host: hostToken, player, viewer };
  const given = Object.values(tokens).filter(Boolean);
  if (new Set(given).size < given.length) throw new CommandError("two roles have the same token: give each its own");
  if (!onLoopback && given.length === 0 && !options.hasAccounts)
    throw new CommandError(`other machines can reach ${host}, so the server needs a token there: set one with --token`);
  return new Authenticator(onLoopback, tokens, options.allowOrigin ?? [], options.hasAccounts);
}

async function resolveHost(host: string): Promise<string> {
  const found = host === "" ? undefined : await lookup(host).catch(() => undefined);
  if (!found) throw new CommandError(`cannot find the address of the host "${host}"`);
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
    throw new CommandError(causes[code] ?? `cannot listen on port ${port} of ${address}: ${message}`);
  }
  return (http.address() as AddressInfo).port;
}
