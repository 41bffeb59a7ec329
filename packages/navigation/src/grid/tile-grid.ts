import { type Area, clamp, type Entity, length, type Place, type Point, type Point3, placeAt } from "@populace/core";
import type { AgentProfile } from "../barrier.js";
import { Ground } from "../ground.js";
import { hasKind } from "../grounds/ground-kind.js";
import { SAMPLING_STRIDE, type SharedSurface, type SpotWalk, type Surface } from "../surface.js";
import type { Fixtures } from "./fixtures.js";
import {
  boxAround,
  boxUnder,
  contains,
  GROUND_BITS,
  GROUND_CHARACTERS,
  type Grid,
  type GridPlacement,
  KIND_SHIFT,
  OBSTRUCTED,
  placeOn,
  SOLID,
  type TileGround,
  tileAt,
  tileUnder,
} from "./grid.js";
import { GridCollision } from "./grid-collision.js";
import type { GridOcclusion } from "./grid-occlusion.js";
import { WHOLE_TILE } from "./rectangle.js";
import { visitRing } from "./ring.js";
import type { GridWalk } from "./walk-field.js";

/** Makes the parts of a grid that only NPCs need. */
export interface GridSenses {
  readonly walk: GridWalk;
  occlusionOf(grid: Grid): GridOcclusion;
}

/** A grid of tiles as a surface. The members that `Surface` lacks are for files and commands that are about tiles. */
export class TileGrid implements Surface {
  readonly index: number;
  readonly id: string;
  readonly bounds: Area;
  readonly level: number;
  readonly size: number;
  readonly collision: GridCollision;
  /** A map that only finds paths has none, nor `walkFrom`. */
  readonly occlusion!: GridOcclusion;

  constructor(
    private readonly grid: Grid,
    private readonly fixtures: Fixtures,
    private readonly senses: GridSenses | undefined,
  ) {
    const { left, top, right, bottom } = boxAround(grid, { left: 0, top: 0, right: grid.width, bottom: grid.height });
    this.index = grid.index;
    this.id = grid.id;
    this.level = grid.z;
    this.bounds = [left, top, right - left, bottom - top];
    this.size = grid.width * grid.height;
    this.collision = new GridCollision(grid, fixtures);
    if (senses) this.occlusion = senses.occlusionOf(grid);
  }

  heightsAt(point: Point): readonly number[] {
    return this.patchAt(point) < 0 ? [] : [this.grid.z];
  }

  project({ x, y }: Point): Place {
    return placeAt(this.index, x, y, this.grid.z);
  }

  snap(point: Point): Place {
    return this.project(point);
  }

  beside(_: Point3, x: number, y: number): Place {
    return placeAt(this.index, x, y, this.grid.z);
  }

  groundAt(point: Point): Ground | undefined {
    const tile = this.patchAt(point);
    return tile < 0 ? undefined : ((this.grid.live[tile] & GROUND_BITS) as Ground);
  }

  isBare(point: Point): boolean {
    const tile = this.patchAt(point);
    return tile >= 0 && (this.grid.live[tile] & SOLID) === 0;
  }

  fixturesAt(point: Point): readonly Entity[] {
    return this.fixtures.on(this.grid, ...this.tileUnder(point));
  }

  /** The tile's index, or -1 beyond the edge. */
  patchAt(point: Point): number {
    const [x, y] = this.tileUnder(point);
    return contains(this.grid, x, y) ? tileAt(this.grid, x, y) : -1;
  }

