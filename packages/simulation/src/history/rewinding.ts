import type { Content, Steps } from "@populace/content";
import { Capture, CommandError, NO_ENTITY, SpatialIndex } from "@populace/core";
import { rewoundEvent } from "../events.js";
import type { HostUpdate } from "../hosting/index.js";
import { StaticEntities } from "../population/static-entities.js";
import type { RunObserver, Simulation } from "../simulation.js";
import { buildBeside } from "./beside.js";
import { applyInput, type Input } from "./input.js";
import { sizeOf } from "./size-of.js";

const MAX_SECONDS = 600;
/** Checkpoints are this far apart, or a second for each so many entities, so that taking them costs the same share. */
const MIN_SECONDS_APART = 2;
const ENTITIES_A_SECOND = 1000;
/**
 * Furniture is cheap to copy, so in spacing the checkpoints a piece counts as this much of an entity. It counts in full while
 * a rewind would be quick anyway: until the awake have lived so many seconds, all added up, since the last checkpoint.
 */
const FURNITURE_WEIGHT = 0.1;
const MOST_AWAKE_SECONDS = 1000;
/** What is left of a checkpoint's work, once the world has been copied, is done at this many steps a tick. */
const STEPS_A_TICK = 2;
const ACCOUNTS_STAND = "the world cannot go back past a login or a logout, and there has just been one";

/** A checkpoint, and all that came from outside until the next. */
interface Stretch {
  readonly state: Capture;
  readonly content: Content;
  /** 0 until the capture is finished. */
  stateBytes: number;
  inputs: Input[];
  /** Of the state and the inputs. */
  bytes: number;
}

/** Keeps the recent past of a run as checkpoints and commands, and can take the run back to any tick of it. */
export class Rewinder implements RunObserver {
  private stretches: Stretch[] = [];
  /** The ticks between which the next checkpoint falls, and what has been run since the last. */
  private earliestAt = 0;
  private latestAt = 0;
  private awakeSeconds = 0;
  private floor = 0;

  constructor(
    private readonly simulation: Simulation,
    private readonly mostBytes: number,
  ) {
    this.startAfresh();
    simulation.observers.add(this);
  }

