import type { BakeSettings } from "./baking/settings.js";
import type { Gltf } from "./files/gltf-file.js";
import type { Geometry } from "./geometry.js";
import { MeshError } from "./mesh-error.js";
import type { Polygons } from "./polygons/join.js";

/** The work that needs large libraries. Each result follows from the arguments alone. A fault is a `MeshError`. */
export interface Baker {
  /** In the file's own axes. */
  readGltf(gltf: Gltf): Geometry;
  bake(level: Geometry, settings: BakeSettings, onProgress?: (share: number) => void): Polygons;
}

let current: Baker | undefined;

/** Sets the baker of every world in this thread. */
export function useBaker(baker: Baker): void {
  current = baker;
}

/** Sets the baker, unless there is one. */
export function offerBaker(baker: Baker): void {
  current ??= baker;
}

export function theBaker(): Baker {
  if (current) return current;
  throw new MeshError("the baker is not loaded", 'first `await loadBaker()`, from "populace/baker"');
}
