import type { AgentProfile } from "../barrier.js";
import type { Graph, GraphNode, Portal, PortalSide } from "./graph.js";
import { octile } from "./octile.js";
import { mayEnter } from "./portal-rules.js";

/** Lists both ends of a portal in `graph.portalSides`. Portals must be listed in the order of their serials. */
export function indexPortal(graph: Graph, portal: Portal): void {
  portal.ends.forEach(({ grid, x, y }, side) => {
    const sides = graph.portalSides[grid];
    let at = firstSideFrom(sides, x);
    while (sides[at]?.x === x) at++;
    sides.splice(at, 0, { x, y, portal, side });
  });
}

export function unindexPortal(graph: Graph, portal: Portal): void {
  for (const { grid } of portal.ends)
    graph.portalSides[grid] = graph.portalSides[grid].filter((side) => side.portal !== portal);
}

/** The index of the first whose x is at least this. */
export function firstSideFrom(sides: readonly PortalSide[], x: number): number {
  let low = 0;
  for (let high = sides.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (sides[middle].x < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The ends of portals on a grid, docked or not, that lie in a rectangle. Its right and bottom edges are outside it. */
export function sidesWithin(
  graph: Graph,
  grid: number,
  left: number,
  top: number,
  right: number,
  bottom: number,
): PortalSide[] {
  const sides = graph.portalSides[grid];
  const found: PortalSide[] = [];
  for (let at = firstSideFrom(sides, left); at < sides.length && sides[at].x < right; at++)
    if (sides[at].y >= top && sides[at].y < bottom) found.push(sides[at]);
  return found;
}

/** The octile distance from a tile to the nearest on its grid at which an agent may enter a portal, or else leave one; or Infinity. */
export function distanceToPortal(
  graph: Graph,
  agent: AgentProfile,
  { grid, x, y }: GraphNode,
  isLeaving: boolean,
): number {
  const sides = graph.portalSides[grid];
  const first = firstSideFrom(sides, x);
  let least = Infinity;
  for (let step = -1; step <= 1; step += 2) {
    for (let at = step < 0 ? first - 1 : first; at >= 0 && at < sides.length; at += step) {
      const side = sides[at];
      const dx = (side.x | 0) - x;
      if (dx * step >= least) break;
      if (mayEnter(side.portal, isLeaving ? 1 - side.side : side.side, agent))
        least = Math.min(least, octile(dx, (side.y | 0) - y));
    }
  }
  return least;
}

export function portalWithSerial({ portals }: Graph, serial: number): Portal | undefined {
  for (let low = 0, high = portals.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (portals[middle].serial === serial) return portals[middle];
    if (portals[middle].serial < serial) low = middle + 1;
    else high = middle;
  }
  return undefined;
}
