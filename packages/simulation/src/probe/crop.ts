import { type GridDefinition, VOID, WALL } from "@populace/content";
import type { Point3, PointTuple } from "@populace/core";
import { FLOOR_REACH_METRES } from "@populace/navigation";
import type { Trial } from "./trial.js";

/**
 * The trial with its map cut down to the box round these points, a margin and a wall. Each grid's `origin` moves, so all
 * coordinates stay as they were. A rotated grid is kept whole, and so is a mesh.
 */
export function crop(trial: Trial, points: readonly Point3[], margin: number): Trial {
  const all: PointTuple[] = [
    ...points.map(({ x, y, z }) => [x, y, z] as const),
    ...trial.spawn.map(({ at }) => at),
    ...trial.portals.flatMap(({ from, to }) => [from, to]),
  ];
  const grids = trial.grids.map((grid) => (grid.rotation === 0 ? cropGrid(grid, all, margin) : grid));
  return { ...trial, grids };
}

function cropGrid(grid: GridDefinition, points: readonly PointTuple[], margin: number): GridDefinition {
  const [originX, originY] = grid.origin;
  const inside = points
    .filter(([, , z]) => z === undefined || Math.abs(z - (grid.z ?? 0)) <= FLOOR_REACH_METRES)
    .map(([x, y]) => ({ x: Math.floor(x - originX), y: Math.floor(y - originY) }))
    .filter(({ x, y }) => x >= 0 && y >= 0 && x < grid.width && y < grid.height);
  if (inside.length === 0) return grid;
  const span = (axis: "x" | "y", size: number): [first: number, last: number] => [
    Math.max(0, inside.reduce((least, point) => Math.min(least, point[axis]), size) - margin - 1),
    Math.min(size - 1, inside.reduce((most, point) => Math.max(most, point[axis]), 0) + margin + 1),
  ];
  const [[left, right], [top, bottom]] = [span("x", grid.width), span("y", grid.height)];
  const [width, height] = [right - left + 1, bottom - top + 1];
  const palette = grid.palette.includes(WALL) ? grid.palette : [...grid.palette, WALL];
  const tiles = Uint16Array.from({ length: width * height }, (_, index) => {
    const [x, y] = [left + (index % width), top + Math.floor(index / width)];
    const tile = grid.tiles[y * grid.width + x];
    const isCut =
      (x === left && x > 0) ||
      (x === right && x < grid.width - 1) ||
      (y === top && y > 0) ||
      (y === bottom && y < grid.height - 1);
    return isCut && palette[tile] !== VOID ? palette.indexOf(WALL) : tile;
  });
  return { ...grid, origin: [originX + left, originY + top], width, height, palette, tiles };
}
