export { ENTITY_FIELDS, EVENT_FIELDS } from "../scenario/event-types.js";
export { applyUpdate } from "./apply-update.js";
export { hasHealth } from "./entity-updates.js";
export { Hosted, Ownership } from "./hosted.js";
export { type MotionReport, motionOf, type Notice, noticeOf } from "./notices.js";
export { type RemoteRequest, RemoteRequests } from "./remote-operators.js";
export {
  type EntityRef,
  FURTHEST_METRES,
  type HostUpdate,
  type HostValue,
  hostUpdate,
  readUpdate,
  type UpdateProblem,
} from "./update.js";
export { fromHostValue, toHostValue } from "./values.js";
