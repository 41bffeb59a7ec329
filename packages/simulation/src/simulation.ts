import { Brains, Problems, TaskRunner } from "@populace/behavior";
import type { Content, Diagnostic, Feature, WorldDefinition } from "@populace/content";
import {
  type Area,
  Arguments,
  Capture,
  type Command,
  CommandError,
  type CommandResult,
  type DebugView,
  type Entity,
  hashWorld,
  type Overlay,
  PHASES,
  SpatialIndex,
  Transforms,
  Vitals,
  type World,
} from "@populace/core";
import { Collider, Fixtures, PathQueue } from "@populace/navigation";
import { CommandLine } from "./commands/command-line.js";
import { type Reply, refusalOf, replyOf } from "./commands/reply.js";
import { ControlsInRun, readOnlyControls } from "./game/controls.js";
import { Game } from "./game/game.js";
import { Listeners } from "./game/listeners.js";
import type { SavedAccount, SavedSeat, Snapshot, SnapshotDraft } from "./history/snapshot.js";
import { applyUpdate, type HostUpdate, readUpdate, type UpdateProblem } from "./hosting/index.js";
import { type MapSummary, mapRevisionOf, summarizeMap } from "./map-summary.js";
import { MigrationCodecs } from "./migration/migrants.js";
import { drawOverlay } from "./overlays.js";
import { Glyphs } from "./population/glyphs.js";
import { Origins } from "./population/origins.js";
import { Profile } from "./profile.js";
import { Reloading, type SourceReader } from "./reloading.js";
import { Script } from "./script.js";

export interface EntitySummary {
  id: number;
  name: string | null;
  proto: string;
  x: number;
  y: number;
  /** The height of the floor that it is on. */
  z: number;
  health: number | null;
  /** The running operator or schedule. */
  task: string | null;
}

/** The files and folders that a world was made from. */
export interface Origin {
  /** The world file, save or recording that was opened, if it came from disk. */
  readonly file?: string;
  /** A world file with its start, maps and tilesets. */
  readonly world: readonly string[];
  /** What those held at the start, unless the world came from a save. */
  readonly definition?: WorldDefinition;
  readonly prototypes: readonly string[];
}

/** Hears of all that shapes a run from outside, in order. With the state that it began in, that is the whole run. */
export interface RunObserver {
  /** Before a line that can change the world is run. */
  commanded?(line: string): void;
  /** Before a host's update is applied. */
  updated?(update: HostUpdate): void;
  reloaded?(content: Content): void;
  /** After a tick, and before anyone has heard of its events. */
  ticked?(): void;
  /** `world` is now another object, at an earlier tick. */
  rewound?(): void;
}

/** A world with its features: it is stepped, commanded and looked at through here. */
export class Simulation {
  readonly commandLine: CommandLine = new CommandLine();
  readonly profile: Profile;
  readonly views: readonly DebugView[];
  readonly reloading: Reloading;
  readonly observers = new Set<RunObserver>();
  origin: Origin = { world: [], prototypes: [] };
  /** The players' seats that a save is to hold: a server's, or else those of the save that this was opened from. */
  seats: () => readonly SavedSeat[] = () => [];
  /** The same, for the accounts that are playing, or whose last changes their store may lack. */
  accounts: () => readonly SavedAccount[] = () => [];
  /** While a `seek` shows the past and keeps the future: the world as it was left. Autosaves hold this. */
  leftBySeek: Snapshot | undefined;

  private readonly withActivities: readonly Feature[];
  private readonly extraStats = new Map<string, () => Record<string, number | string | boolean>>();
  private readonly problemListeners: ((problem: Diagnostic) => void)[] = [];
  private glyphs: Glyphs;
  private fixtures: Fixtures;
  private stepping = false;

