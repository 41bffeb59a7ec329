import type { Entity, MeshData } from "@populace/core";
import type { Rectangle } from "../../grid/rectangle.js";
import { Box, type Floors, floorsIn, heightOn } from "../floors.js";
import { WALL } from "../polygon-table.js";
import { boundsOf, capsule, cut, middleOf, type Outline, overlap } from "./outline.js";

/** A shape reaches the floors within this share of the mesh's headroom, above or below it. */
const HEADROOM_SHARE = 0.9;
/** The corners of a `capsule` stand out beyond its radius. */
const CAPSULE_REACH = 1.1;

/** What is carved into floors: the room that a fixture takes up, or a region of ground. */
export interface Shape {
  readonly outline: Outline;
  /** The height at which it stands. Without one, it is on every floor. */
  readonly z?: number;
  readonly fixture?: Entity;
  readonly ground?: number;
}

/** A convex part of a floor that is the same throughout. */
export interface Piece {
  readonly outline: Outline;
  readonly bounds: Rectangle;
  readonly fixtures: readonly Entity[];
  readonly ground: number;
}

const NO_FIXTURES: readonly Entity[] = [];

/** A floor's outline, as indices of the mesh's `corners`. */
export function ringOf({ firstCorner }: MeshData, floor: number): number[] {
  const ring: number[] = [];
  for (let corner = firstCorner[floor]; corner < firstCorner[floor + 1]; corner++) ring.push(corner);
  return ring;
}

export function plainPiece({ corners, vertices }: MeshData, ring: readonly number[]): Piece {
  const outline: number[] = [];
  for (const corner of ring) outline.push(vertices[3 * corners[corner]], vertices[3 * corners[corner] + 1]);
  return { outline, bounds: boundsOf(outline), fixtures: NO_FIXTURES, ground: 0 };
}

export function floorPiece(data: MeshData, floor: number): Piece {
  return plainPiece(data, ringOf(data, floor));
}

/** What is left of a floor for a body that must keep `margin` further from walls than the mesh does. */
export function eroded(data: MeshData, floors: Floors, floor: number, margin: number): Piece[] {
  const { firstCorner, corners, neighbours, vertices } = data;
  const whole = floorPiece(data, floor);
  const reach = boundsOf(whole.outline, CAPSULE_REACH * margin);
  let pieces = [whole];
  // Its own walls go first, since they take off the most.
  for (const other of new Set([floor, ...floorsIn(floors, reach)])) {
    for (let corner = firstCorner[other]; corner < firstCorner[other + 1]; corner++) {
      if (neighbours[corner] !== WALL) continue;
      const from = 3 * corners[corner];
      const to = 3 * corners[corner + 1 < firstCorner[other + 1] ? corner + 1 : firstCorner[other]];
      if (!overlap(reach, boundsOf([vertices[from], vertices[from + 1], vertices[to], vertices[to + 1]]))) continue;
      const outline = capsule(vertices[from], vertices[from + 1], vertices[to], vertices[to + 1], margin);
      const heightAt = (x: number, y: number): number => heightOn(floors, other, x, y);
      pieces = carve(floors, floor, pieces, outline, heightAt, () => undefined);
    }
  }
  return pieces;
}

/** A later region of ground covers an earlier one. */
export function carved(
  floors: Floors,
  floor: number,
  start: readonly Piece[],
  shapes: readonly Shape[],
): readonly Piece[] {
  let pieces = start;
  for (const { outline, z, fixture, ground } of shapes) {
    pieces = carve(floors, floor, pieces, outline, z === undefined ? undefined : () => z, (piece) => ({
      ...piece,
      fixtures: fixture === undefined ? piece.fixtures : [...piece.fixtures, fixture],
      ground: ground ?? piece.ground,
    }));
  }
  return pieces;
}

/** Whether something that stands at a height can reach any part of a floor. */
export function reachesFloor({ boxes, height }: Floors, floor: number, z: number): boolean {
  const reach = HEADROOM_SHARE * height;
  return z > boxes[floor * Box.Fields + Box.Low] - reach && z < boxes[floor * Box.Fields + Box.High] + reach;
}

/** `change` says what becomes of each part that is inside the shape. */
function carve(
  floors: Floors,
  floor: number,
  pieces: readonly Piece[],
  shape: Outline,
  heightAt: ((x: number, y: number) => number) | undefined,
  change: (inside: Piece) => Piece | undefined,
): Piece[] {
  const bounds = boundsOf(shape);
  const result: Piece[] = [];
  for (const piece of pieces) {
    const parts = overlap(bounds, piece.bounds) ? cut(piece.outline, shape) : undefined;
    const middle = parts && middleOf(parts.inside);
    const rise = middle && heightAt ? Math.abs(heightAt(...middle) - heightOn(floors, floor, ...middle)) : 0;
    if (!parts || rise >= HEADROOM_SHARE * floors.height) {
      result.push(piece);
      continue;
    }
    for (const outline of parts.outside) result.push({ ...piece, outline, bounds: boundsOf(outline) });
    const inside = change({ ...piece, outline: parts.inside, bounds: boundsOf(parts.inside) });
    if (inside) result.push(inside);
  }
  return result;
}

/** Whether something that stands at one height is in the way of bodies on a floor at another. */
export function standsAt({ height }: Floors, z: number, floorZ: number): boolean {
  return Math.abs(z - floorZ) < HEADROOM_SHARE * height;
}
