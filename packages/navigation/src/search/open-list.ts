/** A binary heap of node numbers, cheapest first. A node that gets cheaper is simply pushed again. */
export class OpenList {
  size = 0;
  private costs = new Float64Array(1024);
  private nodes = new Int32Array(1024);

  /** The cost of the node that is next. */
  get least(): number {
    return this.costs[0];
  }

  push(node: number, cost: number): void {
    if (this.size === this.nodes.length) this.grow();
    const { costs, nodes } = this;
    let at = this.size++;
    while (at > 0) {
      const above = (at - 1) >> 1;
      if (costs[above] < cost) break;
      costs[at] = costs[above];
      nodes[at] = nodes[above];
      at = above;
    }
    costs[at] = cost;
    nodes[at] = node;
  }

  pop(): number {
    const { costs, nodes } = this;
    const cheapest = nodes[0];
    const size = --this.size;
    const cost = costs[size];
    let at = 0;
    for (let below = 1; below < size; below = 2 * at + 1) {
      // The last entry is still in place, so reading one past the end is safe, and choosing it ends the loop.
      below += +(costs[below + 1] < costs[below]);
      if (costs[below] >= cost) break;
      costs[at] = costs[below];
      nodes[at] = nodes[below];
      at = below;
    }
    costs[at] = cost;
    nodes[at] = nodes[size];
    return cheapest;
  }

  private grow(): void {
    this.costs = doubled(this.costs);
    this.nodes = doubled(this.nodes);
  }
}

export function doubled<T extends Float64Array | Int32Array>(array: T): T {
  const larger = new (array.constructor as new (length: number) => T)(array.length * 2);
  larger.set(array);
  return larger;
}
