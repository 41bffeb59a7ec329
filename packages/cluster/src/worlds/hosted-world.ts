import { setTimeout as sleep } from "node:timers/promises";
import { Bodies, type Command } from "@populace/core";
import type { RoomWorld } from "@populace/rooms";
import { type AccountOptions, type HandoverState, type Listener, type Log, WorldServer } from "@populace/server";
import { playerBodies, type Simulation } from "@populace/simulation";
import type { Redis } from "ioredis";
import type { BackgroundRenewer } from "../leases/background-renewer.js";
import type { FreezeDetector } from "../leases/freeze-detector.js";
import type { Checkpoint, Claim, Lease } from "../leases/lease.js";
import { LeaseRenewer } from "../leases/lease-renewer.js";
import { LoadMeter } from "../placement/load-meter.js";
import { accountStore } from "../redis/accounts.js";
import type { PluginRegistry } from "../redis/plugin-registry.js";
import { BEAT_MS, LONGEST_DRAIN_MS, type WorldOptions } from "../settings.js";
import { Sleeper } from "../sleeper.js";
import type { ArrivalHints } from "./arrival-hints.js";
import { Checkpoints } from "./checkpoints.js";
import { MigrationQueue } from "./migrations.js";
import { addServices, openHostedWorld, saveCopy } from "./opening.js";
import type { WorldReport } from "./world-report.js";

/** A world that was moved to even out the load is left alone for this long. */
const SETTLING_MS = 60_000;

/** What the worlds of one process share. */
export interface HostServices {
  readonly redis: Redis;
  readonly freezeDetector: FreezeDetector;
  readonly backgroundRenewer: BackgroundRenewer;
  /** For the metrics. */
  storeFailures: number;
}

/** Whom a world runs for: a node of a cluster, or a game's own room. */
export interface WorldOwner {
  readonly listener?: Listener;
  readonly plugins: PluginRegistry;
  readonly arrivals: ArrivalHints;
  readonly commands: readonly Command[];
  /** Milliseconds since 1970. */
  now(): number;
  isRedisUp(): boolean;
  /** Whether players may be sent to a world. One whose home is not known is taken in by the world that it asks for. */
  knows(world: string): boolean;
  /** The URLs by which a client reaches any world, best first. */
  directions(world: string): string[];
  opened(world: string, simulation: Simulation): void;
  /** The world cannot run here. Its lease is released once this resolves. */
  failed(world: string, cause: string): Promise<void>;
}

/** Stored beside each checkpoint's save. */
interface Notes extends HandoverState {
  readonly movedAt?: number;
}

interface Running {
  readonly worldServer: WorldServer;
  readonly migrations: MigrationQueue;
  readonly checkpoints: Checkpoints;
}

/** One world in this process, from its claim until it is handed over or lost. */
export class HostedWorld implements RoomWorld {
  readonly name: string;
  /** Resolves with true if the world was handed over with its last state, or never ran here. */
  readonly ended: Promise<boolean>;

  private readonly hosting: Promise<boolean>;
  private readonly lease: Lease;
  private readonly leaseRenewer: LeaseRenewer;
  private readonly meter: LoadMeter;
  private readonly sleeper = new Sleeper();
  private readonly log: Log;
  /** Ends the waits for a Redis that may never answer. */
  private giveUp: (() => void) | undefined;
  private running: Running | undefined;
  private state: "active" | "askedToLeave" | "leaving" | "lost" = "active";
  private closing: Promise<void> | undefined;
  private movedAt: number | undefined;
  private lastFault: string | undefined;
  private isWritingBack = false;

  constructor(
    private readonly options: WorldOptions,
    { lease, load, checkpoint }: Claim,
    private readonly services: HostServices,
    private readonly owner: WorldOwner,
  ) {
    const { name } = options;
    this.name = name;
    this.lease = lease;
    this.meter = new LoadMeter(load);
    this.log = (entry) => options.log({ ...entry, message: `${name}: ${entry.message}`, world: name });
    this.leaseRenewer = new LeaseRenewer(lease, {
      load: () => (this.running ? this.meter.read(this.running.worldServer) : load),
      rolledBack: () => this.writeBack(),
      lost: () => this.lose(),
      failed: (error) => this.logStoreFailure(error),
    });
    this.hosting = this.host(checkpoint);
    this.ended = this.hosting.catch((error: Error) => this.fail(error)).finally(() => this.leaseRenewer.end());
  }

  /** Undefined while it takes no clients. */
  get worldServer(): WorldServer | undefined {
    return this.closing || this.mayBeLost ? undefined : this.running?.worldServer;
  }

