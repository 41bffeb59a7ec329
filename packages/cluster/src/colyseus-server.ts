import { format } from "node:util";
import { matchMaker, Server, type ServerOptions, Transport } from "@colyseus/core";
import type { Log } from "@populace/server";

/** A node's clients speak the plain protocol, on a port that the `Router` serves. So Colyseus opens none. */
class NoTransport extends Transport {
  listen(_port?: unknown, _host?: string, _backlog?: number, onListening?: () => void): this {
    onListening?.();
    return this;
  }

  override bindRouter(): void {}
  shutdown(): void {}
  simulateLatency(): void {}
}

type Settings = Required<Pick<ServerOptions, "presence" | "driver" | "publicAddress" | "selectProcessIdToCreateRoom">>;

/** The Colyseus server that a node is. The command handles the signals, as a node has its own exit codes. */
export function colyseusServer(settings: Settings, log: Log): Server {
  const warn = (...parts: unknown[]): void => log({ level: "warn", event: "console", message: format(...parts) });
  const ignore = (): void => undefined;
  // Colyseus's health checks would unlist a slow node's rooms. The leases decide which nodes are dead.
  matchMaker.setHealthChecksEnabled(false);
  return new Server({
    ...settings,
    transport: new NoTransport(),
    logger: { error: warn, warn, info: ignore, debug: ignore, trace: ignore },
    gracefullyShutdown: false,
    greet: false,
  });
}
