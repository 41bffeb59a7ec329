import {
  Airborne,
  Attention,
  Bodies,
  Crossings,
  columnsOf,
  SpatialIndex,
  Store,
  sharedArray,
  Transforms,
  Vitals,
} from "@populace/core";
import { AgentProfiles, Fixtures, GroundKinds, type SharedSurface, Surfaces } from "@populace/navigation";
import { Shaking } from "./following/shaking.js";
import { JamMemory } from "./jam-memory.js";
import { type CrowdKernel, type Pass, steeringKernel } from "./kernel/kernel.js";
import { DECISION_WORDS, RECORD_WORDS } from "./kernel/records.js";
import { type CrowdTables, Frame } from "./kernel/tables.js";
import { Motion } from "./motion.js";
import { Steering } from "./steering.js";

/** A longer tick is taken in several steps, so that a crowd behaves alike at any tick rate. */
const LONGEST_STEP_SECONDS = 0.041;
/** A body chooses its direction this often; its speed and its contacts are worked out in every step. */
const CHOICE_SECONDS = 0.16;
/**
 * A job has this many times the square root of the number of bodies. Of a square level, that is a strip about 12 m wide, so
 * few contacts lie between two jobs.
 */
const JOB_SIZE = 4.5;
/** With fewer bodies than this, waking a worker takes longer than the work. */
const FEWEST_SHARED = 1000;

let tablesMade = 0;

/** Hands the steering kernel its tables, and runs its passes on as many threads as there are. */
export class Passes extends Store {
  private readonly index = this.reads(SpatialIndex);
  private readonly surfaces = this.reads(Surfaces);
  private readonly fixtures = this.reads(Fixtures);
  private readonly groundKinds = this.reads(GroundKinds);
  private readonly bodies = this.writes(Bodies);

  readonly substeps: number = Math.ceil(this.world.dt / LONGEST_STEP_SECONDS);
  readonly tables: CrowdTables = this.createTables();
  /** The main thread's copy. It is there from the first `begin`. */
  kernel!: CrowdKernel;
  private surfacesSeen = -1;
  private shared: (SharedSurface | undefined)[] = [];

  /** To be called before the passes of each step. */
  begin(substep = 0): void {
    const { surfaces, tables, world } = this;
    // Asking a mesh for this also has it take in its changes.
    const hasChanged =
      tables.frame[Frame.HasHeights] === 1 && surfaces.all.some((each, at) => each?.shared !== this.shared[at]);
    if (this.surfacesSeen !== surfaces.revision || hasChanged) {
      const shared = Array.from(surfaces.all, (surface) => surface?.shared);
      this.surfacesSeen = surfaces.revision;
      this.shared = shared;
      tables.frame[Frame.HasHeights] = +surfaces.all.some((surface) => surface && surface.level === undefined);
      this.kernel = world.jobs.share(steeringKernel, { tables, surfaces: shared });
    }
    tables.frame[Frame.Tick] = world.tick;
    tables.frame[Frame.Step] = world.tick * this.substeps + substep;
    tables.frame[Frame.LargestRadius] = this.bodies.largestRadius;
    tables.frame[Frame.HasFixtures] = Math.sign(this.fixtures.count);
    tables.frame[Frame.HasGround] = +this.groundKinds.hasAny;
  }

  /** Returns the jobs' outputs. How the work is cut up follows from `count` alone, since it bears on the contacts. */
  run(pass: Pass, count: number): Float64Array[] {
    const length = count < FEWEST_SHARED ? count : Math.ceil(JOB_SIZE * Math.sqrt(count));
    const jobs: Float64Array[] = [];
    for (let first = 0; first < count; first += length)
      jobs.push(Float64Array.of(pass, first, Math.min(count, first + length)));
    return this.world.jobs.run(steeringKernel, jobs);
  }

  private createTables(): CrowdTables {
    const { index, world } = this;
    const dt = world.dt / this.substeps;
    const slots = 2 * index.firstDormant;
    const floats = sharedArray(Float32Array, slots * RECORD_WORDS);
    const decisionFloats = sharedArray(Float32Array, index.firstDormant * DECISION_WORDS);
    return {
      id: tablesMade++,
      serial: world.serial,
      transforms: columnsOf(this.writes(Transforms)),
      bodies: columnsOf(this.bodies),
      vitals: columnsOf(this.reads(Vitals)),
      attention: columnsOf(this.reads(Attention)),
      airborne: columnsOf(this.reads(Airborne)),
      crossings: columnsOf(this.reads(Crossings)),
      motion: columnsOf(this.writes(Motion)),
      steering: columnsOf(this.writes(Steering)),
      jamMemory: columnsOf(this.writes(JamMemory)),
      shaking: columnsOf(this.reads(Shaking)),
      footing: this.reads(AgentProfiles).footing,
      index: index.awakeTier,
      dormant: index.dormantTier,
      frame: sharedArray(Float64Array, Frame.Length),
      listed: sharedArray(Int32Array, index.firstDormant),
      marks: sharedArray(Uint8Array, index.firstDormant),
      lastFlowAt: sharedArray(Int32Array, index.firstDormant),
      lastOpposedAt: sharedArray(Int32Array, index.firstDormant),
      floats,
      integers: new Int32Array(floats.buffer, floats.byteOffset, floats.length),
      heights: sharedArray(Float64Array, slots),
      decisionFloats,
      decisionIntegers: new Int32Array(decisionFloats.buffer, decisionFloats.byteOffset, decisionFloats.length),
      next: sharedArray(Float64Array, 2 * slots),
      isPushed: sharedArray(Uint8Array, slots),
      tickRate: world.tickRate,
      dt,
      stepsPerChoice: Math.round(CHOICE_SECONDS / dt),
    };
  }
}
