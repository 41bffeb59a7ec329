import { gap, length, type Place, type Point, placeAt } from "@populace/core";
import { entryAlong, type Rectangle } from "../../grid/rectangle.js";
import { floorsIn, heightOn } from "../floors.js";
import type { MeshParts } from "../mesh-parts.js";
import { areaOf, nearestInside, partInCell } from "./clipping.js";

const LEAST_SQUARE_METRES = 1e-6;
/** A spot that cannot be in the middle of its cell is this far inside the mesh's edge. */
const INSET_METRES = 0.03;
/** Two bodies of the usual size need their spots this far apart. */
const SPACING_METRES = 0.7;
/** More patches than a cell can have. */
const KEYS_PER_CELL = 4096;
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;
const NO_PATCHES: readonly Patch[] = [];

/** The part of one floor that lies in one cell, and that can be crossed without leaving the cell. */
export class Patch {
  /** Those in the four cells beside its own that one can step to, and in the four at its corners. Found when first asked for. */
  sides: readonly Patch[] | undefined = undefined;
  corners: readonly Patch[] | undefined = undefined;

  constructor(
    /** Counts the patches in the order of their making, which depends on who has asked. It is for tables, and decides nothing. */
    readonly number: number,
    /** Depends only on the mesh. */
    readonly key: number,
    readonly column: number,
    readonly row: number,
    /** The mesh's polygons that it has parts of. The first one holds its spot. */
    readonly floors: readonly number[],
    /** Its point that is nearest to the middle of the cell. */
    readonly spot: Place,
  ) {}

  get offCentre(): number {
    return length(this.spot.x - this.column - 0.5, this.spot.y - this.row - 0.5);
  }
}

/**
 * A mesh cut by the lines of whole metres into patches, which do for it what tiles do for a grid. Two are neighbours just if the
 * polygons join them, so no doorway is missed, however narrow, and no wall, however thin. It is a cache of the mesh as it was
 * baked, made a cell at a time, and knows nothing of fixtures.
 */
export class Lattice {
  /** By `number`. */
  readonly patches: Patch[] = [];
  /** The cells that the mesh's bounds touch. `right` and `bottom` are the first beyond them. */
  readonly box: Rectangle;
  private readonly cells = new Map<number, readonly Patch[]>();

  constructor(private readonly surface: MeshParts) {
    const { left, top, right, bottom } = surface.floors;
    this.box = { left: Math.floor(left), top: Math.floor(top), right: Math.ceil(right), bottom: Math.ceil(bottom) };
  }

  /** Lowest first. */
  inCell(column: number, row: number): readonly Patch[] {
    const { left, top, right, bottom } = this.box;
    if (!(column >= left && column < right && row >= top && row < bottom)) return NO_PATCHES;
    const cell = (row - top) * (right - left) + column - left;
    const known = this.cells.get(cell);
    if (known) return known;
    const patches = this.cut(cell, column | 0, row | 0);
    if (patches.length > 0) this.cells.set(cell, patches);
    return patches;
  }

  /** Row by row, those of the cells that a rectangle touches. */
  within({ left, top, right, bottom }: Rectangle): Patch[] {
    const { box } = this;
    const patches: Patch[] = [];
    for (let row = Math.max(box.top, Math.floor(top)); row <= Math.min(box.bottom, bottom); row++) {
      for (let column = Math.max(box.left, Math.floor(left)); column <= Math.min(box.right, right); column++)
        for (const patch of this.inCell(column, row)) patches.push(patch);
    }
    return patches;
  }

  /** The patch with a point of a polygon. */
  holding(floor: number, x: number, y: number): Patch | undefined {
    const { wholes } = this.surface.data;
    const hasFloor = (patch: Patch): boolean => patch.floors.some((other) => wholes[other] === wholes[floor]);
    const own = this.inCell(Math.floor(x), Math.floor(y)).find(hasFloor);
    // The point may be on a line between cells, or on a part too small to count.
    return own ?? this.within({ left: x - 0.1, top: y - 0.1, right: x + 0.1, bottom: y + 0.1 }).find(hasFloor);
  }

