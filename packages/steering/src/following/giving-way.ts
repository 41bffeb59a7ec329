import { defineSystem, Intent, placeAt, SpatialIndex, Transforms, Vitals } from "@populace/core";
import { Collider } from "@populace/navigation";
import { Motion } from "../motion.js";
import { Steering } from "../steering.js";
import { Obstacles } from "./obstacles.js";
import { StandingRoom } from "./standing-room.js";

const WAIT_SECONDS = 0.4;
/** Moved less than this, it does not go back. */
const NEAR_ENOUGH_METRES = 0.15;
const SQUEEZE_METRES = -0.08;

/** Sends those who made room back to where they stood, once they have been left alone, if that spot is still free. */
export const returnSystem = defineSystem({
  name: "return",
  phase: "steering",
  reads: { vitals: Vitals, room: StandingRoom },
  writes: {
    index: SpatialIndex,
    transforms: Transforms,
    collider: Collider,
    motion: Motion,
    steering: Steering,
    obstacles: Obstacles,
  },
  update({ index, transforms, vitals, collider, room, motion, steering, obstacles }, world) {
    const { displaced } = motion;
    const members = index.awake();
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      const depth = displaced[entity];
      if (depth === 0) continue;
      if (world.tick - motion.insistsUntil[entity] < world.ticks(WAIT_SECONDS)) {
        // One that is backed against a door would otherwise block the way to it.
        obstacles.getPast(entity, collider.fixtureTouched(entity), Intent.Open);
        continue;
      }
      displaced[entity] = 0;
      if (steering.has[entity] || !vitals.canAct(entity)) continue;
      const post = placeAt(
        transforms.surface[entity],
        motion.postX[entity],
        motion.postY[entity],
        transforms.z[entity],
      );
      if (transforms.distanceTo(entity, post) < NEAR_ENOUGH_METRES) continue;
      if (room.isOccupied(entity, post, SQUEEZE_METRES)) continue;
      steering.moveTo(entity, post, { range: NEAR_ENOUGH_METRES / 2 });
      motion.returning[entity] = depth;
    }
  },
});
