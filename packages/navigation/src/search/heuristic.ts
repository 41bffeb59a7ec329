import type { AgentProfile } from "../barrier.js";
import type { Graph, GraphNode } from "../graph/graph.js";
import { octile } from "../graph/octile.js";
import { distanceToPortal, firstSideFrom } from "../graph/portal-index.js";
import { mayEnter, PORTAL_COST, portalCost } from "../graph/portal-rules.js";
import { Work } from "./work.js";

/** A path found may cost this much more than the cheapest, before smoothing. It saves most of a long search. */
export const HEURISTIC_WEIGHT = 1.04;
/** These bound the work of aiming, however many portals there are: the entries that it settles, and the ends that it looks at. */
const MOST_ENTRIES = 16;
const MOST_ENDS = 512;

/** A tile from which a portal is taken, and the least that it can cost to reach the goal from there. */
interface Entry {
  readonly grid: number;
  readonly x: number;
  readonly y: number;
  readonly rest: number;
}

/**
 * A lower bound on the cost to a goal that allows for portals, which can make a far goal near. Any way through portals
 * is at least a walk from the start to one, a crossing, and a walk from one to the goal. Where that alone would not rule
 * them out, the portals that lead most cheaply to the goal are listed too.
 */
export class Heuristic {
  work = 0;
  /** False if so many portals might be short cuts that not all were listed. The bound is then too low to guide a long search. */
  isSharp = true;

  private goalGrid = 0;
  private goalX = 0;
  private goalY = 0;
  private toPortal = Infinity;
  /** With the crossing. */
  private fromPortal = Infinity;
  private readonly entries: Entry[] = [];
  /** No entry that is not listed has a lower `rest`. */
  private unlisted = 0;

  aim(graph: Graph, start: GraphNode, goal: GraphNode, agent: AgentProfile): void {
    this.goalGrid = goal.grid;
    this.goalX = goal.x;
    this.goalY = goal.y;
    this.toPortal = Infinity;
    this.fromPortal = Infinity;
    this.isSharp = true;
    if (graph.portals.length === 0) return;
    this.entries.length = 0;
    this.unlisted = 0;
    // A large body may use a portal from any cell that covers its end.
    const slack = octile(agent.size - 1, agent.size - 1);
    this.toPortal = Math.max(0, distanceToPortal(graph, agent, start, false) - slack);
    this.fromPortal = Math.max(0, distanceToPortal(graph, agent, goal, true) - slack) + PORTAL_COST;
    if (this.favoursPortal(start)) this.listEntries(graph, agent, this.direct(start.grid, start.x, start.y), 2 * slack);
  }

  /** Whether a way from the start through a portal might beat the straight line. */
  favoursPortal({ grid, x, y }: GraphNode): boolean {
    return grid !== this.goalGrid || this.from(grid, x, y, 0) < this.direct(grid, x, y);
  }

  /** From a cell that it has cost `spent` to reach. */
  from(grid: number, x: number, y: number, spent: number): number {
    const direct = this.direct(grid, x, y);
    if (direct <= this.fromPortal) return direct;
    let byEntry = this.unlisted;
    for (const entry of this.entries)
      if (entry.grid === grid) byEntry = Math.min(byEntry, octile(entry.x - x, entry.y - y) + entry.rest);
    return Math.min(direct, Math.max(byEntry, Math.max(0, this.toPortal - spent) + this.fromPortal));
  }

  private direct(grid: number, x: number, y: number): number {
    return grid === this.goalGrid ? octile(this.goalX - x, this.goalY - y) : Infinity;
  }

  /** Dijkstra's algorithm backwards from the goal, as far as `limit`, with straight lines between the ends on each grid. */
  private listEntries(graph: Graph, agent: AgentProfile, limit: number, slack: number): void {
    const waiting: Entry[] = [];
    let settled: Entry | undefined = { grid: this.goalGrid, x: this.goalX, y: this.goalY, rest: 0 };
    for (let ends = 0; settled; settled = this.settleNext(waiting)) {
      const sides = graph.portalSides[settled.grid];
      const reach = limit - settled.rest - PORTAL_COST + slack;
      const [first, end] = [firstSideFrom(sides, settled.x - reach), firstSideFrom(sides, settled.x + reach + 1)];
      ends += end - first;
      if (ends > MOST_ENDS || this.entries.length === MOST_ENTRIES) {
        this.isSharp = false;
        this.unlisted = settled.rest;
        return;
      }
      this.work += Work.Expansion + ((end - first) >> Work.EdgesShift);
      for (let at = first; at < end; at++) {
        const { x, y, portal, side } = sides[at];
        const rest = settled.rest + portalCost(portal) - slack + octile((x | 0) - settled.x, (y | 0) - settled.y);
        const entry = portal.ends[1 - side];
        if (rest >= limit || !mayEnter(portal, 1 - side, agent) || !graph.grids[entry.grid]) continue;
        waiting.push({ grid: entry.grid, x: entry.x | 0, y: entry.y | 0, rest: Math.max(settled.rest, rest) });
      }
    }
    this.unlisted = limit;
  }

  /** Lists the cheapest that waits. One that does not beat walking to the goal or to a listed entry can never be the minimum. */
  private settleNext(waiting: Entry[]): Entry | undefined {
    while (waiting.length > 0) {
      let cheapest = 0;
      for (let at = 1; at < waiting.length; at++) if (waiting[at].rest < waiting[cheapest].rest) cheapest = at;
      this.work += waiting.length >> Work.EdgesShift;
      const { grid, x, y, rest } = waiting[cheapest];
      const [next] = waiting.splice(cheapest, 1);
      const isBeaten = (other: Entry): boolean =>
        other.grid === grid && other.rest + octile(other.x - x, other.y - y) <= rest;
      if (this.direct(grid, x, y) <= rest || this.entries.some(isBeaten)) continue;
      this.entries.push(next);
      return next;
    }
    return undefined;
  }
}