  someFloor(area: Area, test: (place: Place) => boolean): boolean {
    const { grid } = this;
    const { left, top, right, bottom } = boxUnder(grid, area);
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        if ((grid.live[tileAt(grid, x, y)] & GROUND_BITS) === Ground.Floor && test(this.centreOf(x, y))) return true;
      }
    }
    return false;
  }

  spotsIn(area: Area, radius: number): Place[] {
    const [left, top, width, height] = area;
    const box = boxUnder(this.grid, area);
    // A body an even number of tiles wide fits best on a corner between them.
    const offset = Math.ceil(2 * radius) % 2 === 0 ? 0 : 0.5;
    const spots: Place[] = [];
    for (let y = box.top; y < box.bottom; y++) {
      for (let x = box.left; x < box.right; x++) {
        const spot = this.spotOn(x, y, offset, radius);
        if (spot && spot.x >= left && spot.y >= top && spot.x <= left + width && spot.y <= top + height)
          spots.push(spot);
      }
    }
    return spots;
  }

  sampleSpots(count: number, radius: number, seed: number): Place[] {
    const { size, grid } = this;
    const spots: Place[] = [];
    for (let n = 0, at = seed % size; n < size && spots.length < count; n++, at = (at + SAMPLING_STRIDE) % size) {
      const spot = this.spotOn(at % grid.width, Math.floor(at / grid.width), 0.5, radius);
      if (spot) spots.push(spot);
    }
    return spots;
  }

  walkFrom(start: Point, agent: AgentProfile, rival?: Point): SpotWalk {
    return (this.senses as GridSenses).walk.begin(this.grid, agent, start, rival);
  }

  get shared(): SharedSurface {
    return this.grid;
  }

  get placement(): GridPlacement {
    return this.grid;
  }

  /** The column and row of the tile that holds a point. It may lie outside the grid. */
  tileUnder(point: Point): [x: number, y: number] {
    return tileUnder(this.grid, point);
  }

  centreOf(column: number, row: number): Place {
    return placeOn(this.grid, column + 0.5, row + 0.5);
  }

  /** The centre of the nearest floor tile that has nothing solid on it, and is of no avoided kind. The point may lie outside the grid. */
  nearestBareTile(point: Point, avoided = 0): Place | undefined {
    const { grid } = this;
    const [column, row] = this.tileUnder(point);
    const [fromX, fromY] = [clamp(column, 0, grid.width - 1), clamp(row, 0, grid.height - 1)];
    let [nearest, least]: [Place | undefined, number] = [undefined, Infinity];
    const tryTile = (x: number, y: number): void => {
      const isAvoided = hasKind(avoided, grid.live[tileAt(grid, x, y)] >> KIND_SHIFT);
      const spot = isAvoided ? undefined : this.spotOn(x, y, 0.5, 0);
      const distance = spot ? length(spot.x - point.x, spot.y - point.y) : Infinity;
      if (distance < least) [nearest, least] = [spot, distance];
    };
    for (let ring = 0; ring - 1 < least && visitRing(grid, fromX, fromY, ring, tryTile); ring++);
    return nearest;
  }

  /** As `Occlusion.seesFixture`, for a tile. */
  seesTile(column: number, row: number, eye: Point3, sees: (place: Place) => boolean): boolean {
    return this.occlusion.seesShape(column, row, WHOLE_TILE, eye, sees);
  }

  /** The ground, as `.`, `#` and `~`. */
  rows(): string[] {
    const { grid } = this;
    return Array.from({ length: grid.height }, (_, y) => {
      const row = grid.live.subarray(tileAt(grid, 0, y), tileAt(grid, grid.width, y));
      return Array.from(row, (live) => GROUND_CHARACTERS[live & GROUND_BITS]).join("");
    });
  }

  /** What `TileGrids.setGround` would take to lay this tile again. */
  tileGround(column: number, row: number): TileGround {
    return this.grid.live[tileAt(this.grid, column, row)] & ~OBSTRUCTED;
  }

  /** Row by row, the index in `GroundKinds` of each tile. */
  groundKinds(): Uint8Array {
    const { width, height, live } = this.grid;
    const kinds = new Uint8Array(width * height);
    for (let y = 0; y < height; y++)
      for (let x = 0; x < width; x++) kinds[y * width + x] = live[tileAt(this.grid, x, y)] >> KIND_SHIFT;
    return kinds;
  }

  private spotOn(x: number, y: number, offset: number, radius: number): Place | undefined {
    if (this.grid.live[tileAt(this.grid, x, y)] & SOLID) return undefined;
    const spot = placeOn(this.grid, x + offset, y + offset);
    return radius <= 0.5 || this.collision.fits(spot, radius) ? spot : undefined;
  }
}
