// None of these walks recurses: a chain of compounds may be far deeper than the stack.

/** The seeds, and all that can be reached from them. */
export function reachableFrom<T>(seeds: Iterable<T>, next: (node: T) => Iterable<T>): Set<T> {
  const found = new Set(seeds);
  for (const node of found) for (const other of next(node)) found.add(other);
  return found;
}

/** The strongly connected components, by Tarjan's method. Each comes after all those that it leads to. */
export function stronglyConnected<T>(nodes: Iterable<T>, next: (node: T) => readonly T[]): T[][] {
  const found: T[][] = [];
  const open: T[] = [];
  /** A node's place in `open`, or infinity once its component is complete. */
  const places = new Map<T, number>();
  const trail: { edges: readonly T[]; edge: number; place: number; lowest: number }[] = [];
  const enter = (node: T): void => {
    places.set(node, open.length);
    trail.push({ edges: next(node), edge: 0, place: open.length, lowest: open.length });
    open.push(node);
  };
  for (const start of nodes) {
    if (!places.has(start)) enter(start);
    while (trail.length > 0) {
      const top = trail[trail.length - 1];
      if (top.edge < top.edges.length) {
        const node = top.edges[top.edge++];
        const place = places.get(node);
        if (place === undefined) enter(node);
        else top.lowest = Math.min(top.lowest, place);
        continue;
      }
      trail.pop();
      if (top.lowest < top.place) {
        const parent = trail[trail.length - 1];
        parent.lowest = Math.min(parent.lowest, top.lowest);
        continue;
      }
      const component = open.splice(top.place);
      for (const node of component) places.set(node, Infinity);
      found.push(component);
    }
  }
  return found;
}

/** The nodes of a shortest way from `start` back to itself, with `start` first; undefined if there is none. */
export function shortestCycle<T>(start: T, next: (node: T) => readonly T[]): T[] | undefined {
  const cameFrom = new Map<T, T | undefined>([[start, undefined]]);
  for (const node of cameFrom.keys()) {
    for (const other of next(node)) {
      if (other === start) {
        const cycle: T[] = [];
        for (let at: T | undefined = node; at !== undefined; at = cameFrom.get(at)) cycle.push(at);
        return cycle.reverse();
      }
      if (!cameFrom.has(other)) cameFrom.set(other, node);
    }
  }
  return undefined;
}
