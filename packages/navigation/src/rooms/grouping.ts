import { type Contact, type FloorPlan, MIN_ROOM_TILES, type Piece } from "./floor-plan.js";
import { FoundRoom } from "./found-room.js";
import { DOOR } from "./tile-kinds.js";

/** Open ground is cut at the edges of chunks, but pieces that together fit a square of this side stay one room. */
const LONGEST_SIDE = 20;

/** Disjoint sets of pieces, each with its box and the floor that it has outside doorways. */
class Groups {
  private readonly parent: Int32Array;
  private readonly floor: Int32Array;
  private readonly left: Int32Array;
  private readonly top: Int32Array;
  private readonly right: Int32Array;
  private readonly bottom: Int32Array;

  constructor(pieces: readonly Piece[]) {
    const column = (): Int32Array => new Int32Array(pieces.length);
    [this.parent, this.floor] = [column(), column()];
    [this.left, this.top, this.right, this.bottom] = [column(), column(), column(), column()];
    for (let i = 0; i < pieces.length; i++) {
      const piece = pieces[i];
      piece.number = i;
      this.parent[i] = i;
      this.floor[i] = piece.isDoorway ? 0 : piece.area;
      this.left[i] = piece.left;
      this.top[i] = piece.top;
      this.right[i] = piece.right;
      this.bottom[i] = piece.bottom;
    }
  }

  of({ number }: Piece): number {
    const { parent } = this;
    let root = number;
    while (parent[root] !== root) root = parent[root] = parent[parent[root]];
    return root;
  }

  isNook(group: number): boolean {
    return this.floor[group] < MIN_ROOM_TILES;
  }

  fitTogether(a: number, b: number): boolean {
    const { left, top, right, bottom } = this;
    const width = Math.max(right[a], right[b]) - Math.min(left[a], left[b]);
    const height = Math.max(bottom[a], bottom[b]) - Math.min(top[a], top[b]);
    return Math.max(width, height) < LONGEST_SIDE;
  }

  join(a: number, b: number): void {
    if (a === b) return;
    this.parent[b] = a;
    this.floor[a] += this.floor[b];
    this.left[a] = Math.min(this.left[a], this.left[b]);
    this.top[a] = Math.min(this.top[a], this.top[b]);
    this.right[a] = Math.max(this.right[a], this.right[b]);
    this.bottom[a] = Math.max(this.bottom[a], this.bottom[b]);
  }
}

/** The widest contacts go first, so that a cut falls where the floor is narrow. */
function joinOpenFloor(groups: Groups, contacts: readonly Contact[]): void {
  const open = contacts.filter(({ from, to }) => !from.isDoorway && !to.isDoorway);
  for (const { from, to } of open.sort((a, b) => b.length - a.length)) {
    const a = groups.of(from);
    const b = groups.of(to);
    if (groups.fitTogether(a, b)) groups.join(a, b);
  }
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
