import { type MeshData, sharedArray } from "@populace/core";

/** In `Heights.frames`: a floor's corner, the cells in a metre along each axis and along each side, and its range of heights. */
const enum Frame {
  Left,
  Top,
  ColumnsPerMetre,
  RowsPerMetre,
  Side,
  FirstCell,
  Low,
  High,
  Fields,
}

/**
 * In `Heights.triangles`: three linear functions of x and y from the floor's corner, each as two factors and a constant. The first
 * two are the weights of two of the triangle's corners, and the third is the height.
 */
const TRIANGLE_FIELDS = 9;
/** A floor with no more triangles than this has one cell. */
const FEW_TRIANGLES = 3;
const LEAST_SQUARE_METRES = 1e-9;

/** The height of each of a mesh's floors, at any point. Each floor has a small grid, whose cells list the triangles that touch them. */
export interface Heights {
  readonly frames: Float64Array;
  readonly firstInCell: Int32Array;
  /** Where each triangle starts in `triangles`. */
  readonly inCell: Int32Array;
  readonly triangles: Float64Array;
}

/** Of a point in a floor, or just outside it. */
export function heightIn(
  { frames, firstInCell, inCell, triangles }: Heights,
  floor: number,
  atX: number,
  atY: number,
): number {
  const frame = floor * Frame.Fields;
  const low = frames[frame + Frame.Low];
  const high = frames[frame + Frame.High];
  if (low === high) return low;
  const x = atX - frames[frame + Frame.Left];
  const y = atY - frames[frame + Frame.Top];
  const side = frames[frame + Frame.Side] | 0;
  const cell =
    (frames[frame + Frame.FirstCell] | 0) +
    within(y * frames[frame + Frame.RowsPerMetre], side) * side +
    within(x * frames[frame + Frame.ColumnsPerMetre], side);
  let best = 0;
  let deepest = -Infinity;
  for (let entry = firstInCell[cell], end = firstInCell[cell + 1]; entry < end && deepest < 0; entry++) {
    const at = inCell[entry];
    const a = triangles[at] * x + triangles[at + 1] * y + triangles[at + 2];
    const b = triangles[at + 3] * x + triangles[at + 4] * y + triangles[at + 5];
    const depth = Math.min(a, b, 1 - a - b);
    if (depth <= deepest) continue;
    deepest = depth;
    best = at;
  }
  if (deepest === -Infinity) return low;
  return Math.max(low, Math.min(high, triangles[best + 6] * x + triangles[best + 7] * y + triangles[best + 8]));
}

export function rangeOf({ frames }: Heights, floor: number): [low: number, high: number] {
  return [frames[floor * Frame.Fields + Frame.Low], frames[floor * Frame.Fields + Frame.High]];
}

export function createHeights(data: MeshData): Heights {
  const frames: number[] = [];
  const [firstInCell, inCell, triangles]: number[][] = [[0], [], []];
  for (let floor = 0; floor + 1 < data.firstCorner.length; floor++) {
    const own = trianglesOf(data, data.wholes[floor]);
    const [[left, right], [top, bottom], [low, high]] = [0, 1, 2].map((axis) => extentOf(own, axis));
    const side = low === high || own.length <= FEW_TRIANGLES ? 1 : Math.ceil(Math.sqrt(2 * own.length));
    const [across, down] = [side / (right - left), side / (bottom - top)];
    frames.push(left, top, across, down, side, firstInCell.length - 1, low, high);
    const cells = Array.from({ length: side * side }, (): number[] => []);
    for (const triangle of low === high ? [] : own) {
      const functions = linearFunctions(triangle, left, top);
      if (!functions) continue;
      const [[fromX, toX], [fromY, toY]] = [0, 1].map((axis) => extentOf([triangle], axis));
      for (let row = within((fromY - top) * down, side); row <= within((toY - top) * down, side); row++) {
        for (
          let column = within((fromX - left) * across, side);
          column <= within((toX - left) * across, side);
          column++
        )
          cells[row * side + column].push(triangles.length);
      }
      triangles.push(...functions);
    }
    // A point just outside the floor may lie in a cell that no triangle touches.
    const all = [...new Set(cells.flat())];
    for (const cell of cells) firstInCell.push(inCell.push(...(cell.length > 0 ? cell : all)));
  }
  return {
    frames: filled(sharedArray(Float64Array, frames.length), frames),
    firstInCell: filled(sharedArray(Int32Array, firstInCell.length), firstInCell),
    inCell: filled(sharedArray(Int32Array, inCell.length), inCell),
    triangles: filled(sharedArray(Float64Array, triangles.length), triangles),
  };
}

function filled<Numbers extends Float64Array | Int32Array>(array: Numbers, values: readonly number[]): Numbers {
  array.set(values);
  return array;
}

function within(cells: number, side: number): number {
  return Math.max(0, Math.min(side - 1, cells | 0));
}

/** Nine numbers each. A polygon without detail gets a fan of its corners. */
export function trianglesOf(
  { firstCorner, corners, vertices, firstDetail, detail }: MeshData,
  floor: number,
): ArrayLike<number>[] {
  const triangles: ArrayLike<number>[] = [];
  for (let at = firstDetail[floor]; at < firstDetail[floor + 1]; at++)
    triangles.push(detail.subarray(at * TRIANGLE_FIELDS, (at + 1) * TRIANGLE_FIELDS));
  if (triangles.length > 0) return triangles;
  for (let last = firstCorner[floor] + 2; last < firstCorner[floor + 1]; last++)
    triangles.push(
      [firstCorner[floor], last - 1, last].flatMap((corner) =>
        [0, 1, 2].map((axis) => vertices[3 * corners[corner] + axis]),
      ),
    );
  return triangles;
}

function extentOf(triangles: readonly ArrayLike<number>[], axis: number): [number, number] {
  let [least, most] = [Infinity, -Infinity];
  for (const triangle of triangles) {
    least = Math.min(least, triangle[axis], triangle[axis + 3], triangle[axis + 6]);
    most = Math.max(most, triangle[axis], triangle[axis + 3], triangle[axis + 6]);
  }
  return [least, most];
}

/** Undefined for a triangle without area. */
function linearFunctions(triangle: ArrayLike<number>, left: number, top: number): number[] | undefined {
  const [ax, ay, az, bx, by, bz, cx, cy, cz] = Array.from(triangle, (value, at) => value - [left, top, 0][at % 3]);
  const area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
  if (Math.abs(area) < LEAST_SQUARE_METRES) return undefined;
  const a = [by - cy, cx - bx, bx * cy - cx * by].map((value) => value / area);
  const b = [cy - ay, ax - cx, cx * ay - ax * cy].map((value) => value / area);
  return [...a, ...b, ...a.map((value, at) => value * (az - cz) + b[at] * (bz - cz) + (at === 2 ? cz : 0))];
}
