import type { CellCosts } from "../graph/cell-costs.js";
import type { Graph, GraphNode, Layer, Stops } from "../graph/graph.js";
import {
  BLOCKED,
  FURNISHED,
  FURNITURE_GATE,
  GATE,
  gatesOf,
  NOT_BARE,
  OPEN,
  passesCorner,
  SPECIAL,
  stopAbove,
  stopBelow,
  WEIGHTED,
} from "../graph/layer.js";
import { hasOnlySteps, linksFrom, splitPattern } from "../graph/links.js";
import { octile } from "../graph/octile.js";
import { tileAt } from "../grid/grid.js";
import { Heuristic } from "./heuristic.js";
import { OpenList } from "./open-list.js";
import { SearchNodes } from "./search-nodes.js";
import { Work } from "./work.js";

// Directions 0 to 3 are east, south, west and north. Direction 4 + n lies between n and the one after it.
const STEP_X = Int32Array.of(1, 0, -1, 0, 1, -1, -1, 1);
const STEP_Y = Int32Array.of(0, 1, 0, -1, 1, 1, -1, -1);
const STARTED = 8;
/** Into or out of a special cell that is whole. */
export const STEPPED = 9;
export const LINKED = 10;
const TRY_LINKS = 1 << 8;

/** A diagonal that leads away from the goal is put back in the open list after this many cells. */
const DIAGONAL_STRIDE = 24;
/** Costs that differ by less are equal. */
const TIE = 1e-9;
/** A search that has stopped at or beside so many special cells is among furniture, where jumps are short. */
const CLUTTER_STOPS = 8;

export const NO_PATH = -1;
export const GAVE_UP = -2;

/**
 * A* over a layer. Across bare floor it jumps from corner to corner (jump point search, never cutting a corner);
 * special cells and portals are entered by their links, from the gates at which every jump stops.
 */
export class Search {
  readonly nodes: SearchNodes = new SearchNodes();
  /** To be aimed at the goal before `find`. */
  readonly heuristic: Heuristic = new Heuristic();
  work = 0;
  /** `find` gives up when `work` passes the first; or, once it is among furniture, the second. */
  mostWork = Infinity;
  mostWorkInClutter = Infinity;

  private readonly open = new OpenList();
  private graph!: Graph;
  private costs!: CellCosts;
  private clutter = 0;
  private gates = GATE;
  private weight = 1;
  private mostCost = Infinity;
  // The grid of the node being expanded, and the goal's cell if it is there.
  private layer!: Layer;
  private table!: Int32Array;
  private stops!: Stops;
  private goalX = -1;
  private goalY = -1;

  /**
   * Returns the goal's node, `NO_PATH` or `GAVE_UP`. The heuristic is multiplied by `weight`, which bounds how much dearer than the
   * cheapest the path can be. Nothing dearer than `mostCost` is looked at.
   */
  find(graph: Graph, costs: CellCosts, start: GraphNode, goal: GraphNode, weight: number, mostCost = Infinity): number {
    const { nodes, open } = this;
    this.graph = graph;
    this.costs = costs;
    this.clutter = 0;
    this.gates = gatesOf(costs.agent);
    this.weight = weight;
    this.mostCost = mostCost;
    nodes.reset();
    open.size = 0;
    const last = this.nodeOf(goal);
    this.reach(this.nodeOf(start), -1, 0, STARTED);
    let grid = -1;
    while (open.size > 0) {
      const node = open.pop();
      if (node === last) return last;
      if (this.work > (this.clutter < CLUTTER_STOPS ? this.mostWork : this.mostWorkInClutter)) return GAVE_UP;
      if (nodes.grid[node] !== grid) {
        grid = nodes.grid[node];
        this.layer = graph.layers[grid][costs.agent.layer];
        this.table = nodes.tableFor(this.layer.grid);
        this.stops = this.gates & FURNITURE_GATE ? this.layer.furnitureStops : this.layer.stops;
        this.goalX = grid === goal.grid ? goal.x : -1;
        this.goalY = grid === goal.grid ? goal.y : -1;
      }
      this.expand(node);
    }
    return NO_PATH;
  }

