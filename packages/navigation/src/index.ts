/**
 * Where bodies can go. The `Terrain` is the map at this moment, which binds bodies (`Collider`) and sight (`Rays`).
 * `Navigation` turns it, chunk by chunk, into a graph of polygons and portals, and the `PathQueue` searches that.
 */
import type { KernelFactory } from "@populace/core";
import { chunkKernel } from "./graph/breadcrumbs.js";
import { pathKernel } from "./search/path-finder.js";

export { type AgentProfile, type Barrier, PathFlag, wayPast } from "./barrier.js";
export { Collider } from "./collider.js";
export { navigationFeature } from "./feature.js";
export type { Portal } from "./graph/graph.js";
export { Navigation, REBUILD_SECONDS } from "./graph/navigation.js";
export { exitAfter } from "./graph/portal-steps.js";
export { Fixtures } from "./grid/fixtures.js";
export {
  boxUnder,
  contains,
  type Grid,
  Ground,
  localX,
  localY,
  OBSTRUCTED,
  SOLID,
  tileAt,
  tileUnder,
  worldX,
  worldY,
} from "./grid/grid.js";
export { stepIsFree, sweepIsClear } from "./grid/sweep.js";
export { Terrain } from "./grid/terrain.js";
export { AgentProfiles } from "./paths/agent-profiles.js";
export type { PathTicket } from "./paths/path.js";
export {
  type Path,
  type PathQuery,
  type PathResult,
  POINT_FIELDS,
  POINT_GRID,
  POINT_PORTAL,
  waypointsOf,
} from "./paths/path.js";
export { PathQueue } from "./paths/path-queue.js";
export { PathRequests } from "./paths/path-requests.js";
export { LOW_COVER_COSINE, Rays } from "./rays.js";
export type { CoverSpot } from "./rooms/cover-spots.js";
export type { Exit, Room } from "./rooms/room.js";
export { Rooms } from "./rooms/rooms.js";
export { PLUG_FIELDS } from "./search/blocking-bodies.js";
export { Shadow, ShadowMap } from "./shadow-map.js";
export { drawCosts } from "./views.js";

/** What a worker must be able to run. */
export const navigationKernels: readonly KernelFactory[] = [chunkKernel, pathKernel];
export * from "./events.js";
export * as navigationEvents from "./events.js";
export { PATHS, TICKETS } from "./paths/stored-paths.js";
