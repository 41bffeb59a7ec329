import { CHUNK_TILES, chunkBox, type TileBox, tileAt } from "../grid/grid.js";
import type { Graph, Layer } from "./graph.js";
import { BLOCKED, FURNISHED } from "./layer.js";
import { splitPattern } from "./links.js";

const UNLABELLED = 0xffff;
/** What ground costs has no bearing on where it leads. */
const NOT_FLOOR = BLOCKED | FURNISHED;

export interface ChunkRegions {
  /** Each patch of connected floor is one region, and so is each node of a furnished cell. */
  count: number;
  /** x, y of each furnished cell. */
  specials: number[];
  /** Pairs of regions that touch: ours, then one of the chunk to the east or to the south. */
  eastSeams: number[];
  southSeams: number[];
}

/** A layer reduced to a few connected regions in each chunk, which `Reachability` joins into components. */
export class Regions {
  /** By cell: its region within its chunk. A split tile's polygons count on from there. */
  readonly label: Uint16Array;
  readonly chunks: ChunkRegions[];
  private readonly stack = new Int32Array(CHUNK_TILES * CHUNK_TILES);

  constructor(
    private readonly graph: Graph,
    private readonly layer: Layer,
  ) {
    const { grid } = layer;
    this.label = new Uint16Array(layer.cells.length);
    this.chunks = Array.from({ length: grid.chunksAcross * grid.chunksDown }, () => ({
      count: 0,
      specials: [],
      eastSeams: [],
      southSeams: [],
    }));
    this.repair({ left: 0, top: 0, right: grid.width, bottom: grid.height });
  }

  repair(changed: TileBox): void {
    const across = this.layer.grid.chunksAcross;
    const [left, top, right, bottom] = [changed.left, changed.top, changed.right - 1, changed.bottom - 1].map((edge) =>
      Math.floor(edge / CHUNK_TILES),
    );
    for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) this.relabel(y * across + x);
    for (let y = Math.max(0, top - 1); y <= bottom; y++) {
      for (let x = Math.max(0, left - 1); x <= right; x++) this.findSeams(y * across + x);
    }
  }

  private relabel(index: number): void {
    const { grid, cells } = this.layer;
    const box = chunkBox(grid, index);
    const chunk = this.chunks[index];
    chunk.count = 0;
    chunk.specials = [];
    for (let y = box.top; y < box.bottom; y++) {
      this.label.fill(UNLABELLED, tileAt(grid, box.left, y), tileAt(grid, box.right, y));
    }
    for (let y = box.top; y < box.bottom; y++) {
      for (let x = box.left; x < box.right; x++) {
        const cell = tileAt(grid, x, y);
        if (cells[cell] === FURNISHED) {
          this.label[cell] = chunk.count;
          chunk.count += splitPattern(this.graph, this.layer, cell)?.polygons.length ?? 1;
          chunk.specials.push(x, y);
        } else if (this.isUnclaimed(cell)) {
          this.fill(box, x, y, chunk.count++);
        }
      }
    }
  }

  private isUnclaimed(cell: number): boolean {
    return this.label[cell] === UNLABELLED && (this.layer.cells[cell] & NOT_FLOOR) === 0;
  }

  /** Four neighbours are enough: a diagonal step needs both cells beside it. */
  private fill(box: TileBox, startX: number, startY: number, region: number): void {
    let waiting = this.claim(startX, startY, region, 0);
    while (waiting > 0) {
      const x = this.stack[--waiting] & 0xffff;
      const y = this.stack[waiting] >> 16;
      if (x > box.left) waiting = this.claim(x - 1, y, region, waiting);
      if (x + 1 < box.right) waiting = this.claim(x + 1, y, region, waiting);
      if (y > box.top) waiting = this.claim(x, y - 1, region, waiting);
      if (y + 1 < box.bottom) waiting = this.claim(x, y + 1, region, waiting);
    }
  }

  private claim(x: number, y: number, region: number, waiting: number): number {
    const cell = tileAt(this.layer.grid, x, y);
    if (!this.isUnclaimed(cell)) return waiting;
    this.label[cell] = region;
    this.stack[waiting] = (y << 16) | x;
    return waiting + 1;
  }

  private findSeams(index: number): void {
    const { grid } = this.layer;
    const { left, top, right, bottom } = chunkBox(grid, index);
    this.chunks[index].eastSeams = this.seamsAlong(tileAt(grid, right - 1, top), grid.stride, bottom - top, 1);
    this.chunks[index].southSeams = this.seamsAlong(tileAt(grid, left, bottom - 1), 1, right - left, grid.stride);
  }

  private seamsAlong(first: number, step: number, count: number, across: number): number[] {
    const { cells } = this.layer;
    const seams: number[] = [];
    for (let i = 0, cell = first, joined = false; i < count; i++, cell += step) {
      const touching = ((cells[cell] | cells[cell + across]) & NOT_FLOOR) === 0;
      if (touching && !joined) seams.push(this.label[cell], this.label[cell + across]);
      joined = touching;
    }
    return seams;
  }
}
