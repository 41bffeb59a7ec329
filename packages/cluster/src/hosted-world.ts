import { Bodies } from "@populace/core";
import { type Legacy, type Listener, type Log, WorldServer } from "@populace/server";
import { playerBodies, type Simulation } from "@populace/simulation";
import { Alarm } from "./alarm.js";
import { Border } from "./border.js";
import { Checkpoints } from "./checkpoints.js";
import type { Directory, Occupant, WorldReport } from "./directory.js";
import type { LeaseKeeper } from "./lease-keeper.js";
import { LeaseRenewer } from "./lease-renewer.js";
import { LoadMeter } from "./load-meter.js";
import type { OpenFailures } from "./open-failures.js";
import { equip, openHostedWorld, saveCopy } from "./opening.js";
import type { PluginRegistry } from "./plugins.js";
import { BEAT_MS, type NodeOptions } from "./settings.js";
import type { Checkpoint, Claim, Lease } from "./store.js";
import type { Wakefulness } from "./wakefulness.js";

/** A world that was moved to even out the load is left alone for this long. */
const SETTLING_MS = 60_000;

/** What the worlds of one node share. */
export interface Household {
  readonly options: NodeOptions;
  readonly listener: Listener;
  readonly directory: Directory;
  readonly wakefulness: Wakefulness;
  readonly keeper: LeaseKeeper;
  readonly plugins: PluginRegistry;
  readonly failures: OpenFailures;
  /** For the metrics. */
  storeFailures: number;
  isRedisUp(): boolean;
  /** It cannot run that world, so another node should be tried. All can read that once this resolves. */
  shun(world: string, cause: string): Promise<void>;
  /** Before the world's first tick. */
  furnish(simulation: Simulation): void;
}

/** Stored beside each checkpoint's save. */
interface Notes extends Legacy {
  readonly movedAt?: number;
}

interface Running {
  readonly simulation: Simulation;
  readonly worldServer: WorldServer;
  readonly border: Border;
  readonly checkpoints: Checkpoints;
}

/** One world's stay on this node, from its claim until it is handed over or lost. */
export class HostedWorld implements Occupant {
  /** True if it was handed over whole, or never ran here. */
  readonly ended: Promise<boolean>;

  private readonly staying: Promise<boolean>;
  private readonly lease: Lease;
  private readonly leaseRenewer: LeaseRenewer;
  private readonly meter: LoadMeter;
  private readonly alarm = new Alarm();
  private readonly log: Log;
  /** Ends the waits for a Redis that may never answer. */
  private giveUp: (() => void) | undefined;
  private running: Running | undefined;
  private state: "staying" | "askedToLeave" | "leaving" | "lost" = "staying";
  private closing: Promise<void> | undefined;
  private movedAt: number | undefined;
  private lastFault: string | undefined;
  private isWritingBack = false;

  constructor(
    readonly name: string,
    { lease, load, checkpoint }: Claim,
    private readonly home: Household,
  ) {
    this.lease = lease;
    this.meter = new LoadMeter(load);
    this.log = (entry) => home.options.log({ ...entry, message: `${name}: ${entry.message}`, world: name });
    this.leaseRenewer = new LeaseRenewer(lease, {
      load: () => this.measure(),
      forgotten: () => this.writeBack(),
      lost: () => this.lose(),
      failed: (error) => this.complain(error),
    });
    this.staying = this.stay(checkpoint);
    this.ended = this.staying.catch((error: Error) => this.fail(error)).finally(() => this.leaseRenewer.end());
  }

  /** Undefined while it takes no clients. */
  get worldServer(): WorldServer | undefined {
    return this.closing || this.isInDoubt ? undefined : this.running?.worldServer;
  }

  report(): WorldReport {
    const { simulation, worldServer, checkpoints } = this.running ?? {};
    const { viewer = 0, player = 0, admin = 0, host = 0 } = worldServer?.clients ?? {};
    const hasSettled = this.movedAt === undefined || this.home.directory.now() - this.movedAt > SETTLING_MS;
    return {
      world: this.name,
      epoch: this.lease.epoch,
      state: this.closing ? "leaving" : !worldServer ? "opening" : worldServer.paused ? "paused" : "running",
      tick: simulation?.world.tick ?? 0,
      npcs: simulation ? simulation.world.use(Bodies).count - playerBodies(simulation.world).length : 0,
      clients: viewer + player + admin + host,
      load: +this.meter.load.toFixed(4),
      unsaved: Math.round(checkpoints?.unsavedMs ?? 0) / 1000,
      isStoreFailing: this.isStoreFailing,
      isMovable: this.state === "staying" && hasSettled && player + host === 0,
    };
  }

