import { Fault, getOrInsert, type Point, WALL } from "@populace/content";
import { boundsOf } from "../../outline.js";
import type { Element } from "../files/element.js";
import { TILED_LIMITS } from "../files/limits.js";
import type { Outline } from "../shapes.js";
import type { Canvas } from "./canvas.js";

/** A shape in the canvas's coordinates, and the tile character that it stands for. */
export interface Obstacle {
  readonly outline: Outline;
  readonly character: string;
  /** Where the map has it. */
  readonly element: Element;
}

/** Counts the work of painting one map, so that a small file cannot ask for minutes of it. */
export class PaintBudget {
  private readonly spent = { wallCorners: 0, wallEdgeTiles: 0, wallAreaTiles: 0 };

  spend(limit: keyof PaintBudget["spent"], amount: number, on: Element): void {
    this.spent[limit] += amount;
    if (this.spent[limit] <= TILED_LIMITS[limit]) return;
    const hint = "paint the walls on a tile layer, with tiles of the map's own size";
    throw new Fault(on, "this map's wall shapes are too many or too large", hint);
  }
}

/** By a row or column of the map: how far along the line through its tiles' centres each edge crosses that line. */
type Crossings = Map<number, number[]>;

/** In tiles: a shape this close to a wall touches it. */
const TOUCH = 0.001;

/**
 * Paints each tile whose centre a shape covers. A small shape that covers none takes the tile under it. Then, wherever
 * an edge still runs between two open tiles' centres, the tile that it runs through is painted too. So a thin shape has
 * no gaps, and one that is drawn a few pixels too large takes no more tiles.
 */
export function paintShapes(obstacles: Iterable<Obstacle>, canvas: Canvas, budget: PaintBudget): void {
  const shapes = Array.from(obstacles, ({ outline: { corners, isLine }, character, element }) => {
    budget.spend("wallCorners", corners.length, element);
    const count = (tiles: number): void => budget.spend("wallEdgeTiles", tiles, element);
    const paletteIndex = canvas.indexOf(character);
    const path = isLine ? corners : [...corners, corners[0]];
    const mirrored = path.map(([x, y]): Point => [y, x]);
    const [rows, columns] = [crossings(path, canvas.height, count), crossings(mirrored, canvas.width, count)];
    let area = 0;
    for (const [y, xs] of isLine ? [] : rows) {
      const firsts = xs.map((x) => firstCentreFrom(x, canvas.width)).sort((a, b) => a - b);
      for (let at = 0; at < firsts.length; at += 2)
        area += canvas.fill(firsts[at], y, firsts[at + 1] - firsts[at], 1, paletteIndex);
    }
    budget.spend("wallAreaTiles", area, element);
    return { rows, columns, character, bounds: area === 0 ? boundsOf(corners) : undefined };
  });
  // All are tested before any is painted, so that the posts of a fence do not count as walls beside each other.
  const small = shapes.map(({ bounds }) => bounds && tileUnderSmallShape(bounds, canvas));
  for (const [index, tile] of small.entries()) if (tile !== undefined) canvas.set(tile, shapes[index].character);
  for (const { rows, columns, character } of shapes) {
    closeGaps(rows, (y, x) => [x, y], character, canvas);
    closeGaps(columns, (x, y) => [x, y], character, canvas);
  }
}

/** Undefined for a shape that is long enough for `closeGaps`, and for a sliver that only thickens a wall. */
function tileUnderSmallShape([left, top, width, height]: readonly number[], canvas: Canvas): Point | undefined {
  const length = Math.max(width, height);
  if (length > 1 || (length === 1 && Math.min(width, height) === 0)) return undefined;
  const [x, y] = [left + width / 2, top + height / 2];
  const beside: Point[] = [
    [left - TOUCH, y],
    [left + width + TOUCH, y],
    [x, top - TOUCH],
    [x, top + height + TOUCH],
  ];
  // On the line between two tiles it takes the first, as `closeGaps` does for a thin rectangle there.
  const tile: Point = [Math.ceil(x) - 1, Math.ceil(y) - 1];
  return canvas.at(tile) === undefined || beside.some((point) => canvas.at(point) === WALL) ? undefined : tile;
}

/** Of `size` tiles in a line, the first whose centre is not before a place; `size` if there is none. */
function firstCentreFrom(place: number, size: number): number {
  return Math.min(size, Math.max(0, Math.ceil(place - 0.5)));
}

function crossings(path: readonly Point[], rows: number, count: (tiles: number) => void): Crossings {
  const found: Crossings = new Map();
  for (let index = 1; index < path.length; index++) {
    const [[fromX, fromY], [toX, toY]] = [path[index - 1], path[index]];
    const [first, end] = [Math.min(fromY, toY), Math.max(fromY, toY)].map((y) => firstCentreFrom(y, rows));
    count(end - first);
    for (let row = first; row < end; row++) {
      getOrInsert(found, row, () => []).push(fromX + ((row + 0.5 - fromY) / (toY - fromY)) * (toX - fromX));
    }
  }
  return found;
}

function closeGaps(
  lines: Crossings,
  pointAt: (line: number, along: number) => Point,
  character: string,
  canvas: Canvas,
): void {
  const isOpen = (point: Point): boolean => ![undefined, WALL, character].includes(canvas.at(point));
  for (const [line, places] of lines) {
    for (const along of places) {
      const after = Math.ceil(along - 0.5);
      if (isOpen(pointAt(line, after - 1)) && isOpen(pointAt(line, after))) canvas.set(pointAt(line, along), character);
    }
  }
}
