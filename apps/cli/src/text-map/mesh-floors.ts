import { type MeshState, nearestOn, polygonsOf } from "@populace/client";
import { Background, type Canvas, Colour } from "./canvas.js";
import type { Projection } from "./projection.js";

/** Floor that is this much above or below its storey is drawn as a slope. */
const SLOPE_METRES = 0.4;

/** By cell: the height of the storey's floor at its middle, or NaN. */
function rasterise(meshes: readonly MeshState[], projection: Projection): Float64Array {
  const { width, height } = projection;
  const heights = new Float64Array(width * height).fill(Number.NaN);
  for (const polygon of meshes.flatMap(polygonsOf)) {
    const [left, right] = [
      Math.max(0, projection.column(polygon.left)),
      Math.min(width - 1, projection.column(polygon.right)),
    ];
    for (
      let row = Math.max(0, projection.row(polygon.top));
      row <= Math.min(height - 1, projection.row(polygon.bottom));
      row++
    ) {
      for (let column = left; column <= right; column++) {
        const middle = projection.pointAt(column + 0.5, row + 0.5);
        const { x, y, z } = nearestOn(polygon, middle);
        if (Math.hypot(x - middle.x, y - middle.y) < 1e-6 && projection.isOnStorey(z))
          heights[row * width + column] = z;
      }
    }
  }
  return heights;
}

/** Draws where a body's centre can be on one storey, with a wall around it. */
export function drawMeshFloors(meshes: readonly MeshState[], canvas: Canvas, projection: Projection): void {
  if (meshes.length === 0) return;
  const { width, height, storey } = projection;
  const heights = rasterise(meshes, projection);
  const isFloor = (column: number, row: number): boolean =>
    canvas.contains(column, row) && !Number.isNaN(heights[row * width + column]);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const rise = heights[row * width + column] - storey;
      if (isFloor(column, row))
        canvas.put(column, row, rise > SLOPE_METRES ? "^" : rise < -SLOPE_METRES ? "v" : ".", Colour.faint);
      else if ([-1, 0, 1].some((down) => [-1, 0, 1].some((across) => isFloor(column + across, row + down))))
        canvas.put(column, row, "#", Colour.wall, Background.wall);
    }
  }
}
