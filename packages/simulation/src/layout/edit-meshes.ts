import { CommandError, Transforms, type World } from "@populace/core";
import { Meshes, TileGrids } from "@populace/navigation";
import { readSentMesh } from "../hosting/mesh-updates.js";
import { isSame } from "../is-same.js";
import { setRegion } from "../population/regions.js";
import type { LayoutEdit } from "./layout.js";
import { floorNear, relocate } from "./relocation.js";
import { replaceMesh } from "./replace-mesh.js";

/** Bakes the meshes that an edit adds or changes, which may throw. Returns the function that lays them. */
export function prepareMeshes(world: World, { before, after, meshes = [] }: LayoutEdit): () => void {
  const changed = (after.meshes ?? []).filter(
    (mesh) => !before.meshes?.some(({ id, digest }) => id === mesh.id && digest === mesh.digest),
  );
  const made = changed.flatMap(({ id }) => {
    const sent = meshes.find((mesh) => mesh.id === id);
    if (!sent) throw new CommandError(`the mesh "${id}" has changed, and so must be among the layout's "meshes"`);
    return readSentMesh(sent).meshes;
  });
  return () => {
    for (const { id, data } of made) replaceMesh(world, id, data);
  };
}

/** Lays again all the regions of a mesh whose list of them was edited, since their order counts. */
export function editRegions(world: World, { before, after }: LayoutEdit): void {
  const meshes = world.use(Meshes);
  for (const { id, regions = [] } of after.meshes ?? []) {
    const [old = [], mesh] = [before.meshes?.find((each) => each.id === id)?.regions, meshes.named(id)];
    if (!mesh || isSame(old, regions)) continue;
    for (const gone of mesh.regions.filter((laid) => old.some((region) => region.id === laid.id)))
      meshes.removeRegion(gone.id);
    for (const region of regions) setRegion(world, region, mesh);
  }
}

/** What stood on a mesh that an edit takes away goes to the nearest floor. */
export function dropMeshes(world: World, { before, after }: LayoutEdit): void {
  const [meshes, transforms] = [world.use(Meshes), world.use(Transforms)];
  const isDropped = (id: string): boolean =>
    !!before.meshes?.some((mesh) => mesh.id === id) && !after.meshes?.some((mesh) => mesh.id === id);
  const dropped = meshes.all().filter(({ id }) => isDropped(id));
  const remaining = [...world.use(TileGrids).all(), ...meshes.all().filter(({ id }) => !isDropped(id))];
  for (const mesh of dropped) {
    for (const entity of Array.from(transforms.members())) {
      const to = transforms.surface[entity] === mesh.index && floorNear(transforms.placeOf(entity), remaining);
      if (to) relocate(world, entity, to);
    }
    meshes.remove(mesh);
  }
}