  private expand(node: number): void {
    const { nodes } = this;
    const x = nodes.x[node];
    const y = nodes.y[node];
    // A node reached again more cheaply tries only the directions that are new to it.
    const ways = this.waysOn(tileAt(this.layer.grid, x, y), nodes.arrival[node]) & ~nodes.tried[node];
    nodes.tried[node] |= ways;
    this.work += Work.Expansion;
    if (this.clutter < CLUTTER_STOPS && this.isByFurniture(tileAt(this.layer.grid, x, y))) this.clutter++;
    for (let rest = ways & 0xff; rest !== 0; rest &= rest - 1) {
      const direction = 31 - Math.clz32(rest & -rest);
      if (direction >= 4) this.jumpDiagonally(node, x, y, direction);
      else if (direction & 1) this.jumpDown(node, x, y, 2 - direction);
      else this.jumpAcross(node, x, y, 1 - direction);
    }
    if (!(ways & TRY_LINKS)) return;
    if (hasOnlySteps(this.costs, this.layer, x, y)) this.takeSteps(node, x, y);
    else this.takeLinks(node);
  }

  private isByFurniture(cell: number): boolean {
    const { cells, grid } = this.layer;
    const [above, below] = [cell - grid.stride, cell + grid.stride];
    const corners = cells[above - 1] | cells[above + 1] | cells[below - 1] | cells[below + 1];
    return cells[cell] !== OPEN || (corners & SPECIAL) !== 0;
  }

  /** The directions left after pruning those that a path of equal cost can take without passing this cell. */
  private waysOn(cell: number, arrival: number): number {
    const { cells, grid } = this.layer;
    if (cells[cell] & SPECIAL) return TRY_LINKS;
    const links = cells[cell] & this.gates ? TRY_LINKS : 0;
    if (arrival >= STARTED) return links | 0xff;
    const next = (arrival + 1) & 3;
    if (arrival >= 4) return links | (1 << arrival) | (1 << (arrival & 3)) | (1 << next);
    const before = (arrival + 3) & 3;
    const step = STEP_X[arrival] + STEP_Y[arrival] * grid.stride;
    const side = STEP_X[next] + STEP_Y[next] * grid.stride;
    let ways = links | (1 << arrival);
    if (passesCorner(cells, cell, step, side)) ways |= (1 << next) | (16 << arrival);
    if (passesCorner(cells, cell, step, -side)) ways |= (1 << before) | (16 << before);
    return ways;
  }

  private jumpAcross(parent: number, x: number, y: number, step: number): void {
    const { grid, cells } = this.layer;
    const { east, west } = this.stops;
    const cell = tileAt(grid, x, y);
    let distance = step > 0 ? stopAbove(east, cell) : stopBelow(west, cell);
    if (y === this.goalY) {
      const toGoal = (this.goalX - x) * step;
      if (toGoal > 0 && toGoal < distance) distance = toGoal;
    }
    if (cells[cell + distance * step] & NOT_BARE) return;
    this.land(x + distance * step, y, parent, 1 - step);
  }

  private jumpDown(parent: number, x: number, y: number, step: number): void {
    const { grid, cells } = this.layer;
    const { south, north } = this.stops;
    const byColumn = grid.columnZero + x * grid.columnStride + y;
    let distance = step > 0 ? stopAbove(south, byColumn) : stopBelow(north, byColumn);
    if (x === this.goalX) {
      const toGoal = (this.goalY - y) * step;
      if (toGoal > 0 && toGoal < distance) distance = toGoal;
    }
    if (cells[tileAt(grid, x, y + distance * step)] & NOT_BARE) return;
    this.land(x, y + distance * step, parent, 2 - step);
  }

  /**
   * What the straight jumps find gets `parent` as its parent: the way there is diagonal first, then straight. They
   * need not look for the goal, since the diagonal stops where it comes level with it.
   */
  private jumpDiagonally(parent: number, fromX: number, fromY: number, direction: number): void {
    const { grid, cells } = this.layer;
    const { east, west, south, north } = this.stops;
    const stepX = STEP_X[direction];
    const stepY = STEP_Y[direction];
    const stepDown = (stepY * grid.stride) | 0;
    const stepByColumn = (stepX * grid.columnStride + stepY) | 0;
    const towardsGoal = Math.min(Math.imul(this.goalX - fromX, stepX), Math.imul(this.goalY - fromY, stepY));
    const limit = this.goalX >= 0 && towardsGoal > 0 ? towardsGoal : DIAGONAL_STRIDE;
    let cell = tileAt(grid, fromX, fromY);
    let byColumn = grid.columnZero + fromX * grid.columnStride + fromY;
    const across = stepX > 0 ? east : west;
    const down = stepY > 0 ? south : north;
    const { gates } = this;
    let steps = 0;
    while (((cells[cell + stepX] | cells[cell + stepDown] | cells[cell + stepX + stepDown]) & NOT_BARE) === 0) {
      cell = (cell + stepX + stepDown) | 0;
      byColumn = (byColumn + stepByColumn) | 0;
      if (++steps === limit || cells[cell] & gates) {
        this.land(fromX + steps * stepX, fromY + steps * stepY, parent, direction);
        break;
      }
      const dx = stepX > 0 ? stopAbove(across, cell) : (0 - stopBelow(across, cell)) | 0;
      if ((cells[cell + dx] & NOT_BARE) === 0)
        this.land(fromX + steps * stepX + dx, fromY + steps * stepY, parent, 1 - stepX);
      const dy = stepY > 0 ? stopAbove(down, byColumn) : (0 - stopBelow(down, byColumn)) | 0;
      if ((cells[cell + Math.imul(dy, grid.stride)] & NOT_BARE) === 0) {
        this.land(fromX + steps * stepX, fromY + steps * stepY + dy, parent, 2 - stepY);
      }
    }
    this.work += steps * Work.DiagonalCell;
  }

