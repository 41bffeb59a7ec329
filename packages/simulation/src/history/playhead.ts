import { type Content, ContentError, Diagnostics, loadContentInSteps, type Steps } from "@populace/content";
import { CommandError, captureWorld, NO_ENTITY, shapeOf, type WorldState } from "@populace/core";
import { rewoundEvent } from "../events.js";
import type { RunObserver, Simulation } from "../simulation.js";
import { buildBeside } from "./beside.js";
import { Decisions } from "./decisions.js";
import { applyInput, type Input } from "./input.js";
import type { RecordedEntry, Recording } from "./recording.js";
import { Replay } from "./replay.js";
import type { Rewinder } from "./rewinding.js";

/** A recording with the hash of the names that its version saved. */
export type ShapedRecording = Recording & { readonly shape: string };

interface Checkpoint {
  readonly state: WorldState;
  readonly content: Content;
}

/** What is known to come after the present tick. */
type Future = { readonly lastTick: number } & (
  | { readonly inputs: Input[] }
  | { readonly name: string; readonly recording: ShapedRecording; readonly start: Checkpoint; replay?: Replay }
);

/**
 * Moves a simulation both ways through its own past, or through a recording. The future is kept until something other
 * than the playhead ticks or changes the world. Going forward plays it on the simulation itself, so observers miss nothing.
 */
export class Playhead implements RunObserver {
  readonly decisions: Decisions;
  /** Where the open recording first came out otherwise. */
  difference: string | undefined;

  private future: Future | undefined;
  /** The world that a recording took the place of. */
  private parked: Checkpoint | undefined;
  private isMoving = false;

  constructor(
    private readonly simulation: Simulation,
    private readonly rewinder: Rewinder | undefined,
  ) {
    this.decisions = new Decisions(simulation);
    simulation.observers.add(this);
  }

  get firstTick(): number {
    const { future } = this;
    return future && "start" in future ? future.start.state.tick : this.firstKeptTick;
  }

  get lastTick(): number {
    return this.future?.lastTick ?? this.simulation.world.tick;
  }

  /** The name of the one that is being played. */
  get recording(): string | undefined {
    return this.future && "name" in this.future ? this.future.name : undefined;
  }

  get hasParked(): boolean {
    return this.parked !== undefined;
  }

  *seek(wanted: number): Steps<void> {
    const { simulation } = this;
    const tick = Math.max(this.firstTick, Math.min(this.lastTick, wanted));
    if (tick < simulation.world.tick) yield* this.goBack(tick);
    while (this.future && simulation.world.tick < tick) {
      this.step();
      yield;
    }
  }

  /** Plays the next tick of the future, if there is one, and after the last tick whatever followed it. */
  step(): void {
    const { future, simulation } = this;
    if (!future) return;
    this.move(() => {
      if (simulation.world.tick < future.lastTick) this.play(future);
      if (simulation.world.tick === future.lastTick) this.play(future);
    });
  }

  /** Puts the start of a recording in the place of the world, which `eject` brings back. */
  *open(name: string, recording: ShapedRecording): Steps<void> {
    const { simulation } = this;
    const { state, sources } = recording.start;
    const diagnostics = new Diagnostics();
    const content = yield* loadContentInSteps({ ...sources, features: simulation.features }, diagnostics);
    if (diagnostics.hasErrors) throw new ContentError(diagnostics.list());
    const parked = this.parked ?? { state: captureWorld(simulation.world), content: simulation.content };
    const start = { state, content };
    this.startFrom(start);
    this.decisions.forgetAfter(-1);
    this.parked = parked;
    this.difference = undefined;
    this.future = { name, recording, start, lastTick: recording.entries.at(-1)?.tick ?? state.tick };
  }

  eject(): void {
    if (!this.parked) throw new CommandError("no recording has been opened");
    const from = this.simulation.world.tick;
    this.startFrom(this.parked);
    this.decisions.forgetAfter(-1);
    this.parked = this.future = this.difference = undefined;
    this.simulation.world.events.emit(rewoundEvent, NO_ENTITY, { from });
  }

  close(): void {
    this.simulation.observers.delete(this);
    this.decisions.close();
  }

  commanded(): void {
    this.carryOn(this.simulation.world.tick);
  }

  updated(): void {
    this.commanded();
  }

  reloaded(): void {
    this.commanded();
  }

  ticked(): void {
    this.carryOn(this.simulation.world.tick - 1);
    this.decisions.ticked();
  }

  rewound(): void {
    if (this.isMoving) return;
    this.future = this.simulation.leftBySeek = undefined;
    this.decisions.forgetAfter(this.simulation.world.tick);
  }

  private get firstKeptTick(): number {
    const { world } = this.simulation;
    return world.tick - Math.round((this.rewinder?.seconds ?? 0) * world.tickRate);
  }

  private carryOn(tick: number): void {
    if (this.isMoving || !this.future) return;
    this.simulation.world.events.emit(rewoundEvent, NO_ENTITY, { from: this.future.lastTick });
    this.future = this.difference = this.simulation.leftBySeek = undefined;
    this.decisions.forgetAfter(tick);
  }

  private *goBack(tick: number): Steps<void> {
    const { rewinder, simulation } = this;
    const from = simulation.world.tick;
    let undone: Input[] = [];
    if (rewinder && tick >= this.firstKeptTick) {
      const swap = yield* rewinder.prepare(tick);
      const latest = this.future ? simulation.leftBySeek : simulation.snapshot();
      undone = this.move(swap);
      simulation.leftBySeek = latest;
    } else if (this.future && "start" in this.future) this.startFrom(this.future.start);
    this.decisions.keepUntil(from);
    const { future = { lastTick: from, inputs: [] } } = this;
    this.future =
      "inputs" in future ? { ...future, inputs: [...undone, ...future.inputs] } : { ...future, replay: undefined };
  }

  private play(future: Future): void {
    const { simulation } = this;
    const { tick } = simulation.world;
    if ("inputs" in future) {
      const later = future.inputs.findIndex((input) => input.tick > tick);
      for (const input of future.inputs.splice(0, later < 0 ? Infinity : later)) applyInput(simulation, input);
      if (tick < future.lastTick) simulation.step();
      return;
    }
    const { recording } = future;
    const isAhead = (entry: RecordedEntry): boolean =>
      entry.tick > tick || (entry.tick === tick && !("pulse" in entry));
    future.replay ??= new Replay(
      simulation,
      { ...recording, entries: recording.entries.filter(isAhead) },
      { ignoresHashes: recording.shape !== shapeOf(simulation.world) },
    );
    future.replay.step();
    this.difference ??= future.replay.difference?.message;
  }

  private startFrom({ state, content }: Checkpoint): void {
    const { swapIn } = buildBeside(this.simulation, state, content);
    this.move(swapIn);
    this.simulation.leftBySeek = undefined;
    this.rewinder?.startAfresh();
  }

  private move<T>(work: () => T): T {
    this.isMoving = true;
    try {
      return work();
    } finally {
      this.isMoving = false;
    }
  }
}
