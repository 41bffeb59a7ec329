import { OpenList } from "../search/open-list.js";

export const NONE = -1;

/** What a search from one end of a path has reached. Its arrays are by entrance. */
export class Frontier {
  readonly open: OpenList = new OpenList();
  /** Only these have a finite cost, and only their other fields mean anything. */
  readonly reached: number[] = [];
  cost: Float64Array = new Float64Array(0);
  /** The heuristic. */
  rest: Float64Array = new Float64Array(0);
  parent: Int32Array = new Int32Array(0);
  /** The edge from the parent. */
  arrival: Int32Array = new Int32Array(0);
  isClosed: Uint8Array = new Uint8Array(0);

  /** Forgets the last search, and makes room for so many entrances. */
  reset(capacity: number): void {
    for (const entrance of this.reached) this.cost[entrance] = Infinity;
    this.reached.length = 0;
    this.open.size = 0;
    if (this.cost.length >= capacity) return;
    this.cost = new Float64Array(capacity).fill(Infinity);
    this.rest = new Float64Array(capacity);
    this.parent = new Int32Array(capacity);
    this.arrival = new Int32Array(capacity);
    this.isClosed = new Uint8Array(capacity);
  }

  /** Notes a cheaper way to an entrance. Returns false, and does not, if that is closed. */
  improve(entrance: number, parent: number, edge: number, cost: number): boolean {
    if (this.cost[entrance] === Infinity) {
      this.reached.push(entrance);
      this.isClosed[entrance] = 0;
    } else if (this.isClosed[entrance]) {
      return false;
    }
    this.cost[entrance] = cost;
    this.parent[entrance] = parent;
    this.arrival[entrance] = edge;
    return true;
  }
}