  get bytes(): number {
    return this.stretches.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** How far back it can go. */
  get seconds(): number {
    const { world } = this.simulation;
    const earliest = Math.max(this.floor, this.stretches[0]?.state.tick ?? world.tick);
    return Math.max(0, world.tick - earliest) / world.tickRate;
  }

  /** What has happened so far has had effects outside the world, and must never be undone. */
  forgetPast(): void {
    this.floor = this.simulation.world.tick + 1;
  }

  commanded(line: string): void {
    this.keep({ tick: this.simulation.world.tick, line }, sizeOf(line) + 64);
  }

  updated(update: HostUpdate): void {
    this.keep({ tick: this.simulation.world.tick, update }, sizeOf(update));
  }

  reloaded(content: Content): void {
    // Parsed, a file takes many times its own size; but the trees of unchanged files are shared.
    this.keep({ tick: this.simulation.world.tick, content }, 2 * sizeOf(content.sources));
  }

  ticked(): void {
    const { world, content } = this.simulation;
    const entities = world.population - (1 - FURNITURE_WEIGHT) * world.use(StaticEntities).count;
    this.awakeSeconds += world.use(SpatialIndex).count * world.dt;
    if (world.tick >= (this.awakeSeconds > MOST_AWAKE_SECONDS ? this.earliestAt : this.latestAt)) {
      const tickFor = (count: number): number =>
        world.tick + world.ticks(Math.max(MIN_SECONDS_APART, count / ENTITIES_A_SECOND));
      [this.earliestAt, this.latestAt, this.awakeSeconds] = [tickFor(entities), tickFor(world.population), 0];
      this.finishLatest(Infinity);
      this.stretches.push({ state: new Capture(world), content, stateBytes: 0, inputs: [], bytes: 0 });
    }
    this.finishLatest(STEPS_A_TICK);
  }

  /** For a world that has nothing to do with the one before. */
  startAfresh(): void {
    this.stretches = [];
    this.earliestAt = this.latestAt = 0;
    this.floor = 0;
    this.ticked();
    this.finishLatest(Infinity);
  }

  /** Builds the earlier world on the side, and swaps it in at the last step. Returns the tick that it went to. */
  *steps(seconds: number): Steps<number> {
    const { simulation } = this;
    const swap = yield* this.prepare(simulation.world.tick - simulation.world.ticks(seconds));
    const from = simulation.world.tick;
    swap();
    simulation.world.events.emit(rewoundEvent, NO_ENTITY, { from });
    return simulation.world.tick;
  }

  /** Builds the world of that tick, or the earliest. The result, to be called at once, swaps it in and gives what is undone. */
  *prepare(wanted: number): Steps<() => Input[]> {
    const { floor } = this;
    if (floor > this.simulation.world.tick) throw new CommandError(ACCOUNTS_STAND);
    const stretch = this.stretches.findLast(({ state }) => state.tick <= Math.max(wanted, floor)) ?? this.stretches[0];
    if (!stretch)
      throw new CommandError(
        "nothing has been kept to go back to: one checkpoint of this world is over the memory allowed",
      );
    const target = Math.max(wanted, floor, stretch.state.tick);
    const inputs = stretch.inputs.filter(({ tick }) => tick < target);
    const { other: past, swapIn } = buildBeside(this.simulation, stretch.state.finish(), stretch.content);
    for (let next = 0; past.world.tick < target; past.step()) {
      for (; inputs[next]?.tick === past.world.tick; next++) applyInput(past, inputs[next]);
      yield;
    }
    return () => {
      if (this.floor > target) throw new CommandError(ACCOUNTS_STAND);
      const undone = this.stretches.flatMap((each) => each.inputs.filter(({ tick }) => tick >= target));
      stretch.inputs = inputs;
      const earlier = this.stretches.filter(({ state }) => state.tick < stretch.state.tick);
      // The stretch may have been thinned out meanwhile, and its inputs given to the one before.
      for (const each of earlier.slice(-1)) each.inputs = each.inputs.filter(({ tick }) => tick < stretch.state.tick);
      this.stretches = [...earlier, stretch];
      this.earliestAt = this.latestAt = target + past.world.ticks(MIN_SECONDS_APART);
      swapIn();
      return undone;
    };
  }

  /** Does at most so many steps of the latest checkpoint's work, and counts its memory once that is all done. */
  private finishLatest(steps: number): void {
    const latest = this.stretches.at(-1);
    if (!latest || latest.stateBytes > 0) return;
    for (let done = 0; done < steps; done++) {
      if (latest.state.step()) continue;
      const state = latest.state.finish();
      // All checkpoints share the data of the meshes.
      latest.stateBytes = sizeOf({ ...state, unhashed: { ...state.unhashed, meshData: undefined } });
      latest.bytes += latest.stateBytes;
      this.trim();
      return;
    }
  }

  private keep(input: Input, bytes: number): void {
    const last = this.stretches.at(-1);
    if (!last) return;
    last.inputs.push(input);
    last.bytes += bytes;
    if (last.inputs.length % 64 === 0 || "content" in input) this.trim();
  }

  private trim(): void {
    const { stretches } = this;
    const { world } = this.simulation;
    const oldest = world.tick - world.ticks(MAX_SECONDS);
    while (stretches[1]?.state.tick <= oldest) stretches.shift();
    while (this.bytes > this.mostBytes) if (!this.thin()) stretches.shift();
  }

  /**
   * Drops the oldest checkpoint whose neighbours are close enough to do without it, and says whether there was one. So
   * the extra checkpoints that make a short rewind quick on a furnished level take nothing from how far back it can go.
   */
  private thin(): boolean {
    const { stretches } = this;
    const { world } = this.simulation;
    const longest = world.ticks(world.population / ENTITIES_A_SECOND);
    const at = stretches.findIndex(({ state }, index) => stretches[index + 2]?.state.tick - state.tick <= longest);
    if (at < 0) return false;
    const [{ inputs, bytes, stateBytes }] = stretches.splice(at + 1, 1);
    stretches[at].inputs = [...stretches[at].inputs, ...inputs];
    stretches[at].bytes += bytes - stateBytes;
    return true;
  }
}
