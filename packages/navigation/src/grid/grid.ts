import { type Area, cos, DEGREE, type Place, type Point, placeAt, sharedArray, sin } from "@populace/core";
import { Ground } from "../ground.js";
import type { Rectangle } from "./rectangle.js";

export const CHUNK_BITS = 4;
export const CHUNK_TILES = 1 << CHUNK_BITS;

/** By `Ground`. */
export const GROUND_CHARACTERS = ".#~";

// The bits of `Grid.live`.
export const GROUND_BITS = Ground.Wall | Ground.Void;
/** Something anchored on the tile stops bodies now. */
export const OBSTRUCTED = 4;
export const SOLID = GROUND_BITS | OBSTRUCTED;
/** The bits from here up hold the index of a floor tile's kind of ground. */
export const KIND_SHIFT = 3;

export interface GridPlacement {
  readonly id: string;
  readonly width: number;
  readonly height: number;
  readonly origin: readonly [number, number];
  /** The height of its floor. 0 if it is left out. */
  readonly z?: number;
  /** Degrees clockwise about the origin. */
  readonly rotation: number;
}

/**
 * A rectangle of tiles somewhere in the world. It is plain data, so that workers can be handed it. Its arrays have
 * a border of void, which ends every scan without a bounds check.
 */
export interface Grid extends GridPlacement {
  readonly index: number;
  readonly z: number;
  readonly originX: number;
  readonly originY: number;
  readonly cos: number;
  readonly sin: number;
  /** Tile (x, y) is at `zero + y * stride + x`. */
  readonly stride: number;
  readonly zero: number;
  /** In arrays laid out by column, it is at `columnZero + x * columnStride + y`. */
  readonly columnStride: number;
  readonly columnZero: number;
  readonly chunksAcross: number;
  readonly chunksDown: number;
  /** By tile: what stops or slows bodies at this moment. */
  readonly live: Uint8Array;
  /** By tile: the breadcrumbs that its solid fixtures cover, as `crumbsOf` gives them. */
  readonly covered: Int32Array;
  /** By tile: its pattern of polygons as of the last rebuild, which is what searches see. */
  readonly patterns: Uint16Array;
}

/** A tile apart from what is anchored on it, as `Grid.live` has it: its `Ground` and, for floor, its kind. */
export type TileGround = number;

export function floorOfKind(kind: number): TileGround {
  return kind << KIND_SHIFT;
}

export function createGrid({ id, width, height, origin, z = 0, rotation }: GridPlacement, index: number): Grid {
  const stride = width + 2;
  const columnStride = height + 2;
  return {
    id,
    width,
    height,
    origin,
    z,
    rotation,
    index,
    originX: origin[0],
    originY: origin[1],
    cos: cos(rotation * DEGREE),
    sin: sin(rotation * DEGREE),
    stride,
    zero: stride + 1,
    columnStride,
    columnZero: columnStride + 1,
    chunksAcross: Math.ceil(width / CHUNK_TILES),
    chunksDown: Math.ceil(height / CHUNK_TILES),
    live: sharedArray(Uint8Array, stride * columnStride).fill(Ground.Void),
    covered: sharedArray(Int32Array, stride * columnStride),
    patterns: sharedArray(Uint16Array, stride * columnStride).fill(Ground.Void),
  };
}

export function tileAt(grid: Grid, x: number, y: number): number {
  return grid.zero + y * grid.stride + x;
}

export function contains(grid: Grid, x: number, y: number): boolean {
  return x >= 0 && y >= 0 && x < grid.width && y < grid.height;
}

export function chunkAt(grid: Grid, x: number, y: number): number {
  return (y >> CHUNK_BITS) * grid.chunksAcross + (x >> CHUNK_BITS);
}

/** A rectangle of whole tiles. `right` and `bottom` are the first tiles outside it. */
export type TileBox = Rectangle;

export function clippedBox(grid: Grid, left: number, top: number, right: number, bottom: number): TileBox {
  return {
    left: Math.max(0, Math.floor(left)),
    top: Math.max(0, Math.floor(top)),
    right: Math.min(grid.width, Math.ceil(right)),
    bottom: Math.min(grid.height, Math.ceil(bottom)),
  };
}

export function chunkBox(grid: Grid, chunk: number): TileBox {
  const left = (chunk % grid.chunksAcross) * CHUNK_TILES;
  const top = Math.floor(chunk / grid.chunksAcross) * CHUNK_TILES;
  return clippedBox(grid, left, top, left + CHUNK_TILES, top + CHUNK_TILES);
}

export interface GridTile {
  readonly grid: number;
  readonly x: number;
  readonly y: number;
}

/** A chunk's first tile. */
export function cornerOf(grid: Grid, chunk: number): GridTile {
  const { left, top } = chunkBox(grid, chunk);
  return { grid: grid.index, x: left, y: top };
}

/** The grid's tiles that an area may touch. */
export function boxUnder(grid: Grid, [x, y, width, height]: Area): TileBox {
  const corners = [0, 1, 2, 3].map((corner) => [x + width * (corner & 1), y + height * (corner >> 1)]);
  const xs = corners.map(([cornerX, cornerY]) => localX(grid, cornerX, cornerY));
  const ys = corners.map(([cornerX, cornerY]) => localY(grid, cornerX, cornerY));
  return clippedBox(grid, Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));
}

/** From the surface's frame to tile coordinates, in which tile (0, 0) is the unit square. `worldX` and `worldY` go back. */
export function localX(grid: Grid, x: number, y: number): number {
  return (x - grid.originX) * grid.cos + (y - grid.originY) * grid.sin;
}

export function localY(grid: Grid, x: number, y: number): number {
  return (y - grid.originY) * grid.cos - (x - grid.originX) * grid.sin;
}

/** The column and row of the tile that holds a point. It may lie outside the grid. */
export function tileUnder(grid: Grid, { x, y }: Point): [x: number, y: number] {
  return [Math.floor(localX(grid, x, y)), Math.floor(localY(grid, x, y))];
}

export function worldX(grid: Grid, x: number, y: number): number {
  return grid.originX + x * grid.cos - y * grid.sin;
}

export function worldY(grid: Grid, x: number, y: number): number {
  return grid.originY + x * grid.sin + y * grid.cos;
}

/** The place at a point in tile coordinates. */
export function placeOn(grid: Grid, x: number, y: number): Place {
  return placeAt(grid.index, worldX(grid, x, y), worldY(grid, x, y), grid.z);
}

/** The upright rectangle, in the surface's frame, that holds a box of tiles. */
export function boxAround(grid: Grid, { left, top, right, bottom }: TileBox): Rectangle {
  const [lowX, highX] = grid.cos < 0 ? [right, left] : [left, right];
  const [lowY, highY] = grid.cos < 0 ? [bottom, top] : [top, bottom];
  const isClockwise = grid.sin > 0;
  return {
    left: worldX(grid, lowX, isClockwise ? bottom : top),
    top: worldY(grid, isClockwise ? left : right, lowY),
    right: worldX(grid, highX, isClockwise ? top : bottom),
    bottom: worldY(grid, isClockwise ? right : left, highY),
  };
}
