import type { Entity, Place } from "@populace/core";
import { separationOf } from "@populace/core";
import type { Portal } from "../graph/graph.js";
import { placeOn } from "../grid/grid.js";
import type { Contact, FloorPlan } from "./floor-plan.js";
import type { FoundRoom } from "./found-room.js";
import type { Exit, Room } from "./room.js";
import { DOOR } from "./tile-kinds.js";

/** A step along a contact's run. */
function sideways({ grid }: FloorPlan, { step }: Contact): number {
  return grid.stride + 1 - step;
}

function hasDoor({ kinds }: FloorPlan, { tile, step }: Contact): boolean {
  return ((kinds[tile] | kinds[tile + step]) & DOOR) !== 0;
}

/** Whether two contacts lie end to end in one opening. */
function carriesOn(plan: FloorPlan, a: Contact, b: Contact): boolean {
  return (
    a.step === b.step &&
    a.tile + a.length * sideways(plan, a) === b.tile &&
    a.from.room === b.from.room &&
    a.to.room === b.to.room &&
    a.from.isDoorway === b.from.isDoorway &&
    a.to.isDoorway === b.to.isDoorway &&
    !hasDoor(plan, a) &&
    !hasDoor(plan, b)
  );
}

function exitThrough(room: FoundRoom, opening: readonly Contact[]): Exit {
  const { plan } = room;
  const { grid } = plan;
  const { step, tile: start } = opening[0];
  const along = sideways(plan, opening[0]);
  const width = opening.reduce((sum, { length }) => sum + length, 0);
  const middle = start + (width >> 1) * along;
  const { from, to } = opening.findLast(({ tile }) => tile <= middle) as Contact;
  const isForwards = from.room === room;
  const before = from.isDoorway ? from.threshold : middle;
  const after = to.isDoorway ? to.threshold : middle + step;
  const near = isForwards ? before : after;
  const far = isForwards ? after : before;
  const doorBefore = plan.doorAt(middle);
  const doorAfter = plan.doorAt(middle + step);
  const door = isForwards ? doorBefore || doorAfter : doorAfter || doorBefore;
  // In the door or the doorway, or else on the line between the two rooms.
  const depth = 1 + (door ? (door === doorBefore ? -1 : 1) : +to.isDoorway - +from.isDoorway) / 2;
  const x = plan.xOf(start) + (step === 1 ? depth : width / 2);
  const y = plan.yOf(start) + (step === 1 ? width / 2 : depth);
  const centreOf = (tile: number): Place => placeOn(grid, plan.xOf(tile) + 0.5, plan.yOf(tile) + 0.5);
  const other = (isForwards ? to : from).room as Room;
  return exitAt(placeOn(grid, x, y), other, centreOf(near), centreOf(far), door);
}

export function exitAt(
  { surface, x, y, z }: Place,
  to: Room,
  near: Place,
  far: Place,
  door: Entity,
  portal?: Portal,
): Exit {
  // A portal's far end may lie anywhere, and takes no walking.
  return { surface, x, y, z, to, near, far, door, portal, crossing: Math.min(2, separationOf(near, far)) };
}

/** A room's exits to others on its own grid. */
export function exitsOf(room: FoundRoom): Exit[] {
  const openings: Contact[][] = [];
  for (const contact of room.contacts) {
    const opening = openings.find((run) => carriesOn(room.plan, run[run.length - 1], contact));
    if (opening) opening.push(contact);
    else openings.push([contact]);
  }
  return openings.map((opening) => exitThrough(room, opening));
}
