import type { Simulation } from "@populace/simulation";
import { type ListenOptions, listen } from "./listener.js";
import type { Log } from "./log.js";
import { Pages } from "./pages.js";
import { Venue, type VenueOptions } from "./venue.js";

export interface ServerOptions extends ListenOptions, VenueOptions {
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
  /** After `close`: takes those bodies out, as if their players had left. */
  removePlayers(): void;
}

const logTrouble: Log = ({ level, message }) => {
  if (level !== "info") console.error(message);
};

/** Starts to run a simulation in real time, and to serve it. */
export async function serve(simulation: Simulation, options: ServerOptions = {}): Promise<Server> {
  const { log = logTrouble } = options;
  const listener = await listen(options, log);
  let venue: Venue;
  try {
    venue = new Venue(simulation, listener, options, log);
  } catch (error) {
    listener.close();
    throw error;
  }
  const pages = new Pages(listener, log);
  listener.http.on("request", (request, response) => void pages.answer(venue.site, request, response));
  listener.http.on("upgrade", (request, socket, head) => venue.upgrade(request, socket, head));
  return {
    url: listener.url,
    port: listener.port,
    publish: () => venue.publish(),
    advance: (ticks) => venue.advance(ticks),
    removePlayers: () => venue.removePlayers(),
    close() {
      listener.close();
      return venue.close();
    },
  };
}
