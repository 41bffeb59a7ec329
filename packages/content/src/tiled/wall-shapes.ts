import type { Point } from "../outline.js";
import { locate } from "../yaml-node.js";
import { type Canvas, WALL } from "./canvas.js";
import { child, Fault } from "./element.js";
import type { Layer } from "./layers.js";
import { TILED_LIMITS } from "./limits.js";
import type { MapObject } from "./objects.js";
import { marksWall } from "./properties.js";
import type { Scene } from "./scene.js";
import { isLine } from "./shapes.js";

const OTHER_CLASSES = ["spawn", "door", "portal"];

/** By a row or column of the map: how far along the line through its tiles' centres each edge crosses that line. */
type Crossings = Map<number, number[]>;

/**
 * Makes a wall of each tile whose centre a shape covers. Then, wherever an edge still runs between two open tiles'
 * centres, the tile that it runs through is one too. So a thin shape has no gaps, and one that is drawn a few pixels too
 * large takes no more tiles.
 */
export function paintWallShapes(scene: Scene, walls: ReadonlySet<Layer>, canvas: Canvas): void {
  let [edgeTiles, areaTiles] = [0, 0];
  const shapes = scene.objects
    .filter((object) => walls.has(object.layer) && isObstacle(object))
    .map((object) => {
      const count = (edge: number, area: number): void => {
        [edgeTiles, areaTiles] = [edgeTiles + edge, areaTiles + area];
        if (edgeTiles <= TILED_LIMITS.wallEdgeTiles && areaTiles <= TILED_LIMITS.wallAreaTiles) return;
        throw new Fault(locate(object.element), "this map's wall shapes are too many", "paint them on a tile layer");
      };
      const ink = canvas.ink(WALL);
      const corners = scene.corners(object);
      const path = isLine(object) ? corners : [...corners, corners[0]];
      const mirrored = path.map(([x, y]): Point => [y, x]);
      const [rows, columns] = [crossings(path, canvas.height, count), crossings(mirrored, canvas.width, count)];
      for (const [y, xs] of isLine(object) ? [] : rows) {
        const firsts = xs.map((x) => firstCentreFrom(x, canvas.width)).sort((a, b) => a - b);
        for (let at = 0; at < firsts.length; at += 2) {
          count(0, firsts[at + 1] - firsts[at]);
          canvas.tiles.fill(ink, y * canvas.width + firsts[at], y * canvas.width + firsts[at + 1]);
        }
      }
      return { rows, columns };
    });
  for (const { rows, columns } of shapes) {
    closeGaps(rows, (y, x) => [x, y], canvas);
    closeGaps(columns, (x, y) => [x, y], canvas);
  }
}

function isObstacle({ element, class: kind, properties }: MapObject): boolean {
  const isMark = child(element, "point") !== undefined || child(element, "text") !== undefined;
  return !isMark && !OTHER_CLASSES.includes(kind) && marksWall(properties) !== false;
}

/** Of `size` tiles in a line, the first whose centre is not before a place; `size` if there is none. */
function firstCentreFrom(place: number, size: number): number {
  return Math.min(size, Math.max(0, Math.ceil(place - 0.5)));
}

function crossings(path: readonly Point[], rows: number, count: (edge: number, area: number) => void): Crossings {
  const found: Crossings = new Map();
  for (let index = 1; index < path.length; index++) {
    const [[fromX, fromY], [toX, toY]] = [path[index - 1], path[index]];
    const [first, end] = [Math.min(fromY, toY), Math.max(fromY, toY)].map((y) => firstCentreFrom(y, rows));
    count(end - first, 0);
    for (let row = first; row < end; row++) {
      if (!found.has(row)) found.set(row, []);
      found.get(row)?.push(fromX + ((row + 0.5 - fromY) / (toY - fromY)) * (toX - fromX));
    }
  }
  return found;
}

function closeGaps(lines: Crossings, pointAt: (line: number, along: number) => Point, canvas: Canvas): void {
  const isOpen = (point: Point): boolean => (canvas.at(point) ?? WALL) !== WALL;
  for (const [line, places] of lines) {
    for (const along of places) {
      const after = Math.ceil(along - 0.5);
      if (isOpen(pointAt(line, after - 1)) && isOpen(pointAt(line, after))) canvas.set(pointAt(line, along), WALL);
    }
  }
}
