import type { Point } from "@populace/client";
import type { FloorPlan } from "../../bench/harness/floor-plan.js";

/** From the manual: how far a body without `Senses` sees. */
export const SIGHT_METRES = 32;
/** Positions are rounded on the wire, so what is within this of an edge may go either way. */
export const MARGIN_METRES = 0.05;

interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  bottom: number;
}

export interface Target extends Point {
  readonly radius: number;
}

/** Each row's runs of wall, joined to the same run in the row above. */
function wallsOf({ rows }: FloorPlan): Box[] {
  const walls: Box[] = [];
  for (const [top, row] of rows.entries()) {
    for (const { index: left, 0: run } of row.matchAll(/#+/g)) {
      const right = left + run.length;
      const above = walls.find((box) => box.left === left && box.right === right && box.bottom === top);
      if (above) above.bottom++;
      else walls.push({ left, top, right, bottom: top + 1 });
    }
  }
  return walls;
}

/** The slab test, against the box grown by `by` on every side. */
function crosses(from: Point, dx: number, dy: number, box: Box, by: number): boolean {
  const x0 = (box.left - by - from.x) / dx;
  const x1 = (box.right + by - from.x) / dx;
  const y0 = (box.top - by - from.y) / dy;
  const y1 = (box.bottom + by - from.y) / dy;
  return Math.max(0, Math.min(x0, x1), Math.min(y0, y1)) < Math.min(1, Math.max(x0, x1), Math.max(y0, y1));
}

/** The manual's rule of sight, worked out from the floor plan with none of the engine's code. */
export class Sight {
  private readonly walls: readonly Box[];

  constructor(plan: FloorPlan) {
    this.walls = wallsOf(plan);
  }

  mayBeSeen(eye: Point, target: Target): boolean {
    return this.sees(eye, target, -MARGIN_METRES);
  }

  mustBeSeen(eye: Point, target: Target): boolean {
    return this.sees(eye, target, MARGIN_METRES);
  }

  /** A body is seen if its centre or either side is. */
  private sees(eye: Point, { x, y, radius }: Target, margin: number): boolean {
    const [dx, dy] = [x - eye.x, y - eye.y];
    const distance = Math.hypot(dx, dy);
    if (distance > SIGHT_METRES - margin) return false;
    const side = distance > 0 ? radius / distance : 0;
    return (
      this.isClear(eye, dx, dy, margin) ||
      this.isClear(eye, dx - dy * side, dy + dx * side, margin) ||
      this.isClear(eye, dx + dy * side, dy - dx * side, margin)
    );
  }

  private isClear(eye: Point, dx: number, dy: number, margin: number): boolean {
    const [left, right] = [eye.x + Math.min(0, dx) - 1, eye.x + Math.max(0, dx) + 1];
    for (const box of this.walls)
      if (box.right > left && box.left < right && crosses(eye, dx, dy, box, margin)) return false;
    return true;
  }
}
