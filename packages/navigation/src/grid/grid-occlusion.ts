import { type Area, clamp, type Entity, length, NO_ENTITY, type Place, type Point3 } from "@populace/core";
import { Ground } from "../ground.js";
import { LOW_COVER_COSINE, type Occlusion, type Ray, type ShadowCaster, STOREY_METRES } from "../surface.js";
import { castAtFixture, looksDownOn, stops, uprightEntry } from "../uprights.js";
import type { Fixtures } from "./fixtures.js";
import {
  boxUnder,
  contains,
  type Grid,
  localX,
  localY,
  OBSTRUCTED,
  placeOn,
  tileAt,
  tileUnder,
  worldX,
  worldY,
} from "./grid.js";
import { entryAlong, type Rectangle, sidesFacing } from "./rectangle.js";

/** A shadow is unsure of the lines that end between a box's nearest point and its far end, so boxes are kept short. */
const LONGEST_BOX_TILES = 4;

// V8 folds a module's own constants into a hot loop, but looks imported ones up at every use.
const WALL = Ground.Wall;
const BLOCKING = Ground.Wall | OBSTRUCTED;

/** Gives `end` if there is none before it. */
function nextBlocking(live: Uint8Array, from: number, end: number): number {
  let tile = from;
  while (tile + 3 < end && ((live[tile] | live[tile + 1] | live[tile + 2] | live[tile + 3]) & BLOCKING) === 0)
    tile += 4;
  while (tile < end && (live[tile] & BLOCKING) === 0) tile++;
  return tile;
}

function areWalls(live: Uint8Array, first: number, count: number): boolean {
  for (let tile = first; tile < first + count; tile++) if ((live[tile] & WALL) === 0) return false;
  return true;
}

/** Casts rays through a grid's walls and fixtures. */
export class GridOcclusion implements Occlusion {
  private readonly whole: Rectangle;
  /** Scratch for `castShadows`. By column: the first row below its latest box. */
  private readonly boxedUntil: Int32Array;

  constructor(
    private readonly grid: Grid,
    private readonly fixtures: Fixtures,
  ) {
    this.whole = { left: 0, top: 0, right: grid.width, bottom: grid.height };
    this.boxedUntil = new Int32Array(grid.width);
  }

