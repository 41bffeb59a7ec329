import { type CellCosts, SPLIT } from "../graph/cell-costs.js";
import type { GraphNode, Layer } from "../graph/graph.js";
import { FURNISHED, NOT_BARE, SPECIAL, WEIGHTED } from "../graph/layer.js";
import { linksFrom, penaltyAt, splitPattern } from "../graph/links.js";
import { CRUMBS } from "../graph/polygons.js";
import { CHUNK_TILES, tileAt } from "../grid/grid.js";
import type { Polyline } from "../search/polyline.js";
import { Work } from "../search/work.js";

/** Costs within the hierarchy are whole numbers, so that equal ways tie exactly. */
export const UNITS_PER_METRE = 100;
export const UNREACHED = 1 << 29;
const STRAIGHT = UNITS_PER_METRE;
const DIAGONAL = Math.round(Math.SQRT2 * UNITS_PER_METRE);
/** Keeps the dearest way across a chunk under `UNREACHED`. */
const MOST_PENALTY_METRES = 10_000;

/** A chunk's square takes in the first column and row of the next chunks, so every step lies within some square. */
export const SQUARE_SIDE = CHUNK_TILES + 1;
/** With a blocked cell at each end of a row, and a blocked row above and below. */
const STRIDE = SQUARE_SIDE + 2;
const CELLS = STRIDE * STRIDE;
/** The nodes of split tiles are numbered after the cells. */
const MOST_NODES = CELLS * (1 + CRUMBS * CRUMBS);
const QUEUE_MASK = 0x1fff;

/** A link into, out of or within a split tile. */
interface Crossing {
  readonly to: number;
  readonly cost: number;
  readonly point: readonly [number, number];
}

/** Half of a penalty is paid on entering a node and half on leaving it, so that a way costs the same in both directions. */
export function halfOf(penalty: number): number {
  return Math.round((Math.min(penalty, MOST_PENALTY_METRES) * UNITS_PER_METRE) / 2);
}

/** Finds the cheapest ways from one node of a chunk's square to all the others, without leaving it. */
export class ChunkFlood {
  work = 0;
  /** By node: the cost from the source, or `UNREACHED`. */
  readonly cost: Int32Array = new Int32Array(MOST_NODES);

  private readonly parent = new Int16Array(MOST_NODES);
  /** By cell: 0 for bare floor, `UNREACHED` if it is blocked or split, and otherwise half its penalty, but at least 1. */
  private readonly toll = new Int32Array(CELLS);
  /** By cell: 1 if it is furnished. It is kept only for a layer that has weighted ground. */
  private readonly isFurnished = new Uint8Array(CELLS);
  private hasWeighted = false;
  private readonly queue = new Int16Array(QUEUE_MASK + 1);
  private readonly isQueued = new Uint8Array(MOST_NODES);
  private tail = 0;
  private nodeCount = CELLS;
  /** By split cell: the node of its first polygon. */
  private readonly firstNode = new Map<number, number>();
  private readonly crossings = new Map<number, Crossing[]>();
  private left = 0;
  private top = 0;
  private half = 0.5;

  /** Reads the square whose first cell is given. */
  load(costs: CellCosts, layer: Layer, left: number, top: number): void {
    const { toll } = this;
    const { grid, cells } = layer;
    this.left = left;
    this.top = top;
    this.half = layer.size / 2;
    this.nodeCount = CELLS;
    this.work += Work.Chunk;
    if (this.firstNode.size > 0) {
      this.firstNode.clear();
      this.crossings.clear();
    }
    toll.fill(UNREACHED);
    this.hasWeighted = false;
    if (layer.weighted !== 0) this.isFurnished.fill(0);
    const across = Math.min(SQUARE_SIDE, grid.width - left);
    for (let y = top, bottom = Math.min(top + SQUARE_SIDE, grid.height); y < bottom; y++) {
      const firstCell = tileAt(grid, left, y);
      const first = this.cellAt(left, y);
      for (let column = 0; column < across; column++) {
        const kind = cells[firstCell + column];
        if ((kind & NOT_BARE) === 0) toll[first + column] = 0;
        else if (kind & SPECIAL) this.loadSpecial(costs, layer, firstCell + column, first + column);
      }
    }
    if (this.firstNode.size > 0) for (const cell of this.firstNode.keys()) this.linkSplit(costs, layer, cell);
  }

  private holds(x: number, y: number): boolean {
    return x >= this.left && y >= this.top && x < this.left + SQUARE_SIDE && y < this.top + SQUARE_SIDE;
  }

  /** The number here of a node of the graph that lies in the square. */
  nodeAt(x: number, y: number, polygon: number): number {
    const cell = this.cellAt(x, y);
    return this.firstNode.size === 0 ? cell : (this.firstNode.get(cell) ?? cell) + polygon;
  }

