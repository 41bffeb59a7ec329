/**
 * A typed client of a Populace server, for Node and browsers: it sends console commands, keeps a mirror of the world,
 * reports events and debug overlays, and reconnects by itself.
 */
export type * from "@populace/protocol";
export * from "./client.js";
export { type Disc, slide } from "./collider.js";
export * from "./completion.js";
export * from "./ground-looks.js";
export * from "./map-geometry.js";
export * from "./mesh-geometry.js";
export * from "./over-room.js";
export type { DrawnProjectile } from "./scene/flights.js";
export type { DrawnEntity, DrawnFrame } from "./scene/scene.js";
export type { SocketLike } from "./socket.js";
export * from "./storeys.js";
export * from "./tunnel.js";
