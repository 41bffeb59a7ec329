import { Groups } from "../../rooms/groups.js";
import type { Chunk, Piece, Stretch } from "./patch-chunks.js";

/** A room's floor rises by no more than this, so two storeys are never one room, however wide the stairs. */
const MOST_RISE_METRES = 2;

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

/** For each piece, a stretch that stands for its whole zone. */
function zonesOf(pieces: readonly Piece[]): Stretch[] {
  const zones = new Map<Stretch, Stretch>();
  return pieces.map(({ stretch: first }) => {
    const known = zones.get(first);
    if (known) return known;
    const members = new Set([first]);
    for (const stretch of members) {
      zones.set(stretch, first);
      for (const other of stretch.bonds) members.add(other);
    }
    return first;
  });
}

/** The pieces of each room. It looks at no patch, so it is quick enough to do for a whole mesh. */
export function groupPieces(chunks: readonly Chunk[]): Piece[][] {
  const pieces = chunks.flatMap((chunk) => chunk.pieces);
  const groups = new StoreyGroups(pieces);
  const zones = zonesOf(pieces);
  const contacts = chunks.flatMap((chunk) => chunk.contacts).sort((a, b) => b.length - a.length);
  const inZones = contacts.filter(({ from, to }) => zones[from.number] === zones[to.number]);
  groups.joinWhatFits(inZones.filter(({ from, to }) => from.chunk === to.chunk && from.band === to.band));
  groups.joinWhatFits(inZones);
  for (const { from, to } of contacts) {
    const [a, b] = [groups.of(from), groups.of(to)];
    if (groups.isNook(a) || groups.isNook(b)) groups.join(a, b);
  }
  const byGroup = new Map<number, Piece[]>();
  for (const piece of pieces) {
    const members = byGroup.get(groups.of(piece)) ?? [];
    if (members.push(piece) === 1) byGroup.set(groups.of(piece), members);
  }
  return [...byGroup.values()];
}
