/**
 * All that a client and a server share: the messages, their two encodings, and both ends of the state stream, where a
 * `Roster` on the server writes the deltas that a `Mirror` on the client applies. docs/protocol.md describes the wire.
 */
export {
  type Area,
  type ClientMessage,
  type Hello,
  LOWEST_RATE,
  PROTOCOL_VERSION,
  ROLE_NAMES,
  type Role,
  readClientMessage,
} from "./client-messages.js";
export { CloseCode } from "./close-code.js";
export type { EntityChange, EntityState, Life } from "./entity-state.js";
export { decodeFrame, type Encoding, encodeFrame, type Frame, PartJoiner, splitFrame } from "./frames.js";
export type { Ack, EntityRef, HostEvent, Motion, Problem, Report, Update, Welcome } from "./host-messages.js";
export { messageSchema } from "./json-schema.js";
export {
  diffMaps,
  type GridState,
  type MapChanges,
  type MapState,
  type PortalState,
  placementOf,
} from "./map-state.js";
export { type Mirror, MirrorKeeper } from "./mirror.js";
export { MotionPacker, unpackPlaces } from "./packed-motion.js";
export { type EntityColumns, Roster } from "./roster.js";
export type {
  Delta,
  Directions,
  EntityChanges,
  ErrorCode,
  ErrorMessage,
  Overlay,
  Reply,
  ServerMessage,
  Shape,
  Snapshot,
  Tone,
  WorldEvent,
} from "./server-messages.js";
export { DIRECTIONS_HEADER } from "./server-messages.js";
