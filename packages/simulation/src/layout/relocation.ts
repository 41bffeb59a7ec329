import { type Entity, type Place, type Point3, separation, Transforms, type World } from "@populace/core";
import { AgentProfiles, Fixtures, Ground, type Surface, Surfaces, type TileGrid } from "@populace/navigation";

/** By the index of each grid that an edit touches: the same grid, its replacement, or undefined if it is to go. */
export type Relaid = ReadonlyMap<number, TileGrid | undefined>;

export function relocate(world: World, entity: Entity, to: Place): void {
  if (world.use(Fixtures).has[entity]) world.use(Fixtures).moveTo(entity, to);
  else world.use(Transforms).move(entity, to.x, to.y, to.z, to.surface);
}

/** Leaves all that is on those grids where it is in the world or, if there is no floor there now, on the nearest. */
export function keepOnFloor(world: World, relaid: Relaid, remaining: readonly TileGrid[]): void {
  const transforms = world.use(Transforms);
  const meshes = world.use(Surfaces).all.flatMap((each) => (each && each.level === undefined ? each : []));
  for (const entity of Array.from(transforms.members())) {
    const place = transforms.placeOf(entity);
    const { surface, x, y } = place;
    if (!relaid.has(surface)) continue;
    const grid = relaid.get(surface);
    const avoided = world.use(AgentProfiles).avoidedBy(entity);
    const to =
      (grid && floorNear(place, [grid], [grid], avoided)) ??
      floorNear(place, [...remaining, ...meshes], remaining, avoided);
    if (to && (to.surface !== surface || to.x !== x || to.y !== y)) relocate(world, entity, to);
  }
}

/** The floor at that point which is nearest in height, or else the nearest bare tile. */
function floorNear(
  point: Point3,
  surfaces: readonly Surface[],
  grids: readonly TileGrid[],
  avoided: number,
): Place | undefined {
  const distance = ({ x, y, z }: Point3): number => separation(x - point.x, y - point.y, z - point.z);
  const nearest = (places: Place[]): Place | undefined => places.sort((a, b) => distance(a) - distance(b))[0];
  const floors = surfaces.flatMap((each) => (each.groundAt(point) === Ground.Floor ? each.project(point) : []));
  return (
    nearest(floors) ??
    nearest(grids.flatMap((grid) => grid.nearestBareTile(point, avoided) ?? grid.nearestBareTile(point) ?? []))
  );
}
