export { applyUpdate } from "./apply-update.js";
export { moveOf, needPrototype, refuseOn, WorldControls, wordProblems } from "./controls.js";
export { hasHealth } from "./entity-updates.js";
export { Lookups } from "./lookups.js";
export { eventFor, type MotionReport, type Notice, noticeOf } from "./notices.js";
export { lateRefusal, PendingUpdates } from "./pending-updates.js";
export { type RemoteRequest, RemoteRequests } from "./remote-operators.js";
export {
  type HostUpdate,
  hostUpdate,
  readUpdate,
  type UpdateProblem,
} from "./update.js";
