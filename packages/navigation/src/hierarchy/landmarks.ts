import { type Hierarchy, LANDMARKS } from "../graph/graph.js";
import { OpenList } from "../search/open-list.js";

/**
 * Puts `fromLandmarks` right. Its costs must be those from before the last edits, or Infinity for an entrance that is new, and
 * `changed` must list each entrance that is new or has gained or lost an edge. Only costs that depended on those are found
 * again. The cheapest costs are unique, so the result is the same as if all were.
 *
 * Each connected component has landmarks of its own: its first entrance, and then each time the one that is furthest from all so far.
 */
export function measureFromLandmarks(hierarchy: Hierarchy, changed: readonly number[]): void {
  const { count, fromLandmarks } = hierarchy;
  const [componentOf, landmarks] = components(hierarchy);
  const tree = new ShortestPathTree(hierarchy);
  const { cost } = tree;
  const toNearest = new Float64Array(count).fill(Infinity);
  for (let slot = 0; slot < LANDMARKS; slot++) {
    for (let entrance = 0; entrance < count; entrance++) cost[entrance] = fromLandmarks[entrance * LANDMARKS + slot];
    tree.repair(landmarks, changed);
    for (let entrance = 0; entrance < count; entrance++) {
      fromLandmarks[entrance * LANDMARKS + slot] = cost[entrance];
      toNearest[entrance] = Math.min(toNearest[entrance], cost[entrance]);
    }
    for (let entrance = 0; entrance < count; entrance++)
      if (toNearest[entrance] > toNearest[landmarks[componentOf[entrance]]])
        landmarks[componentOf[entrance]] = entrance;
  }
}

/** The number of each entrance's component, and the first entrance of each component. */
function components({ count, firstEdge, edgeEnd }: Hierarchy): [Int32Array, number[]] {
  const componentOf = new Int32Array(count).fill(-1);
  const firsts: number[] = [];
  const waiting = new Int32Array(count);
  for (let first = 0; first < count; first++) {
    if (componentOf[first] >= 0) continue;
    componentOf[first] = firsts.push(first) - 1;
    waiting[0] = first;
    for (let size = 1; size > 0; ) {
      const from = waiting[--size];
      for (let edge = firstEdge[from]; edge < firstEdge[from + 1]; edge++) {
        if (componentOf[edgeEnd[edge]] >= 0) continue;
        componentOf[edgeEnd[edge]] = componentOf[first];
        waiting[size++] = edgeEnd[edge];
      }
    }
  }
  return [componentOf, firsts];
}

/** The cheapest costs from some sources, kept up as edges change. Every edge must cost more than 0, and the same both ways. */
class ShortestPathTree {
  readonly cost: Float64Array;
  private readonly open = new OpenList();

  constructor(private readonly hierarchy: Hierarchy) {
    this.cost = new Float64Array(hierarchy.count);
  }

  repair(sources: readonly number[], changed: readonly number[]): void {
    const { cost, open } = this;
    const kept = new Set(sources);
    const doubtful = changed.slice();
    for (let entrance = cost.indexOf(0); entrance >= 0; entrance = cost.indexOf(0, entrance + 1))
      doubtful.push(entrance);
    const lost = this.forget(doubtful, kept);
    for (const entrance of changed.concat(lost)) this.offer(entrance, this.throughNeighbours(entrance));
    for (const source of sources) this.offer(source, 0);
    while (open.size > 0) {
      const spent = open.least;
      const from = open.pop();
      if (spent === cost[from]) this.spread(from);
    }
  }

  /** Forgets each cost that no neighbour bears out any more, and then those that rested on it. Returns their entrances. */
  private forget(doubtful: number[], sources: ReadonlySet<number>): number[] {
    const { cost } = this;
    const { firstEdge, edgeEnd, edgeCost } = this.hierarchy;
    const lost: number[] = [];
    for (let entrance = doubtful.pop(); entrance !== undefined; entrance = doubtful.pop()) {
      const was = cost[entrance];
      if (was === Infinity || (was === 0 ? sources.has(entrance) : this.throughNeighbours(entrance) <= was)) continue;
      cost[entrance] = Infinity;
      lost.push(entrance);
      for (let edge = firstEdge[entrance]; edge < firstEdge[entrance + 1]; edge++)
        if (was + edgeCost[edge] <= cost[edgeEnd[edge]] && cost[edgeEnd[edge]] < Infinity) doubtful.push(edgeEnd[edge]);
    }
    return lost;
  }

  private throughNeighbours(entrance: number): number {
    const { cost } = this;
    const { firstEdge, edgeEnd, edgeCost } = this.hierarchy;
    let least = Infinity;
    for (let edge = firstEdge[entrance], end = firstEdge[entrance + 1]; edge < end; edge++)
      if (cost[edgeEnd[edge]] + edgeCost[edge] < least) least = cost[edgeEnd[edge]] + edgeCost[edge];
    return least;
  }

  private spread(from: number): void {
    const { firstEdge, edgeEnd, edgeCost } = this.hierarchy;
    const spent = this.cost[from];
    for (let edge = firstEdge[from], end = firstEdge[from + 1]; edge < end; edge++)
      this.offer(edgeEnd[edge], spent + edgeCost[edge]);
  }

  private offer(entrance: number, cost: number): void {
    if (cost >= this.cost[entrance]) return;
    this.cost[entrance] = cost;
    this.open.push(entrance, cost);
  }
}
