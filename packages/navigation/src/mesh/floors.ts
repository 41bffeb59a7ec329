import { clamp, type MeshData, sharedArray } from "@populace/core";
import type { Rectangle } from "../grid/rectangle.js";
import { createHeights, type Heights, heightIn, rangeOf } from "./heights.js";

/** In `Floors.boxes`. */
export const enum Box {
  Left,
  Top,
  Right,
  Bottom,
  Low,
  High,
  Fields,
}

/** The lookup grid has this many cells for each polygon, unless they would be narrower than this. */
const LEAST_CELL_METRES = 0.5;
const CELLS_PER_POLYGON = 8;

/**
 * The polygons of a mesh as it was baked, which are called floors to tell them from the pieces that they are carved into. It
 * finds them by position and gives their heights. It is plain data over shared memory, and never changes.
 */
export interface Floors extends Rectangle {
  readonly count: number;
  /** As in `MeshData`. */
  readonly radius: number;
  readonly height: number;
  /** By floor, then by `Box`. */
  readonly boxes: Float64Array;
  readonly heights: Heights;
  /** The lookup grid. By cell: where the floors that touch it start in `inCell`. */
  readonly cellsPerMetre: number;
  readonly columns: number;
  readonly rows: number;
  readonly firstInCell: Int32Array;
  readonly inCell: Int32Array;
}

export function createFloors(data: MeshData): Floors {
  const count = data.firstCorner.length - 1;
  const heights = createHeights(data);
  const boxes = sharedArray(Float64Array, count * Box.Fields);
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let floor = 0; floor < count; floor++) {
    const box = floor * Box.Fields;
    boxes.set([Infinity, Infinity, -Infinity, -Infinity, ...rangeOf(heights, floor)], box);
    for (let corner = data.firstCorner[floor]; corner < data.firstCorner[floor + 1]; corner++) {
      const [x, y] = [data.vertices[3 * data.corners[corner]], data.vertices[3 * data.corners[corner] + 1]];
      boxes[box + Box.Left] = Math.min(boxes[box + Box.Left], x);
      boxes[box + Box.Top] = Math.min(boxes[box + Box.Top], y);
      boxes[box + Box.Right] = Math.max(boxes[box + Box.Right], x);
      boxes[box + Box.Bottom] = Math.max(boxes[box + Box.Bottom], y);
    }
    left = Math.min(left, boxes[box + Box.Left]);
    top = Math.min(top, boxes[box + Box.Top]);
    right = Math.max(right, boxes[box + Box.Right]);
    bottom = Math.max(bottom, boxes[box + Box.Bottom]);
  }
  const [width, depth] = [right - left, bottom - top];
  const cells = count * CELLS_PER_POLYGON;
  const cellsPerMetre = 1 / Math.max(LEAST_CELL_METRES, Math.sqrt((width * depth) / cells), (width + depth) / cells);
  const [columns, rows] = [width, depth].map((metres) => Math.floor(metres * cellsPerMetre) + 1);
  const grid = { left, top, right, bottom, cellsPerMetre, columns, rows };
  const { radius, height } = data;
  return { ...grid, count, radius, height, boxes, heights, ...sortIntoCells(data, boxes, grid) };
}

type Cells = Pick<Floors, "left" | "top" | "cellsPerMetre" | "columns" | "rows">;

/** Both are clamped to the grid. */
export function columnAt({ left, cellsPerMetre, columns }: Cells, x: number): number {
  return clamp((x - left) * cellsPerMetre, 0, columns - 1) | 0;
}

export function rowAt({ top, cellsPerMetre, rows }: Cells, y: number): number {
  return clamp((y - top) * cellsPerMetre, 0, rows - 1) | 0;
}

/** The floors that may touch a rectangle, in ascending order. */
export function floorsIn(floors: Floors, { left, top, right, bottom }: Rectangle): number[] {
  const { firstInCell, inCell, boxes, columns } = floors;
  const found = new Set<number>();
  for (let row = rowAt(floors, top); row <= rowAt(floors, bottom); row++) {
    const end = firstInCell[row * columns + columnAt(floors, right) + 1];
    for (let at = firstInCell[row * columns + columnAt(floors, left)]; at < end; at++) {
      const box = inCell[at] * Box.Fields;
      const isAside = boxes[box + Box.Left] > right || boxes[box + Box.Right] < left;
      if (!isAside && boxes[box + Box.Top] <= bottom && boxes[box + Box.Bottom] >= top) found.add(inCell[at]);
    }
  }
  return [...found].sort((a, b) => a - b);
}

/** Of a point in a floor, or just outside it. */
export function heightOn(floors: Floors, floor: number, x: number, y: number): number {
  return heightIn(floors.heights, floor, x, y);
}

function sortIntoCells(data: MeshData, boxes: Float64Array, grid: Cells): Pick<Floors, "firstInCell" | "inCell"> {
  const pairs: number[] = [];
  const firstInCell = sharedArray(Int32Array, grid.columns * grid.rows + 1);
  for (let floor = 0; floor + 1 < data.firstCorner.length; floor++) {
    const [left, top, right, bottom] = boxes.subarray(floor * Box.Fields);
    for (let row = rowAt(grid, top); row <= rowAt(grid, bottom); row++) {
      for (let column = columnAt(grid, left); column <= columnAt(grid, right); column++) {
        if (!touchesCell(data, floor, grid, column, row)) continue;
        pairs.push(row * grid.columns + column, floor);
        firstInCell[row * grid.columns + column + 1]++;
      }
    }
  }
  for (let cell = 1; cell < firstInCell.length; cell++) firstInCell[cell] += firstInCell[cell - 1];
  const next = Int32Array.from(firstInCell);
  const inCell = sharedArray(Int32Array, pairs.length / 2);
  for (let at = 0; at < pairs.length; at += 2) inCell[next[pairs[at]]++] = pairs[at + 1];
  return { firstInCell, inCell };
}

/** False if the cell lies wholly outside one of the polygon's edges. It errs towards true. */
function touchesCell(
  { firstCorner, corners, vertices }: MeshData,
  floor: number,
  grid: Cells,
  column: number,
  row: number,
): boolean {
  const x = grid.left + (column + 0.5) / grid.cellsPerMetre;
  const y = grid.top + (row + 0.5) / grid.cellsPerMetre;
  const reach = 0.55 / grid.cellsPerMetre;
  const end = firstCorner[floor + 1];
  for (let corner = firstCorner[floor], from = 3 * corners[end - 1]; corner < end; corner++) {
    const to = 3 * corners[corner];
    const dx = vertices[to] - vertices[from];
    const dy = vertices[to + 1] - vertices[from + 1];
    const isShort = Math.abs(dx) + Math.abs(dy) < 0.1;
    if (!isShort && dx * (y - vertices[from + 1]) - dy * (x - vertices[from]) < -reach * (Math.abs(dx) + Math.abs(dy)))
      return false;
    from = to;
  }
  return true;
}