  /** Steps from tile to tile along the line. */
  cast(ray: Ray): void {
    const { grid } = this;
    const x = localX(grid, ray.fromX, ray.fromY);
    const y = localY(grid, ray.fromX, ray.fromY);
    const dx = localX(grid, ray.toX, ray.toY) - x;
    const dy = localY(grid, ray.toX, ray.toY) - y;
    if (ray.ceilings) {
      if (ray.entryBetween(0, 1, grid.z, grid.z + STOREY_METRES) > 1) return;
      this.castAtFloor(ray, x, y, dx, dy);
    }
    let along = contains(grid, x, y) ? 0 : entryAlong(this.whole, 0, x, y, dx, dy);
    if (along > 1) return;
    let tileX = clamp(Math.floor(x + dx * along), 0, grid.width - 1) | 0;
    let tileY = clamp(Math.floor(y + dy * along), 0, grid.height - 1) | 0;
    const perColumn = Math.abs(1 / dx);
    const perRow = Math.abs(1 / dy);
    let nextColumn = dx === 0 ? Infinity : (tileX + (dx > 0 ? 1 : 0) - x) / dx;
    let nextRow = dy === 0 ? Infinity : (tileY + (dy > 0 ? 1 : 0) - y) / dy;
    while (along <= 1 && along < ray.stoppedAt && contains(grid, tileX, tileY)) {
      const live = grid.live[tileAt(grid, tileX, tileY)];
      if (live & Ground.Wall) {
        const entry = ray.ceilings ? uprightEntry(ray, along, Math.min(1, nextColumn, nextRow), grid.z, false) : along;
        if (entry < ray.stoppedAt) {
          ray.stoppedAt = entry;
          ray.struck = NO_ENTITY;
        }
      } else if (live & OBSTRUCTED) {
        this.castAtFixtures(ray, this.fixtures.on(grid, tileX, tileY), x - tileX, y - tileY, dx, dy);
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

  headroomAt(place: Place): number {
    const { grid } = this;
    if (grid.z <= place.z) return Infinity;
    return this.hasSlabAt(localX(grid, place.x, place.y), localY(grid, place.x, place.y)) ? grid.z - place.z : Infinity;
  }

  /** Neighbouring walls are joined into boxes, which are fewer, and leave no seams for a line to be unsure of. */
  castShadows(caster: ShadowCaster, area: Area): void {
    const { grid, boxedUntil } = this;
    const { live, stride, cos, sin } = grid;
    const box = boxUnder(grid, area);
    if (grid.z !== caster.z) {
      if (Math.abs(grid.z - caster.z) < STOREY_METRES && box.left < box.right && box.top < box.bottom) caster.giveUp();
      return;
    }
    // V8 would otherwise count in floating point.
    const left = box.left | 0;
    const right = box.right | 0;
    const bottom = box.bottom | 0;
    boxedUntil.fill(0, left, right);
    for (let y = box.top | 0; y < bottom; y++) {
      const row = tileAt(grid, 0, y) | 0;
      const end = row + right;
      for (let tile = nextBlocking(live, row + left, end); tile < end; tile = nextBlocking(live, tile + 1, end)) {
        const x = tile - row;
        if (boxedUntil[x] > y) continue;
        // A line to a tile inside solid rock has met another wall first.
        if (live[tile - 1] & live[tile + 1] & live[tile - stride] & live[tile + stride] & WALL) continue;
        const isWall = (live[tile] & WALL) !== 0;
        const longest = isWall ? LONGEST_BOX_TILES : 1;
        let width = 1;
        let height = 1;
        while (width < longest && x + width < right && live[tile + width] & WALL) width++;
        while (height < longest && y + height < bottom && areWalls(live, tile + height * stride, width)) height++;
        for (let column = x; column < x + width; column++) boxedUntil[column] = y + height;
        const middleX = x + width / 2;
        const middleY = y + height / 2;
        caster.addBox(worldX(grid, middleX, middleY), worldY(grid, middleX, middleY), width, height, cos, sin, isWall);
      }
    }
  }

  hasLowCover(point: Point3, towards: Point3): boolean {
    const { grid, fixtures } = this;
    const { x, y } = towards;
    if (looksDownOn(towards, point)) return false;
    const [tileX, tileY] = tileUnder(grid, point);
    const [dx, dy] = [localX(grid, x, y) - tileX - 0.5, localY(grid, x, y) - tileY - 0.5];
    const least = LOW_COVER_COSINE * length(dx, dy);
    const isLow = (stepX: number, stepY: number): boolean =>
      fixtures.on(grid, tileX + stepX, tileY + stepY).some((fixture) => fixtures.low[fixture]);
    return (Math.abs(dx) >= least && isLow(Math.sign(dx), 0)) || (Math.abs(dy) >= least && isLow(0, Math.sign(dy)));
  }

  seesFixture(fixture: Entity, eye: Point3, sees: (place: Place) => boolean): boolean {
    const { tileX, tileY, shape } = this.fixtures;
    return this.seesShape(tileX[fixture], tileY[fixture], shape[fixture], eye, sees);
  }

  /** As `seesFixture`, for any part of a tile. */
  seesShape(x: number, y: number, shape: Rectangle, eye: Point3, sees: (place: Place) => boolean): boolean {
    const { grid } = this;
    const sides = sidesFacing(shape, localX(grid, eye.x, eye.y) - x, localY(grid, eye.x, eye.y) - y);
    // One who is over or under it, on another storey, sees it only if the line to its middle is clear.
    if (sides.length === 0) return eye.z === grid.z;
    return sides.some(([sideX, sideY]) => sees(placeOn(grid, x + sideX, y + sideY)));
  }

  /** Whether there is floor or wall at a point in tile coordinates. */
  private hasSlabAt(x: number, y: number): boolean {
    const { grid } = this;
    return contains(grid, x, y) && (grid.live[tileAt(grid, Math.floor(x), Math.floor(y))] & Ground.Void) === 0;
  }

  private castAtFloor(ray: Ray, x: number, y: number, dx: number, dy: number): void {
    const along = (this.grid.z - ray.fromZ) / (ray.toZ - ray.fromZ);
    if (!(along >= 0 && along <= 1 && along < ray.stoppedAt) || !this.hasSlabAt(x + dx * along, y + dy * along)) return;
    ray.stoppedAt = along;
    ray.struck = NO_ENTITY;
  }

  private castAtFixtures(ray: Ray, anchored: readonly Entity[], x: number, y: number, dx: number, dy: number): void {
    const { fixtures } = this;
    for (const fixture of anchored)
      if (stops(fixtures, fixture, ray))
        castAtFixture(ray, fixtures, fixture, fixtures.shape[fixture], this.grid.z, x, y, dx, dy);
  }
}
