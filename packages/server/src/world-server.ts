import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { CommandError } from "@populace/core";
import { CloseCode } from "@populace/protocol";
import type { Simulation } from "@populace/simulation";
import { livePlayhead, type Recordings } from "./clock/live-playhead.js";
import { DEFAULT_REWIND_MEGABYTES, liveRewind } from "./clock/live-rewind.js";
import { editingCommands } from "./editing/commands.js";
import type { HostLegacy } from "./host/host-session.js";
import { hostSimulation } from "./hosting.js";
import type { Log } from "./log.js";
import type { Metrics } from "./monitoring/metrics.js";
import type { Site } from "./monitoring/pages.js";
import { watchCosts } from "./monitoring/tick-costs.js";
import { ConnectionAcceptor } from "./network/connection-acceptor.js";
import { ListenError, type Listener } from "./network/listener.js";
import type { Hosting } from "./network/session.js";
import { WIRE_LIMITS, type WireLimits } from "./network/wire-limits.js";
import type { SeatingRules, SeatLegacy } from "./players/seat.js";

export const DEFAULT_RULES: SeatingRules = {
  maxClients: 512,
  maxPlayers: 256,
  playerPrototype: "Player",
  graceSeconds: 30,
  possession: false,
  playerSees: "perceived",
};

/** A timer that is set for longer fires at once. */
const LONGEST_TIMER_SECONDS = Math.floor(2 ** 31 / 1000);

export interface WorldServerOptions extends Partial<SeatingRules> {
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
  /** Names what is failing to reach the disk, for `/healthz`. */
  readonly notSaving?: () => readonly string[];
  /** What one connection may cost. Those left out keep their defaults. */
  readonly limits?: Partial<WireLimits>;
}

/** What a server knows that its world's save does not, as JSON. With both, another can take its place. */
export interface Legacy {
  readonly paused: boolean;
  readonly seats: readonly SeatLegacy[];
  readonly host?: HostLegacy;
}

/** One world on a clock, with its clients. Sockets are handed to it. */
export class WorldServer {
  /** Runs before each tick, which is given up if it says false. */
  beforeTick: () => boolean = () => true;

  private readonly hosting: Hosting & { readonly metrics: Metrics };
  private readonly connectionAcceptor: ConnectionAcceptor;
  private readonly notSaving: WorldServerOptions["notSaving"];
  private readonly closeTimeTravel: () => Promise<void>;

  /** Throws a `ListenError` for options that are wrong. */
  constructor(
    simulation: Simulation,
    { authenticator, pendingSockets }: Listener,
    options: WorldServerOptions,
    log: Log,
  ) {
    const rules = rulesFor(simulation, options);
    const clockOwner = options.driven ? "embedder" : options.awaitsHost ? "awaitedHost" : "server";
    const hosting = hostSimulation(simulation, authenticator, rules, limitsFor(options), clockOwner, log, () =>
      this.beforeTick(),
    );
    const { loop, seating } = hosting;
    const rewinding = liveRewind(simulation, hosting, options.rewindMegabytes ?? DEFAULT_REWIND_MEGABYTES);
    const closePlayhead = livePlayhead(hosting, rewinding.rewinder, options.recordings);
    const stopWatchingCosts = watchCosts(simulation);
    this.hosting = hosting;
    this.notSaving = options.notSaving;
    this.connectionAcceptor = new ConnectionAcceptor(pendingSockets, hosting, rules.maxClients);
    this.closeTimeTravel = async () => {
      await rewinding.close();
      closePlayhead();
      stopWatchingCosts();
    };
    simulation.addCommand(rewinding.command);
    for (const command of editingCommands(simulation, options.edit === true, log)) simulation.addCommand(command);
    simulation.addStats("roles", () => ({ ...seating.clients }));
    simulation.addStats("server", () => ({
      paused: loop.paused,
      ...this.connectionAcceptor.stats(),
      players: seating.players.all.size,
      overruns: loop.overruns,
      droppedTicks: loop.droppedTicks,
      failedTicks: loop.failedTicks,
    }));
    if (!options.paused) loop.resume();
  }

  get site(): Site {
    const { loop, metrics } = this.hosting;
    return {
      metrics,
      health: () => {
        const failing = this.notSaving?.() ?? [];
        const status = loop.hasFailed ? "failed" : failing.length > 0 ? "notSaving" : "ok";
        return { status, paused: loop.paused, ...(failing.length > 0 && { failing }) };
      },
    };
  }

  /** All the time that has gone on ticks, and on telling clients of them. */
  get busyMs(): number {
    return this.hosting.metrics.busyMs;
  }

  get paused(): boolean {
    return this.hosting.loop.paused;
  }

  get droppedTicks(): number {
    return this.hosting.loop.droppedTicks;
  }

  /** By role. */
  get clients(): Readonly<Hosting["seating"]["clients"]> {
    return this.hosting.seating.clients;
  }

  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    this.connectionAcceptor.upgrade(request, socket, head);
  }

  publish(): void {
    this.hosting.broadcast.publish(this.hosting.loop.paused);
  }

  advance(ticks: number): number {
    return this.hosting.loop.advance(ticks);
  }

  /** Tells the clients, now and to come, where to ask for this world if they lose it. */
  direct(urls: readonly string[]): void {
    if (String(urls) === String(this.hosting.directions)) return;
    this.hosting.directions = urls;
    this.connectionAcceptor.direct();
  }

  /** A host's session is sound only with the world exactly as it last saw it, so only the last word has it. */
  bequeath(isLastWord: boolean): Legacy {
    const { loop, seating, desk } = this.hosting;
    return { paused: loop.paused, seats: seating.bequeath(), host: isLastWord ? desk.bequeath() : undefined };
  }

  /** Before the first tick, and the first client. */
  inherit({ paused, seats, host }: Legacy): void {
    const { loop, seating, desk } = this.hosting;
    seating.inherit(seats);
    if (host) desk.inherit(host);
    if (paused) loop.pause();
  }

  /** After `close`, for a world that runs on without its server. */
  removePlayers(): void {
    this.hosting.seating.players.removeBodies();
  }

  /** From the moment of the call, no tick runs and no message is answered. */
  async close(hasMoved = false): Promise<void> {
    const { loop, seating, desk, broadcast } = this.hosting;
    loop.stop();
    seating.close();
    if (hasMoved) await this.connectionAcceptor.close(CloseCode.Moved, "the world is moving to another node");
    else await this.connectionAcceptor.close(CloseCode.GoingAway, "the server is shutting down");
    desk.close();
    await this.closeTimeTravel();
    broadcast.close();
  }
}

function rulesFor({ content }: Simulation, options: WorldServerOptions): SeatingRules {
  const { maxClients, maxPlayers, playerPrototype, graceSeconds, possession, playerSees } = options;
  const given = Object.entries({ maxClients, maxPlayers, playerPrototype, graceSeconds, possession, playerSees });
  for (const [name, value] of given)
    if (typeof value === "number" && !(value >= 0)) throw new ListenError(`${name} must be 0 or more, not ${value}`);
  if (playerSees !== undefined && playerSees !== "perceived" && playerSees !== "all")
    throw new ListenError(`playerSees must be "perceived" or "all", not ${JSON.stringify(playerSees)}`);
  if (playerPrototype !== undefined && !content.hasEntity(playerPrototype))
    throw new ListenError(CommandError.unknown("entity prototype", playerPrototype, content.entityIds()).message);
  return { ...DEFAULT_RULES, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) };
}

function limitsFor({ limits = {} }: WorldServerOptions): Partial<WireLimits> {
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
