import { Blackboards, Shun, UnreachableTargets } from "@populace/behavior";
import {
  Bodies,
  cos,
  type Entity,
  Factions,
  higher,
  Life,
  length,
  NO_ENTITY,
  PointSet,
  Store,
  sin,
  Transforms,
  Vitals,
} from "@populace/core";
import { Rays } from "@populace/navigation";
import { Senses } from "./senses.js";

/** One look tries the lines to this many of the nearest, and to this many of the rest, taken in turn. */
const NEAREST_TRIED = 3;
const OTHERS_TRIED = 3;
const MAX_CONSIDERED = 12;
/** For what has no senses of its own: 60° to each side. */
const USUAL_CONE_COSINE = 0.5;

/** Who can see whom. A look casts only a few rays, so a distant enemy in a crowd may take several looks to find. */
export class Sight extends Store {
  private readonly transforms = this.reads(Transforms);
  private readonly vitals = this.reads(Vitals);
  private readonly factions = this.reads(Factions);
  private readonly senses = this.reads(Senses);
  private readonly blackboards = this.reads(Blackboards);
  private readonly unreachableTargets = this.reads(UnreachableTargets);
  private readonly rays = this.reads(Rays);
  private readonly bodies = this.reads(Bodies);
  /** By side: its living creatures, as of the tick `sortedAt`. */
  private readonly sides: (PointSet | undefined)[] = [];
  private sortedAt = -1;
  private readonly candidates = new Int32Array(this.world.capacity + 1);
  private readonly squares = new Float64Array(this.world.capacity + 1);

  isInCone(viewer: Entity, target: Entity): boolean {
    const { x, y, facing } = this.transforms;
    const [dx, dy] = [x[target] - x[viewer], y[target] - y[viewer]];
    const least = this.senses.has[viewer] ? this.senses.coneCosine[viewer] : USUAL_CONE_COSINE;
    return dx * cos(facing[viewer]) + dy * sin(facing[viewer]) >= least * length(dx, dy) - 1e-9;
  }

  hasLine(viewer: Entity, target: Entity): boolean {
    return this.rays.sees(viewer, target);
  }

  /** As `sees`, without casting the ray. */
  mayNotice(viewer: Entity, target: Entity): boolean {
    const isNear = this.transforms.distance(viewer, target) <= this.senses.viewRange[viewer];
    return (
      isNear &&
      this.vitals.life[target] === Life.Alive &&
      !this.blackboards.isUntargetable(target, viewer) &&
      this.isInCone(viewer, target)
    );
  }

  sees(viewer: Entity, target: Entity): boolean {
    return this.mayNotice(viewer, target) && this.hasLine(viewer, target);
  }

  /** The nearest in view and within range, of the sides whose entry in `bySide` is `wanted`. One that it shuns comes last. */
  nearest(viewer: Entity, bySide: Uint8Array, wanted: number, range: number): Entity {
    const { candidates, squares, world } = this;
    let count = this.gather(viewer, bySide, wanted, range);
    if (this.unreachableTargets.has[viewer])
      for (let i = 0; i < count; i++) if (this.isShunned(viewer, candidates[i])) squares[i] += range * range;
    for (let tried = 0; tried < NEAREST_TRIED && count > 0; tried++) {
      let first = 0;
      for (let i = 1; i < count; i++) if (squares[i] < squares[first]) first = i;
      const target = candidates[first];
      if (!this.blackboards.isUntargetable(target, viewer) && this.hasLine(viewer, target)) return target;
      candidates[first] = candidates[--count];
      squares[first] = squares[count];
    }
    const turn = Math.floor(world.time * 10) * OTHERS_TRIED;
    for (let tried = 0; tried < Math.min(OTHERS_TRIED, count); tried++) {
      const target = candidates[(turn + tried) % count];
      if (!this.blackboards.isUntargetable(target, viewer) && this.hasLine(viewer, target)) return target;
    }
    return NO_ENTITY;
  }

  /** Some of the enemies in view that are `wanted`. Over a few looks it tries them all. */
  several(viewer: Entity, wanted: (target: Entity) => boolean): Entity[] {
    const { candidates, factions, world } = this;
    const hostile = factions.hostilityOf(viewer).map((enmity) => +(enmity > 0));
    const count = this.gather(viewer, hostile, 1, this.senses.viewRange[viewer]);
    const turn = Math.floor(world.time * 10) * OTHERS_TRIED;
    const seen: Entity[] = [];
    for (let at = 0, tried = 0; at < Math.min(count, MAX_CONSIDERED) && tried < OTHERS_TRIED; at++) {
      const target = candidates[(turn + at) % count];
      if (this.blackboards.isUntargetable(target, viewer) || !wanted(target)) continue;
      tried++;
      if (this.hasLine(viewer, target)) seen.push(target);
    }
    return seen;
  }

  /** Whether it has found that it cannot get at the target. */
  isShunned(viewer: Entity, target: Entity): boolean {
    return this.unreachableTargets.levelOf(viewer, target) !== Shun.None;
  }

  private gather(viewer: Entity, bySide: Uint8Array, wanted: number, range: number): number {
    const { candidates, squares } = this;
    const x = this.transforms.x[viewer];
    const y = this.transforms.y[viewer];
    const { z } = this.transforms;
    const { hasHeights } = this.transforms.overlaps;
    const aheadX = cos(this.transforms.facing[viewer]);
    const aheadY = sin(this.transforms.facing[viewer]);
    const least = this.senses.coneCosine[viewer];
    const leastSquared = least * Math.abs(least);
    if (this.sortedAt !== this.world.tick) this.sort();
    let count = 0;
    const { sideOrder } = this.factions;
    for (let place = 0; place < sideOrder.length; place++) {
      const side = sideOrder[place];
      const points = bySide[side] === wanted ? this.sides[side] : undefined;
      if (!points) continue;
      const { item, x: sortedX, y: sortedY } = points.hash;
      for (let i = 0, near = points.near(x, y, range); i < near; i++) {
        const slot = points.found[i];
        if (this.transforms.areSeparated(viewer, item[slot])) continue;
        const dx = sortedX[slot] - x;
        const dy = sortedY[slot] - y;
        const ahead = dx * aheadX + dy * aheadY;
        const square = dx * dx + dy * dy;
        const dz = hasHeights ? Math.abs(z[item[slot]] - z[viewer]) : 0;
        if (dz > range) continue;
        candidates[count] = item[slot];
        squares[count] = higher(dz * dz, square);
        count += +(ahead * Math.abs(ahead) >= leastSquared * square - 1e-9 && candidates[count] !== viewer);
      }
    }
    return count;
  }

  private sort(): void {
    const { side } = this.factions;
    const { life } = this.vitals;
    const { has: hasBody } = this.bodies;
    const members = this.factions.members();
    const bySide: Entity[][] = this.sides.map(() => []);
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      if (life[entity] !== Life.Alive || !hasBody[entity]) continue;
      bySide[side[entity]] ??= [];
      bySide[side[entity]].push(entity);
    }
    bySide.forEach((entities, index) => {
      this.sides[index] ??= new PointSet();
      this.sides[index].fill(Int32Array.from(entities), this.transforms);
    });
    this.sortedAt = this.world.tick;
  }
}
