// What `Hierarchy.edgeWay` holds for a portal: the complement of its serial, a bit for one-way, and the end that it comes out of.
// A one-way link has both its edges, as the landmarks need. Their bound is then that of a graph with more ways, and still holds.
import type { Portal } from "../graph/graph.js";

const ONE_WAY = 2;

export function portalWay({ serial, oneWay }: Portal, exit: number): number {
  return ~((serial << 2) | (oneWay ? ONE_WAY : 0) | exit);
}

export function serialOf(way: number): number {
  return ~way >> 2;
}

export function exitOf(way: number): number {
  return ~way & 1;
}

/** Whether an edge of any kind goes against a one-way link. */
export function isWrongWay(way: number): boolean {
  return way < 0 && (~way & (ONE_WAY | 1)) === ONE_WAY;
}
