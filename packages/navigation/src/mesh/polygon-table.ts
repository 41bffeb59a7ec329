import { sharedArray } from "@populace/core";
import type { Floors } from "./floors.js";

/** The bits of `PolygonTable.blocks`. */
export const Blocks = {
  /** A fixture stops every body here. */
  Solid: 1,
  /** One stops those that are not climbing. */
  Climbable: 2,
} as const;

/** In `PolygonTable.neighbours`. */
export const WALL = -1;

/**
 * A mesh's convex polygons as they are now, for bodies of one size. A floor that nothing is carved into is the polygon of the
 * same number, or that of its `Whole`. It is plain data over shared memory, with room to spare, and is changed in place. The numbers of the other
 * polygons depend on the order of those changes, so no result may depend on them.
 */
export interface PolygonTable {
  /** By floor: the run of polygons that it is carved into. */
  readonly firstPiece: Int32Array;
  readonly endPiece: Int32Array;

  /** By polygon: the floor that it is part of. */
  readonly floor: Int32Array;
  /** Its edges are those from `firstEdge` up to `endEdge`. */
  readonly firstEdge: Int32Array;
  readonly endEdge: Int32Array;
  /** A point well inside it. */
  readonly centreX: Float64Array;
  readonly centreY: Float64Array;
  readonly blocks: Uint8Array;
  /** The index of its kind of ground. */
  readonly ground: Uint8Array;

  /** By edge: where it starts. It ends at the next entry, since each polygon's first corner is repeated after its last. */
  readonly xs: Float64Array;
  readonly ys: Float64Array;
  /** The polygon across it, or `WALL`. */
  readonly neighbours: Int32Array;
}

/** What a worker knows of a mesh. */
export interface SharedMesh {
  readonly floors: Floors;
  readonly table: PolygonTable;
}

export function createTable(floors: number, polygons: number, edges: number): PolygonTable {
  return {
    firstPiece: sharedArray(Int32Array, floors),
    endPiece: sharedArray(Int32Array, floors),
    floor: sharedArray(Int32Array, polygons),
    firstEdge: sharedArray(Int32Array, polygons),
    endEdge: sharedArray(Int32Array, polygons),
    centreX: sharedArray(Float64Array, polygons),
    centreY: sharedArray(Float64Array, polygons),
    blocks: sharedArray(Uint8Array, polygons),
    ground: sharedArray(Uint8Array, polygons),
    xs: sharedArray(Float64Array, edges),
    ys: sharedArray(Float64Array, edges),
    neighbours: sharedArray(Int32Array, edges),
  };
}

/** By counting crossings. Two polygons that share an edge get opposite answers from it, so no point falls between them. */
export function contains({ firstEdge, endEdge, xs, ys }: PolygonTable, polygon: number, x: number, y: number): boolean {
  const end = endEdge[polygon];
  let isInside = false;
  for (let edge = firstEdge[polygon]; edge < end; edge++) {
    const fromY = ys[edge] - y;
    const toY = ys[edge + 1] - y;
    if (fromY > 0 === toY > 0) continue;
    const side = (xs[edge] - x) * toY - (xs[edge + 1] - x) * fromY;
    if (toY > 0 ? side > 0 : side < 0) isInside = !isInside;
  }
  return isInside;
}
