import type { Entity, MeshData } from "@populace/core";
import type { Rectangle } from "../../grid/rectangle.js";
import { Box, type Floors, floorsIn } from "../floors.js";
import { createTable, type PolygonTable, WALL } from "../polygon-table.js";
import { middleOf } from "./outline.js";
import { carved, eroded, floorPiece, type Piece, plainPiece, reachesFloor, ringOf, type Shape } from "./pieces.js";
import { type Numbered, stitch } from "./stitching.js";
import { findWholes, type Whole } from "./wholes.js";

const SPARE_POLYGONS = 256;
const SPARE_EDGES = 2048;

/** What a layer is carved from. */
export interface Carvings {
  /** Those that may touch a rectangle, with fixtures grown by `radius`. Their order follows from the state alone. */
  shapesIn(bounds: Rectangle, radius: number): Shape[];
  /** The `Blocks` bits of a fixture as it is now. */
  blocksOf(fixture: Entity): number;
}

/**
 * A mesh as bodies of one radius see it, whose centres may be anywhere on its polygons. It is a cache of the fixtures and the
 * regions of ground. After a change, only the floors under it are carved again, and only they and their neighbours stitched.
 */
export class MeshLayer {
  /** It is replaced when it runs out of room. */
  table: PolygonTable = createTable(0, 0, 0);
  /** How many of the table's polygons have been used, whether or not they still are. */
  polygonsUsed = 0;
  /** By polygon, for those that have a fixture on them or are not plain ground. */
  readonly special = new Map<number, Piece>();
  /** Each counts changes: to the polygons, and to anything at all. */
  shapeRevision = 0;
  revision = 0;

  /** By floor. Undefined for one that is whole and plain. */
  private readonly pieces: (readonly Piece[] | undefined)[];
  /** By floor, in a layer for wide bodies: what is left of it before anything is carved. */
  private readonly uncarved: readonly (readonly Piece[])[] | undefined;
  /** By first square: the wholes, and those of them that are one polygon now. A layer for wide bodies has none. */
  private readonly wholes: Map<number, Whole>;
  private readonly merged = new Set<number>();
  private readonly toCarve = new Set<number>();
  private readonly toRelabel = new Set<number>();
  private edgesUsed = 0;

  constructor(
    private readonly data: MeshData,
    private readonly floors: Floors,
    private readonly carvings: Carvings,
    readonly radius: number,
  ) {
    const margin = radius - floors.radius;
    const all = { length: floors.count };
    this.uncarved = margin > 0 ? Array.from(all, (_, floor) => eroded(data, floors, floor, margin)) : undefined;
    this.pieces = Array.from(all, (_, floor) => this.carve(floor));
    this.wholes = this.uncarved ? new Map() : findWholes(data);
    for (const first of this.wholes.keys()) this.mergeIfPlain(first);
    this.writeAll();
  }

  /** Notes that something has come or gone within a rectangle; or with `isReshaped` off, that a fixture there has changed. */
  invalidate({ left, top, right, bottom }: Rectangle, z: number | undefined, isReshaped: boolean): void {
    // A fixture's corner grows along its diagonal.
    const reach = this.radius * Math.SQRT2;
    const bounds = { left: left - reach, top: top - reach, right: right + reach, bottom: bottom + reach };
    for (const floor of floorsIn(this.floors, bounds))
      if (z === undefined || reachesFloor(this.floors, floor, z))
        (isReshaped ? this.toCarve : this.toRelabel).add(floor);
  }

  /** Takes in the changes. */
  refresh(): this {
    const { toCarve, toRelabel } = this;
    if (toCarve.size === 0 && toRelabel.size === 0) return this;
    this.revision++;
    if (toCarve.size > 0) {
      this.shapeRevision++;
      for (const floor of toCarve) this.pieces[floor] = this.carve(floor);
      for (const first of new Set([...toCarve].map((floor) => this.data.wholes[floor])))
        for (const square of this.mergeIfPlain(first)) toCarve.add(square);
      const units = new Set([...toCarve].map((floor) => this.unitOf(floor)));
      const around = new Set([...units].flatMap((unit) => [unit, ...this.neighboursOf(unit)]));
      if (!this.write(toCarve, around)) this.writeAll();
    }
    for (const floor of toRelabel) this.label(floor);
    toCarve.clear();
    toRelabel.clear();
    return this;
  }

  private carve(floor: number): readonly Piece[] | undefined {
    const { floors } = this;
    const [left, top, right, bottom] = floors.boxes.subarray(floor * Box.Fields, floor * Box.Fields + 4);
    const shapes = this.carvings.shapesIn({ left, top, right, bottom }, this.radius);
    const start = this.uncarved?.[floor];
    if (shapes.length === 0) return start;
    const whole = floorPiece(this.data, floor);
    const pieces = carved(floors, floor, start ?? [whole], shapes);
    return pieces[0] === whole ? undefined : pieces;
  }

  /** Makes a whole one polygon if nothing is carved into it, and squares otherwise. Returns those if that is a change. */
  private mergeIfPlain(first: number): readonly number[] {
    const squares = this.wholes.get(first)?.squares;
    if (!squares || squares.every((square) => !this.pieces[square]) === this.merged.has(first)) return [];
    if (!this.merged.delete(first)) this.merged.add(first);
    return squares;
  }

