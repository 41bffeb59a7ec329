import { Cursor } from "./cursor.js";
import { Blocks, WALL } from "./polygon-table.js";

export const ALL_BLOCKS = Blocks.Solid | Blocks.Climbable;

/** A cursor that is stopped by what stops a body, and can tell how near that is. */
export class BodyCursor extends Cursor {
  /** The `Blocks` that stop it, and a bit for each kind of ground that does. */
  stops = 0;
  barred = 0;
  /** What `findWall` found: the way from the wall to the point, and how far that is. */
  awayX = 0.5;
  awayY = 0.5;
  wallDistance = 0.5;

  private readonly flooded: number[] = [];

  mayEnter(polygon: number): boolean {
    return ((this.table.blocks[polygon] & this.stops) | ((this.barred >> this.table.ground[polygon]) & 1)) === 0;
  }

  /** Lets it out of whatever it is in: a door that has shut on it, or water that it cannot swim in. */
  allowOwnPolygon(): void {
    this.stops &= ~this.table.blocks[this.polygon];
    if ((this.barred >> this.table.ground[this.polygon]) & 1) this.barred = 0;
  }

  /**
   * Finds the nearest wall or blocking fixture within `reach` of the line to (`toX`, `toY`), by spreading over the polygons that
   * are that near. With `only`, it looks just for fixtures that have one of those `Blocks`.
   */
  findWall(only = 0): boolean {
    const { flooded, reach } = this;
    const { firstEdge, endEdge, neighbours, blocks } = this.table;
    const wanted = only || this.stops;
    let isFound = false;
    let count = 1;
    flooded[0] = this.polygon;
    this.wallDistance = reach;
    for (let at = 0; at < count; at++) {
      for (let edge = firstEdge[flooded[at]], end = endEdge[flooded[at]]; edge < end; edge++) {
        const next = neighbours[edge];
        const isWanted = next === WALL ? only === 0 : (blocks[next] & wanted) !== 0;
        if (!isWanted && next === WALL) continue;
        if (!this.comesNear(edge, isWanted)) continue;
        if (isWanted) {
          isFound = true;
          continue;
        }
        let known = 0;
        while (known < count && flooded[known] !== next) known++;
        if (known === count) flooded[count++] = next;
      }
    }
    return isFound;
  }

  /** Whether an edge comes nearer to the line than any wall so far. If so, and it is a wall, it becomes the nearest. */
  private comesNear(edge: number, isWall: boolean): boolean {
    const { xs, ys } = this.table;
    const ax = xs[edge] - this.x;
    const ay = ys[edge] - this.y;
    const bx = xs[edge + 1] - this.x;
    const by = ys[edge + 1] - this.y;
    const dx = this.toX - this.x;
    const dy = this.toY - this.y;
    const share = Math.max(0, Math.min(1, -(ax * (bx - ax) + ay * (by - ay)) / squared(bx - ax, by - ay)));
    const nearX = ax + (bx - ax) * share;
    const nearY = ay + (by - ay) * share;
    let least = squared(nearX, nearY);
    if (dx !== 0 || dy !== 0) {
      const crosses =
        (dx * ay - dy * ax) * (dx * by - dy * bx) < 0 &&
        (ax * by - ay * bx) * ((ax - dx) * (by - dy) - (ay - dy) * (bx - dx)) < 0;
      const fromEnds = Math.min(
        toSegment(ax, ay, dx, dy),
        toSegment(bx, by, dx, dy),
        toSegment(dx - ax, dy - ay, bx - ax, by - ay),
      );
      least = crosses ? 0 : Math.min(least, fromEnds);
    }
    if (!(least < this.wallDistance * this.wallDistance)) return false;
    if (!isWall) return true;
    const distance = Math.sqrt(least);
    // From right on the wall, the way out is square to it.
    const isOn = distance < 1e-9;
    const scale = 1 / (isOn ? Math.sqrt(squared(bx - ax, by - ay)) : distance);
    this.wallDistance = distance;
    this.awayX = (isOn ? ay - by : -nearX) * scale;
    this.awayY = (isOn ? bx - ax : -nearY) * scale;
    return true;
  }
}

function squared(x: number, y: number): number {
  return x * x + y * y;
}

/** The square of the distance from a point to the segment from the origin to (dx, dy). */
function toSegment(x: number, y: number, dx: number, dy: number): number {
  const share = Math.max(0, Math.min(1, (x * dx + y * dy) / squared(dx, dy)));
  return squared(x - dx * share, y - dy * share);
}
