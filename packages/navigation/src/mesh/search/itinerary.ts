import { gap, type Place } from "@populace/core";
import type { PathQuery } from "../../paths/path.js";

/** One way of taking a link between a mesh and another surface. */
export interface Bridge {
  readonly from: Place;
  readonly to: Place;
  readonly cost: number;
  readonly serial: number;
}

/** A part of a trip that one search can find, and the link by which it is begun, or 0. */
export interface Leg {
  readonly query: PathQuery;
  readonly portal: number;
}

interface Stop {
  readonly place: Place;
  readonly cost: number;
  /** The bridge that was crossed to get here, and the stop before it. */
  readonly by?: { readonly bridge: Bridge; readonly from: Stop };
}

/** A leg to a bridge ends this near to it, beyond the body's radius. */
const BRIDGE_METRES = 0.65;

/**
 * Chooses the links by which a trip goes from surface to surface. This is Dijkstra's algorithm over their ends, which takes each
 * leg that `canWalk` to be a straight line.
 */
export function planLegs(
  query: PathQuery,
  bridges: readonly Bridge[],
  canWalk: (leg: PathQuery) => boolean,
): Leg[] | undefined {
  const legTo = ({ place }: Stop, bridge: Bridge | undefined): PathQuery =>
    bridge
      ? { ...query, from: place, to: bridge.from, range: query.radius + BRIDGE_METRES }
      : { ...query, from: place };
  const open: { from: Stop; bridge: Bridge | undefined; cost: number }[] = [];
  const crossed = new Set<Bridge>();
  function reach(from: Stop): void {
    open.push({ from, bridge: undefined, cost: from.cost + gap(from.place, query.to) });
    for (const bridge of bridges)
      if (!crossed.has(bridge))
        open.push({ from, bridge, cost: from.cost + gap(from.place, bridge.from) + bridge.cost });
    open.sort((a, b) => b.cost - a.cost);
  }
  reach({ place: query.from, cost: 0 });
  for (let next = open.pop(); next && next.cost <= (query.mostCost ?? Infinity); next = open.pop()) {
    const { from, bridge, cost } = next;
    if ((bridge && crossed.has(bridge)) || !canWalk(legTo(from, bridge))) continue;
    if (bridge) {
      crossed.add(bridge);
      reach({ place: bridge.to, cost, by: { bridge, from } });
      continue;
    }
    const legs: Leg[] = [];
    for (
      let stop: Stop | undefined = from, onward: Bridge | undefined;
      stop;
      onward = stop.by?.bridge, stop = stop.by?.from
    )
      legs.unshift({ query: legTo(stop, onward), portal: stop.by?.bridge.serial ?? 0 });
    return legs;
  }
  return undefined;
}
