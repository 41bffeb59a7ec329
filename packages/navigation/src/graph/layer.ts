import { sharedArray } from "@populace/core";
import { type AgentProfile, PathFlag } from "../barrier.js";
import { clippedBox, type Grid, type TileBox, tileAt } from "../grid/grid.js";
import { Ground } from "../ground.js";
import { hasKind } from "../grounds/ground-kind.js";
import type { Graph, Layer, LayerSpec, Stops } from "./graph.js";
import { LAST_BARE_PATTERN } from "./polygons.js";
import { sidesWithin } from "./portal-index.js";

/** Bare floor, which searches jump across. */
export const OPEN = 0;
/** Bare floor beside a special cell, or at a portal. A jump stops here, to look at the links. */
export const GATE = 1;
/** Holds an anchored entity: whether it can be entered, and at what cost, depends on who asks. */
export const FURNISHED = 2;
export const BLOCKED = 4;
/** A gate whose only special neighbours are furniture. It stops the jumps only of those who can get past furniture. */
export const FURNITURE_GATE = 8;
/** Nothing is anchored there, but its ground costs more than plain floor. Ground that costs the same is open, and closed ground blocked. */
export const WEIGHTED = 16;
/** These are entered a step at a time. */
export const SPECIAL = FURNISHED | WEIGHTED;
export const NOT_BARE = SPECIAL | BLOCKED;

/** The kinds of gate at which an agent must look at the links. */
export function gatesOf({ flags }: AgentProfile): number {
  return flags & (PathFlag.Climb | PathFlag.Smash) ? GATE | FURNITURE_GATE : GATE;
}

/**
 * A grid as bodies of one size see it. Cell (x, y) is the square of `size` tiles a side whose top left tile is (x, y).
 * Where jumps must stop is kept in sets of bits, so that a jump reads
 * 32 cells at a time. A bit depends only on the cell's neighbours, so an edit is repaired where it lies.
 */
export function createLayer(graph: Graph, grid: Grid, { size, closed, weighted, flies }: LayerSpec): Layer {
  const bits = (): Int32Array => sharedArray(Int32Array, (grid.live.length >> 5) + 1).fill(-1);
  const stops = (): Stops => ({ east: bits(), west: bits(), south: bits(), north: bits() });
  const layer: Layer = {
    grid,
    size,
    closed,
    weighted,
    flies,
    cells: sharedArray(Uint8Array, grid.live.length).fill(BLOCKED),
    stops: stops(),
    furnitureStops: stops(),
    repairs: sharedArray(Int32Array, 1),
  };
  repairLayer(graph, layer, { left: 0, top: 0, right: grid.width, bottom: grid.height });
  return layer;
}

export function isSameSpec(a: LayerSpec, b: LayerSpec): boolean {
  return a.size === b.size && a.closed === b.closed && a.weighted === b.weighted && a.flies === b.flies;
}

/** Brings the layer up to date with a box of changed tiles, and returns the cells that cover them. */
export function repairLayer(graph: Graph, layer: Layer, changed: TileBox): TileBox {
  const covering = cellsCovering(layer, changed);
  const around = withNeighbours(layer.grid, covering);
  classify(layer, covering);
  markGates(graph, layer, around);
  markStops(layer, around);
  layer.repairs[0]++;
  return covering;
}

/** A copy for one thread to write to. It takes the arrays of `spare`, an earlier copy of the same layer, if there is one. */
export function copyOf(layer: Layer, spare: Layer | undefined): Layer {
  const copied = <T extends Uint8Array | Int32Array>(from: T, to: T | undefined): T => {
    to?.set(from);
    return to ?? (from.slice() as T);
  };
  const copiedStops = (from: Stops, to: Stops | undefined): Stops => ({
    east: copied(from.east, to?.east),
    west: copied(from.west, to?.west),
    south: copied(from.south, to?.south),
    north: copied(from.north, to?.north),
  });
  return {
    grid: layer.grid,
    size: layer.size,
    closed: layer.closed,
    weighted: layer.weighted,
    flies: layer.flies,
    cells: copied(layer.cells, spare?.cells),
    stops: copiedStops(layer.stops, spare?.stops),
    furnitureStops: copiedStops(layer.furnitureStops, spare?.furnitureStops),
    repairs: copied(layer.repairs, spare?.repairs),
  };
}

