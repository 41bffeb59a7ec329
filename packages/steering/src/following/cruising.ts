import { Bodies, type Entity, Life, Store, Transforms, Vitals } from "@populace/core";
import { Collider, Fixtures } from "@populace/navigation";
import { Gait, Motion, Stall } from "../motion.js";
import { Steering } from "../steering.js";
import { REACH_METRES } from "./obstacles.js";

/** The short cut of path following: a walker on a clear straight needs only to be kept pointing at its waypoint. */
export class Cruising extends Store {
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly vitals = this.reads(Vitals);
  private readonly fixtures = this.reads(Fixtures);
  private readonly collider = this.reads(Collider);
  private readonly motion = this.writes(Motion);
  private readonly steering = this.writes(Steering);

  /** Serves those that cruise, which is most. Lists the other moves in `busy`, and returns how many they are. */
  serve(busy: Int32Array): number {
    const { x, y } = this.transforms;
    const { life } = this.vitals;
    const { gait, desiredX, desiredY, remaining, leader, blocker } = this.motion;
    const { cruisesUntil, cruisesBeyond, wayX, wayY, beyond } = this.steering;
    const { tick } = this.world;
    const members = this.steering.members();
    let count = 0;
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      const dx = wayX[entity] - x[entity];
      const dy = wayY[entity] - y[entity];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const isHeldUp = (leader[entity] | blocker[entity]) !== 0 || life[entity] > Life.Alive;
      if (tick >= cruisesUntil[entity] || distance <= cruisesBeyond[entity] || isHeldUp) {
        cruisesUntil[entity] = 0;
        busy[count++] = entity;
        continue;
      }
      gait[entity] = Gait.Walking;
      desiredX[entity] = dx / distance;
      desiredY[entity] = dy / distance;
      remaining[entity] = distance + beyond[entity];
    }
    return count;
  }

  /** Lets a walker with a fixed goal cruise for some ticks, if it is at full speed and has nothing to deal with. */
  offer(entity: Entity, ticks: number, cornerMetres: number, brakingSeconds: number): void {
    const { steering, motion, transforms, world } = this;
    const speed = this.bodies.speed[entity];
    const isSimple =
      !steering.asking[entity] && !steering.stopOnSight[entity] && world.tick > steering.skirtsUntil[entity];
    if (!isSimple || motion.desiredSpeed[entity] < speed || motion.stalled[entity] !== Stall.None) return;
    if (this.fixtures.count > 0) {
      const reach = speed * ticks * world.dt + this.bodies.radius[entity] / 2 + REACH_METRES;
      const toX = transforms.x[entity] + motion.desiredX[entity] * reach;
      const toY = transforms.y[entity] + motion.desiredY[entity] * reach;
      if (!this.collider.canWalk(entity, toX, toY, this.bodies.radius[entity] / 2)) return;
    }
    const braking = speed * brakingSeconds + steering.range[entity] - steering.beyond[entity];
    steering.cruisesBeyond[entity] = Math.max(cornerMetres, speed * world.dt, braking);
    steering.cruisesUntil[entity] = world.tick + ticks;
  }
}
