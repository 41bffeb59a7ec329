import Delaunator from "delaunator";
import { boundsOf, type Geometry, normalOf, sizeOf, type Vector } from "../geometry.js";
import { Level } from "../level.js";
import { centreOf, convexFaces, type Face, type Floor, heightIn, trianglesOf } from "../polygons/faces.js";
import { islandsOf } from "../polygons/islands.js";
import { joinFaces, type Polygons, pack } from "../polygons/join.js";
import { bakeTile, TILE } from "./recast-tile.js";
import { type BakeSettings, walkableCorners } from "./settings.js";
import { isInsideSolid } from "./solids.js";
import { markWalkable } from "./walkable.js";

/** An island is dropped if its area is less than this many squares of the radius: a chair's seat, or a wall's top. */
const LEAST_ISLAND = 4;
/** How many of an island's polygons must lie inside a solid for it to be dropped. */
const SAMPLES = 8;

/** Finds the floor of a level, tile by tile. `onProgress` hears what share is done. */
export function bake(geometry: Geometry, settings: BakeSettings, onProgress?: (share: number) => void): Polygons {
  const { cellSize, cellHeight, step, height } = settings;
  const level = new Level(geometry);
  const isWalkable = markWalkable(level, settings);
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
    for (const { corners, samples } of bakeTile(
      level,
      isWalkable,
      settings,
      origin,
      tile % columns,
      Math.floor(tile / columns),
    )) {
      const first = vertices.length / 3;
      vertices.push(...settle(corners));
      faces.push({
        corners: Array.from({ length: corners.length / 3 }, (_, index) => first + index),
        detail: detailOf([...corners, ...settle(samples)]),
      });
    }
    onProgress?.((tile + 1) / (columns * rows));
  }
  // Walls keep floors apart in plan, so edges that meet at a tile's border are joined unless one is a storey higher.
  const floor = joinFaces(vertices, faces, Math.max(step, height / 2));
  return pack({ ...floor, faces: usefulFaces(floor, level, settings) });
}

/** Recast's own triangles may pass over points on a narrow polygon's edge, and so miss a hill by metres. */
function detailOf(points: readonly number[]): number[] | undefined {
  const { triangles } = new Delaunator(points.filter((_, at) => at % 3 < 2));
  const detail: number[] = [];
  for (let at = 0; at < triangles.length; at += 3) {
    for (const { corners } of convexFaces(points, { corners: [...triangles.subarray(at, at + 3)] }))
      detail.push(...corners.flatMap((vertex) => points.slice(3 * vertex, 3 * vertex + 3)));
  }
  return detail.length > 0 ? detail : undefined;
}

/** Leaves out the islands that are tiny, and those inside solids, which Recast takes to be hollow. */
function usefulFaces(floor: Floor, level: Level, { radius, height }: BakeSettings): Face[] {
  const { points, faces } = floor;
  const bounds = boundsOf(level.geometry.vertices, level.geometry.triangles);
  const areas = faces.map(({ corners }) => normalOf(points, corners)[2] / 2);
  function isBuried(polygon: number): boolean {
    const [x, y] = centreOf(points, faces[polygon].corners);
    return isInsideSolid(level, bounds, [x, y, heightIn(trianglesOf(points, faces[polygon]), x, y) + height / 2]);
  }
  const isUseful = (island: number[]): boolean =>
    island.reduce((sum, polygon) => sum + areas[polygon], 0) >= LEAST_ISLAND * radius * radius &&
    !island.filter((_, index) => index % Math.ceil(island.length / SAMPLES) === 0).every(isBuried);
  return islandsOf(pack(floor))
    .filter(isUseful)
    .flatMap((island) => island.map((polygon) => faces[polygon]));
}
