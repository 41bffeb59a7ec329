import { LIMITS, type MeshBody } from "@populace/content";
import { cos, DEGREE, sin } from "@populace/core";
import { type Bounds, boundsOf, type Geometry, magnitude, normalOf, sizeOf } from "../geometry.js";
import { MeshError, rounded } from "../mesh-error.js";

export interface BakeSettings extends MeshBody {
  readonly cellSize: number;
  readonly cellHeight: number;
}

/**
 * A wall fills whole cells, and so reaches half a cell too far on average. The floor keeps the rest of the radius from
 * those. No gap narrower than the body is then open, and any that is three cells wider is.
 */
const CELLS_PER_RADIUS = 4.5;
const FINEST_CELL = 0.02;
/** Past this many, coarser cells are chosen. */
const COMFORTABLE_CELLS = 8_000_000;
/** Recast counts heights in 13 bits. */
const LAYERS = 8000;
/** The side of the squares by which a level's floor area is estimated. */
const SQUARE = 16;
export const SCALE_DOWN = "if the file is in centimetres, give `scale: 0.01`";

/** The corners of the triangles that face up, and are no steeper than `slope` degrees. */
export function walkableCorners({ vertices, triangles }: Geometry, slope: number): number[] {
  const corners: number[] = [];
  const least = leastRise(slope);
  for (let at = 0; at < triangles.length; at += 3) {
    const normal = normalOf(vertices, triangles, at, at + 3);
    if (normal[2] > least * magnitude(normal)) corners.push(triangles[at], triangles[at + 1], triangles[at + 2]);
  }
  return corners;
}

/** The upward part of the steepest walkable normal. A ramp of just the slope is walkable, whatever its roundings. */
export function leastRise(slope: number): number {
  return cos((slope + 0.1) * DEGREE);
}

/** Chooses the cells, unless `cellSize` is given, and refuses a level that has too many. */
export function chooseSettings(
  level: Geometry,
  floor: readonly number[],
  body: MeshBody,
  given?: number,
): BakeSettings {
  const bounds = boundsOf(level.vertices, floor);
  const [width, depth, rise] = sizeOf(bounds);
  if (Math.max(width, depth) > LIMITS.meshWidth || rise > LIMITS.meshRise) {
    const size = `${rounded(width)} by ${rounded(depth)} m, and ${rounded(rise)} m in height`;
    const limit = `the limit is ${LIMITS.meshWidth} m across and ${LIMITS.meshRise} m in height`;
    throw new MeshError(
      `its floors span ${size}, and ${limit}`,
      `${SCALE_DOWN}, and leave out any sky and far scenery`,
    );
  }
  const area = Math.min(width * depth, areaCovered(level.vertices, floor, bounds));
  const cellsAt = (size: number): number => area / (size * size);
  const sizes = cellSizesFor(body);
  const cellSize = given ?? sizes.find((size) => cellsAt(size) <= COMFORTABLE_CELLS) ?? sizes[sizes.length - 1];
  if (cellsAt(cellSize) > LIMITS.meshCells) {
    const least = Math.ceil(100 * Math.sqrt(area / LIMITS.meshCells)) / 100;
    const cells = `${Math.ceil(cellsAt(cellSize) / 1e6)} million cells of ${rounded(cellSize)} m`;
    throw new MeshError(
      `its floors span ${rounded(width)} by ${rounded(depth)} m, which is ${cells}, and the limit is ${LIMITS.meshCells / 1e6} million`,
      `${SCALE_DOWN}; otherwise give a \`cellSize\` of ${least} or more`,
    );
  }
  const cellHeight = Math.max(
    Math.min(body.height / 36, body.step / 4),
    body.height / 200,
    (rise + 2 * body.height) / LAYERS,
  );
  return { ...body, cellSize, cellHeight };
}

/** Finest first. Each is small enough that a slope does not read as a row of ledges. */
function cellSizesFor({ radius, step, slope }: MeshBody): number[] {
  const largest = Math.max((step * cos(slope * DEGREE)) / (2 * sin(slope * DEGREE)), radius / 8);
  const fewest = Math.max(2, Math.ceil(radius / largest - 0.5)) + 0.5;
  const sizes: number[] = [];
  for (let cells = Math.max(CELLS_PER_RADIUS, fewest); cells >= fewest; cells--)
    sizes.push(Math.max(radius / cells, FINEST_CELL));
  return sizes;
}

function areaCovered(vertices: Float64Array, floor: readonly number[], bounds: Bounds): number {
  const [columns, rows] = sizeOf(bounds).map((side) => Math.floor(side / SQUARE) + 1);
  const isCovered = new Uint8Array(columns * rows);
  const square = (value: number, axis: number): number => Math.floor((value - bounds.min[axis]) / SQUARE);
  for (let at = 0; at < floor.length; at += 3) {
    const { min, max } = boundsOf(vertices, floor.slice(at, at + 3));
    for (let row = square(min[1], 1); row <= square(max[1], 1); row++)
      isCovered.fill(1, row * columns + square(min[0], 0), row * columns + square(max[0], 0) + 1);
  }
  return SQUARE * SQUARE * isCovered.reduce((sum, covered) => sum + covered, 0);
}
