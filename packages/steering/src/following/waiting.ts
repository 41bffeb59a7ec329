import { type Entity, Store } from "@populace/core";
import { Gait, Motion } from "../motion.js";
import { Steering } from "../steering.js";
import { StuckDetector } from "./stuck-detector.js";

/** For a system that runs between `follow` and `steer`, and holds walkers back without ending their moves. */
export class Waiting extends Store {
  private readonly motion = this.writes(Motion);
  private readonly steering = this.writes(Steering);
  private readonly stuckDetector = this.writes(StuckDetector);

  isWalking(entity: Entity): boolean {
    return this.motion.gait[entity] !== Gait.Standing;
  }

  /** It stands still in this tick, which does not count towards being stuck. */
  wait(entity: Entity): void {
    this.motion.gait[entity] = Gait.Standing;
    this.motion.desiredSpeed[entity] = 0;
    if (!this.steering.has[entity]) return;
    this.steering.cruisesUntil[entity] = 0;
    this.stuckDetector.reset(entity);
  }
}
