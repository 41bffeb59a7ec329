import { cos, length, sin, TAU } from "@populace/core";
import type { AgentProfile } from "../barrier.js";
import type { CellCosts } from "../graph/cell-costs.js";
import type { Endpoint, Graph, GraphNode, Layer } from "../graph/graph.js";
import { BLOCKED, FURNISHED, gatesOf, NOT_BARE, SPECIAL, WEIGHTED } from "../graph/layer.js";
import { hasOnlySteps, linksFrom, mayStopAt, SIDE_X, SIDE_Y } from "../graph/links.js";
import { CRUMBS } from "../graph/polygons.js";
import { contains, type Grid, localX, localY, tileAt, worldX, worldY } from "../grid/grid.js";
import { doubled } from "./open-list.js";
import { Work } from "./work.js";

/** A flood steps in four directions, so the far corner of its circle is this many ranges' walk away. */
export const WALK_PER_RANGE = Math.SQRT2;

/** One grid's part in a flood. */
interface FloodedGrid {
  readonly layer: Layer;
  /** By cell: the number of the last flood that reached it. */
  readonly reached: Uint16Array;
  /** The flood's centre, in cell coordinates. */
  readonly centreX: number;
  readonly centreY: number;
}

/** What a metre costs where a path starts. A wanderer in a swamp must look as far as one on dry land. */
export function costAtStart(costs: CellCosts, { grid: index, pointX, pointY }: Endpoint): number {
  const grid = costs.graph.grids[index] as Grid;
  if (costs.agent.ground.weighted === 0 || !contains(grid, pointX, pointY)) return 1;
  const surcharge = costs.groundSurcharges()[grid.patterns[tileAt(grid, pointX | 0, pointY | 0)]];
  return surcharge < Infinity ? 1 + surcharge : 1;
}

/** A random unfurnished cell within range on the start's grid, whether or not it can be walked to; undefined for any other. */
export function guessSpot(
  graph: Graph,
  agent: AgentProfile,
  start: Endpoint,
  range: number,
  roll: number,
): Endpoint | undefined {
  const { grid, cells, size } = graph.layers[start.grid][agent.layer];
  const distance = (range + 1) * Math.sqrt(roll);
  const angle = TAU * ((roll * 0x400) % 1);
  const x = Math.floor(start.pointX + distance * cos(angle) - (size - 1) / 2);
  const y = Math.floor(start.pointY + distance * sin(angle) - (size - 1) / 2);
  const spot = { grid: start.grid, x, y, polygon: 0, pointX: x + size / 2, pointY: y + size / 2 };
  const isInRange = length(spot.pointX - start.pointX, spot.pointY - start.pointY) <= range;
  if (!isInRange || !contains(grid, x, y) || cells[tileAt(grid, x, y)] & (BLOCKED | FURNISHED)) return undefined;
  return mayStopAt(graph, agent, spot.grid, spot.pointX, spot.pointY) ? spot : undefined;
}

/** A breadth-first search outwards, which picks a random spot that is both near and no long walk away. */
export class Flood {
  work = 0;

  private marks: (Uint16Array | undefined)[] = [];
  private number = 0;
  private gates = 0;
  private rangeSquared = 0;
  private costPerStep = 1;
  /** Unfurnished cells in the order reached, each as `y << 16 | x`, and their grids. */
  private cells = new Int32Array(2048);
  private grids = new Int32Array(2048);
  private count = 0;
  /** By the depth at which each is due: nodes behind a link, which may cost more than one step. */
  private delayed: (GraphNode[] | undefined)[] = [];
  private readonly specialsReached = new Set<number>();
  private flooded: FloodedGrid[] = [];
  private costs!: CellCosts;
  private start!: Endpoint;

  /** `roll` is from 0 to 1. With no spot in range, the answer is the start. */
  pick(costs: CellCosts, start: Endpoint, range: number, roll: number): Endpoint {
    this.begin(costs, start, range);
    // The n-th cell reached is as good as any, and the flood can stop there.
    const wanted = Math.floor(roll * Math.PI * range * range);
    let next = 0;
    for (let depth = 0; this.count <= wanted; depth++) {
      for (const place of this.delayed[depth] ?? []) this.arrive(place, depth);
      if (depth + 1 > range * WALK_PER_RANGE || (next === this.count && depth + 1 >= this.delayed.length)) break;
      for (const end = this.count; next < end; next++) this.spread(next, depth);
    }
    this.work += this.count;
    if (this.count === 0) return start;
    const chosen = wanted < this.count ? wanted : Math.floor(((roll * 0x40) % 1) * this.count);
    const half = costs.agent.size / 2;
    for (let tries = 0; tries < this.count; tries++) {
      const at = (chosen + tries) % this.count;
      const [grid, x, y] = [this.grids[at], this.cells[at] & 0xffff, this.cells[at] >> 16];
      if (mayStopAt(costs.graph, costs.agent, grid, x + half, y + half))
        return { grid, x, y, polygon: 0, pointX: x + half, pointY: y + half };
    }
    return start;
  }

