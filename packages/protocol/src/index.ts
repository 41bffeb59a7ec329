/**
 * All that a client and a server share: the messages, their two encodings, and both ends of the state stream, where a
 * `Roster` on the server writes the deltas that a `Mirror` on the client applies. docs/protocol.md describes the wire.
 */

export type { BodyMotion } from "./body-motion.js";
export * from "./client.js";
export * from "./client-messages.js";
export * from "./component-changes.js";
export type * from "./entity-columns.js";
export type { Components, EntityChange, EntityState, SentEntity, Solid } from "./entity-state.js";
export * from "./frames.js";
export type { Report } from "./host-messages.js";
export { messageSchema } from "./json-schema.js";
export * from "./map-changes.js";
export * from "./map-state.js";
export type { ProjectileChanges, ProjectileState } from "./projectile-state.js";
export * from "./roster.js";
export * from "./server-messages.js";
