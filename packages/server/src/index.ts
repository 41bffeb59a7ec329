/**
 * Runs a simulation in real time and serves it over websockets: a fixed-step loop, the authenticator that decides who may
 * connect, a session for each client, and one feed of deltas for each view that clients have.
 */

export { type AccountStore, accountsOf, type Identity, type StoredAccount } from "@populace/embedding";
export { GUEST_PREFIX } from "./accounts/account-record.js";
export { checkIdentity } from "./accounts/authenticate.js";
export type { AccountOptions, Ledger, OtherWorlds } from "./accounts/ledger.js";
export { DEFAULT_REWIND_MEGABYTES } from "./clock/time-travel.js";
export type { Log } from "./log.js";
export { MetricSet } from "./monitoring/metrics.js";
export { Pages, type Site, sendPage } from "./monitoring/pages.js";
export * from "./network/listener.js";
export { type ServerSocket, SocketState } from "./network/server-socket.js";
export { TokenBucket } from "./network/token-bucket.js";
export { protocolSchema } from "./protocol-schema.js";
export { Broadcast, type Subscriber } from "./replication/broadcast.js";
export { Feed } from "./replication/feed.js";
export { type Server, type ServerOptions, serve } from "./server.js";
export {
  DEFAULT_RULES,
  type HandoverState,
  LONGEST_FRAME_BYTES,
  WorldServer,
  type WorldServerOptions,
} from "./world-server.js";
