import { Bodies, clamp, type Entity, length, NO_ENTITY, SpatialIndex, Transforms, type World } from "@populace/core";
import { Disc } from "./grid/disc.js";
import { Fixtures } from "./grid/fixtures.js";
import {
  contains,
  GROUND_BITS,
  type Grid,
  localX,
  localY,
  OBSTRUCTED,
  SOLID,
  tileAt,
  worldX,
  worldY,
} from "./grid/grid.js";
import { distanceTo, entryAlong, WHOLE_TILE } from "./grid/rectangle.js";
import { visitRing } from "./grid/ring.js";
import { stepIsFree, sweepIsClear } from "./grid/sweep.js";
import { Terrain } from "./grid/terrain.js";

/** A climber is down again once it is this far from everything climbable. */
const CLIMB_OFF_METRES = 0.3;
const TOUCH_METRES = 0.02;

/** Moves bodies against the live terrain. This is the only code that keeps them out of walls and void. */
export class Collider extends Disc {
  readonly savedAs = "collider";
  private readonly terrain: Terrain;
  private readonly fixtures: Fixtures;
  private readonly transforms: Transforms;
  private readonly bodies: Bodies;
  private readonly index: SpatialIndex;
  private grid!: Grid;
  private solidsSeen = 0;
  private climbing = false;
  private touched: Entity = NO_ENTITY;

  constructor(world: World) {
    super();
    this.transforms = world.use(Transforms);
    this.bodies = world.use(Bodies);
    this.index = world.use(SpatialIndex);
    this.terrain = world.use(Terrain);
    this.fixtures = world.use(Fixtures);
  }

  /** Moves a body by a step in world coordinates, sliding along whatever it meets. */
  slide(entity: Entity, stepX: number, stepY: number): void {
    const { x, y } = this.transforms;
    if (!this.take(entity)) return;
    const { grid } = this;
    const dx = stepX * grid.cos + stepY * grid.sin;
    const dy = stepY * grid.cos - stepX * grid.sin;
    if (!this.climbing && stepIsFree(grid, this.x, this.y, dx, dy, this.radius)) {
      x[entity] += stepX;
      y[entity] += stepY;
      return;
    }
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
    this.put(entity);
    if (this.climbing && !this.isByClimbable(CLIMB_OFF_METRES)) this.bodies.climbing[entity] = 0;
  }

  /** Whether a disc of `radius` could go straight from the body to a point without touching anything solid. */
  canWalk(entity: Entity, toX: number, toY: number, radius: number): boolean {
    return this.sweep(entity, toX, toY, radius, SOLID);
  }

  /** Whether wall or void lies on the straight line from the body to a point. */
  isWalledOff(entity: Entity, toX: number, toY: number): boolean {
    return !this.sweep(entity, toX, toY, 0.01, GROUND_BITS);
  }

  /** Whether nothing solid lies on the straight line between two points of the world. */
  isClearBetween(grid: Grid, fromX: number, fromY: number, toX: number, toY: number): boolean {
    const [x, y] = [localX(grid, fromX, fromY), localY(grid, fromX, fromY)];
    return sweepIsClear(grid, grid.live, SOLID, x, y, localX(grid, toX, toY), localY(grid, toX, toY), 0.01);
  }

  /** Whether a body of `radius` can stand at a point of the world. */
  fits(grid: Grid, x: number, y: number, radius: number): boolean {
    const atX = localX(grid, x, y);
    const atY = localY(grid, x, y);
    this.grid = grid;
    this.x = atX;
    this.y = atY;
    this.radius = radius;
    this.climbing = false;
    return this.settle() && this.x === atX && this.y === atY;
  }

