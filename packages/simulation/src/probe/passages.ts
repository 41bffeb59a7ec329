import { gap, type Place, type Point } from "@populace/core";
import type { Floor } from "../faults/floor.js";

const LONGEST_STEPS = 10;

/** A straight stretch of floor that is one body wide. It is listed once from each end. */
export interface Passage {
  readonly spots: readonly Place[];
  /** A unit vector from the first spot towards the last. */
  readonly direction: Point;
  /** The spot before the first, unless the passage is a dead end there. */
  readonly before: Place | undefined;
}

/** The passages that start at any of these spots, for a body of that radius. */
export function findPassages(floor: Floor, spots: readonly Place[], radius: number): Passage[] {
  /** The ways on from a spot, if it has one or else two opposite ones. */
  const waysOn = (spot: Place): Place[] => {
    const ways = floor.neighbours(spot, radius);
    const isStraight = ways.length === 2 && gap(ways[0], ways[1]) > 1.9 * gap(spot, ways[0]);
    return ways.length === 1 || isStraight ? ways : [];
  };
  return spots.flatMap((first) => {
    const ways = waysOn(first);
    return ways.flatMap((second): Passage | [] => {
      const before = ways.find((way) => way !== second);
      if (before && waysOn(before).length > 0) return [];
      const run = [first];
      let next: Place | undefined = second;
      while (next && waysOn(next).length > 0 && run.length < LONGEST_STEPS) {
        const previous = run[run.length - 1];
        run.push(next);
        next = waysOn(next).find((way) => gap(way, previous) > 0.1);
      }
      const step = gap(first, second);
      return { spots: run, direction: { x: (second.x - first.x) / step, y: (second.y - first.y) / step }, before };
    });
  });
}