  constructor(
    /** A rewind replaces it, so do not keep it. */
    public world: World,
    readonly features: readonly Feature[],
    content: Content,
    readSources: SourceReader,
  ) {
    this.reloading = new Reloading(this, content, readSources);
    for (const store of features.flatMap(({ stores = [] }) => stores)) world.use(store);
    for (const event of features.flatMap(({ events = [] }) => events)) world.events.types.set(event.name, event);
    for (const feature of features) feature.setUp?.(world, content);
    const systems = features.flatMap((feature) => feature.systems ?? []);
    this.profile = new Profile(PHASES.flatMap((phase) => systems.filter((system) => system.phase === phase)));
    this.profile.attach(world);
    const commands = features.flatMap((feature) => feature.commands ?? []).filter(({ changesWorld }) => changesWorld);
    world.use(Game).commands = new Map(commands.map((command) => [command.name, command]));
    world.use(MigrationCodecs).all = features.flatMap((feature) => feature.migrationCodecs ?? []);
    this.views = features.flatMap((feature) => feature.views ?? []);
    this.withActivities = features.filter((feature) => feature.activity);
    this.glyphs = world.use(Glyphs);
    this.fixtures = world.use(Fixtures);
  }

  get content(): Content {
    return this.reloading.content;
  }

  /** Runs the script lines that are due, then one tick, and then delivers its events. */
  step(): void {
    const { world } = this;
    if (this.stepping) throw new Error("step was called from inside a tick");
    world.use(Script).runDue((line) => this.apply(line, new Map(), false));
    this.stepping = true;
    try {
      world.use(Listeners).during(() => this.tick());
    } finally {
      this.stepping = false;
    }
    for (const observer of this.observers) observer.ticked?.();
    world.events.deliver();
  }

  /** Runs one console line, between ticks. `toggles` are the caller's own debug views. It never throws. */
  execute(line: string, toggles: Map<string, number> = new Map()): Reply {
    // Half of a surrogate pair would not come back from a save as it went in.
    const reply = this.apply(line.replace(/\p{Cs}/gu, "\ufffd"), toggles, true);
    if (!this.stepping) this.world.events.deliver();
    return reply;
  }

  /** Applies what a host has to say, between ticks. Gives the entries that could not be applied. */
  update(given: unknown): UpdateProblem[] {
    if (this.stepping) throw new Error("an update cannot be applied inside a tick");
    const read = readUpdate(given);
    if ("problems" in read) return read.problems;
    for (const observer of this.observers) observer.updated?.(read.update);
    const problems = this.world.use(Listeners).during(() => applyUpdate(this.world, read.update));
    this.world.events.deliver();
    return problems;
  }

  get isStepping(): boolean {
    return this.stepping;
  }

  /** All that a save holds. It shares nothing changeable with the world, which may run on while it is written. */
  snapshot(): Snapshot {
    const draft = this.draftSnapshot();
    return { ...draft, state: draft.state.finish() };
  }

  /** As `snapshot`, but it does only the part of the work that must fall between two ticks. */
  draftSnapshot(): SnapshotDraft {
    if (this.stepping) throw new Error("a snapshot cannot be taken inside a tick");
    const [seats, accounts] = [this.seats(), this.accounts()];
    return {
      state: new Capture(this.world),
      sources: this.content.sources,
      ...(seats.length > 0 && { seats }),
      ...(accounts.length > 0 && { accounts }),
    };
  }

  /** Carries on with another's world and content in place of its own. Its listeners and commands stay. */
  takeOver({ world, content }: Simulation): void {
    this.world.use(PathQueue).cancelAll();
    this.world.events.moveTo(world);
    this.world = world;
    this.profile.attach(world);
    this.reloading.content = content;
    this.glyphs = world.use(Glyphs);
    this.fixtures = world.use(Fixtures);
    world.use(Problems).dropUnheard();
    for (const listener of this.problemListeners) world.use(Problems).listen(listener);
    for (const observer of this.observers) observer.rewound?.();
  }

  addCommand(command: Command): void {
    this.commandLine.add(command);
  }

  /** Adds a section to the `stats` reply. */
  addStats(name: string, read: () => Record<string, number | string | boolean>): void {
    this.extraStats.set(name, read);
  }

  stats(): Record<string, unknown> {
    const { world } = this;
    const { tick, time, tickRate, population, capacity } = world;
    const stats: Record<string, unknown> = { tick, time, tickRate, entities: population, capacity };
    stats.systemMs = this.profile.recentBySystem();
    stats.operatorMs = world.use(TaskRunner).costs.perTick();
    for (const feature of this.features) if (feature.stats) stats[feature.name] = feature.stats(world);
    for (const [name, read] of this.extraStats) stats[name] = read();
    stats.events = world.events.counts();
    return stats;
  }

