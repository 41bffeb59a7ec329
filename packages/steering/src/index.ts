/**
 * Gets bodies where they are going. A `Steering` component is a move: it finds and follows a path, deals with what is
 * in the way, and ends with a reason. The crowd turns each body's desired velocity into a step by context steering.
 */

export { Driving } from "./driving.js";
export * from "./events.js";
export * as steeringEvents from "./events.js";
export { steeringFeature } from "./feature.js";
export { StandingRoom } from "./following/standing-room.js";
export { Waiting } from "./following/waiting.js";
export { Juke, Juking } from "./juking.js";
export { steeringKernel } from "./kernel/kernel.js";
export { linkStateOf } from "./links/accounts.js";
export { Carrying } from "./links/carrying.js";
export { LinkQueues } from "./links/link-queues.js";
export { Gait, Motion } from "./motion.js";
export { type MoveOptions, type MoveOutcome, Steering } from "./steering.js";