  sidesOf(patch: Patch): readonly Patch[] {
    if (patch.sides) return patch.sides;
    const { column, row } = patch;
    const sides: Patch[] = [];
    for (const [dx, dy] of SIDES) {
      const [left, top] = [Math.min(column, column + dx), Math.min(row, row + dy)];
      const both = { left, top, right: left + (dx ? 2 : 1), bottom: top + (dy ? 2 : 1) };
      for (const other of this.inCell(column + dx, row + dy))
        if (patch.floors.some((a) => other.floors.some((b) => a === b || this.meetIn(a, b, both)))) sides.push(other);
    }
    patch.sides = sides.slice();
    return patch.sides;
  }

  /** Only those that can be reached by way of both cells between, so that no corner is cut. */
  cornersOf(patch: Patch): readonly Patch[] {
    if (patch.corners) return patch.corners;
    const sides = this.sidesOf(patch);
    const corners: Patch[] = [];
    for (const across of sides) {
      for (const corner of across.row === patch.row ? this.sidesOf(across) : NO_PATCHES) {
        const leadsThere = (down: Patch): boolean => down.row !== patch.row && this.sidesOf(down).includes(corner);
        if (corner.row !== patch.row && !corners.includes(corner) && sides.some(leadsThere)) corners.push(corner);
      }
    }
    patch.corners = corners;
    return corners;
  }

  /** Whether its spot leaves room for a body at each neighbour that is better placed. Slivers along walls do not. */
  isRoomy(patch: Patch): boolean {
    const { offCentre } = patch;
    const crowds = (other: Patch): boolean =>
      gap(other.spot, patch.spot) < SPACING_METRES &&
      (other.offCentre < offCentre || (other.offCentre === offCentre && other.key < patch.key));
    return offCentre === 0 || !(this.sidesOf(patch).some(crowds) || this.cornersOf(patch).some(crowds));
  }

  private cut(cell: number, column: number, row: number): readonly Patch[] {
    const { data, floors, index } = this.surface;
    const square = { left: column, top: row, right: column + 1, bottom: row + 1 };
    const middle = { x: column + 0.5, y: row + 0.5 };
    const parts: { floor: number; offset: Point; away: number }[] = [];
    for (const floor of floorsIn(floors, square)) {
      const outline = partInCell(data, floor, middle);
      if (areaOf(outline) < LEAST_SQUARE_METRES) continue;
      const offset = nearestInside(outline, INSET_METRES);
      parts.push({ floor, offset, away: length(offset.x, offset.y) });
    }
    if (parts.length === 0) return NO_PATCHES;
    parts.sort((a, b) => a.away - b.away || a.floor - b.floor);
    const found: { joined: number[]; spot: Place }[] = [];
    const taken = new Set<number>();
    for (const { floor, offset } of parts) {
      if (taken.has(floor)) continue;
      const joined = [floor];
      taken.add(floor);
      for (const member of joined) {
        for (const other of parts) {
          if (taken.has(other.floor) || !this.meetIn(member, other.floor, square)) continue;
          taken.add(other.floor);
          joined.push(other.floor);
        }
      }
      const [x, y] = [middle.x + offset.x, middle.y + offset.y];
      found.push({ joined, spot: placeAt(index, x, y, heightOn(floors, floor, x, y)) });
    }
    return found
      .sort((a, b) => a.spot.z - b.spot.z)
      .map(({ joined, spot }, layer) => {
        const patch = new Patch(this.patches.length, cell * KEYS_PER_CELL + layer, column, row, joined, spot);
        this.patches.push(patch);
        return patch;
      });
  }

  /** Whether two polygons share an edge that passes through a rectangle. */
  private meetIn(floor: number, other: number, area: Rectangle): boolean {
    const { firstCorner, corners, neighbours, vertices } = this.surface.data;
    for (let corner = firstCorner[floor], end = firstCorner[floor + 1]; corner < end; corner++) {
      if (neighbours[corner] !== other) continue;
      const from = 3 * corners[corner];
      const to = 3 * corners[corner + 1 < end ? corner + 1 : firstCorner[floor]];
      const [x, y] = [vertices[from], vertices[from + 1]];
      if (entryAlong(area, 1e-9, x, y, vertices[to] - x, vertices[to + 1] - y) <= 1) return true;
    }
    return false;
  }
}
