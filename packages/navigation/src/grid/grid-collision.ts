import { clamp, type Entity, length, NO_ENTITY, type Point } from "@populace/core";
import type { Collision, Mover } from "../surface.js";
import { Disc } from "./disc.js";
import type { Fixtures } from "./fixtures.js";
import { contains, GROUND_BITS, type Grid, localX, localY, OBSTRUCTED, SOLID, tileAt, worldX, worldY } from "./grid.js";
import { distanceTo, entryAlong, WHOLE_TILE } from "./rectangle.js";
import { visitRing } from "./ring.js";
import { stepIsFree, sweepIsClear } from "./sweep.js";

/** Collides discs with a grid's walls, void and fixtures. The work is done in tile coordinates. */
export class GridCollision extends Disc implements Collision {
  private climbing = false;
  private touched: Entity = NO_ENTITY;

  constructor(
    private readonly grid: Grid,
    private readonly fixtures: Fixtures,
  ) {
    super();
  }

  slide(body: Mover, stepX: number, stepY: number): void {
    const { grid } = this;
    if (!body.climbing && stepIsFree(grid, body.x, body.y, stepX, stepY, body.radius)) {
      body.x += stepX;
      body.y += stepY;
      return;
    }
    this.load(body);
    const dx = stepX * grid.cos + stepY * grid.sin;
    const dy = stepY * grid.cos - stepX * grid.sin;
    // No part of a step is as long as the radius, so the centre never gets into a solid, however thin.
    const parts = Math.ceil(length(dx, dy) / (0.7 * this.radius));
    for (let part = 0; part < parts; part++) {
      const fromX = this.x;
      const fromY = this.y;
      this.x += dx / parts;
      this.y += dy / parts;
      if (this.settle()) continue;
      this.x = fromX;
      this.y = fromY;
      break;
    }
    this.store(body);
  }

  depenetrate(body: Mover): void {
    if (stepIsFree(this.grid, body.x, body.y, 0, 0, body.radius)) return;
    this.load(body);
    const { x, y } = this;
    if (!this.settle()) this.moveToNearestFloor(body, x, y);
    else if (this.x !== x || this.y !== y) this.store(body);
  }

  isByClimbable(body: Mover, reach: number): boolean {
    this.load(body);
    const { grid, x, y, fixtures } = this;
    for (let tileY = Math.floor(y - reach); tileY <= y + reach; tileY++) {
      for (let tileX = Math.floor(x - reach); tileX <= x + reach; tileX++) {
        for (const fixture of fixtures.on(grid, tileX, tileY)) {
          if (fixtures.barrier[fixture].climbTime > 0 && this.distanceTo(fixture, body) <= reach) return true;
        }
      }
    }
    return false;
  }

  fits({ x, y }: Point, radius: number): boolean {
    this.load({ x, y, radius, climbing: false });
    const { x: atX, y: atY } = this;
    return this.settle() && this.x === atX && this.y === atY;
  }

  isClear({ x, y }: Point, toX: number, toY: number, radius: number, wallsOnly = false): boolean {
    const { grid } = this;
    const mask = wallsOnly ? GROUND_BITS : SOLID;
    this.x = localX(grid, x, y);
    this.y = localY(grid, x, y);
    return sweepIsClear(grid, grid.live, mask, this.x, this.y, localX(grid, toX, toY), localY(grid, toX, toY), radius);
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
    this.touched = NO_ENTITY;
    this.collideWithSolids();
    return this.touched;
  }

  distanceTo(fixture: Entity, { x, y }: Point): number {
    const { shape, tileX, tileY } = this.fixtures;
    return distanceTo(
      shape[fixture],
      localX(this.grid, x, y) - tileX[fixture],
      localY(this.grid, x, y) - tileY[fixture],
    );
  }

  protected collideWithSolids(): void {
    const { grid, x, y, radius, fixtures } = this;
    for (let tileY = Math.floor(y - radius); tileY < y + radius; tileY++) {
      for (let tileX = Math.floor(x - radius); tileX < x + radius; tileX++) {
        const live = contains(grid, tileX, tileY) ? grid.live[tileAt(grid, tileX, tileY)] : GROUND_BITS;
        if (live & GROUND_BITS) {
          this.collide(tileX, tileY, WHOLE_TILE);
        } else if (live & OBSTRUCTED) {
          for (const fixture of fixtures.on(grid, tileX, tileY)) {
            if (this.stops(fixture) && this.collide(tileX, tileY, fixtures.shape[fixture])) this.touched = fixture;
          }
        }
      }
    }
  }

  private moveToNearestFloor(body: Mover, x: number, y: number): void {
    const { grid } = this;
    let nearest = Infinity;
    const tryTile = (tileX: number, tileY: number): void => {
      if (grid.live[tileAt(grid, tileX, tileY)] & GROUND_BITS) return;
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
  }

  private load({ x, y, radius, climbing }: Mover): void {
    this.x = localX(this.grid, x, y);
    this.y = localY(this.grid, x, y);
    this.radius = radius;
    this.climbing = climbing;
  }

  private store(body: Mover): void {
    body.x = worldX(this.grid, this.x, this.y);
    body.y = worldY(this.grid, this.x, this.y);
  }

  private stops(fixture: Entity): boolean {
    return this.fixtures.isSolid(fixture) && !(this.climbing && this.fixtures.barrier[fixture].climbTime > 0);
  }
}
