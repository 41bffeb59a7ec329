import { TileCollision } from "./grid/tile-collision.js";
import { SharedMeshCollision } from "./mesh/shared-collision.js";
import type { SharedCollision, SharedSurface } from "./surface.js";

/** What any thread can make of a surface's `shared`. */
export function sharedCollision(surface: SharedSurface): SharedCollision {
  return "floors" in surface ? new SharedMeshCollision(surface) : new TileCollision(surface);
}