  /** Frees the tables of grids that have gone. */
  keepOnly(grids: readonly (Grid | undefined)[]): void {
    this.marks = this.marks.map((reached, index) => (grids[index] ? reached : undefined));
  }

  private begin(costs: CellCosts, start: Endpoint, range: number): void {
    this.costs = costs;
    this.gates = gatesOf(costs.agent);
    this.start = start;
    this.costPerStep = costAtStart(costs, start);
    this.rangeSquared = range * range;
    this.count = 0;
    this.flooded = [];
    this.delayed = [[start]];
    if (this.specialsReached.size > 0) this.specialsReached.clear();
    if (++this.number <= 0xffff) return;
    this.number = 1;
    for (const reached of this.marks) reached?.fill(0);
  }

  private spread(index: number, depth: number): void {
    const area = this.flooded[this.grids[index]];
    const { grid, cells } = area.layer;
    const x = this.cells[index] & 0xffff;
    const y = this.cells[index] >> 16;
    const cell = tileAt(grid, x, y);
    const { reached } = area;
    // Its links were followed when it was reached.
    if (cells[cell] === WEIGHTED) return;
    if (reached[cell + 1] !== this.number) this.enter(area, cell + 1, x + 1, y);
    if (reached[cell - 1] !== this.number) this.enter(area, cell - 1, x - 1, y);
    if (reached[cell + grid.stride] !== this.number) this.enter(area, cell + grid.stride, x, y + 1);
    if (reached[cell - grid.stride] !== this.number) this.enter(area, cell - grid.stride, x, y - 1);
    if (cells[cell] & this.gates) this.followLinks(area.layer, x, y, 0, depth);
  }

  private enter(area: FloodedGrid, cell: number, x: number, y: number): void {
    area.reached[cell] = this.number;
    if ((area.layer.cells[cell] & NOT_BARE) === 0) this.list(area, x, y);
  }

  private list(area: FloodedGrid, x: number, y: number): void {
    const dx = x - area.centreX;
    const dy = y - area.centreY;
    if (dx * dx + dy * dy > this.rangeSquared) return;
    if (this.count === this.cells.length) {
      this.cells = doubled(this.cells);
      this.grids = doubled(this.grids);
    }
    this.cells[this.count] = (y << 16) | x;
    this.grids[this.count++] = area.layer.grid.index;
  }

  private arrive(place: GraphNode, depth: number): void {
    const area = this.floodedGrid(place.grid);
    const cell = tileAt(area.layer.grid, place.x, place.y);
    if ((area.layer.cells[cell] & NOT_BARE) === 0) {
      if (area.reached[cell] !== this.number) this.enter(area, cell, place.x, place.y);
      return;
    }
    const key = (cell * CRUMBS * CRUMBS + place.polygon) * this.costs.graph.grids.length + place.grid;
    if (this.specialsReached.has(key)) return;
    this.specialsReached.add(key);
    if (area.layer.cells[cell] === WEIGHTED) this.list(area, place.x, place.y);
    this.followLinks(area.layer, place.x, place.y, place.polygon, depth);
  }

  private followLinks(layer: Layer, x: number, y: number, polygon: number, depth: number): void {
    const { costs } = this;
    const { grid, cells } = layer;
    if (!hasOnlySteps(costs, layer, x, y)) {
      this.work += Work.Links;
      for (const link of linksFrom(costs.graph, costs.agent, { grid: grid.index, x, y, polygon }))
        if (!link.portal?.oneWay) this.delay(link, depth + Math.ceil(link.cost / this.costPerStep));
      return;
    }
    const cell = tileAt(grid, x, y);
    this.work += Work.Expansion;
    for (let side = 0; side < 4; side++) {
      const beside = cell + SIDE_X[side] + SIDE_Y[side] * grid.stride;
      const cost = (cells[cell] | cells[beside]) & SPECIAL ? 1 + costs.at(layer, beside) : Infinity;
      if (cost < Infinity)
        this.delay(
          { grid: grid.index, x: x + SIDE_X[side], y: y + SIDE_Y[side], polygon: 0 },
          depth + Math.ceil(cost / this.costPerStep),
        );
    }
  }

  private delay(node: GraphNode, due: number): void {
    if (due * due <= 2 * this.rangeSquared && !this.delayed[due]?.push(node)) this.delayed[due] = [node];
  }

  private floodedGrid(index: number): FloodedGrid {
    if (this.flooded[index]) return this.flooded[index];
    const { start } = this;
    const { graph, agent } = this.costs;
    const layer = graph.layers[index][agent.layer];
    const home = graph.grids[start.grid] as Grid;
    const x = worldX(home, start.pointX, start.pointY);
    const y = worldY(home, start.pointX, start.pointY);
    const reached = this.marks[index] ?? new Uint16Array(layer.cells.length);
    this.marks[index] = reached;
    const half = agent.size / 2;
    const centreX = localX(layer.grid, x, y) - half;
    this.flooded[index] = { layer, reached, centreX, centreY: localY(layer.grid, x, y) - half };
    return this.flooded[index];
  }
}
