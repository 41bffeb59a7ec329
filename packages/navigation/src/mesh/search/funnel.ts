import { POINT_FIELDS, POINT_Z } from "../../paths/path.js";
import { doubled } from "../../search/open-list.js";
import { ARRIVED } from "../cursor.js";
import { heightOn } from "../floors.js";
import { AgentCursor, type AgentMesh, Link } from "./agent-mesh.js";
import type { Blockers } from "./blockers.js";
import type { PolygonSearch } from "./polygon-search.js";

/** A path crosses each edge at least this far from its ends, so that a walker does not scrape along walls. */
const CORNER_METRES = 0.04;

/** Turns a finished search into a smooth path: the shortest through its polygons, and then without the corners that need not be. */
export class Funnel {
  /** As in a `Path`. Only the first `size` numbers count. */
  points: Float64Array = new Float64Array(64 * POINT_FIELDS);
  size = 0;
  length = 0.5;
  surface = 0;
  readonly cursor: AgentCursor;

  /** The polygons of the search, from the goal's back to the start's. */
  private chain: Int32Array = new Int32Array(256);
  /** The corners of the leg being made, which ends at a link or at the goal, and the polygon of each. */
  private xs: Float64Array = new Float64Array(64);
  private ys: Float64Array = new Float64Array(64);
  private polygons: Int32Array = new Int32Array(64);
  private count = 0;

  constructor(
    private readonly mesh: AgentMesh,
    private readonly search: PolygonSearch,
    private readonly blockers: Blockers,
  ) {
    this.cursor = new AgentCursor(mesh);
  }

  begin(surface: number): void {
    this.surface = surface;
    this.size = 0;
    this.length = 0;
  }

  /** `portal` is the serial of the link by which it is reached, or 0. */
  addPoint(x: number, y: number, z: number, portal: number): void {
    if (this.size === this.points.length) this.points = doubled(this.points);
    const { points, size } = this;
    if (size > 0 && portal === 0) {
      const dx = x - points[size - POINT_FIELDS];
      const dy = y - points[size - POINT_FIELDS + 1];
      const dz = z - points[size - POINT_FIELDS + POINT_Z];
      this.length += Math.sqrt(dx * dx + dy * dy + dz * dz);
    }
    points[size] = x;
    points[size + 1] = y;
    points[size + 2] = this.surface;
    points[size + 3] = portal;
    points[size + POINT_Z] = z;
    this.size += POINT_FIELDS;
  }

  /** Adds the way that the search found, all but its start. */
  follow(): void {
    const { search } = this;
    const { links } = this.mesh;
    let size = 0;
    for (let polygon = search.goalPolygon; polygon >= 0; polygon = search.parent[polygon]) {
      if (size === this.chain.length) this.chain = doubled(this.chain);
      this.chain[size++] = polygon;
    }
    const { chain } = this;
    let first = size - 1;
    for (let last = first; last > 0; last--) {
      const next = chain[last - 1];
      const link = ~search.by[next];
      if (link < 0) continue;
      this.addLeg(first, last, links[link + Link.FromX], links[link + Link.FromY]);
      this.addPoint(
        search.atX[next],
        search.atY[next],
        this.heightOf(next, search.atX[next], search.atY[next]),
        links[link + Link.Serial],
      );
      first = last - 1;
    }
    this.addLeg(first, 0, search.goalX, search.goalY);
  }

  heightOf(polygon: number, x: number, y: number): number {
    return heightOn(this.mesh.floors, this.mesh.table.floor[polygon], x, y);
  }

  /** From where the polygon at `first` in the chain was entered, to a point in the one at `last`. */
  private addLeg(first: number, last: number, endX: number, endY: number): void {
    const { search, chain } = this;
    this.count = 0;
    this.addCorner(search.atX[chain[first]], search.atY[chain[first]], chain[first]);
    if (this.blockers.count === 0) {
      this.pull(first, last, endX, endY);
    } else {
      // Only the search's own points are known to be clear of the bodies.
      for (let at = first - 1; at >= last; at--)
        this.addCorner(search.atX[chain[at]], search.atY[chain[at]], chain[at]);
    }
    this.addCorner(endX, endY, chain[last]);
    const { xs, ys, polygons, count } = this;
    for (let kept = 0, corner = 1; corner < count; corner++) {
      if (corner + 1 < count && this.canSkip(kept, corner + 1)) continue;
      this.addPoint(xs[corner], ys[corner], this.heightOf(polygons[corner], xs[corner], ys[corner]), 0);
      kept = corner;
    }
  }