  private takeSteps(node: number, x: number, y: number): void {
    const { nodes, layer } = this;
    const { grid, cells } = layer;
    const cell = tileAt(grid, x, y);
    for (let side = 0; side < 4; side++) {
      const beside = cell + STEP_X[side] + STEP_Y[side] * grid.stride;
      if (((cells[cell] | cells[beside]) & SPECIAL) === 0) continue;
      const cost = nodes.cost[node] + (1 + this.costs.at(layer, beside));
      if (cost === Infinity) continue;
      const next = nodes.at(this.table, beside, grid.index, x + STEP_X[side], y + STEP_Y[side], 1);
      if (cost < nodes.cost[next] - TIE) this.reach(next, node, cost, STEPPED);
    }
    if (layer.weighted !== 0) this.takeDiagonalSteps(node, x, y);
  }

  /** Into, out of and across weighted ground. No step cuts the corner of anything dearer than both its ends. */
  private takeDiagonalSteps(node: number, x: number, y: number): void {
    const { nodes, layer, costs } = this;
    const { grid, cells } = layer;
    const cell = tileAt(grid, x, y);
    for (let direction = 4; direction < 8; direction++) {
      const [across, down] = [cell + STEP_X[direction], cell + STEP_Y[direction] * grid.stride];
      const to = across + down - cell;
      const ends = cells[cell] | cells[to];
      if ((ends & WEIGHTED) === 0 || (ends | cells[across] | cells[down]) & (BLOCKED | FURNISHED)) continue;
      const penalty = costs.at(layer, to);
      if (Math.max(costs.at(layer, across), costs.at(layer, down)) > Math.max(costs.at(layer, cell), penalty)) continue;
      const cost = nodes.cost[node] + Math.SQRT2 * (1 + penalty);
      const next = nodes.at(this.table, to, grid.index, x + STEP_X[direction], y + STEP_Y[direction], 1);
      if (cost < nodes.cost[next] - TIE) this.reach(next, node, cost, STEPPED);
    }
  }

  private takeLinks(node: number): void {
    const { nodes } = this;
    this.work += Work.Links;
    for (const link of linksFrom(this.graph, this.costs.agent, nodes.nodeAt(node))) {
      const next = this.nodeOf(link);
      const cost = nodes.cost[node] + link.cost;
      if (cost < nodes.cost[next] - TIE) this.reach(next, node, cost, LINKED + nodes.links.push(link) - 1);
    }
  }

  /** The end of a jump from `parent`, which is as long as the octile distance between them. */
  private land(x: number, y: number, parent: number, direction: number): void {
    const { nodes } = this;
    const { grid } = this.layer;
    const node = nodes.at(this.table, tileAt(grid, x, y), grid.index, x, y, 1);
    const cost = nodes.cost[parent] + octile(x - nodes.x[parent], y - nodes.y[parent]);
    if (cost < nodes.cost[node] - TIE) this.reach(node, parent, cost, direction);
  }

  private reach(node: number, parent: number, cost: number, arrival: number): void {
    const { nodes } = this;
    const rest = this.heuristic.from(nodes.grid[node], nodes.x[node], nodes.y[node], cost);
    if (cost + rest > this.mostCost) return;
    this.work += Work.Push;
    nodes.cost[node] = cost;
    nodes.parent[node] = parent;
    nodes.arrival[node] = arrival;
    this.open.push(node, cost + this.weight * rest);
  }

  private nodeOf({ grid, x, y, polygon }: GraphNode): number {
    const layer = this.graph.layers[grid][this.costs.agent.layer];
    const cell = tileAt(layer.grid, x, y);
    const polygons = splitPattern(this.graph, layer, cell)?.polygons.length ?? 1;
    return this.nodes.at(this.nodes.tableFor(layer.grid), cell, grid, x, y, polygons) + polygon;
  }
}
