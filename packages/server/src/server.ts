import { accountsOf, type ServeSettings } from "@populace/embedding";
import type { Simulation } from "@populace/simulation";
import type { Log } from "./log.js";
import { GameFiles } from "./monitoring/game-files.js";
import { Pages } from "./monitoring/pages.js";
import { type Listener, type ListenOptions, listen } from "./network/listener.js";
import { WorldServer, type WorldServerOptions } from "./world-server.js";

export interface ServerOptions extends ListenOptions, WorldServerOptions, Pick<ServeSettings, "public"> {
  /** Without this, warnings and errors go to standard error. */
  readonly log?: Log;
}

/** A world on a port of its own. */
export class Server extends WorldServer {
  /** `ws://HOST:PORT` */
  readonly url: string;
  readonly port: number;
  private readonly stopListening: () => void;

  constructor(simulation: Simulation, listener: Listener, options: WorldServerOptions, log: Log) {
    super(simulation, listener, options, log);
    this.url = listener.url;
    this.port = listener.port;
    this.stopListening = () => listener.close();
  }

  /** Stops the clock and closes every connection. The simulation stays open, with the players' bodies in it. */
  override close(): Promise<void> {
    this.stopListening();
    return super.close();
  }
}

const logProblems: Log = ({ level, message }) => {
  if (level !== "info") console.error(message);
};

/** Starts to run a simulation in real time, and to serve it. */
export async function serve(simulation: Simulation, options: ServerOptions = {}): Promise<Server> {
  const { log = logProblems } = options;
  const listener = await listen({ ...options, hasAccounts: accountsOf(simulation.features) !== undefined }, log);
  try {
    const gameFiles = options.public === undefined ? undefined : new GameFiles(options.public);
    const [server, pages] = [new Server(simulation, listener, options, log), new Pages(listener, log, gameFiles)];
    listener.http.on("request", (request, response) => void pages.answer(server, request, response));
    listener.http.on("upgrade", (request, socket, head) => server.upgrade(request, socket, head));
    return server;
  } catch (error) {
    listener.close();
    throw error;
  }
}