/** Makes a box of tiles in a copy into walls. Returns the cells that it has written to, or undefined if they were walls already. */
export function block(copy: Layer, tiles: TileBox): TileBox | undefined {
  const { grid, cells } = copy;
  const covering = cellsCovering(copy, tiles);
  let isChanged = false;
  for (let y = covering.top; y < covering.bottom; y++) {
    for (let cell = tileAt(grid, covering.left, y), end = tileAt(grid, covering.right, y); cell < end; cell++) {
      isChanged ||= cells[cell] !== BLOCKED;
      cells[cell] = BLOCKED;
    }
  }
  if (!isChanged) return undefined;
  const around = withNeighbours(grid, covering);
  markStops(copy, around);
  return around;
}

/** Undoes `block`. It copies whole words of bits, so all of a copy's blocks must be undone together. */
export function unblock(copy: Layer, original: Layer, { left, top, right, bottom }: TileBox): void {
  const { grid } = copy;
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const cell = tileAt(grid, x, y);
      const byColumn = grid.columnZero + x * grid.columnStride + y;
      copy.cells[cell] = original.cells[cell];
      copyWords(original.stops, copy.stops, cell >> 5, byColumn >> 5);
      copyWords(original.furnitureStops, copy.furnitureStops, cell >> 5, byColumn >> 5);
    }
  }
}

function copyWords(from: Stops, to: Stops, byRow: number, byColumn: number): void {
  to.east[byRow] = from.east[byRow];
  to.west[byRow] = from.west[byRow];
  to.south[byColumn] = from.south[byColumn];
  to.north[byColumn] = from.north[byColumn];
}

function cellsCovering({ grid, size }: Layer, { left, top, right, bottom }: TileBox): TileBox {
  return clippedBox(grid, left - size + 1, top - size + 1, right, bottom);
}

function withNeighbours(grid: Grid, { left, top, right, bottom }: TileBox): TileBox {
  return clippedBox(grid, left - 1, top - 1, right + 1, bottom + 1);
}

/** What a tile that is not plain floor makes of the cells that cover it. */
function kindOfPattern({ closed, weighted, flies }: Layer, pattern: number): number {
  if (pattern > LAST_BARE_PATTERN) return FURNISHED;
  if (pattern <= Ground.Void) return flies && pattern === Ground.Void ? OPEN : BLOCKED;
  return hasKind(closed, pattern - Ground.Void) ? BLOCKED : hasKind(weighted, pattern - Ground.Void) ? WEIGHTED : OPEN;
}

function classify(layer: Layer, box: TileBox): void {
  const { grid, size, cells } = layer;
  for (let y = box.top; y < box.bottom; y++) {
    for (let x = box.left; x < box.right; x++) {
      const cell = tileAt(grid, x, y);
      let kind = x + size > grid.width || y + size > grid.height ? BLOCKED : OPEN;
      for (let row = 0; row < size && (kind & BLOCKED) === 0; row++) {
        for (let column = 0; column < size && (kind & BLOCKED) === 0; column++) {
          const pattern = grid.patterns[cell + row * grid.stride + column];
          if (pattern !== Ground.Floor) kind |= kindOfPattern(layer, pattern);
        }
      }
      cells[cell] = kind & BLOCKED || kind & FURNISHED || kind;
    }
  }
}

function markGates(graph: Graph, layer: Layer, box: TileBox): void {
  const { grid, size, cells } = layer;
  const { stride } = grid;
  const sides = [1, -1, stride, -stride];
  for (let y = box.top; y < box.bottom; y++) {
    for (let cell = tileAt(grid, box.left, y), end = tileAt(grid, box.right, y); cell < end; cell++) {
      if (cells[cell] & NOT_BARE) continue;
      const beside = cells[cell - 1] | cells[cell + 1] | cells[cell - stride] | cells[cell + stride];
      cells[cell] = beside & SPECIAL ? gateBetween(graph, layer, cell, sides) : OPEN;
    }
  }
  for (const end of sidesWithin(graph, grid.index, box.left, box.top, box.right + size, box.bottom + size)) {
    for (let y = Math.max(box.top, Math.floor(end.y) - size + 1); y <= end.y && y < box.bottom; y++) {
      for (let x = Math.max(box.left, Math.floor(end.x) - size + 1); x <= end.x && x < box.right; x++) {
        if ((cells[tileAt(grid, x, y)] & NOT_BARE) === 0) cells[tileAt(grid, x, y)] = GATE;
      }
    }
  }
}

