import { Bodies, type Entity, Factions, Store, Transforms } from "@populace/core";
import { ANY_FLOOR, Collider } from "@populace/navigation";
import { areEnemies } from "../enemies.js";
import { Motion } from "../motion.js";

/** A passage is too narrow for two when both its sides are within this many of their summed radii of a body. */
const NARROW_SHARE = 1.1;
/** A squeeze lasts for the time to walk this many summed radii, and a moment to get going. */
const PASSING_SHARES = 3;
const SETTING_OFF_SECONDS = 0.3;

/** Lets two who are not enemies get past each other in a passage too narrow for both. */
export class Squeezing extends Store {
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly factions = this.reads(Factions);
  private readonly collider = this.reads(Collider);
  private readonly motion = this.writes(Motion);

  /** Whether the one would make room for the other at all. */
  makesRoom(other: Entity, walker: Entity): boolean {
    return this.bodies.speed[other] > 0 && !areEnemies(this.factions, walker, other);
  }

  /** `lastResort` is for a walker that is about to give up: a packed crowd can be as narrow as any passage. */
  offer(walker: Entity, other: Entity, lastResort: boolean): void {
    const { world } = this;
    const { radius, speed } = this.bodies;
    const { squeezesUntil } = this.motion;
    const touching = radius[walker] + radius[other];
    if (!this.makesRoom(other, walker)) return;
    if (!lastResort && !this.isHemmedIn(walker, walker, touching) && !this.isHemmedIn(other, walker, touching)) return;
    const until = world.tick + world.ticks(SETTING_OFF_SECONDS + (PASSING_SHARES * touching) / speed[walker]);
    squeezesUntil[walker] = Math.max(squeezesUntil[walker], until);
    squeezesUntil[other] = Math.max(squeezesUntil[other], until);
  }

  /** Whether a body stands where there is no room for the walker beside it. `touching` is the sum of their radii. */
  isHemmedIn(entity: Entity, walker: Entity, touching: number): boolean {
    const { x, y } = this.transforms;
    const dx = -this.motion.desiredY[walker] * touching * NARROW_SHARE;
    const dy = this.motion.desiredX[walker] * touching * NARROW_SHARE;
    const { collider } = this;
    return (
      !collider.canWalk(entity, x[entity] + dx, y[entity] + dy, ANY_FLOOR) &&
      !collider.canWalk(entity, x[entity] - dx, y[entity] - dy, ANY_FLOOR)
    );
  }
}