  /** One debug view, for the entity with the public id `focus` or, with 0, for all. */
  draw(view: string, focus: number, area?: Area): Overlay {
    return drawOverlay(this.world, this.view(view), focus, area);
  }

  /** For a view that seldom changes, a number that changes when it does; undefined for a live one. */
  viewRevision(view: string): number | undefined {
    return this.view(view).revision?.(this.world);
  }

  map(): MapSummary {
    return summarizeMap(this.world);
  }

  /** Changes whenever `map` would. */
  get mapRevision(): number {
    return mapRevisionOf(this.world);
  }

  taskOf(entity: Entity): string | null {
    return this.world.use(Brains).taskOf(entity) ?? null;
  }

  activityOf(entity: Entity): string | null {
    for (let i = 0; i < this.withActivities.length; i++) {
      const activity = this.withActivities[i].activity?.(this.world, entity);
      if (activity !== undefined) return activity;
    }
    return null;
  }

  glyphOf(entity: Entity): string {
    return this.glyphs.of(entity);
  }

  isAnchored(entity: Entity): boolean {
    return this.fixtures.has[entity] === 1;
  }

  summarize(entity: Entity): EntitySummary {
    const { world } = this;
    const { x, y, z } = world.use(Transforms);
    const { has, health } = world.use(Vitals);
    return {
      id: world.serial[entity],
      name: world.names[entity] ?? null,
      proto: world.prototypes[entity],
      x: x[entity],
      y: y[entity],
      z: z[entity],
      health: has[entity] ? health[entity] : null,
      task: this.taskOf(entity),
    };
  }

  /** Every entity but those that stand for tile characters, in order of id. */
  summary(): EntitySummary[] {
    const { furniture } = this.world.use(Origins);
    return Array.from(this.world.entities())
      .filter((entity) => !furniture[entity])
      .map((entity) => this.summarize(entity));
  }

  hash(): string {
    return hashWorld(this.world);
  }

  /** Hears, once each, of faults in the content that show only while it runs. */
  onProblem(listener: (problem: Diagnostic) => void): void {
    this.problemListeners.push(listener);
    this.world.use(Problems).listen(listener);
  }

  /** Cancels the searches that are waiting, and stops the workers. */
  close(): void {
    this.world.use(PathQueue).cancelAll();
    this.world.jobs.close();
  }

  private tick(): void {
    const { world } = this;
    world.tick++;
    world.isTicking = true;
    try {
      this.profile.run(world);
    } finally {
      world.isTicking = false;
    }
    world.use(SpatialIndex).invalidate();
  }

  private apply(line: string, toggles: Map<string, number>, isFromOutside: boolean): Reply {
    const { world } = this;
    const index = world.use(SpatialIndex);
    try {
      if (this.stepping) throw new CommandError("a command cannot be run from inside a tick");
      const { command, words } = this.commandLine.parse(line);
      if (command.changesWorld && isFromOutside) for (const observer of this.observers) observer.commanded?.(line);
      // Every command sees where everyone is now, so none can change what a later one sees.
      if (index.isOutOfDate) index.rebuild();
      if (!command.changesWorld) return replyOf(this.run(command, words, toggles));
      const result = world.use(Listeners).during(() => this.run(command, words, toggles));
      world.use(Collider).makeRoom();
      return replyOf(result);
    } catch (error) {
      return refusalOf(error);
    }
  }

  private run(command: Command, words: readonly string[], toggles: Map<string, number>): CommandResult {
    const { world } = this;
    const { name, parameters, changesWorld } = command;
    const simulation = changesWorld ? new ControlsInRun(world) : readOnlyControls(world, `${name} is readOnly`);
    try {
      return command.run(new Arguments(words, parameters, world), { world, simulation, toggles });
    } catch (error) {
      if (error instanceof CommandError && error.data.refused === "fault")
        world.use(Game).report(`the command ${name}`, error.cause);
      throw error;
    }
  }

  private view(name: string): DebugView {
    return CommandError.need("view", name, this.views);
  }
}
