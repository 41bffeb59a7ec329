// What any client needs to draw a map: conversions between the world and its grids, which may be moved and rotated.
import type { Area, GridState, MapState, Tone } from "@populace/protocol";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Tile {
  readonly grid: GridState;
  readonly column: number;
  readonly row: number;
}

/** The tones whose lines have a direction, and so get a mark at their end. */
export const DIRECTED_TONES: ReadonlySet<Tone> = new Set(["route", "interest", "danger", "chosen"]);
const LOOK_STEP_METRES = 4;

export const angleOf = (grid: GridState): number => (grid.rotation * Math.PI) / 180;
export const groundOf = (grid: GridState, column: number, row: number): string => grid.rows[row]?.[column] ?? "~";
export const centreOf = ({ grid, column, row }: Tile): Point => gridToWorld(grid, { x: column + 0.5, y: row + 0.5 });

export function gridToWorld(grid: GridState, { x, y }: Point): Point {
  const [cos, sin] = [Math.cos(angleOf(grid)), Math.sin(angleOf(grid))];
  return { x: grid.origin[0] + x * cos - y * sin, y: grid.origin[1] + x * sin + y * cos };
}

export function worldToGrid(grid: GridState, point: Point): Point {
  const [cos, sin] = [Math.cos(angleOf(grid)), Math.sin(angleOf(grid))];
  const [x, y] = [point.x - grid.origin[0], point.y - grid.origin[1]];
  return { x: x * cos + y * sin, y: y * cos - x * sin };
}

/** Where grids overlap, a tile with ground is preferred to a void one. */
export function tileAt({ grids }: MapState, point: Point): Tile | undefined {
  const tiles = grids.flatMap((grid): Tile[] => {
    const { x, y } = worldToGrid(grid, point);
    const isInside = x >= 0 && y >= 0 && x < grid.width && y < grid.height;
    return isInside ? [{ grid, column: Math.floor(x), row: Math.floor(y) }] : [];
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
    grids.flatMap((grid) => cornersOf([0, 0, grid.width, grid.height]).map((at) => gridToWorld(grid, at))),
  );
}

/** The area to give `setLook` for what is on screen. It is rounded outwards, so that a small pan needs no new overlays. */
export function lookArea([x, y, width, height]: Area): Area {
  const [left, top] = [x, y].map((edge) => Math.floor(edge / LOOK_STEP_METRES - 0.5) * LOOK_STEP_METRES);
  const [right, bottom] = [x + width, y + height].map(
    (edge) => Math.ceil(edge / LOOK_STEP_METRES + 0.5) * LOOK_STEP_METRES,
  );
  return [left, top, right - left, bottom - top];
}
