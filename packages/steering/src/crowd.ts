import { Airborne, Bodies, type Entity, Factions, SpatialIndex, Store, Transforms, Vitals } from "@populace/core";
import { Surfaces } from "@populace/navigation";
import { areEnemies } from "./enemies.js";
import { Pass } from "./kernel/kernel.js";
import { Field, Flag, RECORD_WORDS } from "./kernel/records.js";
import { Gait, Motion } from "./motion.js";
import { Passes } from "./passes.js";

/** Steers every body among the others, and then moves them all. It does on the main thread what the passes cannot. */
export class Crowd extends Store {
  private readonly transforms = this.writes(Transforms);
  private readonly bodies = this.writes(Bodies);
  private readonly vitals = this.reads(Vitals);
  private readonly factions = this.reads(Factions);
  private readonly airborne = this.reads(Airborne);
  private readonly surfaces = this.reads(Surfaces);
  private readonly index = this.writes(SpatialIndex);
  private readonly motion = this.writes(Motion);
  private readonly passes = this.writes(Passes);

  /** What the jobs of this step have said of their contacts. */
  private outputs: Float64Array[] = [];
  private dormantSeen = 0;

  steer(substep = 0): void {
    const { index, passes } = this;
    if (substep > 0 || index.isOutOfDate) index.rebuild();
    if (this.dormantSeen !== index.dormantRevision) this.writeDormantRecords();
    passes.begin(substep);
    passes.tables.listed.set(index.awake());
    passes.run(Pass.Record, index.count);
    this.outputs = passes.run(Pass.Steer, index.count);
  }

  move(): void {
    this.step();
    for (let substep = 1; substep < this.passes.substeps; substep++) {
      this.steer(substep);
      this.step();
    }
  }

  private step(): void {
    const { index, passes, outputs } = this;
    if (outputs.length === 0) return;
    const { contacts } = passes.kernel;
    const { integers, next, isPushed } = passes.tables;
    const dormant = new Set<number>();
    contacts.begin(0, 0);
    for (const output of outputs) {
      for (let at = 1; at <= 2 * output[0]; at += 2) {
        const [slot, other] = [output[at] | 0, output[at + 1] | 0];
        const flags = integers[slot * RECORD_WORDS + Field.Flags] | integers[other * RECORD_WORDS + Field.Flags];
        const isStandoff =
          (flags & Flag.Driven) !== 0 && areEnemies(this.factions, index.entity[slot], index.entity[other]);
        contacts.add(slot, other, isStandoff);
        if (other < index.firstDormant) continue;
        dormant.add(other);
        next.set([index.x[other], index.y[other]], 2 * other);
        isPushed[other] = 0;
      }
    }
    for (const output of [...outputs, contacts.finish()]) {
      for (let at = 1 + 2 * output[0]; at < output.length; at += 2)
        this.makeRoom(index.entity[output[at]], index.entity[output[at + 1]]);
    }
    passes.run(Pass.Commit, index.count);
    for (const slot of dormant) if (isPushed[slot]) this.moveDormant(slot);
  }

  /** Whoever makes room may ask the same of those behind, and will want its place back. */
  private makeRoom(entity: Entity, by: Entity): void {
    const { insistsUntil, gait, displaced, returning, postX, postY } = this.motion;
    insistsUntil[entity] = Math.max(insistsUntil[entity], Math.min(this.world.tick + 2, insistsUntil[by]));
    if (gait[entity] !== Gait.Standing || displaced[entity]) return;
    displaced[entity] = displaced[by] || returning[by] + 1;
    postX[entity] = this.transforms.x[entity];
    postY[entity] = this.transforms.y[entity];
  }

  private moveDormant(slot: number): void {
    const { transforms, bodies } = this;
    const { next, dt } = this.passes.tables;
    const entity = this.index.entity[slot];
    bodies.vx[entity] = (next[2 * slot] - transforms.x[entity]) / dt;
    bodies.vy[entity] = (next[2 * slot + 1] - transforms.y[entity]) / dt;
    this.motion.pushedAt[entity] = this.world.tick;
    const from = transforms.placeOf(entity);
    const [x, y] = [next[2 * slot], next[2 * slot + 1]];
    transforms.move(entity, x, y, this.surfaces.of(from)?.beside(from, x, y).z ?? from.z);
  }

  /** The dormant stand still, so the other fields stay 0. */
  private writeDormantRecords(): void {
    const { index } = this;
    const { floats, integers, heights } = this.passes.tables;
    const { radius, speed, climbing } = this.bodies;
    const { has: aloft } = this.airborne;
    this.dormantSeen = index.dormantRevision;
    for (let slot = index.firstDormant; slot < index.firstDormant + index.dormantSlots; slot++) {
      const entity = index.entity[slot];
      const own = slot * RECORD_WORDS;
      floats[own + Field.ContactRadius] = this.vitals.canAct(entity) && !aloft[entity] ? radius[entity] : 0;
      heights[slot] = this.transforms.z[entity];
      floats[own + Field.Radius] = radius[entity];
      floats[own + Field.TopSpeed] = speed[entity];
      integers[own + Field.Surface] = this.transforms.surface[entity];
      integers[own + Field.Serial] = this.world.serial[entity] & 0x3fffffff;
      integers[own + Field.Flags] = climbing[entity] * Flag.Climbing;
    }
  }
}
