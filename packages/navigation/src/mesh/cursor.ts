import { Box, columnAt, type Floors, heightOn, rowAt, Span } from "./floors.js";
import { contains, type PolygonTable, WALL } from "./polygon-table.js";

/** A cursor that is stopped keeps this far inside its polygon, so that it is found there again. */
export const SKIN_METRES = 1e-4;
/** What `advance` gives in place of an edge. */
export const ARRIVED = -1;
export const LOST = -2;

/** A floor that is this near in height is the one that is meant, without looking at those nearby. */
const SAME_FLOOR_METRES = 0.75;
/** Beyond that, a metre of height counts as this much distance in the plane. */
const RISE_WEIGHT = 0.7;
/** A line starts this share of the way to its polygon's centre, so that it never runs exactly along an edge. */
const NUDGE = 1e-6;

/**
 * A point on a mesh that knows its polygon, and can move in straight lines over the floor. Its arguments are its fields, since
 * V8 would box each number that is passed to a call. A subclass says which polygons it may enter.
 */
export abstract class Cursor {
  x = 0.5;
  y = 0.5;
  z = 0.5;
  polygon = 0;
  /** For `advance`. */
  toX = 0.5;
  toY = 0.5;
  /** For `findNearest`: how far it may look in the plane, and up or down. */
  reach = 0.5;
  mostRise = 0.5;
  /** How many polygons it has looked at. */
  work = 0;

  /** By floor: the last search that looked at it. */
  private readonly seen: Int32Array;
  private searches = 0;
  /** What `closestPoint` found. */
  private closestX = 0.5;
  private closestY = 0.5;

  constructor(
    readonly floors: Floors,
    public table: PolygonTable,
  ) {
    this.seen = new Int32Array(floors.count);
  }

  protected abstract mayEnter(polygon: number): boolean;

  /** Sets `polygon` to the one that holds the point at about its height, whether or not it may be entered. */
  find(): boolean {
    const { floors, table, x, y, z } = this;
    const { firstInCell, inCell, spans } = floors;
    if (!(x >= floors.left && x <= floors.right && y >= floors.top && y <= floors.bottom)) return false;
    const cell =
      (((y - floors.top) * floors.cellsPerMetre) | 0) * floors.columns +
      (((x - floors.left) * floors.cellsPerMetre) | 0);
    let found = -1;
    for (let at = firstInCell[cell], end = firstInCell[cell + 1]; at < end; at++) {
      const floor = inCell[at];
      const low = spans[at * Span.Fields + Span.Low];
      const high = spans[at * Span.Fields + Span.High];
      if (z < low - SAME_FLOOR_METRES || z > high + SAME_FLOOR_METRES) continue;
      const first = table.firstPiece[floor];
      let polygon = table.endPiece[floor] - 1;
      const isWhole = polygon < floors.count && spans[at * Span.Fields + Span.Covers] === 1;
      while (!isWhole && polygon >= first && !contains(table, polygon, x, y)) polygon--;
      if (polygon < first) continue;
      // In a large cell, a ramp spans the heights of the floors above and below it.
      if (high - low > SAME_FLOOR_METRES && this.riseTo(polygon) > SAME_FLOOR_METRES) continue;
      if (found < 0 || this.riseTo(polygon) < this.riseTo(found)) found = polygon;
    }
    if (found >= 0) this.polygon = found;
    return found >= 0;
  }

  /** Moves to the nearest point that it may be at, within `reach` and `mostRise`. Its height is left as it is. */
  findNearest(): boolean {
    return (this.find() && this.mayEnter(this.polygon)) || this.findNearby();
  }

  private findNearby(): boolean {
    const { floors, table, seen, x, y, z, reach } = this;
    const { boxes, firstInCell, inCell, columns } = floors;
    const [left, right, bottom] = [columnAt(floors, x - reach), columnAt(floors, x + reach), rowAt(floors, y + reach)];
    if (++this.searches === 0x3fffffff) {
      seen.fill(0);
      this.searches = 1;
    }
    let best = -1;
    let least = Infinity;
    for (let row = rowAt(floors, y - reach); row <= bottom; row++) {
      for (let at = firstInCell[row * columns + left], end = firstInCell[row * columns + right + 1]; at < end; at++) {
        const floor = inCell[at];
        if (seen[floor] === this.searches) continue;
        seen[floor] = this.searches;
        const box = floor * Box.Fields;
        const across = Math.max(boxes[box + Box.Left] - x, x - boxes[box + Box.Right]);
        if (Math.max(across, boxes[box + Box.Top] - y, y - boxes[box + Box.Bottom]) > Math.min(reach, least)) continue;
        if (Math.max(boxes[box + Box.Low] - z, z - boxes[box + Box.High]) > this.mostRise) continue;
        for (let polygon = table.firstPiece[floor]; polygon < table.endPiece[floor]; polygon++) {
          this.work++;
          if (!this.mayEnter(polygon)) continue;
          const away = this.closestPoint(polygon);
          if (away > reach || away >= least) continue;
          const rise = Math.abs(heightOn(floors, floor, this.closestX, this.closestY) - z);
          const score = away + RISE_WEIGHT * Math.max(0, rise - SAME_FLOOR_METRES) + SKIN_METRES * rise;
          if (rise > this.mostRise || score >= least) continue;
          best = polygon;
          least = score;
        }
      }
    }
    if (best < 0) return false;
    this.moveOnto(best);
    return true;
  }