function gateBetween(
  { patterns }: Graph,
  { grid, size, cells }: Layer,
  cell: number,
  sides: readonly number[],
): number {
  for (const side of sides) {
    let isWall = (cells[cell + side] & SPECIAL) === 0;
    for (let tile = 0; tile < size * size && !isWall; tile++)
      isWall = patterns[grid.patterns[cell + side + Math.floor(tile / size) * grid.stride + (tile % size)]].isFurniture;
    if (!isWall) return GATE;
  }
  return FURNITURE_GATE;
}

/** Whether a jump that reached `cell` by `step` has just passed a corner on the given side, and so may turn there. */
export function passesCorner(cells: Uint8Array, cell: number, step: number, side: number): boolean {
  return (cells[cell + side] & NOT_BARE) === 0 && (cells[cell + side - step] & NOT_BARE) !== 0;
}

function markStops({ grid, cells, stops, furnitureStops }: Layer, box: TileBox): void {
  const { stride } = grid;
  for (let y = box.top; y < box.bottom; y++) {
    for (let x = box.left; x < box.right; x++) {
      const cell = tileAt(grid, x, y);
      const byColumn = grid.columnZero + x * grid.columnStride + y;
      const always = cells[cell] & (NOT_BARE | GATE);
      // Which of the eight neighbours are not bare. These are `passesCorner`, for each direction and side.
      const n = cells[cell - stride] & NOT_BARE;
      const s = cells[cell + stride] & NOT_BARE;
      const w = cells[cell - 1] & NOT_BARE;
      const e = cells[cell + 1] & NOT_BARE;
      const nw = cells[cell - stride - 1] & NOT_BARE;
      const ne = cells[cell - stride + 1] & NOT_BARE;
      const sw = cells[cell + stride - 1] & NOT_BARE;
      const se = cells[cell + stride + 1] & NOT_BARE;
      const east = always | (n ? 0 : nw) | (s ? 0 : sw);
      const west = always | (n ? 0 : ne) | (s ? 0 : se);
      const south = always | (w ? 0 : nw) | (e ? 0 : ne);
      const north = always | (w ? 0 : sw) | (e ? 0 : se);
      const gate = cells[cell] & FURNITURE_GATE;
      setBit(stops.east, cell, east);
      setBit(stops.west, cell, west);
      setBit(stops.south, byColumn, south);
      setBit(stops.north, byColumn, north);
      setBit(furnitureStops.east, cell, east | gate);
      setBit(furnitureStops.west, cell, west | gate);
      setBit(furnitureStops.south, byColumn, south | gate);
      setBit(furnitureStops.north, byColumn, north | gate);
    }
  }
}

/** Sets it unless `on` is 0. */
function setBit(bits: Int32Array, index: number, on: number): void {
  bits[index >> 5] = (bits[index >> 5] & ~(1 << index)) | (((0 - on) >>> 31) << index);
}

/** The distance to the first set bit above `from`. */
export function stopAbove(bits: Int32Array, from: number): number {
  let at = (from + 1) >> 5;
  let word = bits[at] & (-1 << (from + 1));
  while (word === 0) word = bits[++at];
  return (at << 5) + 31 - Math.clz32(word & -word) - from;
}

/** The distance to the first set bit below `from`. */
export function stopBelow(bits: Int32Array, from: number): number {
  let at = (from - 1) >> 5;
  let word = bits[at] & ~(-2 << (from - 1));
  while (word === 0) word = bits[--at];
  return from - (at << 5) - 31 + Math.clz32(word);
}
