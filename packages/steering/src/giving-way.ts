import { Bodies, length, Transforms, Vitals, type World } from "@populace/core";
import { Collider } from "@populace/navigation";
import { Gait, Motion } from "./motion.js";
import { Steering } from "./steering.js";

const WAIT_SECONDS = 0.4;
/** One whose place has been taken meanwhile stays where it has got to. */
const BLOCKED_SECONDS = 0.3;
const GIVE_UP_SECONDS = 20;
const BACK_METRES = 0.05;
const STROLL_SHARE = 0.5;

/** Sends those who made room back to where they stood, once they have been left alone for a moment. */
export function returnToPosts(world: World): void {
  const motion = world.use(Motion);
  const bodies = world.use(Bodies);
  const steering = world.use(Steering);
  const { x, y } = world.use(Transforms);
  const displaced = motion.displaced.subarray(0, world.highestEntity + 1);
  for (let entity = displaced.indexOf(1); entity >= 0; entity = displaced.indexOf(1, entity + 1)) {
    const calm = world.tick - motion.stirredAt[entity] - world.ticks(WAIT_SECONDS);
    if (calm < 0) continue;
    const dx = motion.postX[entity] - x[entity];
    const dy = motion.postY[entity] - y[entity];
    const distance = length(dx, dy);
    const speed = Math.min(bodies.speed[entity] * STROLL_SHARE, distance / Math.max(world.dt, 0.15));
    const closing = (bodies.vx[entity] * dx + bodies.vy[entity] * dy) / distance;
    const blocked = calm > world.ticks(BLOCKED_SECONDS) && closing < speed / 5;
    const free = !steering.has[entity] && world.use(Vitals).canAct(entity);
    const walledOff = world.use(Collider).isWalledOff(entity, motion.postX[entity], motion.postY[entity]);
    if (!free || blocked || walledOff || distance < BACK_METRES || calm > world.ticks(GIVE_UP_SECONDS)) {
      displaced[entity] = 0;
      continue;
    }
    motion.gait[entity] = Gait.Returning;
    motion.quarry[entity] = 0;
    motion.remaining[entity] = distance;
    motion.wishX[entity] = dx / distance;
    motion.wishY[entity] = dy / distance;
    motion.wishSpeed[entity] = speed;
  }
}
