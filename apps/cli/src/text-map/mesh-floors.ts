import { type FloorPolygon, type MapState, nearestOn, polygonOf, polygonsOf } from "@populace/client";
import { Background, type Canvas, Colour } from "./canvas.js";
import { floorMark } from "./grounds.js";
import type { Projection } from "./projection.js";

/** Floor that is this much above or below its storey is drawn as a slope. */
const SLOPE_METRES = 0.4;

/** Calls `visit` for each cell whose middle the polygon covers on the storey that is shown. */
function rasterise(
  polygon: FloorPolygon,
  projection: Projection,
  visit: (column: number, row: number, z: number) => void,
): void {
  const left = Math.max(0, projection.column(polygon.left));
  const right = Math.min(projection.width - 1, projection.column(polygon.right));
  const bottom = Math.min(projection.height - 1, projection.row(polygon.bottom));
  for (let row = Math.max(0, projection.row(polygon.top)); row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      const middle = projection.pointAt(column + 0.5, row + 0.5);
      const { x, y, z } = nearestOn(polygon, middle);
      if (Math.hypot(x - middle.x, y - middle.y) < 1e-6 && projection.isOnStorey(z)) visit(column, row, z);
    }
  }
}

/** Draws where a body's centre can be on one storey, with a wall around it. */
export function drawMeshFloors(map: MapState, canvas: Canvas, projection: Projection): void {
  const { meshes = [], patches = [] } = map;
  const floor: [column: number, row: number, rise: number][] = [];
  for (const polygon of meshes.flatMap(polygonsOf))
    rasterise(polygon, projection, (column, row, z) => floor.push([column, row, z - projection.storey]));
  for (const [column, row] of floor) {
    for (let around = 0; around < 9; around++)
      canvas.put(column + (around % 3) - 1, row + Math.floor(around / 3) - 1, "#", Colour.wall, Background.wall);
  }
  for (const [column, row, rise] of floor)
    canvas.put(
      column,
      row,
      rise > SLOPE_METRES ? "^" : rise < -SLOPE_METRES ? "v" : ".",
      Colour.faint,
      Background.none,
    );
  for (const patch of patches)
    rasterise(polygonOf(patch), projection, (column, row) =>
      canvas.put(column, row, ...floorMark(map, patch.kind), Background.none),
    );
}
