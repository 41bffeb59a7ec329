import type { Location } from "@populace/content";
import { Component, Digest, type Entity, SpatialIndex } from "@populace/core";
import { Steering } from "@populace/steering";
import { type Brain, MAX_DEPTH } from "../brains/brain.js";
import { flaggedEvent } from "../events.js";
import { Problems } from "../running/problems.js";
import { Journal } from "./journal.js";

export type Flag = "flapping" | "failing" | "noProgress" | "timedOut" | "looping";

export interface FlagReport {
  readonly flag: Flag;
  readonly message: string;
}

/** What a brain carries out: a plan, a schedule or an action. Two with the same `signature` count as the same. */
export interface Course {
  readonly label: string;
  readonly signature: number;
  readonly at: Location;
}

export function courseOf(label: string, at: Location): Course {
  const digest = new Digest();
  digest.text(label);
  return { label, signature: digest.small, at };
}

/** Flapping is this many courses cut short, with none in between that lasted this long or was taken twice running. */
const FLAPS = 4;
const SETTLED_SECONDS = 2;
/** Failing is one course failing this many times with no success, and never this long between two. */
const FAILURES = 4;
const FORGOTTEN_SECONDS = 15;
const UNDER_WAY_SECONDS = 0.2;
const STALLED_SECONDS = 10;
const PLANLESS_SECONDS = 5;

const HINT = "the console's `why` shows what it tried";

/** Columns for the brains at one depth. They outlive a child brain, which is started anew after each failure. */
const COUNTS = ["signature", "adoptedAt", "flaps", "failedSignature", "failedAt", "failures"] as const;
type Counts = Readonly<Record<(typeof COUNTS)[number], Int32Array>>;

/** Notices behaviour that loads and runs but gets nowhere. Flags are only reported: no brain acts on one. */
export class Flags extends Component {
  readonly savedAs = "flags";
  private readonly byDepth = Array.from(
    { length: MAX_DEPTH + 1 },
    (_, depth) => Object.fromEntries(COUNTS.map((name) => [name, this.integers(`${name}${depth || ""}`)])) as Counts,
  );
  /** The tick since which it has had no plan, or 0. */
  private readonly planlessSince = this.integers("planlessSince");

  private readonly journal = this.writes(Journal);
  private readonly problems = this.writes(Problems);
  private readonly steering = this.reads(Steering);
  private readonly index = this.reads(SpatialIndex);

  adopted({ entity, depth }: Brain, course: Course): void {
    const counts = this.byDepth[depth];
    this.add(entity);
    if (course.signature === counts.signature[entity] || this.hasSettled(counts, entity)) counts.flaps[entity] = 0;
    counts.signature[entity] = course.signature;
    counts.adoptedAt[entity] = this.world.tick;
    this.planlessSince[entity] = 0;
    this.journal.note(entity, "adopted", course.label);
  }

  succeeded({ entity, depth }: Brain, course: Course): void {
    const counts = this.byDepth[depth];
    if (counts.failedSignature[entity] === course.signature) counts.failures[entity] = 0;
  }

  /** For a course that the brain itself has cut short. */
  abandoned(brain: Brain, course: Course, reason: string): void {
    const { entity } = brain;
    const counts = this.byDepth[brain.depth];
    this.journal.note(entity, "dropped", course.label, reason);
    if (this.hasSettled(counts, entity) || ++counts.flaps[entity] !== FLAPS) return;
    this.raise(brain, "flapping", course.at, `keeps changing its mind, and has just dropped ${course.label} again`);
  }

  failed(brain: Brain, course: Course, task: { readonly name: string; readonly at: Location }, reason: string): void {
    const { entity } = brain;
    const counts = this.byDepth[brain.depth];
    // The task may have removed its own NPC.
    if (brain.hasEnded) return;
    this.add(entity);
    this.journal.note(entity, "failed", task.name, reason);
    // A target that has gone is no fault of the task, and nor is one that was in sight for a while and then hid.
    const wasUnderWay = this.world.tick - counts.adoptedAt[entity] >= this.world.ticks(UNDER_WAY_SECONDS);
    if (reason === "targetGone" || (reason === "noSight" && wasUnderWay)) return;
    if (counts.failedSignature[entity] !== course.signature || this.isForgotten(counts, entity))
      counts.failures[entity] = 0;
    counts.failedSignature[entity] = course.signature;
    counts.failedAt[entity] = this.world.tick;
    if (++counts.failures[entity] === FAILURES)
      this.raise(brain, "failing", task.at, `keeps failing at ${task.name}: ${reason}`);
  }

  foundNoPlan({ entity }: Brain, root: string): void {
    this.add(entity);
    this.planlessSince[entity] = this.world.tick;
    this.journal.note(entity, "found no plan for", root);
  }

  /** For a brain that is stopped from outside, or that ends. */
  stopped({ entity, depth }: Brain): void {
    this.byDepth[depth].flaps[entity] = 0;
    this.planlessSince[entity] = 0;
  }

  raise({ entity }: Brain, flag: Flag, at: Location, message: string): void {
    const { world } = this;
    world.events.emit(flaggedEvent, entity, { flag, message });
    this.problems.report({ severity: "warning", at, message: `${world.label(entity)} ${message}`, hint: HINT });
  }

  /** Once a second, reports the NPCs whose lack of progress has passed its limit within that second. */
  run(): void {
    const { world } = this;
    const period = world.ticks(1);
    if (world.tick % period !== 0) return;
    const [stalled, planless] = [world.ticks(STALLED_SECONDS), world.ticks(PLANLESS_SECONDS)];
    const awake = this.index.awake();
    for (let i = 0; i < awake.length; i++) {
      const overdue = Math.max(this.ticksStalled(awake[i]) - stalled, this.ticksPlanless(awake[i]) - planless);
      if (overdue < 0 || overdue >= period) continue;
      world.events.emit(flaggedEvent, awake[i], { flag: "noProgress", message: this.stall(awake[i]) ?? "" });
    }
  }

  /** The flags that stand now, on any of the NPC's brains. */
  of(entity: Entity): FlagReport[] {
    const { byDepth } = this;
    const flaps = byDepth.find((at) => at.flaps[entity] >= FLAPS && !this.hasSettled(at, entity))?.flaps[entity];
    const failures = byDepth.find((at) => at.failures[entity] >= FAILURES && !this.isForgotten(at, entity))?.failures[
      entity
    ];
    const last = failures && this.journal.of(entity).findLast(({ what }) => what === "failed");
    const where = last ? `, last at ${last.subject}: ${last.reason}` : "";
    const stall = this.stall(entity);
    const flags: FlagReport[] = [];
    if (flaps)
      flags.push({ flag: "flapping", message: `has dropped ${flaps} plans, each within ${SETTLED_SECONDS} s` });
    if (failures) flags.push({ flag: "failing", message: `has failed ${failures} times running${where}` });
    if (stall) flags.push({ flag: "noProgress", message: stall });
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

  private hasSettled({ adoptedAt }: Counts, entity: Entity): boolean {
    return (this.world.tick - adoptedAt[entity]) * this.world.dt >= SETTLED_SECONDS;
  }

  private isForgotten({ failedAt }: Counts, entity: Entity): boolean {
    return (this.world.tick - failedAt[entity]) * this.world.dt >= FORGOTTEN_SECONDS;
  }
}
