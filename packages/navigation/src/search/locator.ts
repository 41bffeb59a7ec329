import { clamp, length } from "@populace/core";
import type { AgentProfile } from "../barrier.js";
import type { Graph, Spot } from "../graph/graph.js";
import { BLOCKED, NOT_BARE } from "../graph/layer.js";
import { penaltyAt, splitPattern } from "../graph/links.js";
import { penaltyOf, polygonAt } from "../graph/polygons.js";
import type { Reachability } from "../graph/reachability.js";
import { Disc } from "../grid/disc.js";
import { contains, type Grid, Ground, localX, localY, tileAt } from "../grid/grid.js";
import { WHOLE_TILE } from "../grid/rectangle.js";
import { visitRing } from "../grid/ring.js";
import type { PathQuery } from "../paths/path.js";

/** How far from a body to look for its node, when the graph is behind the terrain or the body is on a table. */
const START_SEARCH_METRES = 1.5;
/** Keeps a point off its node's very edge, where it could not be told which way to push it. */
const INSET = 1e-3;

/** Finds the nodes at which a request starts and ends. */
export class Locator extends Disc {
  work = 0;

  private grid!: Grid;
  private agentProfile!: AgentProfile;

  constructor(private readonly graph: Graph) {
    super();
  }

  start(query: PathQuery): Spot | undefined {
    const grid = this.graph.grids[query.grid];
    if (!grid) return undefined;
    const { agentProfile } = query;
    const pointX = localX(grid, query.fromX, query.fromY);
    const pointY = localY(grid, query.fromX, query.fromY);
    const x = Math.floor(pointX - (agentProfile.size - 1) / 2);
    const y = Math.floor(pointY - (agentProfile.size - 1) / 2);
    if (contains(grid, x, y)) {
      const split = splitPattern(this.graph, this.graph.layers[grid.index][agentProfile.size], tileAt(grid, x, y));
      const polygon = split ? polygonAt(split, pointX - x, pointY - y) : 0;
      const own = { grid: grid.index, x, y, polygon, pointX, pointY };
      if (penaltyAt(this.graph, agentProfile, own) < Infinity) return own;
    }
    const near = this.nearestOn(grid, query, pointX, pointY, START_SEARCH_METRES, () => true);
    return near && { ...near.spot, pointX, pointY };
  }

  /** The spot nearest the goal, and no further from it than `range`, to which the start is joined. */
  goal(query: PathQuery, start: Spot, reachability: Reachability, range: number): Spot | undefined {
    const component = reachability.componentOf(start);
    const isJoined = (spot: Spot): boolean => reachability.componentOf(spot) === component;
    let best: Spot | undefined;
    // A goal on the line between two nodes is moved off it, on both axes.
    let limit = Math.max(range, 2 * INSET) + 1e-6;
    for (const grid of this.graph.grids) {
      if (!grid) continue;
      const x = localX(grid, query.toX, query.toY);
      const y = localY(grid, query.toX, query.toY);
      const near = this.nearestOn(grid, query, x, y, limit, isJoined);
      if (!near) continue;
      best = near.spot;
      limit = near.distance;
    }
    return best;
  }

  protected offerSolids(): void {
    const { grid, x, y, radius } = this;
    for (let tileY = Math.floor(y - radius); tileY < y + radius; tileY++) {
      for (let tileX = Math.floor(x - radius); tileX < x + radius; tileX++) {
        const pattern = contains(grid, tileX, tileY) ? grid.patterns[tileAt(grid, tileX, tileY)] : Ground.Void;
        if (pattern === Ground.Floor) continue;
        for (const polygon of this.graph.patterns[pattern].polygons) {
          if (penaltyOf(polygon, this.agentProfile) === Infinity) this.offer(tileX, tileY, polygon);
        }
      }
    }
  }

  private nearestOn(
    grid: Grid,
    { agentProfile, radius }: PathQuery,
    pointX: number,
    pointY: number,
    limit: number,
    accept: (spot: Spot) => boolean,
  ): { spot: Spot; distance: number } | undefined {
    const layer = this.graph.layers[grid.index][agentProfile.size];
    // A cell's body stands within half a tile of the cell's centre.
    const shift = (agentProfile.size - 1) / 2;
    let best: Spot | undefined;
    let distance = limit;
    this.grid = grid;
    this.agentProfile = agentProfile;
    this.radius = radius;
    const tryCell = (x: number, y: number): void => {
      const cell = tileAt(grid, x, y);
      this.work++;
      if (layer.cells[cell] === BLOCKED) return;
      const shapes = splitPattern(this.graph, layer, cell)?.polygons ?? [WHOLE_TILE];
      for (let polygon = 0; polygon < shapes.length; polygon++) {
        const { left, top, right, bottom } = shapes[polygon];
        this.x = within(pointX, x + shift + left, x + shift + right);
        this.y = within(pointY, y + shift + top, y + shift + bottom);
        if (length(this.x - pointX, this.y - pointY) >= distance || !this.settle()) continue;
        const spot = { grid: grid.index, x, y, polygon, pointX: this.x, pointY: this.y };
        const away = length(this.x - pointX, this.y - pointY);
        const closed = layer.cells[cell] & NOT_BARE && penaltyAt(this.graph, agentProfile, spot) === Infinity;
        if (away >= distance || closed || !accept(spot)) continue;
        best = spot;
        distance = away;
      }
    };
    const x = clamp(Math.floor(pointX - shift), 0, grid.width - 1);
    const y = clamp(Math.floor(pointY - shift), 0, grid.height - 1);
    const outside = length(pointX - clamp(pointX, 0, grid.width), pointY - clamp(pointY, 0, grid.height));
    for (let ring = 0; Math.max(outside, ring - 1) < distance && visitRing(grid, x, y, ring, tryCell); ring++);
    return best && { spot: best, distance };
  }
}

function within(value: number, low: number, high: number): number {
  return value > low && value < high ? value : clamp(value, low + INSET, high - INSET);
}
