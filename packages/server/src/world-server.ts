import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { accountsOf, type Identity, type ServeSettings } from "@populace/embedding";
import { CloseCode } from "@populace/protocol";
import { type Simulation, Spawner } from "@populace/simulation";
import { WebSocketServer } from "ws";
import type { AccountOptions } from "./accounts/ledger.js";
import { breakCommand } from "./clock/breakpoints.js";
import { runControlCommands } from "./clock/run-control.js";
import { TickLoop } from "./clock/tick-loop.js";
import { addTimeTravel, DEFAULT_REWIND_MEGABYTES, type Recordings } from "./clock/time-travel.js";
import { editingCommands } from "./editing/commands.js";
import { HostEndpoint } from "./host/host-endpoint.js";
import type { HostHandoverState } from "./host/host-session.js";
import type { Log } from "./log.js";
import { Metrics } from "./monitoring/metrics.js";
import type { Site } from "./monitoring/pages.js";
import { watchCosts } from "./monitoring/tick-costs.js";
import { Authenticator } from "./network/authenticator.js";
import type { Listener } from "./network/listener.js";
import type { ServerSocket } from "./network/server-socket.js";
import { Session } from "./network/session.js";
import { limitsWith, type WireLimits } from "./network/wire-limits.js";
import { type SeatHandoverState, Seating, type SeatingRules, SPARE_ADMIN_SEATS } from "./players/seat.js";
import { Broadcast } from "./replication/broadcast.js";
import type { ServerContext } from "./server-context.js";

export const DEFAULT_RULES: SeatingRules = {
  maxClients: 512,
  maxPlayers: 256,
  playerProto: "Player",
  grace: 30,
  possess: false,
  playerSees: "perceived",
};

/** A longer frame is not even read: the socket closes with 1009. */
export const LONGEST_FRAME_BYTES = 1 << 20;
/** Websockets allowed beyond the seats, so that a client can be told in the protocol that the server is full. */
const SPARE_SOCKETS = 64;
const DROP_NOTICE_EVERY_MS = 5000;

export interface WorldServerOptions extends Partial<SeatingRules>, Pick<ServeSettings, "paused" | "edit"> {
  /** The caller runs the ticks, by calling `advance`. */
  readonly driven?: boolean;
  /** No tick runs while there is no host. */
  readonly sidecar?: boolean;
  /** The most megabytes that `rewind` may keep the past in. 0 turns it off. */
  readonly rewindMemory?: number;
  /** The recordings that an admin may open in place of the world. */
  readonly recordings?: Recordings;
  /** Names what is failing to reach the disk, for `/healthz`. */
  readonly notSaving?: () => readonly string[];
  /** With a store, call `seating.recover` first, and `saved` on the accounts' ledger after each save. */
  readonly accounts?: AccountOptions;
  /** What one connection may cost. Those left out keep their defaults. */
  readonly limits?: Partial<WireLimits>;
}

/** The server's state that is not in its world's save. With both, another server can take over. It is stored as JSON. */
export interface HandoverState {
  readonly paused: boolean;
  readonly seats: readonly SeatHandoverState[];
  readonly host?: HostHandoverState;
}

/** One world on a clock, with its clients. It opens no port: sockets are handed to `upgrade` or `accept`. */
export class WorldServer implements ServerContext, Site {
  readonly authenticator: Authenticator;
  readonly broadcast: Broadcast;
  readonly metrics: Metrics;
  readonly seating: Seating;
  readonly loop: TickLoop;
  readonly hostEndpoint: HostEndpoint;
  directions: readonly string[] = [];
  /** Runs before each tick. If it returns false, the tick is skipped. */
  beforeTick: () => boolean = () => true;

  private readonly sockets: WebSocketServer;
  private readonly sessions = new Set<Session>();
  private readonly cleanUps: (() => unknown)[];
  private turnedAway = 0;
  private nextDropNoticeAt = 0;

  /** Throws a `CommandError` for options that are wrong. */
  constructor(
    readonly simulation: Simulation,
    private readonly listener: Listener | undefined,
    private readonly options: WorldServerOptions,
    readonly log: Log,
  ) {
    const rules = rulesFor(simulation, options);
    const clockOwner = options.driven ? "embedder" : options.sidecar ? "awaitedHost" : "server";
    this.authenticator =
      listener?.authenticator ?? new Authenticator(true, {}, [], accountsOf(simulation.features) !== undefined);
    this.broadcast = new Broadcast(simulation, limitsWith(options.limits));
    this.metrics = new Metrics(simulation, this.broadcast.traffic);
    this.seating = new Seating(simulation, rules, options.accounts ?? { world: "world" }, log, () =>
      this.broadcast.publishSoon(loop.paused),
    );
    const loop = this.createLoop();
    this.loop = loop;
    this.hostEndpoint = new HostEndpoint(simulation, loop, this.broadcast, clockOwner, log);
    this.sockets = this.createSockets(rules.maxClients + SPARE_ADMIN_SEATS + SPARE_SOCKETS);

    const commands = [...runControlCommands(this), breakCommand(this), ...editingCommands(this, options.edit === true)];
    for (const command of commands) simulation.addCommand(command);
    const megabytes = options.rewindMemory ?? DEFAULT_REWIND_MEGABYTES;
    this.cleanUps = [addTimeTravel(this, megabytes, options.recordings), watchCosts(simulation)];
    simulation.addStats("roles", () => ({ ...this.seating.clients }));
    simulation.addStats("server", () => ({
      paused: loop.paused,
      clients: this.sessions.size,
      clientsBehind: [...this.sessions].filter(({ connection }) => connection.congested).length,
      sockets: this.sessions.size + (listener?.pendingSockets.size ?? 0),
      turnedAway: this.turnedAway,
      players: this.seating.players.all.size,
      overruns: loop.overruns,
      droppedTicks: loop.droppedTicks,
      failedTicks: loop.failedTicks,
    }));
    if (!options.paused) loop.resume();
  }

