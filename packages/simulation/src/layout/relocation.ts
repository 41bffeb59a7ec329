import { type Entity, length, type Place, type Point, Transforms, type World } from "@populace/core";
import { Fixtures, Ground, type TileGrid } from "@populace/navigation";

/** By the index of each grid that an edit touches: the same grid, its replacement, or undefined if it is to go. */
export type Relaid = ReadonlyMap<number, TileGrid | undefined>;

export function relocate(world: World, entity: Entity, to: Place): void {
  if (world.use(Fixtures).has[entity]) world.use(Fixtures).moveTo(entity, to);
  else world.use(Transforms).move(entity, to.x, to.y, to.z, to.surface);
}

/** Leaves all that is on those grids where it is in the world or, if there is no floor there now, on the nearest. */
export function keepOnFloor(world: World, relaid: Relaid, remaining: readonly TileGrid[]): void {
  const transforms = world.use(Transforms);
  for (const entity of Array.from(transforms.members())) {
    const { surface, x, y } = transforms.placeOf(entity);
    if (!relaid.has(surface)) continue;
    const grid = relaid.get(surface);
    const to = (grid && floorNear({ x, y }, [grid])) ?? floorNear({ x, y }, remaining);
    if (to && (to.surface !== surface || to.x !== x || to.y !== y)) relocate(world, entity, to);
  }
}

function floorNear(point: Point, grids: readonly TileGrid[]): Place | undefined {
  const under = grids.find((grid) => grid.groundAt(point) === Ground.Floor);
  if (under) return under.project(point);
  const distance = ({ x, y }: Point): number => length(x - point.x, y - point.y);
  return grids.flatMap((grid) => grid.nearestBareTile(point) ?? []).sort((a, b) => distance(a) - distance(b))[0];
}
