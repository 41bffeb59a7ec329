import { type Entity, Overlaps, Store, separation, Transforms } from "@populace/core";
import { Collider, Nearness, Rays } from "@populace/navigation";
import { END_METRES } from "../kernel/heading.js";
import { Passes } from "../passes.js";
import { Stage, Steering } from "../steering.js";

const SIGHT_METRES = 10;
export const SIGHT_SECONDS = 0.5;

/** Decides whether a walker is near enough to its goal. */
export class Arrival extends Store {
  private readonly transforms = this.reads(Transforms);
  private readonly overlaps = this.reads(Overlaps);
  private readonly collider = this.reads(Collider);
  private readonly rays = this.reads(Rays);
  private readonly nearness = this.reads(Nearness);
  private readonly steering = this.writes(Steering);
  private readonly passes = this.reads(Passes);

  /** Whether it may stop before the end of its path. The dearer tests are made only when it `rechecks`. */
  isThere(entity: Entity, target: Entity, rechecks: boolean): boolean {
    const { steering, transforms } = this;
    if (steering.ordered[entity]) return false;
    const distance = this.distanceToGoal(entity);
    if (steering.stopOnSight[entity] && this.hasSeenGoal(entity, target, distance, rechecks)) return true;
    const range = this.passes.kernel.heading.rangeOf(entity, target);
    if (distance > range) return false;
    if (steering.isHolding(entity) && !rechecks) return true;
    // Being in range through a wall or a window does not count, unless the path itself ended here.
    if (this.rays.trace(transforms.placeOf(entity), steering.goalOf(entity), target) <= 1) return false;
    if (!this.measuresOnFoot(entity, target)) return true;
    if (!this.collider.isWalledOff(entity, steering.goalX[entity], steering.goalY[entity], steering.goalZ[entity]))
      return true;
    // A gap lies in between, and only a search can tell how far it is to walk round.
    return (rechecks || steering.stage[entity] !== Stage.Walking) && this.isNearOnFoot(entity, target, range);
  }

  /** Whether the end of its path, where it is now, will do. The goal may have moved behind a wall since the search. */
  isThereAtEnd(entity: Entity, target: Entity, margin: number): boolean {
    const distance = this.distanceToGoal(entity);
    const range = this.passes.kernel.heading.rangeOf(entity, target) + margin;
    if (distance > range) return false;
    return distance <= END_METRES || !this.measuresOnFoot(entity, target) || this.isNearOnFoot(entity, target, range);
  }

  private measuresOnFoot(entity: Entity, target: Entity): boolean {
    return !this.steering.straightRange[entity] && this.nearness.measuresOnFoot(entity, target);
  }

  private isNearOnFoot(entity: Entity, target: Entity, range: number): boolean {
    return this.nearness.isNear(entity, this.transforms.placeOf(entity), this.steering.goalOf(entity), range, target);
  }

  private hasSeenGoal(entity: Entity, target: Entity, distance: number, rechecks: boolean): boolean {
    const { steering, transforms, world } = this;
    if (rechecks) {
      const sees =
        distance <= SIGHT_METRES && this.rays.canSee(transforms.placeOf(entity), steering.goalOf(entity), target);
      steering.seenSince[entity] = sees ? steering.seenSince[entity] || world.tick : 0;
    }
    const since = steering.seenSince[entity];
    return since > 0 && world.tick - since >= world.ticks(SIGHT_SECONDS);
  }

  private distanceToGoal(entity: Entity): number {
    const { goalSurface, goalX, goalY, goalZ } = this.steering;
    const { surface, x, y, z } = this.transforms;
    if (this.overlaps.separates(surface[entity], goalSurface[entity])) return Infinity;
    return separation(goalX[entity] - x[entity], goalY[entity] - y[entity], goalZ[entity] - z[entity]);
  }
}