  /** The first anchored entity squarely in the way of a short step, in world coordinates. One only grazed is not. */
  fixtureAhead(entity: Entity, stepX: number, stepY: number): Entity {
    if (this.fixtures.count === 0 || !this.take(entity)) return NO_ENTITY;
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
        const tile = tileAt(grid, tileX, tileY);
        if ((grid.live[tile] & OBSTRUCTED) === 0) continue;
        for (const fixture of this.terrain.anchoredAt(grid, tile)) {
          if (!this.stops(fixture)) continue;
          const entry = entryAlong(fixtures.shape[fixture], margin, x - tileX, y - tileY, dx, dy);
          if (entry >= soonest) continue;
          soonest = entry;
          first = fixture;
        }
      }
    }
    return first;
  }

  /** An anchored entity that the body rests against. */
  fixtureTouched(entity: Entity): Entity {
    this.touched = NO_ENTITY;
    if (!this.take(entity)) return NO_ENTITY;
    this.radius += TOUCH_METRES;
    this.offerSolids();
    return this.touched;
  }

  /** The distance from a body's edge to an anchored entity's shape on the same grid. Negative if they overlap. */
  gapTo(entity: Entity, fixture: Entity): number {
    const { fixtures, transforms } = this;
    if (transforms.grid[entity] !== transforms.grid[fixture] || !this.take(entity)) return Infinity;
    const { shape, tileX, tileY } = fixtures;
    return distanceTo(shape[fixture], this.x - tileX[fixture], this.y - tileY[fixture]) - this.radius;
  }

  /** Settles a newly placed body. One put down on something climbable stays up on it. */
  place(entity: Entity): void {
    if (!this.take(entity)) return;
    if (this.isByClimbable(-this.radius)) this.bodies.climbing[entity] = 1;
    this.evict(entity);
  }

  /** Pushes aside everyone who stands where something solid has just appeared. */
  makeRoom(): void {
    if (this.solidsSeen === this.terrain.solidRevision) return;
    this.solidsSeen = this.terrain.solidRevision;
    this.index.invalidate();
    const members = this.bodies.members();
    for (let i = 0; i < members.length; i++) this.evict(members[i]);
  }

  save(): { mustMakeRoom: true } | undefined {
    return this.solidsSeen === this.terrain.solidRevision ? undefined : { mustMakeRoom: true };
  }

  restore(): void {
    this.solidsSeen = -1;
  }

  restored(): void {
    if (this.solidsSeen >= 0) this.solidsSeen = this.terrain.solidRevision;
  }

  protected offerSolids(): void {
    const { grid, x, y, radius } = this;
    for (let tileY = Math.floor(y - radius); tileY < y + radius; tileY++) {
      for (let tileX = Math.floor(x - radius); tileX < x + radius; tileX++) {
        const tile = tileAt(grid, tileX, tileY);
        const live = contains(grid, tileX, tileY) ? grid.live[tile] : GROUND_BITS;
        if (live & GROUND_BITS) {
          this.offer(tileX, tileY, WHOLE_TILE);
        } else if (live & OBSTRUCTED) {
          for (const fixture of this.terrain.anchoredAt(grid, tile)) {
            if (this.stops(fixture) && this.offer(tileX, tileY, this.fixtures.shape[fixture])) this.touched = fixture;
          }
        }
      }
    }
  }

  /** Moves a body to the nearest place on its grid where it fits. With no such place, it stays. */
  private evict(entity: Entity): void {
    if (!this.take(entity) || stepIsFree(this.grid, this.x, this.y, 0, 0, this.radius)) return;
    const { grid, x, y } = this;
    if (this.settle()) {
      if (this.x !== x || this.y !== y) this.put(entity);
      return;
    }
    let nearest = Infinity;
    const tryTile = (tileX: number, tileY: number): void => {
      if (grid.live[tileAt(grid, tileX, tileY)] & GROUND_BITS) return;
      // Breadcrumb centres, since the free part of a tile can be as little as a strip.
      for (let crumb = 0; crumb < 16; crumb++) {
        this.x = tileX + ((crumb & 3) + 0.5) / 4;
        this.y = tileY + ((crumb >> 2) + 0.5) / 4;
        if (!this.settle() || length(this.x - x, this.y - y) >= nearest) continue;
        nearest = length(this.x - x, this.y - y);
        this.put(entity);
      }
    };
    const centreX = clamp(Math.floor(x), 0, grid.width - 1);
    const centreY = clamp(Math.floor(y), 0, grid.height - 1);
    for (let ring = 0; ring - 1 < nearest && visitRing(grid, centreX, centreY, ring, tryTile); ring++);
  }

  private sweep(entity: Entity, toX: number, toY: number, radius: number, mask: number): boolean {
    if (!this.take(entity)) return false;
    const { grid } = this;
    return sweepIsClear(grid, grid.live, mask, this.x, this.y, localX(grid, toX, toY), localY(grid, toX, toY), radius);
  }

  private take(entity: Entity): boolean {
    const { x, y } = this.transforms;
    const grid = this.terrain.grids[this.transforms.grid[entity]];
    if (!grid) return false;
    this.grid = grid;
    this.x = localX(grid, x[entity], y[entity]);
    this.y = localY(grid, x[entity], y[entity]);
    this.radius = this.bodies.radius[entity];
    this.climbing = this.bodies.climbing[entity] === 1;
    return true;
  }

  private put(entity: Entity): void {
    this.index.wake(entity);
    this.transforms.x[entity] = worldX(this.grid, this.x, this.y);
    this.transforms.y[entity] = worldY(this.grid, this.x, this.y);
  }

  private stops(fixture: Entity): boolean {
    return this.fixtures.isSolid(fixture) && !(this.climbing && this.fixtures.barrier[fixture].climbTime > 0);
  }

  private isByClimbable(margin: number): boolean {
    const { grid, x, y, fixtures } = this;
    const reach = this.radius + margin;
    for (let tileY = Math.floor(y - reach); tileY <= y + reach; tileY++) {
      for (let tileX = Math.floor(x - reach); tileX <= x + reach; tileX++) {
        if (!contains(grid, tileX, tileY)) continue;
        for (const fixture of this.terrain.anchoredAt(grid, tileAt(grid, tileX, tileY))) {
          const near = distanceTo(fixtures.shape[fixture], x - tileX, y - tileY) <= reach;
          if (near && fixtures.barrier[fixture].climbTime > 0) return true;
        }
      }
    }
    return false;
  }
}
