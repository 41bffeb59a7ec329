import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { createServer, type Server as HttpServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import type { Simulation } from "@populace/simulation";
import { WebSocketServer } from "ws";
import { Breakpoints } from "./breakpoints.js";
import { Broadcast } from "./broadcast.js";
import { Gate, isLoopback } from "./gate.js";
import { liveReload } from "./live-reload.js";
import { DEFAULT_REWIND_MEGABYTES, liveRewind } from "./live-rewind.js";
import { runControlCommands } from "./run-control.js";
import { Seating } from "./seat.js";
import { type Hosting, Session } from "./session.js";
import { TickLoop } from "./tick-loop.js";

export const DEFAULT_HOST = "127.0.0.1";
export const DEFAULT_PORT = 7777;

/** A frame above this is not even read: the socket closes with 1009. */
const LONGEST_FRAME_BYTES = 1 << 20;
const GOING_AWAY = 1001;
const DROP_NOTICE_EVERY_MS = 5000;

export interface ServerOptions {
  readonly host?: string;
  /** 0 takes a free one. */
  readonly port?: number;
  /** What a client must give in its hello. Needed on any address but loopback. */
  readonly token?: string;
  /** Web pages that may connect, besides those of the server's own origin. */
  readonly origins?: readonly string[];
  /** Starts with the clock stopped. */
  readonly paused?: boolean;
  /** The most memory that `rewind` may keep the past in. 0 turns it off. */
  readonly rewindMegabytes?: number;
  /** Hears of dropped ticks and internal errors. They go to standard error unless this is given. */
  readonly onNotice?: (text: string) => void;
}

export interface Server {
  /** `ws://HOST:PORT` */
  readonly url: string;
  readonly port: number;
  /** Sends the clients what has changed. For a host that keeps the server paused and steps the simulation itself. */
  publish(): void;
  /** Stops the clock and closes every connection. The simulation stays open. */
  close(): Promise<void>;
}

/** The server could not start. The message says why, and what to do. */
export class ListenError extends Error {}

/** Starts to run a simulation in real time, and to serve it. */
export async function serve(simulation: Simulation, options: ServerOptions = {}): Promise<Server> {
  const { host = DEFAULT_HOST, token, origins = [], onNotice = console.error } = options;
  const address = await resolveHost(host);
  const gate = new Gate(isLoopback(address), token, origins);
  if (!isLoopback(address) && !gate.needsToken) {
    throw new ListenError(`other machines can reach ${host}, so the server needs a token there: set one with --token`);
  }
  const http = createServer();
  const port = await listen(http, address, options.port ?? DEFAULT_PORT);
  const url = `ws://${isIPv6(host) ? `[${host}]` : host}:${port}`;

  const hosting = hostSimulation(simulation, gate, onNotice);
  const { loop } = hosting;
  const rewinding = liveRewind(simulation, loop, options.rewindMegabytes ?? DEFAULT_REWIND_MEGABYTES);
  simulation.addCommand(rewinding.command);
  const sessions = new Set<Session>();
  simulation.addStats("server", () => ({
    paused: loop.paused,
    clients: sessions.size,
    clientsBehind: [...sessions].filter(({ connection }) => connection.congested).length,
    overruns: loop.overruns,
    droppedTicks: loop.droppedTicks,
  }));

  const sockets = new WebSocketServer({
    server: http,
    maxPayload: LONGEST_FRAME_BYTES,
    autoPong: false,
    clientTracking: false,
    verifyClient: ({ req }, answer) => {
      const refusal = gate.refusal(req);
      answer(refusal === undefined, 403, refusal);
    },
  });
  sockets.on("error", (error) => onNotice(`could not accept a connection: ${error.message}`));
  sockets.on("connection", (socket) => {
    const session = new Session(socket, hosting);
    sessions.add(session);
    void session.connection.closed.then(() => sessions.delete(session));
  });
  http.on("request", (request, response) => {
    const refusal = gate.refusal(request);
    response.writeHead(refusal ? 403 : 200, { "content-type": "text/plain; charset=utf-8" });
    response.end(`${refusal ?? howToConnect(url)}\n`);
  });

  if (!options.paused) loop.resume();
  return {
    url,
    port,
    publish: () => hosting.broadcast.publish(loop.paused),
    async close() {
      loop.pause();
      rewinding.close();
      sockets.close();
      http.close();
      http.closeAllConnections();
      const connections = [...sessions].map(({ connection }) => connection);
      for (const connection of connections) connection.close(GOING_AWAY, "the server is shutting down");
      await Promise.all(connections.map(({ closed }) => closed));
    },
  };
}

function hostSimulation(simulation: Simulation, gate: Gate, notice: (text: string) => void): Hosting {
  const broadcast = new Broadcast(simulation);
  let quietUntil = 0;
  const loop: TickLoop = new TickLoop(simulation.world.tickRate, {
    tick: () => simulation.step(),
    ticked: () => broadcast.publish(loop.paused),
    dropped(ticks) {
      if (performance.now() < quietUntil) return;
      quietUntil = performance.now() + DROP_NOTICE_EVERY_MS;
      const lost = ticks === 1 ? "1 tick" : `${ticks} ticks`;
      notice(
        `the server fell behind at tick ${simulation.world.tick} and dropped ${lost} (${loop.droppedTicks} in all)`,
      );
    },
    failed: (error) =>
      notice(`paused, as tick ${simulation.world.tick} threw: ${error instanceof Error ? error.stack : error}`),
  });
  const { command: breakCommand } = new Breakpoints(simulation, loop, notice);
  for (const command of [...runControlCommands(loop), breakCommand, liveReload(simulation)])
    simulation.addCommand(command);
  const seating = new Seating(simulation, (token) => gate.accepts(token));
  return { simulation, loop, broadcast, gate, seating, log: ({ message }) => notice(message) };
}

async function resolveHost(host: string): Promise<string> {
  const found = host === "" ? undefined : await lookup(host).catch(() => undefined);
  if (!found) throw new ListenError(`cannot find the address of the host "${host}"`);
  return found.address;
}

async function listen(http: HttpServer, address: string, port: number): Promise<number> {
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

function howToConnect(url: string): string {
  return [
    "This is a Populace server. It speaks websocket.",
    "",
    `From a terminal:  populace console ${url}`,
    `From a program:   connect to ${url} and send {"type": "command", "id": 1, "line": "help"}`,
  ].join("\n");
}
