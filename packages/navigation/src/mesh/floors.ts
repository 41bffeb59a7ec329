import { clamp, type MeshData, sharedArray } from "@populace/core";
import type { Rectangle } from "../grid/rectangle.js";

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
const TRIANGLE_FIELDS = 9;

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
  /** By floor: where its run of triangles starts. */
  readonly firstTriangle: Int32Array;
  readonly triangles: Float64Array;
  /** The lookup grid. By cell: where the floors that touch it start in `inCell`. */
  readonly cellsPerMetre: number;
  readonly columns: number;
  readonly rows: number;
  readonly firstInCell: Int32Array;
  readonly inCell: Int32Array;
}

export function createFloors(data: MeshData): Floors {
  const count = data.firstCorner.length - 1;
  const { firstTriangle, triangles } = heightTriangles(data);
  const boxes = sharedArray(Float64Array, count * Box.Fields);
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let floor = 0; floor < count; floor++) {
    const box = floor * Box.Fields;
    boxes.set([Infinity, Infinity, -Infinity, -Infinity, Infinity, -Infinity], box);
    for (let corner = data.firstCorner[floor]; corner < data.firstCorner[floor + 1]; corner++) {
      const [x, y] = [data.vertices[3 * data.corners[corner]], data.vertices[3 * data.corners[corner] + 1]];
      boxes[box + Box.Left] = Math.min(boxes[box + Box.Left], x);
      boxes[box + Box.Top] = Math.min(boxes[box + Box.Top], y);
      boxes[box + Box.Right] = Math.max(boxes[box + Box.Right], x);
      boxes[box + Box.Bottom] = Math.max(boxes[box + Box.Bottom], y);
    }
    for (
      let at = firstTriangle[floor] * TRIANGLE_FIELDS + 2;
      at < firstTriangle[floor + 1] * TRIANGLE_FIELDS;
      at += 3
    ) {
      boxes[box + Box.Low] = Math.min(boxes[box + Box.Low], triangles[at]);
      boxes[box + Box.High] = Math.max(boxes[box + Box.High], triangles[at]);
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
  return { ...grid, count, radius, height, boxes, firstTriangle, triangles, ...sortIntoCells(data, boxes, grid) };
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
export function heightOn({ boxes, firstTriangle, triangles }: Floors, floor: number, x: number, y: number): number {
  const low = boxes[floor * Box.Fields + Box.Low];
  const high = boxes[floor * Box.Fields + Box.High];
  if (low === high) return low;
  let height = low;
  let deepest = -Infinity;
  const end = firstTriangle[floor + 1] * TRIANGLE_FIELDS;
  for (let at = firstTriangle[floor] * TRIANGLE_FIELDS; at < end && deepest < 0; at += TRIANGLE_FIELDS) {
    const ax = triangles[at] - x;
    const ay = triangles[at + 1] - y;
    const bx = triangles[at + 3] - x;
    const by = triangles[at + 4] - y;
    const cx = triangles[at + 6] - x;
    const cy = triangles[at + 7] - y;
    // Each corner's weight is the area of the triangle that the point makes with the other two.
    const a = bx * cy - by * cx;
    const b = cx * ay - cy * ax;
    const c = ax * by - ay * bx;
    const scale = 1 / (a + b + c);
    const depth = Math.min(a * scale, b * scale, c * scale);
    if (!(depth > deepest) || Math.abs(scale) > 1e9) continue;
    deepest = depth;
    height = (a * triangles[at + 2] + b * triangles[at + 5] + c * triangles[at + 8]) * scale;
  }
  return Math.max(low, Math.min(high, height));
}

/** A polygon without detail gets a fan of its corners. */
function heightTriangles(data: MeshData): Pick<Floors, "firstTriangle" | "triangles"> {
  const { firstCorner, corners, vertices, firstDetail, detail } = data;
  const firstTriangle = sharedArray(Int32Array, firstCorner.length);
  for (let floor = 0; floor + 1 < firstCorner.length; floor++) {
    const count = firstDetail[floor + 1] - firstDetail[floor] || firstCorner[floor + 1] - firstCorner[floor] - 2;
    firstTriangle[floor + 1] = firstTriangle[floor] + count;
  }
  const triangles = sharedArray(Float64Array, firstTriangle[firstCorner.length - 1] * TRIANGLE_FIELDS);
  for (let floor = 0; floor + 1 < firstCorner.length; floor++) {
    let at = firstTriangle[floor] * TRIANGLE_FIELDS;
    if (firstDetail[floor + 1] > firstDetail[floor]) {
      triangles.set(
        detail.subarray(firstDetail[floor] * TRIANGLE_FIELDS, firstDetail[floor + 1] * TRIANGLE_FIELDS),
        at,
      );
      continue;
    }
    for (let last = firstCorner[floor] + 2; last < firstCorner[floor + 1]; last++) {
      for (const corner of [firstCorner[floor], last - 1, last])
        for (let axis = 0; axis < 3; axis++) triangles[at++] = vertices[3 * corners[corner] + axis];
    }
  }
  return { firstTriangle, triangles };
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
