/**
 * A typed client of a Populace server, for Node and browsers: it sends console commands, keeps a mirror of the world,
 * reports events and debug overlays, and reconnects by itself.
 */
export type {
  Area,
  Delta,
  EntityState,
  ErrorMessage,
  GridState,
  MapState,
  Mirror,
  Overlay,
  PortalState,
  Reply,
  Role,
  Shape,
  Snapshot,
  Tone,
  WorldEvent,
} from "@populace/protocol";
export { Client, type ClientEvents, type ClientOptions, ConnectionError } from "./client.js";
export { type CommandForm, Completion, type Vocabulary } from "./completion.js";
