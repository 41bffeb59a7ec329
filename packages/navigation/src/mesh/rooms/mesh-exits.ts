import { type Entity, gap, type Place, placeBetween, separationOf } from "@populace/core";
import { exitAt } from "../../rooms/exits.js";
import type { PlannedRoom } from "../../rooms/room.js";
import type { Patch } from "../spots/lattice.js";
import type { PatchPlan } from "./patch-plan.js";

/** Steps between two rooms that are no further apart than this go through one opening. */
const OPENING_METRES = 1.6;

/** A step from one room into another, with the spots clear of any door on either side. */
interface Crossing {
  readonly middle: Place;
  readonly near: Place;
  readonly far: Place;
  readonly door: Entity;
}

/** Each leaf of a door is an opening. */
function openingsOf(crossings: readonly Crossing[]): Crossing[][] {
  const loose = new Set(crossings);
  const openings: Crossing[][] = [];
  for (const first of loose) {
    const opening = [first];
    loose.delete(first);
    for (const { middle, door } of opening) {
      for (const other of loose) {
        if (other.door !== door || (!door && separationOf(middle, other.middle) > OPENING_METRES)) continue;
        loose.delete(other);
        opening.push(other);
      }
    }
    openings.push(opening);
  }
  return openings;
}

function middleOf(opening: readonly Crossing[]): Crossing {
  const mean = (axis: "x" | "y"): number => opening.reduce((sum, { middle }) => sum + middle[axis], 0) / opening.length;
  const centre = { x: mean("x"), y: mean("y") };
  return opening.reduce((best, each) => (gap(each.middle, centre) < gap(best.middle, centre) ? each : best));
}

/**
 * Gives the rooms on both sides an exit for each opening between a `fresh` room and any other. `border` has the patches on both
 * sides of the fresh rooms' outlines, in the lattice's order. `rooms` is by patch. `thresholds` gives, for a patch in a door, the
 * patch of its room from which it is entered.
 */
export function addExits(
  plan: PatchPlan,
  fresh: ReadonlySet<PlannedRoom>,
  border: readonly Patch[],
  rooms: readonly (PlannedRoom | undefined)[],
  thresholds: ReadonlyMap<Patch, Patch>,
): void {
  const between = new Map<PlannedRoom, Map<PlannedRoom, Crossing[]>>();
  for (const patch of border) {
    const from = rooms[patch.number];
    for (const other of plan.stepsFrom(patch)) {
      const to = rooms[other.number];
      if (!from || !to || from.key >= to.key || !(fresh.has(from) || fresh.has(to))) continue;
      const inDoor = [patch, other].find((each) => plan.doors[each.number]);
      const crossing = {
        middle: inDoor?.spot ?? placeBetween(patch.spot, other.spot, 0.5),
        near: (thresholds.get(patch) ?? patch).spot,
        far: (thresholds.get(other) ?? other).spot,
        door: inDoor ? plan.doors[inDoor.number] : plan.doorBetween(patch, other),
      };
      const onward = between.get(from) ?? new Map<PlannedRoom, Crossing[]>();
      between.set(from, onward.set(to, [...(onward.get(to) ?? []), crossing]));
    }
  }
  const joined = new Set<PlannedRoom>();
  for (const [from, onward] of between) {
    for (const [to, crossings] of onward) {
      joined.add(from).add(to);
      for (const { middle, near, far, door } of openingsOf(crossings).map(middleOf)) {
        from.exits.push(exitAt(middle, to, near, far, door));
        to.exits.push(exitAt(middle, from, far, near, door));
      }
    }
  }
  // Their order must not tell which were found last.
  for (const { exits } of joined) exits.sort((a, b) => a.to.key - b.to.key);
}
