/** The second entry point, which brings in Recast and the glTF library. */

import { type Baker, useBaker } from "./meshes/baker-slot.js";
import { bake } from "./meshes/baking/bake.js";
import { recast } from "./meshes/baking/recast.js";
import { readGltf } from "./meshes/files/gltf-geometry.js";

let started: Promise<void> | undefined;

/** From when this resolves, levels are read and baked in this thread, with no cache. */
export async function loadBaker(): Promise<Baker> {
  started ??= recast.init();
  await started;
  const baker = { readGltf, bake };
  useBaker(baker);
  return baker;
}