  /** Breadth first, and a node that gets cheaper is queued again. Steps are so nearly equal that few are. */
  spreadFrom(source: number): void {
    const { cost, toll, queue, isQueued } = this;
    const hasCrossings = this.crossings.size > 0;
    cost.fill(UNREACHED, 0, this.nodeCount);
    this.tail = 0;
    this.offer(source, -1, 0);
    for (let head = 0; head < this.tail; head++) {
      const node = queue[head & QUEUE_MASK];
      isQueued[node] = 0;
      if (hasCrossings) this.cross(node);
      if (node >= CELLS) continue;
      const east = toll[node + 1];
      const south = toll[node + STRIDE];
      const west = toll[node - 1];
      const north = toll[node - STRIDE];
      const straight = cost[node] + toll[node] + STRAIGHT;
      if (straight + east < cost[node + 1]) this.offer(node + 1, node, straight + east);
      if (straight + south < cost[node + STRIDE]) this.offer(node + STRIDE, node, straight + south);
      if (straight + west < cost[node - 1]) this.offer(node - 1, node, straight + west);
      if (straight + north < cost[node - STRIDE]) this.offer(node - STRIDE, node, straight + north);
      if (this.hasWeighted) this.spreadAslant(node);
      if (toll[node] !== 0) continue;
      const diagonal = cost[node] + DIAGONAL;
      let to = node + STRIDE + 1;
      if (diagonal < cost[to] && (south | east | toll[to]) === 0) this.offer(to, node, diagonal);
      to = node + STRIDE - 1;
      if (diagonal < cost[to] && (south | west | toll[to]) === 0) this.offer(to, node, diagonal);
      to = node - STRIDE - 1;
      if (diagonal < cost[to] && (north | west | toll[to]) === 0) this.offer(to, node, diagonal);
      to = node - STRIDE + 1;
      if (diagonal < cost[to] && (north | east | toll[to]) === 0) this.offer(to, node, diagonal);
    }
    this.work += this.tail;
  }

  /**
   * Adds the corners of the way from a node back to the source. If the source stands for an end of a path, which lies
   * anywhere in its cell, the next cell stands in for it: going by its own centre could be a step backwards.
   */
  trace(from: number, line: Polyline, isToPathEnd: boolean): void {
    const { parent, toll } = this;
    for (let node = from, last = -1; node >= 0; last = node, node = parent[node]) {
      const next = parent[node];
      if (next < 0 && isToPathEnd) return;
      if (node < CELLS) {
        const isInLine = last >= 0 && next >= 0 && last < CELLS && next < CELLS && last - node === node - next;
        const isPassed = isInLine && (toll[last] | toll[next]) === 0 && !(isToPathEnd && parent[next] < 0);
        if (!isPassed) line.add(this.xOf(node) + this.half, this.yOf(node) + this.half);
      }
      if (next < 0 || (node < CELLS && next < CELLS)) continue;
      const { point } = (this.crossings.get(next) ?? []).find(({ to }) => to === node) as Crossing;
      line.add(point[0], point[1]);
    }
  }

  private offer(node: number, parent: number, cost: number): void {
    this.cost[node] = cost;
    this.parent[node] = parent;
    if (this.isQueued[node]) return;
    this.isQueued[node] = 1;
    this.queue[this.tail++ & QUEUE_MASK] = node;
  }

  /** The diagonal steps into, out of and across weighted ground, by the same rule as `Search` has. */
  private spreadAslant(node: number): void {
    const { cost, toll, isFurnished } = this;
    for (let corner = 0; corner < 4; corner++) {
      const across = node + (corner & 1 ? 1 : -1);
      const down = node + (corner & 2 ? STRIDE : -STRIDE);
      const to = across + down - node;
      const dearer = Math.max(toll[node], toll[to]);
      if (dearer === 0 || dearer === UNREACHED || Math.max(toll[across], toll[down]) > dearer) continue;
      if (isFurnished[node] | isFurnished[across] | isFurnished[down] | isFurnished[to]) continue;
      const total = cost[node] + DIAGONAL + Math.round(Math.SQRT2 * (toll[node] + toll[to]));
      if (total < cost[to]) this.offer(to, node, total);
    }
  }

  private cross(node: number): void {
    for (const { to, cost } of this.crossings.get(node) ?? [])
      if (this.cost[node] + cost < this.cost[to]) this.offer(to, node, this.cost[node] + cost);
  }

  private loadSpecial(costs: CellCosts, layer: Layer, cell: number, own: number): void {
    const penalty = costs.at(layer, cell);
    this.isFurnished[own] = +(layer.cells[cell] === FURNISHED);
    this.hasWeighted ||= layer.cells[cell] === WEIGHTED;
    if (penalty === SPLIT) {
      this.firstNode.set(own, this.nodeCount);
      this.nodeCount += splitPattern(costs.graph, layer, cell)?.polygons.length ?? 1;
    } else if (penalty < Infinity) {
      this.toll[own] = Math.max(1, halfOf(penalty));
    }
  }

  private linkSplit({ graph, agent }: CellCosts, layer: Layer, cell: number): void {
    const [x, y] = [this.xOf(cell), this.yOf(cell)];
    const count = splitPattern(graph, layer, tileAt(layer.grid, x, y))?.polygons.length ?? 1;
    for (let polygon = 0; polygon < count; polygon++) {
      const from: GraphNode = { grid: layer.grid.index, x, y, polygon };
      const penalty = penaltyAt(graph, agent, from);
      if (penalty === Infinity) continue;
      this.work += Work.Links;
      const node = this.nodeAt(x, y, polygon);
      for (const link of linksFrom(graph, agent, from)) {
        if (!link.crossing || !this.holds(link.x, link.y)) continue;
        const beyond = penaltyAt(graph, agent, link);
        const cost = Math.max(1, 2 * halfOf(link.cost - beyond) + halfOf(penalty) + halfOf(beyond));
        const to = this.nodeAt(link.x, link.y, link.polygon);
        this.addCrossing(node, { to, cost, point: link.crossing });
        if (to < CELLS) this.addCrossing(to, { to: node, cost, point: link.crossing });
      }
    }
  }

  private addCrossing(from: number, crossing: Crossing): void {
    if (!this.crossings.get(from)?.push(crossing)) this.crossings.set(from, [crossing]);
  }

  private cellAt(x: number, y: number): number {
    return (y - this.top + 1) * STRIDE + x - this.left + 1;
  }

  private xOf(cell: number): number {
    return this.left + (cell % STRIDE) - 1;
  }

  private yOf(cell: number): number {
    return this.top + ((cell / STRIDE) | 0) - 1;
  }
}
