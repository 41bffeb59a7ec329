/**
 * Runs a simulation in real time and serves it over websockets: a fixed-step loop, the authenticator that decides who may
 * connect, a session for each client, and one feed of deltas for each view that clients have.
 */

export { DEFAULT_REWIND_MEGABYTES } from "./clock/live-rewind.js";
export type { Log, LogEntry } from "./log.js";
export { Pages, type Site } from "./monitoring/pages.js";
export {
  DEFAULT_HOST,
  DEFAULT_PORT,
  ListenError,
  type Listener,
  type ListenOptions,
  listen,
} from "./network/listener.js";
export type { WireLimits } from "./network/wire-limits.js";
export { protocolSchema } from "./protocol-schema.js";
export { Broadcast, type Subscriber } from "./replication/broadcast.js";
export { Feed } from "./replication/feed.js";
export { type Server, type ServerOptions, serve } from "./server.js";
export { DEFAULT_RULES, type Legacy, WorldServer, type WorldServerOptions } from "./world-server.js";