  /** The floor itself or, for a square of a merged whole, the first of them, which stands for all. */
  private unitOf(floor: number): number {
    return this.merged.has(this.data.wholes[floor]) ? this.data.wholes[floor] : floor;
  }

  private ringOf(unit: number): readonly number[] {
    return this.merged.has(unit) ? (this.wholes.get(unit) as Whole).ring : ringOf(this.data, unit);
  }

  private neighboursOf(unit: number): number[] {
    const floors = this.ringOf(unit).map((corner) => this.data.neighbours[corner]);
    return [...new Set(floors.filter((floor) => floor !== WALL).map((floor) => this.unitOf(floor)))];
  }

  /** Starts a new table, with room for the carved floors to be written twice over. */
  private writeAll(): void {
    const { floors, data } = this;
    const all = [...this.pieces.keys()];
    const count = this.pieces.reduce((sum, pieces) => sum + (pieces?.length ?? 0), 0);
    const polygons = floors.count + 2 * count + SPARE_POLYGONS;
    for (let edges = data.corners.length + floors.count + 16 * count + SPARE_EDGES; ; edges *= 2) {
      this.table = createTable(floors.count, polygons, edges);
      this.special.clear();
      this.polygonsUsed = floors.count;
      this.edgesUsed = 0;
      if (this.write(all, all)) return;
    }
  }

  /** Returns false if the table is full. */
  private write(renumbered: Iterable<number>, stitched: Iterable<number>): boolean {
    for (const floor of renumbered) if (!this.number(floor)) return false;
    for (const floor of stitched) if (floor === this.unitOf(floor) && !this.stitch(floor)) return false;
    return true;
  }

  private number(floor: number): boolean {
    const { table } = this;
    const pieces = this.pieces[floor];
    for (let polygon = table.firstPiece[floor]; polygon < table.endPiece[floor]; polygon++)
      this.special.delete(polygon);
    const first = pieces ? this.polygonsUsed : this.unitOf(floor);
    this.polygonsUsed += pieces?.length ?? 0;
    if (this.polygonsUsed > table.floor.length) return false;
    table.firstPiece[floor] = first;
    table.endPiece[floor] = first + (pieces?.length ?? 1);
    if (floor !== this.unitOf(floor)) return true;
    for (let polygon = first; polygon < table.endPiece[floor]; polygon++) {
      const piece = pieces?.[polygon - first];
      table.floor[polygon] = floor;
      [table.centreX[polygon], table.centreY[polygon]] = middleOf(
        (piece ?? plainPiece(this.data, this.ringOf(floor))).outline,
      );
      if (piece && (piece.fixtures.length > 0 || piece.ground > 0)) this.special.set(polygon, piece);
    }
    this.label(floor);
    return true;
  }

  private label(floor: number): void {
    const { table } = this;
    this.pieces[floor]?.forEach(({ fixtures, ground }, index) => {
      const polygon = table.firstPiece[floor] + index;
      table.blocks[polygon] = fixtures.reduce((bits, fixture) => bits | this.carvings.blocksOf(fixture), 0);
      table.ground[polygon] = ground;
    });
  }

  private stitch(floor: number): boolean {
    const { data, pieces } = this;
    const neighbours = this.neighboursOf(floor);
    if (!pieces[floor] && neighbours.every((other) => !pieces[other])) {
      const edges: number[] = [];
      for (const corner of this.ringOf(floor)) {
        const [vertex, across] = [3 * data.corners[corner], data.neighbours[corner]];
        edges.push(data.vertices[vertex], data.vertices[vertex + 1], across === WALL ? WALL : this.unitOf(across));
      }
      return this.writeEdges(floor, edges);
    }
    const own = this.numbered(floor);
    const all = own.concat(...neighbours.map((other) => this.numbered(other)));
    return own.every((each) => this.writeEdges(each.polygon, stitch(each, all)));
  }

  private numbered(floor: number): Numbered[] {
    const first = this.table.firstPiece[floor];
    return (this.pieces[floor] ?? [plainPiece(this.data, this.ringOf(floor))]).map((piece, index) => ({
      piece,
      polygon: first + index,
    }));
  }

  /** Edges in a row with one neighbour lie on one line, and become one edge, which a path may cross anywhere. */
  private writeEdges(polygon: number, given: readonly number[]): boolean {
    const goesOn = (across: number): boolean => given[across] !== WALL && given[across] === given.at(across - 3);
    const edges = given.filter((_, at) => !goesOn(at - (at % 3) + 2));
    const { firstEdge, endEdge, xs, ys, neighbours } = this.table;
    if (this.edgesUsed + edges.length / 3 + 1 > xs.length) return false;
    firstEdge[polygon] = this.edgesUsed;
    endEdge[polygon] = this.edgesUsed + edges.length / 3;
    for (let at = 0; at <= edges.length; at += 3, this.edgesUsed++) {
      xs[this.edgesUsed] = edges[at % edges.length];
      ys[this.edgesUsed] = edges[(at + 1) % edges.length];
      neighbours[this.edgesUsed] = edges[(at + 2) % edges.length];
    }
    return true;
  }
}