  report(): WorldReport {
    const { worldServer, checkpoints } = this.running ?? {};
    const world = worldServer?.simulation.world;
    const { viewer = 0, player = 0, admin = 0, host = 0 } = worldServer?.seating.clients ?? {};
    const hasSettled = this.movedAt === undefined || this.owner.now() - this.movedAt > SETTLING_MS;
    return {
      world: this.name,
      epoch: this.lease.epoch,
      state: this.closing ? "leaving" : !worldServer ? "opening" : worldServer.loop.paused ? "paused" : "running",
      tick: world?.tick ?? 0,
      npcs: world ? world.use(Bodies).count - playerBodies(world).length : 0,
      clients: viewer + player + admin + host,
      load: +this.meter.load.toFixed(4),
      unsaved: Math.round(checkpoints?.unsavedMs ?? 0) / 1000,
      isStoreFailing: this.isStoreFailing,
      isMovable: this.state === "active" && hasSettled && player + host === 0,
    };
  }

  /** The world keeps running until Redis is known to be reachable. */
  async handOver(): Promise<boolean> {
    await this.leaseRenewer.renewed();
    if (this.state === "active") this.state = "askedToLeave";
    this.sleeper.wake();
    return this.ended;
  }

  /** Hands the world over, or abandons it if Redis stays away. */
  async close(): Promise<void> {
    const late = sleep(LONGEST_DRAIN_MS, false, { ref: false });
    if (!(await Promise.race([this.handOver(), late]))) await this.abandon();
  }

  /** Stops at once, and leaves Redis with the last checkpoint. Resolves when the world as it was here is on disk. */
  async abandon(): Promise<void> {
    this.state = "lost";
    this.leaseRenewer.end();
    this.closing ??= this.running?.worldServer.close(true);
    this.sleeper.wake();
    this.giveUp?.();
    await this.hosting.catch(() => undefined);
  }

  private get isStoreFailing(): boolean {
    return this.lastFault !== undefined || this.running?.checkpoints.isOverdue === true;
  }

  private get mayEmigrate(): boolean {
    return this.leaseRenewer.isHeld && this.owner.isRedisUp();
  }

  private get mayBeLost(): boolean {
    return !this.leaseRenewer.isHeld && this.services.freezeDetector.hasJustWoken;
  }

  private async host(checkpoint: Claim["checkpoint"]): Promise<boolean> {
    const { name, options, owner, log, lease } = this;
    const simulation = await this.services.backgroundRenewer.whileOpening(() =>
      openHostedWorld(checkpoint?.save, options, log),
    );
    const stopListening = owner.arrivals.listen(name, () => this.sleeper.wake());
    let endRecording: (() => void) | undefined;
    let worldServer: WorldServer | undefined;
    let [isHandedOver, isRecordingBroken] = [false, false];
    try {
      const whyUnrunnable = owner.plugins.whyUnrunnable(simulation.content.unknownTags);
      if (whyUnrunnable) throw new Error(whyUnrunnable);
      const notSaving = (): string[] => [
        ...(this.isStoreFailing ? ["checkpoint"] : []),
        ...(isRecordingBroken ? ["recording"] : []),
      ];
      const settings = { ...options, rewindMemory: 0, paused: true, notSaving, accounts: this.accountOptions() };
      worldServer = new WorldServer(simulation, owner.listener, settings, log);
      endRecording = await addServices(simulation, lease.epoch, options, log, () => {
        isRecordingBroken = true;
      });
      if (this.state === "lost") return true;
      const isRecovered = await this.unlessAbandoned(worldServer.seating.recover().then(() => this.state !== "lost"));
      if (!isRecovered) return true;
      const running = this.begin(worldServer, checkpoint && this.readNotes(checkpoint.notes));
      isHandedOver = await this.unlessAbandoned(this.run(running));
      return isHandedOver;
    } finally {
      this.closing ??= worldServer?.close(true);
      await this.closing;
      stopListening();
      endRecording?.();
      if (this.running && !isHandedOver) await saveCopy(simulation, options, log);
      simulation.close();
    }
  }

  /** Resolves with false as soon as the world is abandoned. */
  private unlessAbandoned(work: Promise<boolean>): Promise<boolean> {
    return new Promise((resolve, reject) => {
      this.giveUp = () => resolve(false);
      work.then(resolve, reject);
    });
  }

  private accountOptions(): AccountOptions {
    const { owner } = this;
    return {
      world: this.name,
      store: accountStore(this.services.redis, this.options),
      otherWorlds: {
        knows: (world) => owner.knows(world),
        directions: (world) => owner.directions(world),
        isReachable: () => this.mayEmigrate,
        hurry: () => this.checkpointSoon(),
      },
    };
  }

  private checkpointSoon(): void {
    this.running?.checkpoints.requestSoon();
    this.sleeper.wake();
  }

  /** Releases the lease, so that another node can try at once. */
  private async fail({ message }: Error): Promise<boolean> {
    this.leaseRenewer.end();
    await this.owner.failed(this.name, message);
    await this.lease.release().catch(() => undefined);
    return !this.running;
  }

