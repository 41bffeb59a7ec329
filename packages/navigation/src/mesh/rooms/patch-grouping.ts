import { CHUNK_BITS } from "../../grid/grid.js";
import { Groups, type Part } from "../../rooms/groups.js";
import type { Lattice, Patch } from "../spots/lattice.js";
import type { PatchPlan } from "./patch-plan.js";

/** A room's floor rises by no more than this, so two storeys are never one room, however wide the stairs. */
const MOST_RISE_METRES = 2;
/** A piece keeps to one band of heights. */
const BAND_METRES = 1;

/** Joined patches of one zone, within one chunk and one band. */
class Piece implements Part {
  readonly isDoorway = false;
  number = 0;
  area = 0;
  left = Infinity;
  top = Infinity;
  right = -Infinity;
  bottom = -Infinity;
  low = Infinity;
  high = -Infinity;

  constructor(readonly zone: number) {}

  add({ column, row, spot }: Patch, area: number): void {
    this.area += area;
    this.left = Math.min(this.left, column);
    this.top = Math.min(this.top, row);
    this.right = Math.max(this.right, column);
    this.bottom = Math.max(this.bottom, row);
    this.low = Math.min(this.low, spot.z);
    this.high = Math.max(this.high, spot.z);
  }
}

/** The steps, through no door, from one piece to another. */
interface Contact {
  readonly from: Piece;
  readonly to: Piece;
  length: number;
}

class StoreyGroups extends Groups {
  private readonly low: number[];
  private readonly high: number[];

  constructor(pieces: readonly Piece[]) {
    super(pieces);
    this.low = pieces.map(({ low }) => low);
    this.high = pieces.map(({ high }) => high);
  }

  override fitTogether(a: number, b: number): boolean {
    const { low, high } = this;
    return super.fitTogether(a, b) && Math.max(high[a], high[b]) - Math.min(low[a], low[b]) <= MOST_RISE_METRES;
  }

  override join(a: number, b: number): void {
    super.join(a, b);
    this.low[a] = Math.min(this.low[a], this.low[b]);
    this.high[a] = Math.max(this.high[a], this.high[b]);
  }
}

function shareBlock(a: Patch, b: Patch): boolean {
  const isOneChunk = ((a.column ^ b.column) | (a.row ^ b.row)) >> CHUNK_BITS === 0;
  return isOneChunk && Math.round(a.spot.z / BAND_METRES) === Math.round(b.spot.z / BAND_METRES);
}

/** By patch: a number that those of one room share, or -1 for one that is in no zone. */
export function groupPatches(plan: PatchPlan, lattice: Lattice): Int32Array {
  const { patches, zones } = plan;
  const pieces: Piece[] = [];
  const pieceOf = new Int32Array(patches.length).fill(-1);
  for (const first of patches) {
    if (zones[first.number] === 0 || pieceOf[first.number] >= 0) continue;
    const piece = new Piece(zones[first.number]);
    const members = [first];
    pieceOf[first.number] = pieces.push(piece) - 1;
    for (const patch of members) {
      piece.add(patch, +lattice.isRoomy(patch));
      for (const other of plan.stepsFrom(patch)) {
        if (pieceOf[other.number] >= 0 || zones[other.number] !== piece.zone || !shareBlock(first, other)) continue;
        pieceOf[other.number] = pieceOf[first.number];
        members.push(other);
      }
    }
  }
  const byPair = new Map<number, Contact>();
  for (const patch of patches) {
    const from = pieceOf[patch.number];
    for (const other of from < 0 ? [] : plan.stepsFrom(patch)) {
      const to = pieceOf[other.number];
      if (to <= from || plan.doorBetween(patch, other)) continue;
      const contact = byPair.get(from * pieces.length + to) ?? { from: pieces[from], to: pieces[to], length: 0 };
      contact.length++;
      byPair.set(from * pieces.length + to, contact);
    }
  }
  const contacts = [...byPair.values()].sort((a, b) => b.length - a.length);
  const groups = new StoreyGroups(pieces);
  groups.joinWhatFits(contacts.filter(({ from, to }) => from.zone === to.zone));
  for (const { from, to } of contacts) {
    const [a, b] = [groups.of(from), groups.of(to)];
    if (groups.isNook(a) || groups.isNook(b)) groups.join(a, b);
  }
  return pieceOf.map((piece) => (piece < 0 ? -1 : groups.of(pieces[piece])));
}
