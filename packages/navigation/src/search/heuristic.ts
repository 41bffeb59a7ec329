import type { Graph, GraphNode } from "../graph/graph.js";
import { PORTAL_COST } from "../graph/links.js";
import { octile } from "../graph/octile.js";
import { distanceToPortal } from "../graph/portal-index.js";

/** A path found may cost this much more than the cheapest, before smoothing. It saves most of a long search. */
export const HEURISTIC_WEIGHT = 1.04;

/**
 * A lower bound on the cost to a goal that allows for portals, which can make a far goal near. Any way through portals
 * is at least a walk from the start to one, a crossing, and a walk from one to the goal, however many there are.
 */
export class Heuristic {
  private goalGrid = 0;
  private goalX = 0;
  private goalY = 0;
  private toPortal = Infinity;
  /** With the crossing. */
  private fromPortal = Infinity;

  aim(graph: Graph, start: GraphNode, goal: GraphNode, size: number): void {
    this.goalGrid = goal.grid;
    this.goalX = goal.x;
    this.goalY = goal.y;
    this.toPortal = Infinity;
    this.fromPortal = Infinity;
    if (graph.portals.length === 0) return;
    // A large body may use a portal from any cell that covers its end.
    const slack = octile(size - 1, size - 1);
    this.toPortal = Math.max(0, distanceToPortal(graph, start.grid, start.x, start.y, Infinity) - slack);
    this.fromPortal = Math.max(0, distanceToPortal(graph, goal.grid, goal.x, goal.y, Infinity) - slack) + PORTAL_COST;
  }

  /** Whether a way from the start through a portal might beat the straight line. */
  favoursPortal({ grid, x, y }: GraphNode): boolean {
    return grid !== this.goalGrid || this.toPortal + this.fromPortal < octile(this.goalX - x, this.goalY - y);
  }

  /** From a cell that it has cost `spent` to reach. */
  from(grid: number, x: number, y: number, spent: number): number {
    const direct = grid === this.goalGrid ? octile(this.goalX - x, this.goalY - y) : Infinity;
    return direct <= this.fromPortal ? direct : Math.min(direct, Math.max(0, this.toPortal - spent) + this.fromPortal);
  }
}
