import type { Graph, GraphNode, PortalEnd } from "../graph/graph.js";
import { PORTAL_COST } from "../graph/links.js";

/** The length of the shortest walk in eight directions across open floor. */
export function octile(dx: number, dy: number): number {
  const across = Math.abs(dx);
  const down = Math.abs(dy);
  // The longer side, and √2 − 1 of the shorter, with no branch to mispredict.
  return Math.SQRT1_2 * (across + down) + (1 - Math.SQRT1_2) * Math.abs(across - down);
}

/** A point on a grid, and the least that it can cost to reach the goal from there. */
interface Landmark {
  readonly grid: number;
  readonly x: number;
  readonly y: number;
  rest: number;
}

/** A lower bound on the cost to a goal that allows for portals, which can make a far goal near. */
export class Heuristic {
  private landmarks: Landmark[] = [];

  aim(graph: Graph, goal: GraphNode, size: number): void {
    this.landmarks = [{ grid: goal.grid, x: goal.x, y: goal.y, rest: 0 }];
    if (graph.portals.length === 0) return;
    // A large body may use a portal from any cell that covers its end, at each end.
    const crossing = PORTAL_COST - 2 * octile(size - 1, size - 1);
    const cellOf = (end: PortalEnd): Landmark => ({ grid: end.grid, x: end.x | 0, y: end.y | 0, rest: Infinity });
    const waiting = graph.portals
      .filter((portal) => portal.docked)
      .flatMap(({ ends: [a, b] }) => [
        { entry: cellOf(a), exit: cellOf(b) },
        { entry: cellOf(b), exit: cellOf(a) },
      ]);
    // Dijkstra's algorithm backwards from the goal, with straight lines between the ends on each grid.
    for (let settled = this.landmarks[0]; waiting.length > 0; ) {
      let nearest = 0;
      waiting.forEach(({ entry, exit }, index) => {
        if (exit.grid === settled.grid) {
          entry.rest = Math.min(entry.rest, crossing + octile(exit.x - settled.x, exit.y - settled.y) + settled.rest);
        }
        if (entry.rest < waiting[nearest].entry.rest) nearest = index;
      });
      settled = waiting.splice(nearest, 1)[0].entry;
      // An entry that does not beat walking from where it is can never be the minimum.
      if (settled.rest < this.from(settled.grid, settled.x, settled.y)) this.landmarks.push(settled);
    }
  }

  /** Whether a way through a portal might beat the straight line. */
  favoursPortal({ grid, x, y }: GraphNode): boolean {
    const [goal] = this.landmarks;
    return this.from(grid, x, y) < octile(goal.x - x, goal.y - y);
  }

  from(grid: number, x: number, y: number): number {
    let least = Infinity;
    for (let i = 0; i < this.landmarks.length; i++) {
      const landmark = this.landmarks[i];
      const cost = octile(landmark.x - x, landmark.y - y) + landmark.rest;
      if (landmark.grid === grid && cost < least) least = cost;
    }
    return least;
  }
}