  /** Moves to the nearest point of a polygon, and returns how far that was. */
  moveOnto(polygon: number): number {
    const away = this.closestPoint(polygon);
    const dx = this.table.centreX[polygon] - this.closestX;
    const dy = this.table.centreY[polygon] - this.closestY;
    const inset = away > 0 ? Math.min(1, SKIN_METRES / Math.sqrt(dx * dx + dy * dy)) : 0;
    this.x = this.closestX + dx * inset;
    this.y = this.closestY + dy * inset;
    this.polygon = polygon;
    return away;
  }

  /** Sets `z` to the height of the floor. */
  land(): void {
    this.z = heightOn(this.floors, this.table.floor[this.polygon], this.x, this.y);
  }

  /** Moves straight towards (`toX`, `toY`) as far as it may. Returns `ARRIVED`, the edge that stopped it, or `LOST` if it cannot tell. */
  advance(): number {
    const { firstEdge, endEdge, xs, ys, neighbours, centreX, centreY } = this.table;
    let { polygon } = this;
    if (this.toX === this.x && this.toY === this.y) return ARRIVED;
    const x = this.x + (centreX[polygon] - this.x) * NUDGE;
    const y = this.y + (centreY[polygon] - this.y) * NUDGE;
    const dx = this.toX - x;
    const dy = this.toY - y;
    const squared = dx * dx + dy * dy;
    let entered = 0;
    for (let left = neighbours.length; left > 0; left--) {
      this.work++;
      // The line leaves by the edge whose start is on its right, and whose end is on its left.
      const end = endEdge[polygon];
      let edge = firstEdge[polygon];
      let before = dx * (ys[edge] - y) - dy * (xs[edge] - x);
      let after = 0;
      for (; edge < end; edge++, before = after) {
        after = dx * (ys[edge + 1] - y) - dy * (xs[edge + 1] - x);
        if (before <= 0 && after > 0) break;
      }
      if (edge === end) break;
      const share = before / (before - after);
      const exit =
        (xs[edge] + (xs[edge + 1] - xs[edge]) * share - x) * dx +
        (ys[edge] + (ys[edge + 1] - ys[edge]) * share - y) * dy;
      const next = neighbours[edge];
      if (exit >= squared) {
        this.x = this.toX;
        this.y = this.toY;
        this.polygon = polygon;
        return ARRIVED;
      }
      if (next === WALL || !this.mayEnter(next)) {
        const along = Math.max(entered, exit - SKIN_METRES * Math.sqrt(squared)) / squared;
        if (along > 0) {
          this.x = x + dx * along;
          this.y = y + dy * along;
        }
        this.polygon = polygon;
        return edge;
      }
      entered = Math.max(entered, exit);
      polygon = next;
    }
    return LOST;
  }

  private riseTo(polygon: number): number {
    return Math.abs(heightOn(this.floors, this.table.floor[polygon], this.x, this.y) - this.z);
  }

  /** Returns how far away it is. */
  private closestPoint(polygon: number): number {
    const { table, x, y } = this;
    const { xs, ys } = table;
    this.closestX = x;
    this.closestY = y;
    if (contains(table, polygon, x, y)) return 0;
    let least = Infinity;
    for (let edge = table.firstEdge[polygon]; edge < table.endEdge[polygon]; edge++) {
      const dx = xs[edge + 1] - xs[edge];
      const dy = ys[edge + 1] - ys[edge];
      const share = Math.max(0, Math.min(1, ((x - xs[edge]) * dx + (y - ys[edge]) * dy) / (dx * dx + dy * dy)));
      const atX = xs[edge] + dx * share;
      const atY = ys[edge] + dy * share;
      const squared = (atX - x) * (atX - x) + (atY - y) * (atY - y);
      if (!(squared < least)) continue;
      least = squared;
      this.closestX = atX;
      this.closestY = atY;
    }
    // A point on the very edge is still to be moved inside.
    return Math.max(Math.sqrt(least), Number.MIN_VALUE);
  }
}
