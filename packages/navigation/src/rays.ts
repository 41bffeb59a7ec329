import { Airborne, Crouching, clamp, type Entity, length, NO_ENTITY, Store } from "@populace/core";
import { Fixtures } from "./grid/fixtures.js";
import { contains, type Grid, Ground, localX, localY, OBSTRUCTED, tileAt } from "./grid/grid.js";
import { entryAlong } from "./grid/rectangle.js";
import { Terrain } from "./grid/terrain.js";

/** Low cover shields 60° to each side, from anyone too far off to look over it. */
export const LOW_COVER_COSINE = 0.5;
const OVERLOOK_METRES = 2.3;

/** Lines through the live terrain of every grid. Walls stop them and void does not. */
export class Rays extends Store {
  /** The anchored entity that stopped the last `trace`, if that is what did. */
  struck: Entity = NO_ENTITY;

  private readonly terrain = this.reads(Terrain);
  private readonly fixtures = this.reads(Fixtures);
  private readonly aloft = this.reads(Airborne).has;
  private readonly crouched = this.reads(Crouching).has;
  private nearest = Infinity;
  private opaqueOnly = false;
  private isHigh = false;
  private ignored: Entity = NO_ENTITY;

  /**
   * Sight passes windows and tables. The thing looked at does not hide itself. Nothing open-topped hides the airborne,
   * or anything from them. Low cover hides the crouched, and blinds them.
   */
  canSee(
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    target: Entity = NO_ENTITY,
    viewer: Entity = NO_ENTITY,
  ): boolean {
    this.isHigh = (this.aloft[target] | this.aloft[viewer]) === 1;
    if ((this.crouched[target] | this.crouched[viewer]) === 1 && !this.isHigh) {
      if (this.isSheltered(target, toX, toY, fromX, fromY) || this.isSheltered(viewer, fromX, fromY, toX, toY))
        return false;
    }
    return this.cast(fromX, fromY, toX, toY, true, target) > 1;
  }

  /**
   * How far along, from 0 to 1, a blow or a shot is stopped; Infinity if it is not. It passes over tables, and on its
   * way to or from the airborne over what is open-topped.
   */
  trace(
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    target: Entity = NO_ENTITY,
    shooter: Entity = NO_ENTITY,
  ): number {
    this.isHigh = (this.aloft[target] | this.aloft[shooter]) === 1;
    return this.cast(fromX, fromY, toX, toY, false, target);
  }

  /** As `trace`, for what flies high: over tables and all that is open-topped. */
  lob(fromX: number, fromY: number, toX: number, toY: number): number {
    this.isHigh = true;
    return this.cast(fromX, fromY, toX, toY, false, NO_ENTITY);
  }

  /** Whether the body, at (x, y), crouches on a tile beside a low fixture that lies towards the other point. */
  isSheltered(body: Entity, x: number, y: number, otherX: number, otherY: number): boolean {
    const grid = this.crouched[body] ? this.terrain.gridAt(x, y) : undefined;
    if (!grid || length(otherX - x, otherY - y) < OVERLOOK_METRES) return false;
    const [tileX, tileY] = [Math.floor(localX(grid, x, y)), Math.floor(localY(grid, x, y))];
    const [dx, dy] = [localX(grid, otherX, otherY) - tileX - 0.5, localY(grid, otherX, otherY) - tileY - 0.5];
    const least = LOW_COVER_COSINE * length(dx, dy);
    const isLow = (stepX: number, stepY: number): boolean =>
      this.terrain
        .anchoredAt(grid, tileAt(grid, tileX + stepX, tileY + stepY))
        .some((fixture) => this.fixtures.low[fixture]);
    return (Math.abs(dx) >= least && isLow(Math.sign(dx), 0)) || (Math.abs(dy) >= least && isLow(0, Math.sign(dy)));
  }

  private cast(fromX: number, fromY: number, toX: number, toY: number, opaqueOnly: boolean, ignored: Entity): number {
    this.nearest = Infinity;
    this.struck = NO_ENTITY;
    this.opaqueOnly = opaqueOnly;
    this.ignored = ignored;
    for (const grid of this.terrain.grids) {
      if (!grid) continue;
      const x = localX(grid, fromX, fromY);
      const y = localY(grid, fromX, fromY);
      this.walk(grid, x, y, localX(grid, toX, toY) - x, localY(grid, toX, toY) - y);
    }
    return this.nearest;
  }

  private walk(grid: Grid, x: number, y: number, dx: number, dy: number): void {
    let along = 0;
    if (!contains(grid, x, y)) {
      along = entryAlong({ left: 0, top: 0, right: grid.width, bottom: grid.height }, 0, x, y, dx, dy);
      if (along > 1) return;
    }
    let tileX = clamp(Math.floor(x + dx * along), 0, grid.width - 1) | 0;
    let tileY = clamp(Math.floor(y + dy * along), 0, grid.height - 1) | 0;
    const perColumn = Math.abs(1 / dx);
    const perRow = Math.abs(1 / dy);
    let nextColumn = dx === 0 ? Infinity : (tileX + (dx > 0 ? 1 : 0) - x) / dx;
    let nextRow = dy === 0 ? Infinity : (tileY + (dy > 0 ? 1 : 0) - y) / dy;
    while (along <= 1 && along < this.nearest && contains(grid, tileX, tileY)) {
      const tile = tileAt(grid, tileX, tileY);
      if (grid.live[tile] & Ground.Wall) {
        this.nearest = along;
        this.struck = NO_ENTITY;
      } else if (grid.live[tile] & OBSTRUCTED) {
        this.meetFixtures(this.terrain.anchoredAt(grid, tile), x - tileX, y - tileY, dx, dy);
      }
      if (nextColumn < nextRow) {
        along = nextColumn;
        nextColumn += perColumn;
        tileX += dx > 0 ? 1 : -1;
      } else {
        along = nextRow;
        nextRow += perRow;
        tileY += dy > 0 ? 1 : -1;
      }
    }
  }

  private meetFixtures(anchored: readonly Entity[], x: number, y: number, dx: number, dy: number): void {
    const { fixtures } = this;
    for (const fixture of anchored) {
      if (fixture === this.ignored || !fixtures.isSolid(fixture) || (this.isHigh && fixtures.openTop[fixture]))
        continue;
      if (this.opaqueOnly ? !fixtures.opaque[fixture] : fixtures.isShotOver(fixture)) continue;
      const entry = entryAlong(fixtures.shape[fixture], 0, x, y, dx, dy);
      if (entry >= this.nearest) continue;
      this.nearest = entry;
      this.struck = fixture;
    }
  }
}
