import { type Area, length, type Overlaps, type Place } from "@populace/core";
import type { ShadowCaster } from "./surface.js";
import type { Surfaces } from "./surfaces.js";

/** A power of two. */
const SECTORS = 512;
const PER_QUADRANT = SECTORS / 4;
/** More than the rounding of a distance that is stored. */
const SLACK_METRES = 0.003;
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
 * holds how far the way is surely clear, and from where it is surely behind a wall. Other lines need `Rays`, as do
 * all between different heights, and all near a mesh or a storey that is low enough to be in the way.
 */
export class ShadowMap implements ShadowCaster {
  /** Whether the last `build` found nothing that could block a line. */
  isEmpty = true;
  z = 0;

  private readonly clearTo = new Float32Array(SECTORS);
  private readonly blockedFrom = new Float32Array(SECTORS);
  private surface = 0;
  private x = 0;
  private y = 0;
  private left = 0;
  private top = 0;
  private right = -1;
  private bottom = -1;

  constructor(
    private readonly surfaces: Surfaces,
    private readonly overlaps: Overlaps,
  ) {}

  /** For lines from a point to anywhere in the area. It holds until the terrain or a fixture changes. */
  build({ surface, x, y, z }: Place, [left, top, width, height]: Area): void {
    this.isEmpty = true;
    this.surface = surface;
    this.x = x;
    this.y = y;
    this.z = z;
    this.left = Math.min(left, x);
    this.top = Math.min(top, y);
    this.right = Math.max(left + width, x);
    this.bottom = Math.max(top + height, y);
    this.clearTo.fill(Infinity);
    this.blockedFrom.fill(Infinity);
    const area: Area = [this.left - 1, this.top - 1, this.right - this.left + 2, this.bottom - this.top + 2];
    for (const each of this.surfaces.all)
      if (each && !this.overlaps.separates(surface, each.index)) each.occlusion.castShadows(this, area);
  }

  /** Makes it unsure of every line. */
  clear(): void {
    this.right = -Infinity;
  }

  giveUp(): void {
    this.isEmpty = false;
    this.clear();
  }

  at({ surface, x, y, z }: Place): Shadow {
    if (z !== this.z) return Shadow.Unsure;
    // Which surfaces can block a line depends on both of its ends.
    if (surface !== this.surface && this.overlaps.count > 0) return Shadow.Unsure;
    if (!(x >= this.left && x <= this.right && y >= this.top && y <= this.bottom)) return Shadow.Unsure;
    const dx = x - this.x;
    const dy = y - this.y;
    const sector = bearing(dx, dy) & (SECTORS - 1);
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance < this.clearTo[sector]) return Shadow.Clear;
    return distance > this.blockedFrom[sector] ? Shadow.Blocked : Shadow.Unsure;
  }

  addBox(x: number, y: number, width: number, height: number, cos: number, sin: number, isWall: boolean): void {
    const { clearTo, blockedFrom } = this;
    const dx = x - this.x;
    const dy = y - this.y;
    this.isEmpty = false;
    // How far its nearer sides are, along its width and its height.
    const gapX = Math.abs(dx * cos + dy * sin) - width / 2;
    const gapY = Math.abs(dy * cos - dx * sin) - height / 2;
    const near = length(Math.max(0, gapX), Math.max(0, gapY)) - SLACK_METRES;
    if (near <= 0) {
      clearTo.fill(0);
      return;
    }
    // A line enters it by one of the nearer sides, so no further off than their far ends.
    const far = isWall ? Math.max(length(gapX + width, gapY), length(gapX, gapY + height)) + SLACK_METRES : Infinity;
    // The corners lie at plus and minus each of two half diagonals.
    const firstX = (width * cos - height * sin) / 2;
    const firstY = (width * sin + height * cos) / 2;
    const secondX = (width * cos + height * sin) / 2;
    const secondY = (width * sin - height * cos) / 2;
    const middle = bearing(dx, dy);
    const a = turn(middle, bearing(dx + firstX, dy + firstY));
    const b = turn(middle, bearing(dx - firstX, dy - firstY));
    const c = turn(middle, bearing(dx + secondX, dy + secondY));
    const d = turn(middle, bearing(dx - secondX, dy - secondY));
    const from = middle + Math.min(a, b, c, d);
    const to = middle + Math.max(a, b, c, d);
    for (let at = Math.floor(from - GRAZE); at <= to + GRAZE; at++) {
      const sector = at & (SECTORS - 1);
      if (near < clearTo[sector]) clearTo[sector] = near;
      if (far < blockedFrom[sector] && at > from + GRAZE && at + 1 < to - GRAZE) blockedFrom[sector] = far;
    }
  }
}

/** From one bearing to another, the short way round. */
function turn(from: number, to: number): number {
  return to - from - SECTORS * Math.round((to - from) / SECTORS);
}
