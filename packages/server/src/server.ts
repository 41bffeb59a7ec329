import type { Simulation } from "@populace/simulation";
import type { Log } from "./log.js";
import { Pages } from "./monitoring/pages.js";
import { type ListenOptions, listen } from "./network/listener.js";
import { WorldServer, type WorldServerOptions } from "./world-server.js";

export interface ServerOptions extends ListenOptions, WorldServerOptions {
  /** Without this, warnings and errors go to standard error. */
  readonly log?: Log;
}

export interface Server {
  /** `ws://HOST:PORT` */
  readonly url: string;
  readonly port: number;
  /** Sends the clients what has changed. For a host that keeps the server paused and steps the simulation itself. */
  publish(): void;
  /** For a `driven` server: runs that many ticks unless a client has paused it, and returns how many it ran. */
  advance(ticks: number): number;
  /** Stops the clock and closes every connection. The simulation stays open, with the players' bodies in it. */
  close(): Promise<void>;
  /** Call it after `close`, to remove those bodies as if their players had left. */
  removePlayers(): void;
}

const logProblems: Log = ({ level, message }) => {
  if (level !== "info") console.error(message);
};

/** Starts to run a simulation in real time, and to serve it. */
export async function serve(simulation: Simulation, options: ServerOptions = {}): Promise<Server> {
  const { log = logProblems } = options;
  const listener = await listen(options, log);
  let worldServer: WorldServer;
  try {
    worldServer = new WorldServer(simulation, listener, options, log);
  } catch (error) {
    listener.close();
    throw error;
  }
  const pages = new Pages(listener, log);
  listener.http.on("request", (request, response) => void pages.answer(worldServer, request, response));
  listener.http.on("upgrade", (request, socket, head) => worldServer.upgrade(request, socket, head));
  return {
    url: listener.url,
    port: listener.port,
    publish: () => worldServer.publish(),
    advance: (ticks) => worldServer.loop.advance(ticks),
    removePlayers: () => worldServer.seating.players.removeBodies(),
    close() {
      listener.close();
      return worldServer.close();
    },
  };
}
