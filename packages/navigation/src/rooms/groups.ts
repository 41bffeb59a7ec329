import type { Rectangle } from "../grid/rectangle.js";

/** Floor of fewer tiles than this is a nook, which is part of a neighbouring room, unless a door shuts it off. */
export const MIN_ROOM_TILES = 4;
/** Open ground is cut at the edges of chunks, but pieces that together fit a square of this side stay one room. */
const LONGEST_SIDE = 20;

/** A piece of floor, with its box in whole metres, ends included. */
export interface Part extends Rectangle {
  /** Its place among the pieces that are being grouped. */
  number: number;
  readonly area: number;
  readonly isDoorway: boolean;
}

/** Disjoint sets of pieces, each with its box and the floor that it has outside doorways. */
export class Groups {
  private readonly parent: Int32Array;
  private readonly floor: Int32Array;
  private readonly left: Int32Array;
  private readonly top: Int32Array;
  private readonly right: Int32Array;
  private readonly bottom: Int32Array;

  constructor(pieces: readonly Part[]) {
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

  of({ number }: Part): number {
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

  /** Joins what touches, in the order given, for as long as it fits together. */
  joinWhatFits(contacts: readonly { readonly from: Part; readonly to: Part }[]): void {
    for (const { from, to } of contacts) {
      const a = this.of(from);
      const b = this.of(to);
      if (this.fitTogether(a, b)) this.join(a, b);
    }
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
