import { type MapState, nearestOn, type Point3, polygonsNear, polygonsOf } from "@populace/client";

/** A mesh's floor stops short of walls, so a click this far from it still means it. */
const SNAP_METRES = 0.75;

/** The nearest point of a mesh's floor, among those whose heights count. */
export function floorNear(
  { meshes = [] }: MapState,
  point: Point3,
  counts: (z: number) => boolean,
): Point3 | undefined {
  const away = ({ x, y }: Point3): number => Math.hypot(x - point.x, y - point.y);
  const [nearest] = meshes
    .flatMap((mesh) => polygonsNear(polygonsOf(mesh), point, SNAP_METRES))
    .map((polygon) => ({ polygon, on: nearestOn(polygon, point) }))
    .filter(({ on }) => away(on) <= SNAP_METRES && counts(on.z))
    .sort((a, b) => away(a.on) - away(b.on) || Math.abs(a.on.z - point.z) - Math.abs(b.on.z - point.z));
  if (!nearest || away(nearest.on) === 0) return nearest?.on;
  // A point on the very edge would be rounded off it.
  const { on, polygon } = nearest;
  const inwards = (axis: "x" | "y"): number =>
    polygon.corners.reduce((sum, corner) => sum + corner[axis], 0) / polygon.corners.length - on[axis];
  const share = Math.min(1, 0.1 / Math.hypot(inwards("x"), inwards("y")));
  return { x: on.x + inwards("x") * share, y: on.y + inwards("y") * share, z: on.z };
}

/** How tall a grid's walls are drawn. */
export const WALL_METRES = 2.4;

/** The least and greatest height of all that the map holds. */
export function heightsOf({ grids, meshes = [] }: MapState): [lowest: number, highest: number] {
  const heights = [
    ...grids.flatMap(({ z = 0 }) => [z, z + WALL_METRES]),
    ...meshes.flatMap(({ bounds }) => [bounds[2], bounds[5]]),
  ];
  return heights.length > 0 ? [Math.min(...heights), Math.max(...heights)] : [0, 0];
}
