import { type Entity, Intent, Intents, length, SpatialIndex, Transforms, Vitals, type World } from "@populace/core";
import { AgentProfiles, Collider, Fixtures, wayPast } from "@populace/navigation";
import { Motion } from "../motion.js";
import { Steering } from "../steering.js";
import { StandingRoom } from "./standing-room.js";

const WAIT_SECONDS = 0.4;
/** Moved less than this, it does not trouble to go back. */
const NEAR_ENOUGH_METRES = 0.15;
const SQUEEZE_METRES = -0.08;

/** One that is backed against a door would otherwise stop up the way to it. */
function openDoorBehind(world: World, entity: Entity): void {
  const door = world.use(Collider).fixtureTouched(entity);
  if (door && wayPast(world.use(Fixtures).barrier[door], world.use(AgentProfiles).of(entity)) === Intent.Open) {
    world.use(Intents).state(Intent.Open, entity, door);
  }
}

/** Sends those who made room back to where they stood, once they have been left alone, if the place is still free. */
export function returnToPosts(world: World): void {
  const motion = world.use(Motion);
  const steering = world.use(Steering);
  const { x, y } = world.use(Transforms);
  const { displaced, postX, postY } = motion;
  const members = world.use(SpatialIndex).awake();
  for (let i = 0; i < members.length; i++) {
    const entity = members[i];
    if (displaced[entity] === 0) continue;
    if (world.tick - motion.insistsUntil[entity] < world.ticks(WAIT_SECONDS)) {
      openDoorBehind(world, entity);
      continue;
    }
    const homing = displaced[entity];
    displaced[entity] = 0;
    if (steering.has[entity] || !world.use(Vitals).canAct(entity)) continue;
    if (length(postX[entity] - x[entity], postY[entity] - y[entity]) < NEAR_ENOUGH_METRES) continue;
    if (world.use(StandingRoom).isOccupied(entity, postX[entity], postY[entity], SQUEEZE_METRES)) continue;
    steering.moveTo(entity, postX[entity], postY[entity], { range: NEAR_ENOUGH_METRES / 2 });
    motion.homing[entity] = homing;
  }
}
