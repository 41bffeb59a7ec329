import { type Hierarchy, LANDMARKS } from "../graph/graph.js";
import { OpenList } from "../search/open-list.js";

/**
 * Fills in `fromLandmarks`. Each connected component has landmarks of its own: its first entrance, and then each time the
 * one that is furthest from all so far.
 */
export function measureFromLandmarks(hierarchy: Hierarchy): void {
  const { count, fromLandmarks } = hierarchy;
  const open = new OpenList();
  const cost = new Float64Array(count).fill(Infinity);
  const toNearest = new Float64Array(count).fill(Infinity);
  const component = new Int32Array(count);
  for (let first = 0; first < count; first++) {
    if (toNearest[first] < Infinity) continue;
    for (let slot = 0, landmark = first; slot < LANDMARKS; slot++) {
      const size = measure(hierarchy, landmark, open, cost, component);
      for (let i = 0, furthest = -1; i < size; i++) {
        const entrance = component[i];
        fromLandmarks[entrance * LANDMARKS + slot] = cost[entrance];
        toNearest[entrance] = Math.min(toNearest[entrance], cost[entrance]);
        cost[entrance] = Infinity;
        if (toNearest[entrance] <= furthest) continue;
        furthest = toNearest[entrance];
        landmark = entrance;
      }
    }
  }
}

/** Dijkstra's algorithm. Lists the entrances that it reaches in `reached`, and returns how many there are. */
function measure(
  hierarchy: Hierarchy,
  source: number,
  open: OpenList,
  cost: Float64Array,
  reached: Int32Array,
): number {
  const { firstEdge, edgeEnd, edgeCost } = hierarchy;
  let size = 0;
  cost[source] = 0;
  open.push(source, 0);
  while (open.size > 0) {
    const spent = open.least;
    const from = open.pop();
    if (spent > cost[from]) continue;
    reached[size++] = from;
    for (let edge = firstEdge[from], end = firstEdge[from + 1]; edge < end; edge++) {
      const to = edgeEnd[edge];
      if (spent + edgeCost[edge] >= cost[to]) continue;
      cost[to] = spent + edgeCost[edge];
      open.push(to, cost[to]);
    }
  }
  return size;
}
