import type { Grid } from "../grid/grid.js";
import { Ground } from "../ground.js";
import { OPEN, WALKABLE } from "./tile-kinds.js";

// Together these keep all that is read within a chunk's width of the tile judged, which patching relies on.
const WIDEST_GAP = 2;
/** A free-standing bit of wall no longer than this is a pillar. */
const LONGEST_PILLAR = 4;
const LONGEST_COUNTER = 4;
/** How far a row of pillars is followed, and how much of the wall at each end of it is counted. */
const LONGEST_ROW = 8;
const LONGEST_STUB = 3;

const Mass = { Unknown: 0, Pillar: 1, Wall: 2, Visited: 3 } as const;

/** Finds the narrow gaps in walls. It takes doors for floor, so it finds the same with them and without. */
export class Gaps {
  /** By tile that is not open: what it is part of. */
  private readonly masses: Uint8Array;
  private readonly cluster = new Int32Array((LONGEST_PILLAR + 2) * (LONGEST_PILLAR + 2));

  constructor(
    private readonly grid: Grid,
    private readonly kinds: Uint8Array,
  ) {
    this.masses = new Uint8Array(kinds.length);
  }

  /** To be called when walls have changed. */
  forget(): void {
    this.masses.fill(Mass.Unknown);
  }

  /** For a walkable tile. */
  isGap(tile: number): boolean {
    const { stride } = this.grid;
    return this.isGapAlong(tile, 1, stride) || this.isGapAlong(tile, stride, 1);
  }

  /** `along` is a step along the wall, and `through` one through it. */
  private isGapAlong(tile: number, along: number, through: number): boolean {
    const { kinds } = this;
    let first = tile;
    let last = tile;
    if (kinds[first - along] & WALKABLE) first -= along;
    else if (kinds[last + along] & WALKABLE) last += along;
    if ((kinds[first - along] | kinds[last + along]) & WALKABLE) return false;
    const before = this.jamb(first, -along, through);
    const after = this.jamb(last, along, through);
    if (before < 0 || after < 0) return false;

    const hasThinJamb = this.isThin(before, through) || this.isThin(after, through);
    // A corridor's bends and crossings have no space beside them, so only its mouths count.
    const space = hasThinJamb ? WIDEST_GAP : WIDEST_GAP + 1;
    if (!this.opensOut(first, last, along, through, space) && !this.opensOut(first, last, along, -through, space))
      return false;
    if (!this.isPillar(before) && !this.isPillar(after)) return true;
    return this.wallSurplus(tile, -along, through) + this.wallSurplus(tile, along, through) >= 2;
  }

  /** The wall beside a gap, or -1. Furniture counts only as a counter that carries on from the end of a wall. */
  private jamb(edge: number, step: number, through: number): number {
    const { kinds } = this;
    let tile = edge + step;
    if (kinds[tile] === 0) return tile;
    for (let passed = 0; passed < LONGEST_COUNTER && kinds[tile] === OPEN; passed++) tile += step;
    return kinds[tile] === 0 && this.isThin(tile, through) ? tile : -1;
  }

  private isThin(tile: number, through: number): boolean {
    const { kinds } = this;
    return (
      tile >= through && tile + through < kinds.length && (kinds[tile - through] & kinds[tile + through] & OPEN) > 0
    );
  }

  /** Whether it widens on one side, where there is an open square with sides of `space`. */
  private opensOut(first: number, last: number, along: number, out: number, space: number): boolean {
    const { kinds } = this;
    if (!(kinds[first + out] & kinds[last + out] & OPEN)) return false;
    if (!((kinds[first + out - along] | kinds[last + out + along]) & OPEN)) return false;
    for (let corner = last - (space - 1) * along; corner <= first; corner += along) {
      if (this.isOpenSquare(corner + out, along, out, space)) return true;
    }
    return false;
  }

  private isOpenSquare(corner: number, along: number, out: number, side: number): boolean {
    for (let row = 0; row < side; row++) {
      for (let column = 0; column < side; column++) {
        const tile = corner + row * out + column * along;
        if (tile < 0 || !(this.kinds[tile] & OPEN)) return false;
      }
    }
    return true;
  }

  /**
   * Follows a row of pillars to the wall at its end, and gives its solid tiles less twice its open ones. A row that is
   * mostly solid is a wall with several doorways. -Infinity if it has a wide opening.
   */
  private wallSurplus(from: number, step: number, through: number): number {
    const { kinds } = this;
    let surplus = 0;
    let opening = 0;
    for (let tile = from + step, passed = 0; passed < LONGEST_ROW; tile += step, passed++) {
      opening = kinds[tile] & WALKABLE ? opening + 1 : 0;
      if (opening > WIDEST_GAP) return -Infinity;
      if (opening > 0) surplus -= 2;
      else if (kinds[tile] === OPEN) continue;
      else if (this.isPillar(tile)) surplus++;
      else return surplus + this.stubLength(tile, step, through);
    }
    return surplus;
  }

  private stubLength(end: number, step: number, through: number): number {
    let length = 0;
    for (let tile = end; length < LONGEST_STUB && this.kinds[tile] === 0 && this.isThin(tile, through); tile += step)
      length++;
    return length;
  }

  private isPillar(tile: number): boolean {
    const { masses, cluster } = this;
    if (masses[tile] === Mass.Unknown) {
      const found = this.flood(tile);
      for (let i = 0; i < Math.abs(found); i++) masses[cluster[i]] = found > 0 ? Mass.Pillar : Mass.Wall;
    }
    return masses[tile] === Mass.Pillar;
  }

  /** Gathers the solid tiles that touch `start`, and gives their number: negated if it stopped, at too many for a pillar. */
  private flood(start: number): number {
    const { kinds, masses, cluster } = this;
    const { stride, live } = this.grid;
    let left = Infinity;
    let top = Infinity;
    let right = 0;
    let bottom = 0;
    let count = 1;
    cluster[0] = start;
    masses[start] = Mass.Visited;
    for (let i = 0; i < count; i++) {
      const tile = cluster[i];
      const y = Math.floor(tile / stride);
      const x = tile - y * stride;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
      if (live[tile] & Ground.Void || Math.max(right - left, bottom - top) >= LONGEST_PILLAR) return -count;
      for (let row = tile - stride; row <= tile + stride; row += stride) {
        for (let next = row - 1; next <= row + 1; next++) {
          if (masses[next] === Mass.Wall) return -count;
          if (kinds[next] !== 0 || masses[next] === Mass.Visited) continue;
          masses[next] = Mass.Visited;
          cluster[count++] = next;
        }
      }
    }
    return count;
  }
}
