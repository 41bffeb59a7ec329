import { length } from "@populace/core";
import type { AgentProfile } from "../barrier.js";
import { SKIN } from "../grid/disc.js";
import { contains, type Grid, tileAt } from "../grid/grid.js";
import { distanceTo } from "../grid/rectangle.js";
import { Ground } from "../ground.js";
import { hasKind } from "../grounds/ground-kind.js";
import { type CellCosts, SPLIT } from "./cell-costs.js";
import type { Graph, GraphNode, Layer, Portal, PortalEnd, PortalSide } from "./graph.js";
import { BLOCKED, FURNISHED, SPECIAL } from "./layer.js";
import { barriersCost, CRUMBS, type Pattern, type Polygon, penaltyOf, polygonAt, surchargeOf } from "./polygons.js";
import { firstSideFrom, sidesWithin } from "./portal-index.js";
import { mayEnter, portalCost } from "./portal-rules.js";

export const SIDE_X = Int32Array.of(1, 0, -1, 0);
export const SIDE_Y = Int32Array.of(0, 1, 0, -1);
/** Half a breadcrumb: fine enough to land in the middle of any gap. */
const CROSSING_STEP = 1 / (2 * CRUMBS);

/** A step to another node that is not a move across bare floor. */
export interface Link extends GraphNode {
  readonly cost: number;
  /** Where to cross the edge of a split tile. Elsewhere a path goes from centre to centre. */
  readonly crossing?: readonly [number, number];
  readonly portal?: Portal;
  /** Which end of the portal it comes out of. */
  readonly exit?: number;
}

/** The pattern whose polygons are a cell's nodes. A large body takes each of its cells whole, as one node. */
export function splitPattern(graph: Graph, { grid, size, cells }: Layer, cell: number): Pattern | undefined {
  if (size > 1 || cells[cell] !== FURNISHED) return undefined;
  const pattern = graph.patterns[grid.patterns[cell]];
  return pattern.crumbs ? pattern : undefined;
}

/** What it costs to enter a node, beyond the distance. Infinity if the agent cannot. */
export function penaltyAt(graph: Graph, agent: AgentProfile, { grid: index, x, y, polygon }: GraphNode): number {
  const { grid, size, cells } = graph.layers[index][agent.layer];
  const cell = tileAt(grid, x, y);
  if ((cells[cell] & SPECIAL) === 0) return cells[cell] === BLOCKED ? Infinity : 0;
  if (size === 1) return penaltyOf(graph.patterns[grid.patterns[cell]].polygons[polygon], agent);
  let [worst, ground] = [0, 0];
  for (let tile = 0; tile < size * size; tile++) {
    const pattern = graph.patterns[grid.patterns[cell + Math.floor(tile / size) * grid.stride + (tile % size)]];
    for (const part of pattern.polygons) worst = Math.max(worst, barriersCost(part, agent));
    ground += surchargeOf(pattern.polygons[0], agent);
  }
  // A barrier is in `size` cells along the way, and is dealt with once.
  return worst / size + ground / (size * size);
}

/** Whether a path of the agent's may end at a point, in tile coordinates, of a cell that it can enter. */
export function mayStopAt(graph: Graph, { ground }: AgentProfile, index: number, x: number, y: number): boolean {
  if (ground.avoided === ground.closed) return true;
  const grid = graph.grids[index] as Grid;
  const [polygon] = graph.patterns[grid.patterns[tileAt(grid, Math.floor(x), Math.floor(y))]].polygons;
  return polygon.ground === Ground.Floor && !hasKind(ground.avoided, polygon.kind ?? 0);
}

/** The node from which an agent uses one end of a portal, if that is on a grid and it can stand there. */
export function portalNode(graph: Graph, agent: AgentProfile, end: PortalEnd): GraphNode | undefined {
  const { size } = agent;
  const layer = graph.layers[end.grid]?.[agent.layer];
  if (!layer) return undefined;
  let mouth: GraphNode | undefined;
  let nearest = Infinity;
  for (let y = Math.max(0, Math.floor(end.y) - size + 1); y <= end.y; y++) {
    for (let x = Math.max(0, Math.floor(end.x) - size + 1); x <= end.x; x++) {
      const split = splitPattern(graph, layer, tileAt(layer.grid, x, y));
      const place = { grid: end.grid, x, y, polygon: split ? polygonAt(split, end.x - x, end.y - y) : 0 };
      const distance = length(x + size / 2 - end.x, y + size / 2 - end.y);
      if (distance >= nearest || penaltyAt(graph, agent, place) === Infinity) continue;
      nearest = distance;
      mouth = place;
    }
  }
  return mouth;
}

/**
 * The links that an agent can take from a node: those into or out of special cells, and through portals. Whether
 * a link can be taken is the same in both directions, but for a one-way portal.
 */
