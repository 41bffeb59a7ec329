import { length, type Point } from "@populace/core";
import { Ground } from "../ground.js";
import { FLIES, hasKind } from "../grounds/ground-kind.js";
import { LEVEL_METRES, type Mover, type SharedCollision } from "../surface.js";
import { ALL_CRUMBS, CLIMBABLE_SHIFT, rectanglesOf } from "./covered-crumbs.js";
import { Disc } from "./disc.js";
import {
  contains,
  GROUND_BITS,
  type Grid,
  KIND_SHIFT,
  localX,
  localY,
  OBSTRUCTED,
  SOLID,
  tileAt,
  worldX,
  worldY,
} from "./grid.js";
import { distanceTo, WHOLE_TILE } from "./rectangle.js";
import { isSolidAt, stepIsFree, sweepIsClear } from "./sweep.js";

/** A disc that overlaps barred ground by less is only resting against it. */
const TOUCHING_METRES = 1e-3;

/** Collides discs with a grid's walls, void and fixtures, from shared memory alone. The work is done in tile coordinates. */
export class TileCollision extends Disc implements SharedCollision {
  protected climbing = false;
  /** The kinds of ground that stop the disc, and how near to them its centre may come. */
  protected barred = 0;
  protected groundRadius = 0;
  /** Which of `GROUND_BITS` stop it. */
  private solidGround: number = GROUND_BITS;

  constructor(protected readonly grid: Grid) {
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

  stepIsFree({ x, y, radius }: Mover, dx: number, dy: number): boolean {
    return stepIsFree(this.grid, x, y, dx, dy, radius);
  }

  isSolidAt(x: number, y: number, _z: number, barred?: number): boolean {
    return isSolidAt(this.grid, x, y, barred ?? 0);
  }

  groundKindAt(x: number, y: number): number {
    return this.kindOfTile(Math.floor(localX(this.grid, x, y)), Math.floor(localY(this.grid, x, y)));
  }

  land(body: Mover): void {
    body.z = this.grid.z;
  }

  isByClimbable(body: Mover, reach: number): boolean {
    this.load(body);
    const { grid, x, y } = this;
    for (let tileY = Math.floor(y - reach); tileY <= y + reach; tileY++) {
      for (let tileX = Math.floor(x - reach); tileX <= x + reach; tileX++) {
        const crumbs = contains(grid, tileX, tileY) ? grid.covered[tileAt(grid, tileX, tileY)] >>> CLIMBABLE_SHIFT : 0;
        if (crumbs === 0) continue;
        for (const shape of rectanglesOf(crumbs)) if (distanceTo(shape, x - tileX, y - tileY) <= reach) return true;
      }
    }
    return false;
  }

  isClear(
    { x, y }: Point,
    toX: number,
    toY: number,
    toZ: number,
    radius: number,
    wallsOnly = false,
    barred = 0,
  ): boolean {
    const { grid } = this;
    if (Math.abs(toZ - grid.z) > LEVEL_METRES) return false;
    const mask = (wallsOnly ? GROUND_BITS : SOLID) & (barred === FLIES ? ~Ground.Void : -1);
    this.x = localX(grid, x, y);
    this.y = localY(grid, x, y);
    return sweepIsClear(
      grid,
      grid.live,
      mask,
      this.x,
      this.y,
      localX(grid, toX, toY),
      localY(grid, toX, toY),
      radius,
      barred & ~FLIES,
    );
  }

  mayMeetFixture(from: Point, stepX: number, stepY: number, margin: number): boolean {
    const { grid } = this;
    const dx = (stepX * grid.cos + stepY * grid.sin) / 2;
    const dy = (stepY * grid.cos - stepX * grid.sin) / 2;
    const x = localX(grid, from.x, from.y) + dx;
    const y = localY(grid, from.x, from.y) + dy;
    const left = Math.max(0, x - Math.abs(dx) - margin) | 0;
    const right = Math.min(grid.width - 1, x + Math.abs(dx) + margin) | 0;
    const bottom = Math.min(grid.height - 1, y + Math.abs(dy) + margin) | 0;
    let seen = 0;
    for (let tileY = Math.max(0, y - Math.abs(dy) - margin) | 0; tileY <= bottom; tileY++)
      for (let tileX = left; tileX <= right; tileX++) seen |= grid.live[tileAt(grid, tileX, tileY)];
    return (seen & OBSTRUCTED) !== 0;
  }

  protected collideWithSolids(): void {
    const { grid, x, y, radius } = this;
    const left = Math.floor(x - radius) | 0;
    const right = Math.ceil(x + radius) | 0;
    const bottom = Math.ceil(y + radius) | 0;
    for (let tileY = Math.floor(y - radius) | 0; tileY < bottom; tileY++) {
      for (let tileX = left; tileX < right; tileX++) {
        const tile = tileAt(grid, tileX, tileY);
        const live = contains(grid, tileX, tileY) ? grid.live[tile] : GROUND_BITS;
        if (live === 0) continue;
        if (hasKind(this.barred, live >> KIND_SHIFT)) this.collide(tileX, tileY, WHOLE_TILE, this.groundRadius);
        const covered = live & this.solidGround ? ALL_CRUMBS : grid.covered[tile];
        const crumbs = (this.climbing ? covered : covered | (covered >>> CLIMBABLE_SHIFT)) & ALL_CRUMBS;
        if (crumbs === ALL_CRUMBS) this.collide(tileX, tileY, WHOLE_TILE);
        else if (crumbs !== 0) for (const shape of rectanglesOf(crumbs)) this.collide(tileX, tileY, shape);
      }
    }
  }

  protected load({ x, y, radius, climbing, barred }: Omit<Mover, "z">): void {
    this.x = localX(this.grid, x, y);
    this.y = localY(this.grid, x, y);
    this.radius = radius;
    this.climbing = climbing;
    this.solidGround = barred === FLIES ? Ground.Wall : GROUND_BITS;
    this.barred = barred & ~FLIES;
    if (this.barred !== 0) this.measureGround();
  }

  protected kindOfTile(x: number, y: number): number {
    return contains(this.grid, x, y) ? this.grid.live[tileAt(this.grid, x, y)] >> KIND_SHIFT : 0;
  }

  /** Lets a disc that overlaps barred ground keep its distance, and one that has its centre there go anywhere. */
  private measureGround(): void {
    const { x, y, radius } = this;
    let nearest = radius;
    for (let tileY = Math.floor(y - radius); tileY < y + radius; tileY++) {
      for (let tileX = Math.floor(x - radius); tileX < x + radius; tileX++) {
        if (hasKind(this.barred, this.kindOfTile(tileX, tileY)))
          nearest = Math.min(nearest, distanceTo(WHOLE_TILE, x - tileX, y - tileY));
      }
    }
    this.groundRadius = nearest > radius - TOUCHING_METRES ? radius : nearest;
    if (nearest === 0) this.barred = 0;
  }

  protected store(body: Mover): void {
    body.x = worldX(this.grid, this.x, this.y);
    body.y = worldY(this.grid, this.x, this.y);
  }
}
