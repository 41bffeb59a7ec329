/**
 * Where bodies can go. The `Terrain` is the map at this moment, which binds bodies (`Collider`) and sight (`Rays`).
 * `Navigation` turns it, chunk by chunk, into a graph of polygons and portals, and the `PathQueue` searches that.
 */
import type { KernelFactory } from "@populace/core";
import { chunkKernel } from "./breadcrumbs.js";
import { pathKernel } from "./path-finder.js";

export { AgentProfiles } from "./agent-profiles.js";
export { type AgentProfile, type Barrier, PathFlag, wayPast } from "./barrier.js";
export { Collider } from "./collider.js";
export { navigationFeature } from "./feature.js";
export { Fixtures } from "./fixtures.js";
export type { Portal } from "./graph.js";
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
} from "./grid.js";
export { Navigation, REBUILD_SECONDS } from "./navigation.js";
export type { PathTicket } from "./path.js";
export {
  type Path,
  type PathQuery,
  type PathResult,
  POINT_FIELDS,
  POINT_GRID,
  POINT_PORTAL,
  waypointsOf,
} from "./path.js";
export { PathQueue } from "./path-queue.js";
export { PathRequests } from "./path-requests.js";
export { PLUG_FIELDS } from "./plugs.js";
export { exitAfter } from "./portal-steps.js";
export { LOW_COVER_COSINE, Rays } from "./rays.js";
export type { CoverSpot } from "./rooms/cover-spots.js";
export type { Exit, Room } from "./rooms/room.js";
export { Rooms } from "./rooms/rooms.js";
export { Shadow, ShadowMap } from "./shadow-map.js";
export { stepIsFree, sweepIsClear } from "./sweep.js";
export { Terrain } from "./terrain.js";
export { drawCosts } from "./views.js";

/** What a worker must be able to run. */
export const navigationKernels: readonly KernelFactory[] = [chunkKernel, pathKernel];
export { PATHS, TICKETS } from "./stored-paths.js";
