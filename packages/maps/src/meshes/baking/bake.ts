import { boundsOf, type Geometry, normalOf, sizeOf, type Vector } from "../geometry.js";
import { Level } from "../level.js";
import { type Face, type Floor, heightIn, trianglesOf } from "../polygons/faces.js";
import { islandsOf } from "../polygons/islands.js";
import { joinFaces, type Polygons, pack } from "../polygons/join.js";
import { bakeTile, TILE } from "./recast-tile.js";
import { type BakeSettings, walkableCorners } from "./settings.js";
import { isInsideSolid } from "./solids.js";

/** An island is dropped if its area is less than this many squares of the radius: a chair's seat, or a wall's top. */
const LEAST_ISLAND = 4;
/** How many of an island's polygons must lie inside a solid for it to be dropped. */
const SAMPLES = 8;

/** Finds the floor of a level, tile by tile. `onProgress` hears what share is done. */
export function bake(geometry: Geometry, settings: BakeSettings, onProgress?: (share: number) => void): Polygons {
  const { cellSize, cellHeight, step, height } = settings;
  const level = new Level(geometry);
  const bounds = boundsOf(geometry.vertices, walkableCorners(geometry, settings.slope));
  // Floors and walls at round distances then lie inside cells, where no rounding decides which they fill.
  const origin: Vector = [bounds.min[0] - cellSize / 2, bounds.min[1] - cellSize / 2, bounds.min[2] - 1.5 * cellHeight];
  const [columns, rows] = sizeOf(bounds).map((side) => Math.ceil((side / cellSize + 1) / TILE));

  /** A cell's top lies above the surface in it, and on stairs a corner has the height of the highest cell beside it. */
  function settle(points: number[]): number[] {
    for (let at = 0; at < points.length; at += 3) {
      const [x, y, z] = [points[at], points[at + 1], points[at + 2]];
      const floor = level.floorBetween(x, y, z - step - 2 * cellHeight, z + cellHeight) ?? z - cellHeight / 2;
      points[at + 2] = Math.round(floor * 1e4) / 1e4 + 0;
    }
    return points;
  }

  const vertices: number[] = [];
  const faces: Face[] = [];
  for (let tile = 0; tile < columns * rows; tile++) {
    for (const { corners, detail } of bakeTile(level, settings, origin, tile % columns, Math.floor(tile / columns))) {
      const first = vertices.length / 3;
      vertices.push(...settle(corners));
      faces.push({
        corners: Array.from({ length: corners.length / 3 }, (_, index) => first + index),
        detail: withArea(settle(detail)),
      });
    }
    onProgress?.((tile + 1) / (columns * rows));
  }
  // Walls keep floors apart in plan, so edges that meet at a tile's border are joined unless one is a storey higher.
  const floor = joinFaces(vertices, faces, Math.max(step, height / 2));
  return pack({ ...floor, faces: usefulFaces(floor, level, settings) });
}

/** The triangles that have an area in plan, if any has. */
function withArea(triangles: readonly number[]): number[] | undefined {
  const kept: number[] = [];
  for (let at = 0; at < triangles.length; at += 9) {
    const triangle = triangles.slice(at, at + 9);
    if (normalOf(triangle, [0, 1, 2])[2] > 1e-5) kept.push(...triangle);
  }
  return kept.length > 0 ? kept : undefined;
}

/** Leaves out the islands that are tiny, and those inside solids, which Recast takes to be hollow. */
function usefulFaces(floor: Floor, level: Level, { radius, height }: BakeSettings): Face[] {
  const { points, faces } = floor;
  const bounds = boundsOf(level.geometry.vertices, level.geometry.triangles);
  const areas = faces.map(({ corners }) => normalOf(points, corners)[2] / 2);
  function isBuried(polygon: number): boolean {
    const { corners } = faces[polygon];
    const [x, y] = [0, 1].map(
      (axis) => corners.reduce((sum, vertex) => sum + points[3 * vertex + axis], 0) / corners.length,
    );
    return isInsideSolid(level, bounds, [x, y, heightIn(trianglesOf(points, faces[polygon]), x, y) + height / 2]);
  }
  const isUseful = (island: number[]): boolean =>
    island.reduce((sum, polygon) => sum + areas[polygon], 0) >= LEAST_ISLAND * radius * radius &&
    !island.filter((_, index) => index % Math.ceil(island.length / SAMPLES) === 0).every(isBuried);
  return islandsOf(pack(floor))
    .filter(isUseful)
    .flatMap((island) => island.map((polygon) => faces[polygon]));
}
