import type { Area, GridState, Mirror } from "@populace/protocol";
import { gridToWorld, groundOf, type Point, tileAt, worldToGrid } from "./map-geometry.js";

export interface Disc extends Point {
  readonly radius: number;
}

/** Overlaps smaller than this are rounding, not contact. */
const SKIN_METRES = 1e-7;
const MAX_PUSHES = 6;
/** No part of a step is longer than this share of the radius, so the centre never gets into a solid. */
const STEP_RADII = 0.7;

const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/** Slides a disc along one grid's walls, void and solid entities, by the rule that the server uses. */
export class Collider {
  /** `solids` are in the grid's coordinates. */
  constructor(
    private readonly grid: GridState,
    private readonly solids: readonly Area[],
    private readonly radius: number,
  ) {}

  /** For a disc that stays within `reach` of where it is. */
  static around(mirror: Mirror, grid: GridState, disc: Disc, reach: number, isClimbing = false): Collider {
    const solids: Area[] = [];
    for (const { solid, x, y } of mirror.entities.values()) {
      if (solid?.grid !== grid.id || (isClimbing && solid.climbable)) continue;
      if (Math.hypot(x - disc.x, y - disc.y) <= reach + disc.radius + 1) solids.push(solid.area);
    }
    return new Collider(grid, solids, disc.radius);
  }

  slide(from: Point, dx: number, dy: number): Point {
    if (dx === 0 && dy === 0) return from;
    const start = worldToGrid(this.grid, from);
    const end = worldToGrid(this.grid, { x: from.x + dx, y: from.y + dy });
    const parts = Math.ceil(Math.hypot(dx, dy) / (STEP_RADII * this.radius));
    let at = start;
    for (let part = 0; part < parts; part++) {
      const next = this.settle(at.x + (end.x - start.x) / parts, at.y + (end.y - start.y) / parts);
      if (!next) break;
      at = next;
    }
    return gridToWorld(this.grid, at);
  }

  /** Pushes the disc clear, deepest overlap first. That fails in a gap too narrow, and from inside a solid. */
  private settle(x: number, y: number): Point | undefined {
    const { radius } = this;
    for (let push = 0; push <= MAX_PUSHES; push++) {
      let [dx, dy, distance] = [0, 0, Infinity];
      for (const [left, top, width, height] of this.solidsAt(x, y)) {
        const [awayX, awayY] = [x - clamp(x, left, left + width), y - clamp(y, top, top + height)];
        const away = Math.hypot(awayX, awayY);
        if (away < distance) [dx, dy, distance] = [awayX, awayY, away];
      }
      if (distance >= radius - SKIN_METRES) return { x, y };
      if (distance === 0) return undefined;
      x += dx * (radius / distance - 1);
      y += dy * (radius / distance - 1);
    }
    return undefined;
  }

  private solidsAt(x: number, y: number): Area[] {
    const { grid, radius } = this;
    const solids = [...this.solids];
    for (let row = Math.floor(y - radius); row < y + radius; row++) {
      for (let column = Math.floor(x - radius); column < x + radius; column++)
        if (groundOf(grid, column, row) !== ".") solids.push([column, row, 1, 1]);
    }
    return solids;
  }
}

/** Where a disc ends up if it tries to move by (dx, dy), sliding along what is in its way. It passes through bodies. */
export function slide(mirror: Mirror, disc: Disc, dx: number, dy: number): Point {
  const { x, y, radius } = disc;
  if (!(radius > 0 && Number.isFinite(x + y + radius + dx + dy)))
    throw new RangeError("slide takes a disc with a radius above 0, and finite numbers");
  const grid = tileAt(mirror.map, disc)?.grid;
  return grid ? Collider.around(mirror, grid, disc, Math.hypot(dx, dy)).slide({ x, y }, dx, dy) : { x, y };
}