  /** It runs on until Redis is known to be there. */
  async handOver(): Promise<boolean> {
    await this.leaseRenewer.renewed();
    if (this.state === "staying") this.state = "askedToLeave";
    this.alarm.ring();
    return this.ended;
  }

  /** Stops at once, and leaves Redis with the last checkpoint. Resolves when the world as it was here is on disk. */
  async abandon(): Promise<void> {
    this.state = "lost";
    this.leaseRenewer.end();
    this.closing ??= this.running?.worldServer.close(true);
    this.alarm.ring();
    this.giveUp?.();
    await this.staying.catch(() => undefined);
  }

  private get isStoreFailing(): boolean {
    return this.lastFault !== undefined || this.running?.checkpoints.isOverdue === true;
  }

  private get isInDoubt(): boolean {
    return !this.leaseRenewer.isSure && this.home.wakefulness.hasJustWoken;
  }

  private async stay(checkpoint: Claim["checkpoint"]): Promise<boolean> {
    const { name, home, log, lease } = this;
    const simulation = await home.keeper.whileOpening(() => openHostedWorld(name, checkpoint?.save, home.options, log));
    const stopListening = home.directory.onArrivals(name, () => this.alarm.ring());
    let endRecording: (() => void) | undefined;
    let worldServer: WorldServer | undefined;
    let [isHandedOver, isRecordingBroken] = [false, false];
    try {
      const objection = home.plugins.objection(simulation.content.unknownTags);
      if (objection) throw new Error(objection);
      const sidecar = home.options.plan.worlds.some((world) => world.name === name && world.sidecar);
      const notSaving = (): string[] => [
        ...(this.isStoreFailing ? ["checkpoint"] : []),
        ...(isRecordingBroken ? ["recording"] : []),
      ];
      worldServer = new WorldServer(
        simulation,
        home.listener,
        { ...home.options.serverOptions, awaitsHost: sidecar, rewindMegabytes: 0, paused: true, notSaving },
        log,
      );
      endRecording = await equip(simulation, name, lease.epoch, home.options, log, () => {
        isRecordingBroken = true;
      });
      if (this.state === "lost") return true;
      const running = this.begin(simulation, worldServer, checkpoint && this.readNotes(checkpoint.notes));
      isHandedOver = await new Promise((resolve, reject) => {
        this.giveUp = () => resolve(false);
        this.run(running).then(resolve, reject);
      });
      return isHandedOver;
    } finally {
      this.closing ??= worldServer?.close(true);
      await this.closing;
      stopListening();
      endRecording?.();
      if (this.running && !isHandedOver) await saveCopy(simulation, name, home.options, log);
      simulation.close();
    }
  }

  /** Another node may try at once. */
  private async fail({ message }: Error): Promise<boolean> {
    this.leaseRenewer.end();
    await this.home.shun(this.name, message);
    await this.lease.release().catch(() => undefined);
    return !this.running;
  }

  /** The world is worth more than its seats. */
  private readNotes(text: string): Notes {
    try {
      const notes = JSON.parse(text) as Notes;
      if (notes.seats.every(({ key }) => typeof key === "string")) return notes;
    } catch {
      // It is told below.
    }
    const message = "its notes cannot be read, so it resumes without its pause and its host's session";
    this.log({ level: "warn", event: "notesDamaged", message });
    return { paused: false, seats: [] };
  }

  private async run(running: Running): Promise<boolean> {
    while (this.state === "staying") {
      await this.tend(running).catch((error) => this.complain(error));
      // One that is overdue even now has failed before it was begun.
      const { dueInMs } = running.checkpoints;
      await this.alarm.sleep(dueInMs > 0 || !this.lastFault ? Math.min(BEAT_MS, dueInMs) : BEAT_MS);
    }
    return this.state === "askedToLeave" && this.leave(running);
  }

