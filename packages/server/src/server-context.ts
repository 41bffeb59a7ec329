import type { Simulation } from "@populace/simulation";
import type { TickLoop } from "./clock/tick-loop.js";
import type { HostEndpoint } from "./host/host-endpoint.js";
import type { Log } from "./log.js";
import type { Authenticator } from "./network/authenticator.js";
import type { Seating } from "./players/seat.js";
import type { Broadcast } from "./replication/broadcast.js";

/** The parts of one world's server, which its sessions and commands share. */
export interface ServerContext {
  readonly simulation: Simulation;
  readonly loop: TickLoop;
  readonly broadcast: Broadcast;
  readonly authenticator: Authenticator;
  readonly seating: Seating;
  readonly hostEndpoint: HostEndpoint;
  readonly log: Log;
  /** In a cluster: where clients should ask for this world if they lose it. */
  readonly directions: readonly string[];
}
