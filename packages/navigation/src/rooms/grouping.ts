import type { Contact, FloorPlan, Piece } from "./floor-plan.js";
import { FoundRoom } from "./found-room.js";
import { Groups } from "./groups.js";
import { DOOR } from "./tile-kinds.js";

/** The widest contacts go first, so that a cut falls where the floor is narrow. */
function joinOpenFloor(groups: Groups, contacts: readonly Contact[]): void {
  const open = contacts.filter(({ from, to }) => !from.isDoorway && !to.isDoorway);
  groups.joinWhatFits(open.sort((a, b) => b.length - a.length));
}

/** Gives each doorway to the floor north or west of it, or else south or east, or else to a doorway so placed. */
function attachDoorways(groups: Groups, contacts: readonly Contact[], pieces: readonly Piece[]): void {
  const NEVER = 2 ** 30;
  const attachedIn = new Int32Array(pieces.length);
  for (const piece of pieces) {
    attachedIn[piece.number] = piece.isDoorway ? NEVER : 0;
    piece.threshold = piece.first;
  }
  let round = 1;
  const attach = (doorway: Piece, to: Piece, tile: number): void => {
    if (attachedIn[doorway.number] !== NEVER || attachedIn[to.number] >= round) return;
    attachedIn[doorway.number] = round;
    doorway.threshold = to.isDoorway ? to.threshold : tile;
    groups.join(groups.of(to), groups.of(doorway));
  };
  const isLoose = ({ from, to }: Contact): boolean =>
    Math.max(attachedIn[from.number], attachedIn[to.number]) === NEVER;
  let loose = contacts.filter(isLoose);
  for (let before = Infinity; loose.length < before; round++) {
    before = loose.length;
    for (const { from, to, tile } of loose) attach(to, from, tile);
    for (const { from, to, tile, step } of loose) attach(from, to, tile + step);
    loose = loose.filter(isLoose);
  }
}

function absorbNooks(groups: Groups, contacts: readonly Contact[], { kinds, nookDoorways }: FloorPlan): void {
  nookDoorways.clear();
  for (const { from, to, tile, step } of contacts) {
    const a = groups.of(from);
    const b = groups.of(to);
    if (a === b || !(groups.isNook(a) || groups.isNook(b))) continue;
    nookDoorways.add(tile).add(tile + step);
    if (!((kinds[tile] | kinds[tile + step]) & DOOR)) groups.join(a, b);
  }
}

/** Puts a plan's pieces together into rooms, which have yet to be measured and given exits. */
export function groupRooms(plan: FloorPlan): FoundRoom[] {
  const pieces: Piece[] = [];
  const contacts: Contact[] = [];
  for (const some of plan.pieces) pieces.push(...some);
  for (const some of plan.contacts) contacts.push(...some);
  const groups = new Groups(pieces);
  joinOpenFloor(groups, contacts);
  attachDoorways(groups, contacts, pieces);
  absorbNooks(groups, contacts, plan);

  const rooms: FoundRoom[] = [];
  const byGroup = new Array<FoundRoom | undefined>(pieces.length).fill(undefined);
  for (const piece of pieces) {
    const group = groups.of(piece);
    byGroup[group] ??= rooms[rooms.push(new FoundRoom(plan)) - 1];
    byGroup[group].pieces.push(piece);
    piece.room = byGroup[group];
  }
  for (const contact of contacts) {
    if (contact.from.room === contact.to.room) continue;
    byGroup[groups.of(contact.from)]?.contacts.push(contact);
    byGroup[groups.of(contact.to)]?.contacts.push(contact);
  }
  return rooms;
}
