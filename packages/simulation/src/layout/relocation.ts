import {
  clamp,
  type Entity,
  Overlaps,
  type Place,
  type Point3,
  placeAt,
  separation,
  Transforms,
  type World,
} from "@populace/core";
import { AgentProfiles, Fixtures, Ground, Meshes, type MeshSurface, type TileGrid } from "@populace/navigation";
import { Exits, entranceOf } from "../migration/exits.js";
import { Origins } from "../population/origins.js";
import { RespawnQueue } from "../population/respawning.js";

/** By the index of each grid that an edit touches: the same grid, its replacement, or undefined if it is to go. */
export type Relaid = ReadonlyMap<number, TileGrid | undefined>;

export function relocate(world: World, entity: Entity, to: Place): void {
  if (world.use(Fixtures).has[entity]) world.use(Fixtures).moveTo(entity, to);
  else world.use(Transforms).move(entity, to.x, to.y, to.z, to.surface);
}

/** Leaves all that is on those grids where it is in the world or, if there is no floor there now, on the nearest. */
export function keepOnFloor(world: World, relaid: Relaid, remaining: readonly TileGrid[]): void {
  const transforms = world.use(Transforms);
  const meshes = world.use(Meshes).all();
  for (const entity of Array.from(transforms.members())) {
    const place = transforms.placeOf(entity);
    const { surface, x, y } = place;
    if (!relaid.has(surface)) continue;
    const grid = relaid.get(surface);
    const avoided = world.use(AgentProfiles).avoidedBy(entity);
    const to = (grid && floorNear(place, [grid], avoided)) ?? floorNear(place, [...remaining, ...meshes], avoided);
    if (to && (to.surface !== surface || to.x !== x || to.y !== y)) relocate(world, entity, to);
  }
}

/** Moves the exits, and the places where things will respawn, to the surface that has taken the place of theirs. */
export function carryPlacesOver(world: World, carriedOver: (place: Place) => Place): void {
  const [exits, origins, queue] = [world.use(Exits), world.use(Origins), world.use(RespawnQueue)];
  exits.all = exits.all.map((exit) => {
    const entrance = carriedOver(entranceOf(exit));
    return { ...exit, surface: entrance.surface, from: world.use(Overlaps).tupleOf(entrance) };
  });
  for (const entity of origins.members()) {
    const to = carriedOver(placeAt(origins.surface[entity], origins.x[entity], origins.y[entity], origins.z[entity]));
    [origins.surface[entity], origins.x[entity], origins.y[entity], origins.z[entity]] = [to.surface, to.x, to.y, to.z];
  }
  queue.pending = queue.pending.map((pending) => ({ ...pending, ...carriedOver(pending) }));
}

/** The floor at that point which is nearest in height, or else the nearest bare tile or edge of a mesh. */
export function floorNear(
  point: Point3,
  surfaces: readonly (TileGrid | MeshSurface)[],
  avoided = 0,
): Place | undefined {
  const distance = ({ x, y, z }: Point3): number => separation(x - point.x, y - point.y, z - point.z);
  const nearest = (places: Place[]): Place | undefined => places.sort((a, b) => distance(a) - distance(b))[0];
  const under = surfaces.filter((surface) => surface.groundAt(point) === Ground.Floor);
  return (
    nearest(under.map((surface) => surface.project(point))) ??
    nearest(
      surfaces.flatMap((each) =>
        "data" in each
          ? nearestEdge(each, point)
          : (each.nearestBareTile(point, avoided) ?? each.nearestBareTile(point) ?? []),
      ),
    )
  );
}

/** From a point that is off the floor, the nearest floor is on a polygon's edge, or far above or below. */
function nearestEdge(mesh: MeshSurface, point: Point3): Place {
  const { vertices, firstCorner, corners } = mesh.data;
  let [nearest, least] = [point, Infinity];
  for (let polygon = 0; polygon + 1 < firstCorner.length; polygon++) {
    let from = 3 * corners[firstCorner[polygon + 1] - 1];
    for (let corner = firstCorner[polygon]; corner < firstCorner[polygon + 1]; corner++) {
      const to = 3 * corners[corner];
      const [dx, dy, dz] = [
        vertices[to] - vertices[from],
        vertices[to + 1] - vertices[from + 1],
        vertices[to + 2] - vertices[from + 2],
      ];
      const [px, py, pz] = [point.x - vertices[from], point.y - vertices[from + 1], point.z - vertices[from + 2]];
      const share = clamp((px * dx + py * dy + pz * dz) / (dx * dx + dy * dy + dz * dz), 0, 1);
      const [x, y, z] = [share * dx - px, share * dy - py, share * dz - pz];
      if (x * x + y * y + z * z < least)
        [nearest, least] = [{ x: point.x + x, y: point.y + y, z: point.z + z }, x * x + y * y + z * z];
      from = to;
    }
  }
  return mesh.snap(nearest);
}