export function linksFrom(graph: Graph, agent: AgentProfile, from: GraphNode): Link[] {
  const layer = graph.layers[from.grid][agent.layer];
  const { grid, cells } = layer;
  const cell = tileAt(grid, from.x, from.y);
  const split = splitPattern(graph, layer, cell);
  const links: Link[] = [];
  if (split) addCrossings(links, graph, agent, from, from.x, from.y);
  for (let side = 0; side < 4; side++) {
    const dx = SIDE_X[side];
    const dy = SIDE_Y[side];
    const beside = cell + dx + dy * grid.stride;
    if (cells[beside] === BLOCKED || ((cells[cell] | cells[beside]) & SPECIAL) === 0) continue;
    if (split || splitPattern(graph, layer, beside)) {
      addCrossings(links, graph, agent, from, from.x + dx, from.y + dy);
    } else {
      const link = { grid: from.grid, x: from.x + dx, y: from.y + dy, polygon: 0, cost: 1 };
      link.cost += penaltyAt(graph, agent, link);
      if (link.cost < Infinity) links.push(link);
    }
  }
  for (const side of sidesWithin(graph, from.grid, from.x, from.y, from.x + agent.size, from.y + agent.size))
    if (mayEnter(side.portal, side.side, agent)) addPortal(links, graph, agent, from, side);
  return links;
}

/** Whether the end of a portal lies in a cell. */
function hasPortal(graph: Graph, { grid, size }: Layer, x: number, y: number): boolean {
  const sides = graph.portalSides[grid.index];
  for (let at = firstSideFrom(sides, x); at < sides.length && sides[at].x < x + size; at++)
    if (sides[at].y >= y && sides[at].y < y + size) return true;
  return false;
}

/**
 * Whether a cell's only links are steps to the whole cells beside it, as at most doors and tables. `CellCosts` gives their
 * penalties, so a loop over many cells need not call `linksFrom`.
 */
export function hasOnlySteps(costs: CellCosts, layer: Layer, x: number, y: number): boolean {
  const cell = tileAt(layer.grid, x, y);
  if (hasPortal(costs.graph, layer, x, y) || costs.at(layer, cell) === SPLIT) return false;
  for (let side = 0; side < 4; side++)
    if (costs.at(layer, cell + SIDE_X[side] + SIDE_Y[side] * layer.grid.stride) === SPLIT) return false;
  return true;
}

function addPortal(
  links: Link[],
  graph: Graph,
  agent: AgentProfile,
  from: GraphNode,
  { portal, side }: PortalSide,
): void {
  const mouth = portalNode(graph, agent, portal.ends[side]);
  if (mouth?.x !== from.x || mouth.y !== from.y || mouth.polygon !== from.polygon) return;
  const far = portalNode(graph, agent, portal.ends[1 - side]);
  if (!far) return;
  const cost = portalCost(portal) + penaltyAt(graph, agent, far);
  links.push({ grid: far.grid, x: far.x, y: far.y, polygon: far.polygon, cost, portal, exit: 1 - side });
}

/** Links to those polygons of tile (x, y) that share an edge with `from` at which the body fits. */
function addCrossings(links: Link[], graph: Graph, agent: AgentProfile, from: GraphNode, x: number, y: number): void {
  const grid = graph.grids[from.grid] as Grid;
  const own = graph.patterns[grid.patterns[tileAt(grid, from.x, from.y)]].polygons[from.polygon];
  const ownPenalty = penaltyOf(own, agent);
  graph.patterns[grid.patterns[tileAt(grid, x, y)]].polygons.forEach((other, polygon) => {
    const left = Math.max(from.x + own.left, x + other.left);
    const top = Math.max(from.y + own.top, y + other.top);
    const width = Math.min(from.x + own.right, x + other.right) - left;
    const height = Math.min(from.y + own.bottom, y + other.bottom) - top;
    const sharesEdge = Math.min(width, height) === 0 && width + height > 0;
    const penalty = penaltyOf(other, agent);
    if (!sharesEdge || penalty === Infinity) return;

    let crossing: [number, number] | undefined;
    let touched = Infinity;
    // From the middle of the edge outwards, so that the middle wins a tie.
    for (let tries = 0; tries <= (width + height) / CROSSING_STEP; tries++) {
      const along = 0.5 + ((tries % 2 ? 1 : -1) * Math.ceil(tries / 2) * CROSSING_STEP) / (width + height);
      const point: [number, number] = [left + width * along, top + height * along];
      const worst = worstTouched(graph, grid, agent, point[0], point[1]);
      if (worst >= touched) continue;
      touched = worst;
      crossing = point;
    }
    if (!crossing) return;
    const distance = fromCentre(own, from.x, from.y, crossing) + fromCentre(other, x, y, crossing);
    const cost = distance + Math.max(penalty, touched > ownPenalty ? touched : 0);
    links.push({ grid: from.grid, x, y, polygon, cost, crossing });
  });
}

function fromCentre(polygon: Polygon, tileX: number, tileY: number, [x, y]: readonly [number, number]): number {
  return length(tileX + (polygon.left + polygon.right) / 2 - x, tileY + (polygon.top + polygon.bottom) / 2 - y);
}

/** The highest penalty among the polygons that a body at a point overlaps. */
function worstTouched(graph: Graph, grid: Grid, agent: AgentProfile, x: number, y: number): number {
  const reach = agent.clearance - SKIN;
  let worst = 0;
  for (let tileY = Math.floor(y - reach); tileY < y + reach; tileY++) {
    for (let tileX = Math.floor(x - reach); tileX < x + reach; tileX++) {
      if (!contains(grid, tileX, tileY)) return Infinity;
      for (const polygon of graph.patterns[grid.patterns[tileAt(grid, tileX, tileY)]].polygons) {
        if (distanceTo(polygon, x - tileX, y - tileY) < reach) worst = Math.max(worst, penaltyOf(polygon, agent));
      }
    }
  }
  return worst;
}
