import type { Location } from "@populace/content";
import { Component, type Entity, SpatialIndex } from "@populace/core";
import { Steering } from "@populace/steering";
import { flaggedEvent } from "../events.js";
import { Problems } from "../problems.js";
import { Journal } from "./journal.js";

export const Flag = {
  Flapping: "flapping",
  Failing: "failing",
  NoProgress: "noProgress",
  TimedOut: "timedOut",
  Looping: "looping",
} as const;
export type Flag = (typeof Flag)[keyof typeof Flag];

export interface FlagReport {
  readonly flag: Flag;
  readonly message: string;
}

/** What a brain is carrying out, such as a plan. Two with one `signature` are the same course of action. */
export interface Course {
  readonly label: string;
  readonly signature: number;
  readonly at: Location;
}

/** Flapping is this many courses cut short, with none in between that lasted this long or was taken twice running. */
const FLAPS = 4;
const SETTLED_SECONDS = 2;
/** Failing is one course failing this many times with no success, and never this long between two. */
const FAILURES = 4;
const FORGIVEN_SECONDS = 15;
const STALLED_SECONDS = 10;
const PLANLESS_SECONDS = 5;

const HINT = "the console's `why` shows what it tried";

/** Notices behaviour that loads and runs but gets nowhere. It only tells: no brain acts on a flag. */
export class Flags extends Component {
  readonly savedAs = "flags";
  private readonly signature = this.integers("signature");
  private readonly adoptedAt = this.integers("adoptedAt");
  private readonly flaps = this.integers("flaps");
  private readonly failedSignature = this.integers("failedSignature");
  private readonly failedAt = this.integers("failedAt");
  private readonly failures = this.integers("failures");
  /** The tick since which it has found nothing to do, or 0. */
  private readonly planlessSince = this.integers("planlessSince");

  private readonly journal = this.writes(Journal);
  private readonly steering = this.reads(Steering);
  private readonly spatialIndex = this.reads(SpatialIndex);
  private readonly problems = this.writes(Problems);

  adopted(entity: Entity, course: Course): void {
    this.add(entity);
    if (course.signature === this.signature[entity] || this.hasSettled(entity)) this.flaps[entity] = 0;
    this.signature[entity] = course.signature;
    this.adoptedAt[entity] = this.world.tick;
    this.planlessSince[entity] = 0;
    this.journal.note(entity, "adopted", course.label);
  }

  worked(entity: Entity, course: Course): void {
    if (this.failedSignature[entity] === course.signature) this.failures[entity] = 0;
  }

  finished(entity: Entity, course: Course): void {
    this.worked(entity, course);
    this.journal.note(entity, "finished", course.label);
  }

  /** For a course that the NPC's own brain has cut short. */
  abandoned(entity: Entity, course: Course, reason: string): void {
    this.journal.note(entity, "dropped", course.label, reason);
    if (this.hasSettled(entity) || ++this.flaps[entity] !== FLAPS) return;
    this.raise(entity, Flag.Flapping, course.at, `keeps changing its mind, and has just dropped ${course.label} again`);
  }

  failed(entity: Entity, course: Course, task: { readonly name: string; readonly at: Location }, reason: string): void {
    this.journal.note(entity, "failed", task.name, reason);
    this.add(entity);
    // That a target has gone is no fault of the task.
    if (reason === "targetGone") return;
    if (this.failedSignature[entity] !== course.signature || this.isForgiven(entity)) this.failures[entity] = 0;
    this.failedSignature[entity] = course.signature;
    this.failedAt[entity] = this.world.tick;
    if (++this.failures[entity] === FAILURES)
      this.raise(entity, Flag.Failing, task.at, `keeps failing at ${task.name}: ${reason}`);
  }

  foundNothing(entity: Entity, root: string): void {
    this.add(entity);
    this.planlessSince[entity] = this.world.tick;
    this.journal.note(entity, "found no plan for", root);
  }

  /** For a brain that is stopped from outside. */
  halted(entity: Entity): void {
    this.flaps[entity] = 0;
    this.planlessSince[entity] = 0;
  }

  /** Looks once a second, so each stall is met within one second of its beginning to count, and raised only then. */
  run(): void {
    const { world } = this;
    const period = world.ticks(1);
    if (world.tick % period !== 0) return;
    const [stalled, planless] = [world.ticks(STALLED_SECONDS), world.ticks(PLANLESS_SECONDS)];
    const awake = this.spatialIndex.awake();
    for (let i = 0; i < awake.length; i++) {
      const overdue = Math.max(this.ticksStalled(awake[i]) - stalled, this.ticksPlanless(awake[i]) - planless);
      if (overdue < 0 || overdue >= period) continue;
      world.events.emit(flaggedEvent, awake[i], { flag: Flag.NoProgress, message: this.stall(awake[i]) ?? "" });
    }
  }

  /** The flags that stand now. */
  of(entity: Entity): FlagReport[] {
    const flags: FlagReport[] = [];
    const stall = this.stall(entity);
    if (this.flaps[entity] >= FLAPS && !this.hasSettled(entity)) {
      flags.push({
        flag: Flag.Flapping,
        message: `has dropped ${this.flaps[entity]} plans, each within ${SETTLED_SECONDS} s`,
      });
    }
    if (this.failures[entity] >= FAILURES && !this.isForgiven(entity)) {
      const last = this.journal.of(entity).findLast(({ what }) => what === "failed");
      const where = last ? `, last at ${last.subject}: ${last.reason}` : "";
      flags.push({ flag: Flag.Failing, message: `has failed ${this.failures[entity]} times running${where}` });
    }
    if (stall) flags.push({ flag: Flag.NoProgress, message: stall });
    return flags;
  }

  private stall(entity: Entity): string | undefined {
    const [stalled, planless] = [this.ticksStalled(entity), this.ticksPlanless(entity)];
    const { world } = this;
    const seconds = (ticks: number): number => Math.round(ticks * world.dt);
    if (stalled >= world.ticks(STALLED_SECONDS)) return `has got no nearer to its goal for ${seconds(stalled)} s`;
    return planless >= world.ticks(PLANLESS_SECONDS) ? `has had no plan for ${seconds(planless)} s` : undefined;
  }

  private ticksStalled(entity: Entity): number {
    const { has, best, bestAt } = this.steering;
    // Until a move has been measured, its best is 0 or Infinity.
    const isUnderWay =
      has[entity] && best[entity] !== Infinity && bestAt[entity] > 0 && !this.steering.isHolding(entity);
    return isUnderWay ? this.world.tick - bestAt[entity] : 0;
  }

  private ticksPlanless(entity: Entity): number {
    return this.planlessSince[entity] && this.world.tick - this.planlessSince[entity];
  }

  private hasSettled(entity: Entity): boolean {
    return (this.world.tick - this.adoptedAt[entity]) * this.world.dt >= SETTLED_SECONDS;
  }

  private isForgiven(entity: Entity): boolean {
    return (this.world.tick - this.failedAt[entity]) * this.world.dt >= FORGIVEN_SECONDS;
  }

  raise(entity: Entity, flag: Flag, at: Location, message: string): void {
    const { world } = this;
    world.events.emit(flaggedEvent, entity, { flag, message });
    this.problems.report({ severity: "warning", at, message: `${world.label(entity)} ${message}`, hint: HINT });
  }
}
