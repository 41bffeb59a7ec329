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

/** The lookup grid has this many cells, or this many for each polygon, unless they would be narrower than this. */
const LEAST_CELL_METRES = 0.7;
const FEWEST_CELLS = 32_768;
const CELLS_PER_POLYGON = 8;

/** In `Floors.spans`. */
export const enum Span {
  /** About the range of the floor's heights within the cell. */
  Low,
  High,
  /** 1 if the floor covers the whole cell. */
  Covers,
  Fields,
}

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
  /** By entry of `inCell`, then by `Span`. */
  readonly spans: Float32Array;
}

const made = new WeakMap<MeshData, Floors>();

/** A rewind makes a new world from the same data, and finds them made. */
export function floorsOf(data: MeshData): Floors {
  if (!made.has(data)) made.set(data, createFloors(data));
  return made.get(data) as Floors;
}

function createFloors(data: MeshData): Floors {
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
  const cells = Math.max(FEWEST_CELLS, count * CELLS_PER_POLYGON);
  const cellsPerMetre = 1 / Math.max(LEAST_CELL_METRES, Math.sqrt((width * depth) / cells), (width + depth) / cells);
  const [columns, rows] = [width, depth].map((metres) => Math.floor(metres * cellsPerMetre) + 1);
  const grid = { left, top, right, bottom, cellsPerMetre, columns, rows };
  const { radius, height } = data;
  return { ...grid, count, radius, height, boxes, heights, ...sortIntoCells(data, boxes, heights, grid) };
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

function sortIntoCells(
  data: MeshData,
  boxes: Float64Array,
  heights: Heights,
  grid: Cells,
): Pick<Floors, "firstInCell" | "inCell" | "spans"> {
  const entries: number[] = [];
  const firstInCell = sharedArray(Int32Array, grid.columns * grid.rows + 1);
  const half = 0.5 / grid.cellsPerMetre;
  for (let floor = 0; floor + 1 < data.firstCorner.length; floor++) {
    const [left, top, right, bottom] = boxes.subarray(floor * Box.Fields);
    for (let row = rowAt(grid, top); row <= rowAt(grid, bottom); row++) {
      for (let column = columnAt(grid, left); column <= columnAt(grid, right); column++) {
        const [x, y] = [grid.left + (2 * column + 1) * half, grid.top + (2 * row + 1) * half];
        const depth = depthInside(data, floor, x, y);
        if (depth < -1.1 * half) continue;
        let [low, high] = [Infinity, -Infinity];
        for (let corner = 0; corner < 4; corner++) {
          const z = heightIn(heights, floor, x + (corner & 1 ? half : -half), y + (corner & 2 ? half : -half));
          low = Math.min(low, z);
          high = Math.max(high, z);
        }
        entries.push(row * grid.columns + column, floor, low, high, +(depth > 1.01 * half));
        firstInCell[row * grid.columns + column + 1]++;
      }
    }
  }
  for (let cell = 1; cell < firstInCell.length; cell++) firstInCell[cell] += firstInCell[cell - 1];
  const next = Int32Array.from(firstInCell);
  const inCell = sharedArray(Int32Array, firstInCell[firstInCell.length - 1]);
  const spans = sharedArray(Float32Array, inCell.length * Span.Fields);
  for (let at = 0; at < entries.length; at += 2 + Span.Fields) {
    const entry = next[entries[at]]++;
    inCell[entry] = entries[at + 1];
    for (let field = 0; field < Span.Fields; field++) spans[entry * Span.Fields + field] = entries[at + 2 + field];
  }
  return { firstInCell, inCell, spans };
}

/** Half the side of the largest upright square round a point that lies inside a polygon. Outside, it is negative. */
function depthInside({ firstCorner, corners, vertices }: MeshData, floor: number, x: number, y: number): number {
  const end = firstCorner[floor + 1];
  let least = Infinity;
  for (let corner = firstCorner[floor], from = 3 * corners[end - 1]; corner < end; corner++) {
    const to = 3 * corners[corner];
    const dx = vertices[to] - vertices[from];
    const dy = vertices[to + 1] - vertices[from + 1];
    least = Math.min(
      least,
      (dx * (y - vertices[from + 1]) - dy * (x - vertices[from])) / (Math.abs(dx) + Math.abs(dy)),
    );
    from = to;
  }
  return least;
}
