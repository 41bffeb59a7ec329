import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { createServer, type Server as HttpServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { CommandError } from "@populace/core";
import type { Simulation } from "@populace/simulation";
import { editingCommands } from "./editing/commands.js";
import { Entrance } from "./entrance.js";
import { Gate, isLoopback } from "./gate.js";
import { hostSimulation } from "./hosting.js";
import { livePlayhead, type Recordings } from "./live-playhead.js";
import { DEFAULT_REWIND_MEGABYTES, liveRewind } from "./live-rewind.js";
import type { Log } from "./log.js";
import { Pages } from "./pages.js";
import type { SeatingRules } from "./seat.js";
import { watchCosts } from "./tick-costs.js";
import { WIRE_LIMITS, type WireLimits } from "./wire-limits.js";

export const DEFAULT_HOST = "127.0.0.1";
export const DEFAULT_PORT = 7777;
export const DEFAULT_RULES: SeatingRules = {
  maxClients: 512,
  maxPlayers: 256,
  playerPrototype: "Player",
  graceSeconds: 30,
  possession: true,
};

/** A timer that is set for longer fires at once. */
const LONGEST_TIMER_SECONDS = Math.floor(2 ** 31 / 1000);

export interface ServerOptions extends Partial<SeatingRules> {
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
  /** Starts with the clock stopped. */
  readonly paused?: boolean;
  /** The clock is the caller's, who calls `advance`. */
  readonly driven?: boolean;
  /** No tick runs while there is no host. */
  readonly awaitsHost?: boolean;
  /** The most memory that `rewind` may keep the past in. 0 turns it off. */
  readonly rewindMegabytes?: number;
  /** Those that an admin may open in place of the world. */
  readonly recordings?: Recordings;
  /** Lets an admin save prototype files, with `edit save`. */
  readonly edit?: boolean;
  /** What one connection may cost. Those left out keep their defaults. */
  readonly limits?: Partial<WireLimits>;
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
}

/** The server could not start. The message says why, and what to do. */
export class ListenError extends Error {}

const logTrouble: Log = ({ level, message }) => {
  if (level !== "info") console.error(message);
};

/** Starts to run a simulation in real time, and to serve it. */
export async function serve(simulation: Simulation, options: ServerOptions = {}): Promise<Server> {
  const { host = DEFAULT_HOST, log = logTrouble } = options;
  const address = await resolveHost(host);
  const gate = gateFor(host, isLoopback(address), options);
  const rules = rulesFor(simulation, options);
  const limits = limitsFor(options);
  const http = createServer();
  const port = await listen(http, address, options.port ?? DEFAULT_PORT);
  const url = `ws://${isIPv6(host) ? `[${host}]` : host}:${port}`;

  const clockOwner = options.driven ? "embedder" : options.awaitsHost ? "awaitedHost" : "server";
  const hosting = hostSimulation(simulation, gate, rules, limits, clockOwner, log);
  const { loop, broadcast, seating } = hosting;
  const rewinding = liveRewind(simulation, hosting, options.rewindMegabytes ?? DEFAULT_REWIND_MEGABYTES);
  const closePlayhead = livePlayhead(hosting, rewinding.rewinder, options.recordings);
  const stopWatchingCosts = watchCosts(simulation);
  const entrance = new Entrance(http, hosting, rules.maxClients);
  const pages = new Pages(hosting, hosting.metrics, url);
  http.on("request", (request, response) => void pages.answer(request, response));
  simulation.addCommand(rewinding.command);
  for (const command of editingCommands(simulation, options.edit === true, log)) simulation.addCommand(command);
  simulation.addStats("roles", () => ({ ...seating.clients }));
  simulation.addStats("server", () => ({
    paused: loop.paused,
    ...entrance.stats(),
    players: seating.players.all.size,
    overruns: loop.overruns,
    droppedTicks: loop.droppedTicks,
    failedTicks: loop.failedTicks,
  }));

  if (!options.paused) loop.resume();
  return {
    url,
    port,
    publish: () => broadcast.publish(loop.paused),
    advance: (ticks) => loop.advance(ticks),
    async close() {
      loop.stop();
      seating.close();
      await entrance.close();
      hosting.desk.close();
      await rewinding.close();
      closePlayhead();
      stopWatchingCosts();
      broadcast.close();
    },
  };
}

function gateFor(host: string, onLoopback: boolean, options: ServerOptions): Gate {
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
  return new Gate(onLoopback, tokens, options.origins ?? []);
}

function rulesFor({ content }: Simulation, options: ServerOptions): SeatingRules {
  const { maxClients, maxPlayers, playerPrototype, graceSeconds, possession } = options;
  const given = Object.entries({ maxClients, maxPlayers, playerPrototype, graceSeconds, possession });
  for (const [name, value] of given)
    if (typeof value === "number" && !(value >= 0)) throw new ListenError(`${name} must be 0 or more, not ${value}`);
  if (playerPrototype !== undefined && !content.hasEntity(playerPrototype))
    throw new ListenError(CommandError.unknown("entity prototype", playerPrototype, content.entityIds()).message);
  return { ...DEFAULT_RULES, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) };
}

function limitsFor({ limits = {} }: ServerOptions): Partial<WireLimits> {
  const given = Object.entries(limits).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!Object.hasOwn(WIRE_LIMITS, name))
      throw new ListenError(CommandError.unknown("limit", name, Object.keys(WIRE_LIMITS)).message);
    const most = name.endsWith("Seconds") ? LONGEST_TIMER_SECONDS : Number.MAX_SAFE_INTEGER;
    if (!(value > 0 && value <= most))
      throw new ListenError(`limits.${name} must be above 0 and at most ${most}, not ${value}`);
  }
  return Object.fromEntries(given);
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
