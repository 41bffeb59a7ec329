import type { Area } from "@populace/core";
import { boxUnder, type Grid, Ground, OBSTRUCTED, tileAt, worldX, worldY } from "./grid/grid.js";
import type { Terrain } from "./grid/terrain.js";

/** A power of two. */
const SECTORS = 512;
const PER_QUADRANT = SECTORS / 4;
/** From the middle of a tile to a corner, and a little more. */
const TILE_RADIUS = 0.71;
/** A line this near to a corner, in sectors, may pass on either side of it. */
const GRAZE = 1e-6;

/** Grows with the direction's angle, from 0 up to `SECTORS`. It is not in proportion to it, and needs no trigonometry. */
function bearing(dx: number, dy: number): number {
  const slope = dy / (Math.abs(dx) + Math.abs(dy));
  return PER_QUADRANT * (dx < 0 ? 2 - slope : dy < 0 ? 4 + slope : slope);
}

export const Shadow = { Clear: 0, Blocked: 1, Unsure: 2 } as const;
export type Shadow = (typeof Shadow)[keyof typeof Shadow];

/**
 * Answers most of many lines of sight from one point, without casting them. For each narrow sector round the point it
 * holds how far the way is surely clear, and from where it is surely behind a wall. Other lines need `Rays`.
 */
export class ShadowMap {
  private readonly clearTo = new Float32Array(SECTORS);
  private readonly blockedFrom = new Float32Array(SECTORS);
  private x = 0;
  private y = 0;
  private left = 0;
  private top = 0;
  private right = -1;
  private bottom = -1;

  /** For lines from a point to anywhere in the area. It holds until the terrain or a fixture changes. */
  build(terrain: Terrain, x: number, y: number, [left, top, width, height]: Area): void {
    this.x = x;
    this.y = y;
    this.left = Math.min(left, x);
    this.top = Math.min(top, y);
    this.right = Math.max(left + width, x);
    this.bottom = Math.max(top + height, y);
    this.clearTo.fill(Infinity);
    this.blockedFrom.fill(Infinity);
    const area: Area = [this.left - 1, this.top - 1, this.right - this.left + 2, this.bottom - this.top + 2];
    for (const grid of terrain.grids) if (grid) this.addGrid(grid, area);
  }

  /** Makes it unsure of every line. */
  clear(): void {
    this.right = -Infinity;
  }

  at(x: number, y: number): Shadow {
    if (!(x >= this.left && x <= this.right && y >= this.top && y <= this.bottom)) return Shadow.Unsure;
    const dx = x - this.x;
    const dy = y - this.y;
    const sector = bearing(dx, dy) & (SECTORS - 1);
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance < this.clearTo[sector]) return Shadow.Clear;
    return distance > this.blockedFrom[sector] ? Shadow.Blocked : Shadow.Unsure;
  }

  private addGrid(grid: Grid, area: Area): void {
    const { live, stride } = grid;
    const { left, top, right, bottom } = boxUnder(grid, area);
    for (let y = top; y < bottom; y++) {
      for (let x = left, tile = tileAt(grid, left, y); x < right; x++, tile++) {
        if ((live[tile] & (Ground.Wall | OBSTRUCTED)) === 0) continue;
        // A line to a tile inside solid rock has met another wall first.
        if (live[tile - 1] & live[tile + 1] & live[tile - stride] & live[tile + stride] & Ground.Wall) continue;
        this.addTile(grid, x, y, (live[tile] & Ground.Wall) !== 0);
      }
    }
  }

  /** A fixture may be thin, or clear, so only a wall surely blocks. */
  private addTile(grid: Grid, x: number, y: number, isWall: boolean): void {
    const { clearTo, blockedFrom } = this;
    const dx = worldX(grid, x + 0.5, y + 0.5) - this.x;
    const dy = worldY(grid, x + 0.5, y + 0.5) - this.y;
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance <= TILE_RADIUS) {
      clearTo.fill(0);
      return;
    }
    // The corners lie at plus and minus each of two half diagonals.
    const middle = bearing(dx, dy);
    const along = (grid.cos - grid.sin) / 2;
    const across = (grid.cos + grid.sin) / 2;
    const a = turn(middle, bearing(dx + along, dy + across));
    const b = turn(middle, bearing(dx - along, dy - across));
    const c = turn(middle, bearing(dx + across, dy - along));
    const d = turn(middle, bearing(dx - across, dy + along));
    const from = middle + Math.min(a, b, c, d);
    const to = middle + Math.max(a, b, c, d);
    const near = distance - TILE_RADIUS;
    const far = isWall ? distance + TILE_RADIUS : Infinity;
    for (let at = Math.floor(from - GRAZE); at <= to + GRAZE; at++) {
      const sector = at & (SECTORS - 1);
      if (near < clearTo[sector]) clearTo[sector] = near;
      if (far < blockedFrom[sector] && at > from + GRAZE && at + 1 < to - GRAZE) blockedFrom[sector] = far;
    }
  }
}

/** From one bearing to another, the short way round. */
function turn(from: number, to: number): number {
  const difference = to - from;
  return difference > SECTORS / 2
    ? difference - SECTORS
    : difference < -SECTORS / 2
      ? difference + SECTORS
      : difference;
}
