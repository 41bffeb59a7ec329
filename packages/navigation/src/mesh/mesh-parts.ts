import type { MeshData } from "@populace/core";
import type { Fixtures } from "../grid/fixtures.js";
import type { Floors } from "./floors.js";
import type { MeshCollision } from "./mesh-collision.js";
import type { Obstacles } from "./obstacles.js";

/** What a mesh's occlusion and its spots are worked out from. */
export interface MeshParts {
  /** The surface's. */
  readonly index: number;
  readonly data: MeshData;
  readonly floors: Floors;
  readonly fixtures: Fixtures;
  readonly obstacles: Obstacles;
  readonly layoutRevision: number;
  readonly collision: MeshCollision;
}
