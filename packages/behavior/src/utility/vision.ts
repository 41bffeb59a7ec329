import type { Blackboard } from "../blackboard/blackboard.js";
import { Keys } from "../blackboard/keys.js";

/** How far queries look: `AggroVisionRadius`, if it has one, while `Target` is stored; and else `VisionRadius`. */
export function visionRadius(blackboard: Blackboard): number {
  const isRoused = blackboard.has(Keys.AggroVisionRadius) && blackboard.has(Keys.Target);
  return blackboard.number(isRoused ? Keys.AggroVisionRadius : Keys.VisionRadius);
}
