import { clamp, length, type Overlaps } from "@populace/core";
import type { AgentProfile } from "../barrier.js";
import type { Endpoint, Graph } from "../graph/graph.js";
import { BLOCKED, NOT_BARE } from "../graph/layer.js";
import { mayStopAt, penaltyAt, splitPattern } from "../graph/links.js";
import { penaltyOf, polygonAt } from "../graph/polygons.js";
import type { Reachability } from "../graph/reachability.js";
import { Disc, SKIN } from "../grid/disc.js";
import { contains, type Grid, localX, localY, tileAt } from "../grid/grid.js";
import { WHOLE_TILE } from "../grid/rectangle.js";
import { visitRing } from "../grid/ring.js";
import { Ground } from "../ground.js";
import type { PathQuery } from "../paths/path.js";
import { Work } from "./work.js";

/** How far from a body to look for its node, when the graph is behind the terrain or the body is on a table. */
const START_SEARCH_METRES = 1.5;
/** Keeps a point off its node's very edge, where it could not be told which way to push it. */
const INSET = 1e-3;

/** Finds the nodes at which a request starts and ends. */
export class Locator extends Disc {
  work = 0;

  private grid!: Grid;
  private agent!: AgentProfile;

  constructor(
    private readonly graph: Graph,
    private readonly overlaps: Overlaps,
  ) {
    super();
  }

  start(query: PathQuery): Endpoint | undefined {
    const { agent, from } = query;
    const grid = this.graph.grids[from.surface];
    if (!grid) return undefined;
    const pointX = localX(grid, from.x, from.y);
    const pointY = localY(grid, from.x, from.y);
    const x = Math.floor(pointX - (agent.size - 1) / 2);
    const y = Math.floor(pointY - (agent.size - 1) / 2);
    if (contains(grid, x, y)) {
      const split = splitPattern(this.graph, this.graph.layers[grid.index][agent.layer], tileAt(grid, x, y));
      const polygon = split ? polygonAt(split, pointX - x, pointY - y) : 0;
      const own = { grid: grid.index, x, y, polygon, pointX, pointY };
      if (penaltyAt(this.graph, agent, own) < Infinity) return own;
    }
    const near = this.nearestOn(grid, query, pointX, pointY, START_SEARCH_METRES, () => true);
    return near && { ...near.spot, pointX, pointY };
  }

  /** The spot nearest the goal, and no further from it than `range`, that can be reached from the start. */
  goal(query: PathQuery, start: Endpoint, reachability: Reachability, range: number): Endpoint | undefined {
    const island = reachability.islandOf(start);
    const isJoined = (spot: Endpoint): boolean =>
      reachability.leads(island, reachability.islandOf(spot)) &&
      mayStopAt(this.graph, query.agent, spot.grid, spot.pointX, spot.pointY);
    let best: Endpoint | undefined;
    // A goal on the line between two nodes is moved off it, on both axes.
    let limit = Math.max(range, 2 * INSET) + 1e-6;
    // Most goals can be stood on, and then no other grid has anything nearer.
    const own = this.graph.grids[query.to.surface];
    const exact =
      own &&
      this.nearestOn(
        own,
        query,
        localX(own, query.to.x, query.to.y),
        localY(own, query.to.x, query.to.y),
        SKIN,
        isJoined,
      );
    if (exact) return exact.spot;
    for (const grid of this.graph.grids) {
      if (!grid || this.overlaps.separates(query.to.surface, grid.index)) continue;
      const height = Math.abs(grid.z - query.to.z);
      if (height >= limit) continue;
      const x = localX(grid, query.to.x, query.to.y);
      const y = localY(grid, query.to.x, query.to.y);
      const near = this.nearestOn(grid, query, x, y, limit, isJoined);
      if (!near) continue;
      best = near.spot;
      limit = Math.max(near.distance, height);
    }
    return best;
  }

  protected collideWithSolids(): void {
    const { grid, x, y, radius } = this;
    for (let tileY = Math.floor(y - radius); tileY < y + radius; tileY++) {
      for (let tileX = Math.floor(x - radius); tileX < x + radius; tileX++) {
        const pattern = contains(grid, tileX, tileY) ? grid.patterns[tileAt(grid, tileX, tileY)] : Ground.Wall;
        if (pattern === Ground.Floor) continue;
        for (const polygon of this.graph.patterns[pattern].polygons) {
          if (penaltyOf(polygon, this.agent) === Infinity) this.collide(tileX, tileY, polygon);
        }
      }
    }
  }

  private nearestOn(
    grid: Grid,
    { agent, radius }: PathQuery,
    pointX: number,
    pointY: number,
    limit: number,
    accept: (spot: Endpoint) => boolean,
  ): { spot: Endpoint; distance: number } | undefined {
    const layer = this.graph.layers[grid.index][agent.layer];
    // A cell's body stands within half a tile of the cell's centre.
    const shift = (agent.size - 1) / 2;
    let best: Endpoint | undefined;
    let distance = limit;
    this.grid = grid;
    this.agent = agent;
    this.radius = radius;
    const tryCell = (x: number, y: number): void => {
      const cell = tileAt(grid, x, y);
      this.work += Work.LocatedCell;
      if (layer.cells[cell] === BLOCKED) return;
      const shapes = splitPattern(this.graph, layer, cell)?.polygons ?? [WHOLE_TILE];
      for (let polygon = 0; polygon < shapes.length; polygon++) {
        const { left, top, right, bottom } = shapes[polygon];
        this.x = within(pointX, x + shift + left, x + shift + right);
        this.y = within(pointY, y + shift + top, y + shift + bottom);
        if (length(this.x - pointX, this.y - pointY) >= distance || !this.settle()) continue;
        const spot = { grid: grid.index, x, y, polygon, pointX: this.x, pointY: this.y };
        const away = length(this.x - pointX, this.y - pointY);
        const closed = layer.cells[cell] & NOT_BARE && penaltyAt(this.graph, agent, spot) === Infinity;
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