  health(): { status: string; paused: boolean; failing?: readonly string[] } {
    const failing = [
      ...(this.options.notSaving?.() ?? []),
      ...(this.seating.accounts.ledger.isFailing ? ["accounts"] : []),
    ];
    const status = this.loop.hasFailed ? "failed" : failing.length > 0 ? "notSaving" : "ok";
    return { status, paused: this.loop.paused, ...(failing.length > 0 && { failing }) };
  }

  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    this.sockets.handleUpgrade(request, socket, head, (websocket) => {
      this.listener?.pendingSockets.remove(socket);
      this.accept(websocket);
    });
  }

  /**
   * Serves a socket that is open already. With no `identity` the client needs a token, the listener's or the game's,
   * and with neither of those it is a player. `heldSeat` is the key of the seat that it had on an earlier socket.
   */
  accept(socket: ServerSocket, identity?: Identity, heldSeat?: string): Pick<Session, "seat"> {
    const session = new Session(
      socket,
      this,
      identity ?? (this.listener || this.authenticator.needsToken ? undefined : {}),
      heldSeat,
    );
    this.sessions.add(session);
    void session.connection.closed.then(() => this.sessions.delete(session));
    return session;
  }

  /** Sends the clients what has changed. */
  publish(): void {
    this.broadcast.publish(this.loop.paused);
  }

  /** Tells present and future clients where to ask for this world if they lose it. */
  setDirections(urls: readonly string[]): void {
    if (String(urls) === String(this.directions)) return;
    this.directions = urls;
    for (const session of this.sessions) session.sendDirections();
  }

  /** A host's session is valid only with the exact world that it last saw, so only the final state includes it. */
  exportState(isFinal: boolean): HandoverState {
    const host = isFinal ? this.hostEndpoint.session?.exportState() : undefined;
    return { paused: this.loop.paused, seats: this.seating.exportState(), host };
  }

  /** Call it before the first tick and the first client. */
  importState({ paused, seats, host }: HandoverState): void {
    this.seating.importState(seats);
    if (host) this.hostEndpoint.importState(host);
    if (paused) this.loop.pause();
  }

  /** From the moment of the call, no tick runs and no message is answered. */
  async close(hasMoved = false): Promise<void> {
    this.loop.stop();
    this.seating.close();
    this.sockets.close();
    const connections = [...this.sessions].map(({ connection }) => connection);
    for (const connection of connections) {
      if (hasMoved) connection.close(CloseCode.Moved, "the world is moving to another node");
      else connection.close(CloseCode.GoingAway, "the server is shutting down");
    }
    await Promise.all(connections.map(({ closed }) => closed));
    this.hostEndpoint.endSession();
    for (const cleanUp of this.cleanUps) await cleanUp();
    this.broadcast.close();
  }

  private createLoop(): TickLoop {
    const { simulation, metrics, log } = this;
    return new TickLoop(simulation.world.tickRate, {
      tick: () => {
        const start = performance.now();
        if (!this.beforeTick()) return;
        this.seating.beforeTick();
        simulation.step();
        metrics.ticked(performance.now() - start);
      },
      ticked: () => {
        const start = performance.now();
        this.hostEndpoint.ticked();
        this.publish();
        metrics.published(performance.now() - start);
      },
      dropped: (ticks) => {
        if (performance.now() < this.nextDropNoticeAt) return;
        this.nextDropNoticeAt = performance.now() + DROP_NOTICE_EVERY_MS;
        const [tick, total] = [simulation.world.tick, this.loop.droppedTicks];
        const message = `the server fell behind at tick ${tick} and dropped ${ticks} tick${ticks === 1 ? "" : "s"} (${total} in all)`;
        log({ level: "warn", event: "ticksDropped", message, tick, ticks, total });
      },
      failed(error) {
        const { tick } = simulation.world;
        const message = `paused, as tick ${tick} threw: ${error instanceof Error ? error.stack : error}`;
        log({ level: "error", event: "tickFailed", message, tick });
      },
    });
  }

  private createSockets(mostSessions: number): WebSocketServer {
    return new WebSocketServer({
      noServer: true,
      maxPayload: Math.max(LONGEST_FRAME_BYTES, this.broadcast.limits.messageBytes),
      autoPong: false,
      clientTracking: false,
      verifyClient: ({ req }, answer) => {
        const refusal = this.authenticator.refusal(req);
        const isAccepted = refusal === undefined && this.sessions.size < mostSessions;
        if (!isAccepted) this.turnedAway++;
        answer(isAccepted, refusal ? 403 : 503, refusal ?? `the server is full: it has ${mostSessions} connections`);
      },
    });
  }
}

/** The command and the library have checked each setting's type and range. Only the content can check the prototype. */
function rulesFor({ world }: Simulation, options: WorldServerOptions): SeatingRules {
  const { playerProto } = options;
  if (playerProto !== undefined) world.use(Spawner).prototype(playerProto);
  return {
    ...DEFAULT_RULES,
    ...Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)),
  };
}