  private begin(simulation: Simulation, worldServer: WorldServer, notes: Notes | undefined): Running {
    const { home } = this;
    const border = new Border(this.name, simulation, this.log);
    const checkpoints = new Checkpoints(simulation, border, home.options.plan.checkpointSeconds * 1000);
    worldServer.beforeTick = () => {
      if (this.isInDoubt) return false;
      const hadNews = border.hasNews;
      if (this.leaseRenewer.isSure && home.isRedisUp()) border.letOut();
      if (border.hasNews && !hadNews) this.alarm.ring();
      return true;
    };
    home.furnish(simulation);
    simulation.execute("resume");
    if (notes) worldServer.inherit(notes);
    this.movedAt = notes?.movedAt;
    this.running = { simulation, worldServer, border, checkpoints };
    home.failures.clear(this.name);
    const [{ tick }, { epoch }] = [simulation.world, this.lease];
    const message = notes ? `resumed here, at tick ${tick}` : "started here";
    this.log({ level: "info", event: "worldOpened", message, tick, epoch });
    return this.running;
  }

  /** The inbox is read only between checkpoints, so it never shows one whom a checkpoint has just taken out of it. */
  private async tend({ worldServer, border, checkpoints }: Running): Promise<void> {
    const inbox = await this.lease.inbox();
    if (this.state === "lost") return;
    if (Object.keys(inbox).length > 0) {
      border.letIn(inbox);
      worldServer.publish();
    }
    if (checkpoints.dueInMs > 0) return;
    const notes: Notes = { ...worldServer.bequeath(false), movedAt: this.movedAt };
    await checkpoints.take(notes, (checkpoint) => this.store(checkpoint, false));
    this.lastFault = undefined;
    this.isWritingBack = false;
  }

  private async leave({ simulation, worldServer, checkpoints }: Running): Promise<boolean> {
    const notes: Notes = { ...worldServer.bequeath(true), movedAt: this.home.directory.now() };
    this.state = "leaving";
    this.closing = worldServer.close(true);
    const isStored = await checkpoints.take(notes, async (checkpoint) => {
      this.leaseRenewer.end();
      while (this.state === "leaving") {
        try {
          return await this.store(checkpoint, true);
        } catch (error) {
          this.complain(error as Error);
          await this.alarm.sleep(BEAT_MS);
        }
      }
      return false;
    });
    const { tick } = simulation.world;
    if (isStored) this.log({ level: "info", event: "worldHandedOver", message: `handed over, at tick ${tick}`, tick });
    return isStored;
  }

  private async store(checkpoint: Checkpoint, release: boolean): Promise<boolean> {
    const isStored = await this.lease.commit(checkpoint, release);
    if (!isStored) this.lose();
    else for (const to of new Set(checkpoint.departures.map(({ to }) => to))) this.home.directory.hintArrivals(to);
    return isStored;
  }

  private writeBack(): void {
    this.running?.checkpoints.want();
    this.alarm.ring();
    const message = "Redis has lost its last checkpoint, so it is written back from this node";
    if (!this.isWritingBack) this.log({ level: "warn", event: "worldWrittenBack", message });
    this.isWritingBack = true;
  }

  private lose(): void {
    if (this.state === "lost") return;
    const { tick = 0 } = this.running?.simulation.world ?? {};
    this.log({ level: "warn", event: "worldLost", message: "another node has it now, so this copy is dropped", tick });
    void this.abandon();
  }

  private measure(): number {
    if (this.running) {
      const { worldServer, simulation } = this.running;
      this.meter.read({
        busyMs: worldServer.busyMs,
        droppedTicks: worldServer.droppedTicks,
        ticks: simulation.world.tick,
      });
    }
    return this.meter.load;
  }

  private complain({ message }: Error): void {
    // Renewals and checkpoints fail by turns, in words that differ only in which script it was.
    const [cause] = message.split(" script: ");
    if (cause !== this.lastFault && this.state !== "lost")
      this.log({
        level: "error",
        event: "storeFailed",
        message: `it could not be stored, and will be tried again: ${message}`,
      });
    this.lastFault = cause;
    this.home.storeFailures++;
  }
}
