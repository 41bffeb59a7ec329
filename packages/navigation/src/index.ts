/**
 * Where bodies can go. A `Surface` is ground as it is at this moment, which binds bodies (`Collider`) and sight
 * (`Rays`); a grid of tiles is one kind, and a navigation mesh the other. `Navigation` turns the grids, chunk by chunk, into a graph of polygons and
 * portals, and the `PathQueue` searches that. Other packages deal in places, and know nothing of tiles.
 */
import type { KernelFactory } from "@populace/core";
import { meshPathKernel } from "./mesh/search/kernel.js";
import { pathKernel } from "./search/path-finder.js";

export { type AgentProfile, type Barrier, PathFlag, wayPast } from "./barrier.js";
export { ANY_FLOOR, CLIMB_OFF_METRES, Collider, LINE_RADIUS, RESTING_METRES } from "./collider.js";
export { navigationFeature } from "./feature.js";
export type { Portal, PortalOptions } from "./graph/graph.js";
export { Navigation, REBUILD_SECONDS } from "./graph/navigation.js";
export { mayEnter, portalCost } from "./graph/portal-rules.js";
export { Fixtures } from "./grid/fixtures.js";
export { floorOfKind, type GridPlacement, type TileGround } from "./grid/grid.js";
export { storedGridsAt } from "./grid/terrain.js";
export { FURNISHED_TILES, kindOfTile, type Legend, needTileKind, type TileKind } from "./grid/tile-characters.js";
export type { TileGrid } from "./grid/tile-grid.js";
export { Ground } from "./ground.js";
export { whyAvoided } from "./grounds/account.js";
export { groundCostsComponent, groundKindOf } from "./grounds/components.js";
export { avoidedBy, barredTo, type Footing, speedOn } from "./grounds/footing.js";
export {
  avoidedKinds,
  costOfGround,
  FLIES,
  type GroundCosts,
  type GroundKind,
  hasKind,
  NO_GROUND_COSTS,
} from "./grounds/ground-kind.js";
export { GroundKinds } from "./grounds/ground-kinds.js";
export { CLIMBING_SHARE, fallSeconds } from "./link-kinds.js";
export { groundPatchesOf } from "./mesh/drawing.js";
export type { MeshPolygon, MeshSurface } from "./mesh/mesh-surface.js";
export { Meshes } from "./mesh/meshes.js";
export { convexOutline } from "./mesh/regions.js";
export { meetsNeed, nameOfNeed } from "./path-flags.js";
export { AgentProfiles } from "./paths/agent-profiles.js";
export { findGamePath } from "./paths/game-path.js";
export { Nearness } from "./paths/nearness.js";
export * from "./paths/path.js";
export { PathQueue } from "./paths/path-queue.js";
export { PathRequests } from "./paths/path-requests.js";
export { PATHS, TICKETS } from "./paths/stored-paths.js";
export { addLink, editLink, editPortal, rememberPortals, removeLink } from "./portal-edits.js";
export { type Mouth, type Outlet, Portals } from "./portals.js";
export { Rays } from "./rays.js";
export type { CoverSpot, Exit, Room } from "./rooms/room.js";
export { Rooms } from "./rooms/rooms.js";
export { Shadow, type ShadowMap } from "./shadow-map.js";
export { sharedCollision } from "./shared-collision.js";
export {
  BODY_METRES,
  FLOOR_REACH_METRES,
  LEVEL_METRES,
  LONGEST_WALK_METRES,
  LOW_COVER_COSINE,
  Mover,
  type SharedCollision,
  type SharedSurface,
  type SpotWalk,
  type Surface,
} from "./surface.js";
export { Surfaces } from "./surfaces.js";
export { TileGrids } from "./tile-grids.js";
export { drawCosts } from "./views.js";

/** What a worker must be able to run. */
export const navigationKernels: readonly KernelFactory[] = [pathKernel, meshPathKernel];
export * from "./events.js";
export * as navigationEvents from "./events.js";
