import type { Area, GridState, MapState } from "@populace/client";
import type { Camera, Point } from "./camera.js";

export interface Tile {
  readonly grid: GridState;
  readonly column: number;
  readonly row: number;
}

export const angleOf = (grid: GridState): number => (grid.rotation * Math.PI) / 180;

export function gridToWorld(grid: GridState, x: number, y: number): Point {
  const [cos, sin] = [Math.cos(angleOf(grid)), Math.sin(angleOf(grid))];
  return { x: grid.origin[0] + x * cos - y * sin, y: grid.origin[1] + x * sin + y * cos };
}

export function worldToGrid(grid: GridState, point: Point): Point {
  const [cos, sin] = [Math.cos(angleOf(grid)), Math.sin(angleOf(grid))];
  const [x, y] = [point.x - grid.origin[0], point.y - grid.origin[1]];
  return { x: x * cos + y * sin, y: y * cos - x * sin };
}

export const groundOf = (grid: GridState, column: number, row: number): string => grid.rows[row]?.[column] ?? "~";
export const centreOf = ({ grid, column, row }: Tile): Point => gridToWorld(grid, column + 0.5, row + 0.5);

/** Where grids overlap, one that has ground there comes before one that has void. */
export function tileAt({ grids }: MapState, point: Point): Tile | undefined {
  const tiles = grids.flatMap((grid): Tile[] => {
    const { x, y } = worldToGrid(grid, point);
    return x >= 0 && y >= 0 && x < grid.width && y < grid.height
      ? [{ grid, column: Math.floor(x), row: Math.floor(y) }]
      : [];
  });
  return tiles.find(({ grid, column, row }) => groundOf(grid, column, row) !== "~") ?? tiles[0];
}

export function cornersOf([left, top, width, height]: Area): Point[] {
  return [left, left + width].flatMap((x) => [top, top + height].map((y) => ({ x, y })));
}

export function boxAround(points: readonly Point[]): Area {
  if (points.length === 0) return [0, 0, 1, 1];
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
}

export function boundsOf({ grids }: MapState): Area {
  return boxAround(
    grids.flatMap((grid) => cornersOf([0, 0, grid.width, grid.height]).map(({ x, y }) => gridToWorld(grid, x, y))),
  );
}

/** Runs `draw` with the pen's origin at a point of the world, turned, and a metre as its unit. */
export function drawAt(
  pen: CanvasRenderingContext2D,
  camera: Camera,
  at: Point,
  angle: number,
  draw: () => void,
): void {
  pen.save();
  pen.translate(camera.screenX(at.x), camera.screenY(at.y));
  pen.rotate(angle);
  pen.scale(camera.scale, camera.scale);
  draw();
  pen.restore();
}
