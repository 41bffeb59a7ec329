import { type MeshData, NO_SURFACE, Transforms, type World } from "@populace/core";
import { Ground, Meshes, rememberPortals, Surfaces } from "@populace/navigation";
import { carryPlacesOver, floorNear, relocate } from "./relocation.js";

/**
 * Adds a mesh, in place of any with its id. All that was on that one stays where it is or, if there is no floor there
 * now, goes to the nearest. Its regions stay, and so do its links and portals if their ends still have floor.
 */
export function replaceMesh(world: World, id: string, data: MeshData): void {
  const [meshes, transforms, surfaces] = [world.use(Meshes), world.use(Transforms), world.use(Surfaces)];
  const old = meshes.named(id);
  const restorePortals = rememberPortals(world);
  const mesh = meshes.add(id, data);
  for (const entity of Array.from(transforms.members())) {
    const place = transforms.placeOf(entity);
    const isFound = place.surface === NO_SURFACE && mesh.groundAt(place) === Ground.Floor;
    const to = (isFound || place.surface === old?.index) && floorNear(place, [mesh]);
    if (to) relocate(world, entity, to);
  }
  surfaces.newSolids = "anywhere";
  if (!old) return;
  for (const region of [...old.regions]) mesh.setRegion(region.id, region);
  meshes.remove(old);
  restorePortals((end) => surfaces.onFloor(end));
  carryPlacesOver(world, (place) => (place.surface === old.index && floorNear(place, [mesh])) || place);
}
