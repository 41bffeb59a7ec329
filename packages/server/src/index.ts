/**
 * Runs a simulation in real time and serves it over websockets: a fixed-step loop, the gate that decides who may
 * connect, a session for each client, and one feed of deltas for each view that clients have.
 */
export { Broadcast, type Subscriber } from "./broadcast.js";
export { Feed } from "./feed.js";
export { DEFAULT_HOST, DEFAULT_PORT, ListenError, type Listener, type ListenOptions, listen } from "./listener.js";
export { DEFAULT_REWIND_MEGABYTES } from "./live-rewind.js";
export type { Log, LogEntry } from "./log.js";
export { Pages, type Site } from "./pages.js";
export { protocolSchema } from "./protocol-schema.js";
export { type Server, type ServerOptions, serve } from "./server.js";
export { DEFAULT_RULES, type Legacy, Venue, type VenueOptions } from "./venue.js";
export type { WireLimits } from "./wire-limits.js";
