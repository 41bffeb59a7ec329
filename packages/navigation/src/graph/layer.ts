import { sharedArray } from "@populace/core";
import { clippedBox, type Grid, type TileBox, tileAt } from "../grid/grid.js";
import { Ground } from "../ground.js";
import type { Graph, Layer } from "./graph.js";
import { sidesWithin } from "./portal-index.js";

/** Bare floor, which searches jump across. */
export const OPEN = 0;
/** Bare floor beside a special cell, or at a portal. A jump stops here, to look at the links. */
export const GATE = 1;
/** Holds an anchored entity: whether it can be entered, and at what cost, depends on who asks. */
export const SPECIAL = 2;
export const BLOCKED = 4;
export const NOT_BARE = SPECIAL | BLOCKED;

/**
 * A grid as bodies of one size see it. Cell (x, y) is the square of `size` tiles a side whose top left tile is (x, y).
 * Each of the four bit sets marks the cells at which a straight jump in its direction must stop, so that a jump reads
 * 32 cells at a time. A bit depends only on the cell's neighbours, so an edit is repaired where it lies.
 */
export function createLayer(graph: Graph, grid: Grid, size: number): Layer {
  const stops = (): Int32Array => sharedArray(Int32Array, (grid.live.length >> 5) + 1).fill(-1);
  const cells = sharedArray(Uint8Array, grid.live.length).fill(BLOCKED);
  const repairs = sharedArray(Int32Array, 1);
  const layer = { grid, size, cells, east: stops(), west: stops(), south: stops(), north: stops(), repairs };
  repairLayer(graph, layer, { left: 0, top: 0, right: grid.width, bottom: grid.height });
  return layer;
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
  return {
    grid: layer.grid,
    size: layer.size,
    cells: copied(layer.cells, spare?.cells),
    east: copied(layer.east, spare?.east),
    west: copied(layer.west, spare?.west),
    south: copied(layer.south, spare?.south),
    north: copied(layer.north, spare?.north),
    repairs: copied(layer.repairs, spare?.repairs),
  };
}

/** Makes a box of tiles in a copy into walls; or, given the original, into what they are there. */
export function overwrite(copy: Layer, box: TileBox, original?: Layer): void {
  const { grid, cells } = copy;
  const covering = cellsCovering(copy, box);
  for (let y = covering.top; y < covering.bottom; y++) {
    for (let cell = tileAt(grid, covering.left, y), end = tileAt(grid, covering.right, y); cell < end; cell++)
      cells[cell] = original ? original.cells[cell] : BLOCKED;
  }
  markStops(copy, withNeighbours(grid, covering));
}

function cellsCovering({ grid, size }: Layer, { left, top, right, bottom }: TileBox): TileBox {
  return clippedBox(grid, left - size + 1, top - size + 1, right, bottom);
}

function withNeighbours(grid: Grid, { left, top, right, bottom }: TileBox): TileBox {
  return clippedBox(grid, left - 1, top - 1, right + 1, bottom + 1);
}

function classify({ grid, size, cells }: Layer, box: TileBox): void {
  for (let y = box.top; y < box.bottom; y++) {
    for (let x = box.left; x < box.right; x++) {
      const cell = tileAt(grid, x, y);
      let kind = x + size > grid.width || y + size > grid.height ? BLOCKED : OPEN;
      for (let row = 0; row < size && kind !== BLOCKED; row++) {
        for (let column = 0; column < size && kind !== BLOCKED; column++) {
          const pattern = grid.patterns[cell + row * grid.stride + column];
          if (pattern !== Ground.Floor) kind = pattern <= Ground.Void ? BLOCKED : SPECIAL;
        }
      }
      cells[cell] = kind;
    }
  }
}

function markGates(graph: Graph, { grid, size, cells }: Layer, box: TileBox): void {
  const { stride } = grid;
  for (let y = box.top; y < box.bottom; y++) {
    for (let cell = tileAt(grid, box.left, y), end = tileAt(grid, box.right, y); cell < end; cell++) {
      if (cells[cell] & NOT_BARE) continue;
      const beside = cells[cell - 1] | cells[cell + 1] | cells[cell - stride] | cells[cell + stride];
      cells[cell] = beside & SPECIAL ? GATE : OPEN;
    }
  }
  for (const end of sidesWithin(graph, grid.index, box.left, box.top, box.right + size, box.bottom + size)) {
    for (let y = Math.max(box.top, Math.floor(end.y) - size + 1); y <= end.y && y < box.bottom; y++) {
      for (let x = Math.max(box.left, Math.floor(end.x) - size + 1); x <= end.x && x < box.right; x++) {
        if (cells[tileAt(grid, x, y)] === OPEN) cells[tileAt(grid, x, y)] = GATE;
      }
    }
  }
}

/** Whether a jump that reached `cell` by `step` has just passed a corner on the given side, and so may turn there. */
export function passesCorner(cells: Uint8Array, cell: number, step: number, side: number): boolean {
  return (cells[cell + side] & NOT_BARE) === 0 && (cells[cell + side - step] & NOT_BARE) !== 0;
}

function markStops({ grid, cells, east, west, south, north }: Layer, box: TileBox): void {
  const { stride } = grid;
  for (let y = box.top; y < box.bottom; y++) {
    for (let x = box.left; x < box.right; x++) {
      const cell = tileAt(grid, x, y);
      const byColumn = grid.columnZero + x * grid.columnStride + y;
      setBit(east, cell, stopsAt(cells, cell, 1, stride));
      setBit(west, cell, stopsAt(cells, cell, -1, stride));
      setBit(south, byColumn, stopsAt(cells, cell, stride, 1));
      setBit(north, byColumn, stopsAt(cells, cell, -stride, 1));
    }
  }
}

function stopsAt(cells: Uint8Array, cell: number, step: number, side: number): boolean {
  return cells[cell] !== OPEN || passesCorner(cells, cell, step, side) || passesCorner(cells, cell, step, -side);
}

function setBit(bits: Int32Array, index: number, on: boolean): void {
  if (on) bits[index >> 5] |= 1 << index;
  else bits[index >> 5] &= ~(1 << index);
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
