// What any client needs to draw a map: conversions between the world and its grids, which may be moved and rotated.
import type { Area, GridState, MapState, Tone } from "@populace/protocol";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** z is up. */
export interface Point3 extends Point {
  readonly z: number;
}

export interface Tile {
  readonly grid: GridState;
  readonly column: number;
  readonly row: number;
}

/** The tones whose lines have a direction, and so get a mark at their end. */
export const DIRECTED_TONES: ReadonlySet<Tone> = new Set(["route", "interest", "danger", "chosen"]);
const LOOK_STEP_METRES = 4;
/** A point with a height means the floor that is nearest in height, if one is this near. */
export const FLOOR_REACH_METRES = 2;

export const angleOf = (grid: GridState): number => (grid.rotation * Math.PI) / 180;
export const groundOf = (grid: GridState, column: number, row: number): string => grid.rows[row]?.[column] ?? "~";
/** The kind of ground on a tile: 0 for plain, 1 for the first of the map's `grounds`, and so on. */
export const groundKindOf = (grid: GridState, column: number, row: number): number =>
  Number.parseInt(grid.ground?.[row]?.[column] ?? "0", 36);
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

/** Where grids overlap, a tile with ground is preferred to a void one. With z, it is on the storey nearest in height. */
export function tileAt({ grids }: MapState, point: Point & { readonly z?: number }): Tile | undefined {
  const away = ({ z = 0 }: GridState): number => Math.abs(z - (point.z ?? z));
  const near = grids.filter((grid) => away(grid) <= FLOOR_REACH_METRES).sort((a, b) => away(a) - away(b));
  const tiles = near.flatMap((grid): Tile[] => {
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

export function boundsOf({ grids, meshes = [] }: MapState): Area {
  return boxAround([
    ...grids.flatMap((grid) => cornersOf([0, 0, grid.width, grid.height]).map((at) => gridToWorld(grid, at))),
    ...meshes.flatMap(({ bounds }) => [0, 3].map((at) => ({ x: bounds[at], y: bounds[at + 1] }))),
  ]);
}

/** The area to give `setLook` for what is on screen. It is rounded outwards, so that a small pan needs no new overlays. */
export function lookArea([x, y, width, height]: Area): Area {
  const [left, top] = [x, y].map((edge) => Math.floor(edge / LOOK_STEP_METRES - 0.5) * LOOK_STEP_METRES);
  const [right, bottom] = [x + width, y + height].map(
    (edge) => Math.ceil(edge / LOOK_STEP_METRES + 0.5) * LOOK_STEP_METRES,
  );
  return [left, top, right - left, bottom - top];
}