  /** Damaged notes lose the seats and the pause, but do not stop the world from opening. */
  private readNotes(text: string): Notes {
    try {
      const notes = JSON.parse(text) as Notes;
      if (notes.seats.every(({ key }) => typeof key === "string")) return notes;
    } catch {
      // It is logged below.
    }
    const message = "its notes cannot be read, so it resumes without its pause and its host's session";
    this.log({ level: "warn", event: "notesDamaged", message });
    return { paused: false, seats: [] };
  }

  private async run(running: Running): Promise<boolean> {
    while (this.state === "active") {
      await this.sync(running).catch((error) => this.logStoreFailure(error));
      // If a checkpoint is still overdue, the last try failed before it began, so wait rather than spin.
      const { dueInMs } = running.checkpoints;
      await this.sleeper.sleep(dueInMs > 0 || !this.lastFault ? Math.min(BEAT_MS, dueInMs) : BEAT_MS);
    }
    return this.state === "askedToLeave" && this.leave(running);
  }

  /** The world has been opened, from its checkpoint or its file. It has run no tick here, and has no client yet. */
  private begin(worldServer: WorldServer, notes: Notes | undefined): Running {
    const [owner, simulation] = [this.owner, worldServer.simulation];
    const migrations = new MigrationQueue(this.name, simulation, this.log);
    const { ledger } = worldServer.seating.accounts;
    const checkpoints = new Checkpoints(simulation, migrations, ledger, this.options.checkpointSeconds * 1000);
    worldServer.beforeTick = () => {
      if (this.mayBeLost) return false;
      const hadPending = migrations.hasPending;
      if (this.mayEmigrate) migrations.emigrate();
      if (migrations.hasPending && !hadPending) this.sleeper.wake();
      return true;
    };
    for (const command of owner.commands) simulation.addCommand(command);
    worldServer.setDirections(owner.directions(this.name));
    simulation.execute("resume");
    if (notes) worldServer.importState(notes);
    this.movedAt = notes?.movedAt;
    this.running = { worldServer, migrations, checkpoints };
    owner.opened(this.name, simulation);
    const [{ tick }, { epoch }] = [simulation.world, this.lease];
    const message = notes ? `resumed here, at tick ${tick}` : "started here";
    this.log({ level: "info", event: "worldOpened", message, tick, epoch });
    return this.running;
  }

  /** The inbox is read only between checkpoints, so it never shows an entry that a checkpoint is removing. */
  private async sync({ worldServer, migrations, checkpoints }: Running): Promise<void> {
    const inbox = await this.lease.inbox();
    if (this.state === "lost") return;
    if (Object.keys(inbox).length > 0) {
      migrations.immigrate(inbox);
      worldServer.publish();
    }
    if (checkpoints.dueInMs > 0) return;
    const notes: Notes = { ...worldServer.exportState(false), movedAt: this.movedAt };
    await checkpoints.take(notes, (checkpoint) => this.store(checkpoint, false));
    this.lastFault = undefined;
    this.isWritingBack = false;
  }

  private async leave({ worldServer, checkpoints }: Running): Promise<boolean> {
    const notes: Notes = { ...worldServer.exportState(true), movedAt: this.owner.now() };
    this.state = "leaving";
    this.closing = worldServer.close(true);
    const isStored = await checkpoints.take(notes, async (checkpoint) => {
      this.leaseRenewer.end();
      while (this.state === "leaving") {
        try {
          return await this.store(checkpoint, true);
        } catch (error) {
          this.logStoreFailure(error as Error);
          await this.sleeper.sleep(BEAT_MS);
        }
      }
      return false;
    });
    await worldServer.seating.accounts.ledger.saved();
    const { tick } = worldServer.simulation.world;
    if (isStored) this.log({ level: "info", event: "worldHandedOver", message: `handed over, at tick ${tick}`, tick });
    return isStored;
  }

  private async store(checkpoint: Checkpoint, release: boolean): Promise<boolean> {
    const isStored = await this.lease.commit(checkpoint, release);
    if (isStored) for (const to of new Set(checkpoint.departures.map(({ to }) => to))) this.owner.arrivals.send(to);
    else this.lose();
    return isStored;
  }

  private writeBack(): void {
    this.checkpointSoon();
    const message = "Redis has lost its last checkpoint, so it is written back from this node";
    if (!this.isWritingBack) this.log({ level: "warn", event: "worldWrittenBack", message });
    this.isWritingBack = true;
  }

  private lose(): void {
    if (this.state === "lost") return;
    const { tick = 0 } = this.running?.worldServer.simulation.world ?? {};
    this.log({ level: "warn", event: "worldLost", message: "another node has it now, so this copy is dropped", tick });
    void this.abandon();
  }

  private logStoreFailure(error: Error): void {
    // Renewals and checkpoints fail in turn, with messages that differ only in the script's hash.
    const [cause] = error.message.split(" script: ");
    const message = `it could not be stored, and will be tried again: ${error.message}`;
    if (cause !== this.lastFault && this.state !== "lost") this.log({ level: "error", event: "storeFailed", message });
    this.lastFault = cause;
    this.services.storeFailures++;
  }
}