  /** Narrows the wedge from the last corner through each edge in turn. When one side passes the other, that one is a corner. */
  private pull(first: number, last: number, endX: number, endY: number): void {
    const { chain } = this;
    const { by } = this.search;
    const { xs, ys } = this.mesh.table;
    let x = this.xs[0];
    let y = this.ys[0];
    // The sides of the wedge, from its tip, and the places in the chain at which they were set.
    let leftX = 0;
    let leftY = 0;
    let rightX = 0;
    let rightY = 0;
    let left = first;
    let right = first;
    for (let at = first - 1; at >= last - 1; at--) {
      let newRightX = endX - x;
      let newRightY = endY - y;
      let newLeftX = newRightX;
      let newLeftY = newRightY;
      if (at >= last) {
        const edge = by[chain[at]];
        const dx = xs[edge + 1] - xs[edge];
        const dy = ys[edge + 1] - ys[edge];
        const inset = Math.min(0.25, CORNER_METRES / Math.sqrt(dx * dx + dy * dy));
        newRightX = xs[edge] + dx * inset - x;
        newRightY = ys[edge] + dy * inset - y;
        newLeftX = xs[edge + 1] - dx * inset - x;
        newLeftY = ys[edge + 1] - dy * inset - y;
      }
      const narrowsRight = rightX * newRightY - rightY * newRightX >= 0;
      const narrowsLeft = leftX * newLeftY - leftY * newLeftX <= 0;
      const passesLeft = narrowsRight && leftX * newRightY - leftY * newRightX > 0;
      const passesRight = !passesLeft && narrowsLeft && rightX * newLeftY - rightY * newLeftX < 0;
      if (passesLeft || passesRight) {
        at = passesLeft ? left : right;
        x += passesLeft ? leftX : rightX;
        y += passesLeft ? leftY : rightY;
        this.addCorner(x, y, chain[at]);
        leftX = leftY = rightX = rightY = 0;
        left = right = at;
        continue;
      }
      if (narrowsRight) {
        rightX = newRightX;
        rightY = newRightY;
        right = at;
      }
      if (narrowsLeft) {
        leftX = newLeftX;
        leftY = newLeftY;
        left = at;
      }
    }
  }

  /** Whether the straight line between two corners is open, and over ground no dearer than that under both. */
  private canSkip(from: number, to: number): boolean {
    const { xs, ys, polygons, cursor, blockers } = this;
    const { floors, table, rates } = this.mesh;
    const rate = Math.min(
      rates[table.ground[polygons[from]]],
      rates[table.ground[polygons[to - 1]]],
      rates[table.ground[polygons[to]]],
    );
    cursor.isPlain = true;
    cursor.mostRate = rate;
    if (rates[table.ground[polygons[from]]] > rate) return false;
    cursor.polygon = polygons[from];
    cursor.x = xs[from];
    cursor.y = ys[from];
    cursor.toX = xs[to];
    cursor.toY = ys[to];
    if (cursor.advance() !== ARRIVED) return false;
    const rise = this.heightOf(cursor.polygon, xs[to], ys[to]) - this.heightOf(polygons[to], xs[to], ys[to]);
    if (Math.abs(rise) > floors.height / 2) return false;
    if (blockers.count === 0) return true;
    const blocks = (end: number): boolean =>
      blockers.block(floors, table.floor[polygons[end]], xs[from], ys[from], xs[to], ys[to]);
    return !blocks(from) && !blocks(to);
  }

  private addCorner(x: number, y: number, polygon: number): void {
    if (this.count === this.xs.length) {
      this.xs = doubled(this.xs);
      this.ys = doubled(this.ys);
      this.polygons = doubled(this.polygons);
    }
    this.xs[this.count] = x;
    this.ys[this.count] = y;
    this.polygons[this.count++] = polygon;
  }
}
