import { clamp, type Entity, length, NO_ENTITY, type Point } from "@populace/core";
import { hasKind } from "../grounds/ground-kind.js";
import type { Collision, Mover } from "../surface.js";
import { SKIN } from "./disc.js";
import type { Fixtures } from "./fixtures.js";
import { GROUND_BITS, type Grid, KIND_SHIFT, localX, localY, OBSTRUCTED, tileAt } from "./grid.js";
import { distanceTo, entryAlong } from "./rectangle.js";
import { visitRing } from "./ring.js";
import { stepIsFree, surchargeAlong } from "./sweep.js";
import { TileCollision } from "./tile-collision.js";

/** Collision with a grid on the main thread, which also knows the entities that are anchored there. */
export class GridCollision extends TileCollision implements Collision {
  constructor(
    grid: Grid,
    private readonly fixtures: Fixtures,
  ) {
    super(grid);
  }

  depenetrate(body: Mover): void {
    if (stepIsFree(this.grid, body.x, body.y, 0, 0, body.radius)) return;
    this.load(body);
    const { x, y } = this;
    if (this.settle()) {
      if (this.x !== x || this.y !== y) this.store(body);
      return;
    }
    this.barred = body.barred;
    this.groundRadius = body.radius;
    if (this.moveToNearestFloor(body, x, y)) return;
    // Barred ground is better than a wall.
    this.barred = 0;
    this.moveToNearestFloor(body, x, y);
  }

  costAlong({ x, y }: Point, toX: number, toY: number, costs: readonly number[]): number {
    const { grid } = this;
    const line = [localX(grid, x, y), localY(grid, x, y), localX(grid, toX, toY), localY(grid, toX, toY)] as const;
    const surcharges = costs.map((cost) => cost - 1);
    return length(toX - x, toY - y) + surchargeAlong(grid, grid.live, KIND_SHIFT, surcharges, line);
  }

  fits({ x, y }: Point, radius: number): boolean {
    this.load({ x, y, radius, climbing: false, barred: 0 });
    const { x: atX, y: atY } = this;
    return this.settle() && this.x === atX && this.y === atY;
  }

  fixtureAhead(body: Mover, stepX: number, stepY: number): Entity {
    this.load(body);
    const { grid, x, y, radius, fixtures } = this;
    const dx = stepX * grid.cos + stepY * grid.sin;
    const dy = stepY * grid.cos - stepX * grid.sin;
    const margin = radius / 2;
    const right = Math.min(grid.width - 1, Math.max(x, x + dx) + margin);
    const bottom = Math.min(grid.height - 1, Math.max(y, y + dy) + margin);
    let first = NO_ENTITY;
    let soonest = Infinity;
    for (let tileY = Math.max(0, Math.floor(Math.min(y, y + dy) - margin)); tileY <= bottom; tileY++) {
      for (let tileX = Math.max(0, Math.floor(Math.min(x, x + dx) - margin)); tileX <= right; tileX++) {
        if ((grid.live[tileAt(grid, tileX, tileY)] & OBSTRUCTED) === 0) continue;
        for (const fixture of fixtures.on(grid, tileX, tileY)) {
          const entry = entryAlong(fixtures.shape[fixture], margin, x - tileX, y - tileY, dx, dy);
          if (entry >= soonest || !this.stops(fixture)) continue;
          soonest = entry;
          first = fixture;
        }
      }
    }
    return first;
  }

  fixtureTouched(body: Mover): Entity {
    this.load(body);
    const { grid, x, y, radius, fixtures } = this;
    let touched = NO_ENTITY;
    for (let tileY = Math.floor(y - radius); tileY < y + radius; tileY++) {
      for (let tileX = Math.floor(x - radius); tileX < x + radius; tileX++) {
        for (const fixture of fixtures.on(grid, tileX, tileY))
          if (this.stops(fixture) && this.distanceTo(fixture, body) < radius - SKIN) touched = fixture;
      }
    }
    return touched;
  }

  distanceTo(fixture: Entity, { x, y }: Point): number {
    const { shape, tileX, tileY } = this.fixtures;
    return distanceTo(
      shape[fixture],
      localX(this.grid, x, y) - tileX[fixture],
      localY(this.grid, x, y) - tileY[fixture],
    );
  }

  /** Returns whether there is any. */
  private moveToNearestFloor(body: Mover, x: number, y: number): boolean {
    const { grid } = this;
    let nearest = Infinity;
    const tryTile = (tileX: number, tileY: number): void => {
      if (grid.live[tileAt(grid, tileX, tileY)] & GROUND_BITS || hasKind(this.barred, this.kindOfTile(tileX, tileY)))
        return;
      // Breadcrumb centres, since the free part of a tile can be as little as a strip.
      for (let crumb = 0; crumb < 16; crumb++) {
        this.x = tileX + ((crumb & 3) + 0.5) / 4;
        this.y = tileY + ((crumb >> 2) + 0.5) / 4;
        if (!this.settle() || length(this.x - x, this.y - y) >= nearest) continue;
        nearest = length(this.x - x, this.y - y);
        this.store(body);
      }
    };
    const centreX = clamp(Math.floor(x), 0, grid.width - 1);
    const centreY = clamp(Math.floor(y), 0, grid.height - 1);
    for (let ring = 0; ring - 1 < nearest && visitRing(grid, centreX, centreY, ring, tryTile); ring++);
    return nearest < Infinity;
  }

  private stops(fixture: Entity): boolean {
    return this.fixtures.isSolid(fixture) && !(this.climbing && this.fixtures.barrier[fixture].climbTime > 0);
  }
}
