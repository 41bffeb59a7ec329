import { Dice } from "../../bench/harness/dice.js";

/** A box of floor tiles. The last column and row are inside it. */
interface Room {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** The legend that a world needs for the tiles of a generated level. */
export const LEGEND = "{ g: ArmouredGlass }";

/** Solid wall round the rooms, which leaves space for dead ends. */
const BORDER = 5;

/**
 * The rows of a level: a lattice of rooms of uneven sizes, joined by doors, arches and corridors, with dead ends, chasms,
 * glass, pillars and tables. Equal seeds give equal levels.
 */
export function generateLevel(seed: number): string[] {
  return new LevelBuilder(new Dice(seed)).build();
}

class LevelBuilder {
  private tiles: string[][] = [];

  constructor(private readonly dice: Dice) {}

  build(): string[] {
    const { dice } = this;
    const [columns, rows] = [this.spans(this.whole(2, 3), 20), this.spans(this.whole(1, 3), 13)];
    const [width, height] = [columns, rows].map((spans) => spans[spans.length - 1][1] + BORDER + 1);
    this.tiles = Array.from({ length: height }, () => new Array<string>(width).fill("#"));
    const lattice = rows.map(([top, bottom]) => columns.map(([left, right]): Room => ({ left, top, right, bottom })));
    for (const room of lattice.flat()) this.fill(room, ".");
    for (const room of lattice.flat()) this.furnish(room);
    for (const [row, rooms] of lattice.entries()) {
      for (const [column, room] of rooms.entries()) {
        // Every row is joined up, and so is the first column, so that only a chasm cuts any room off.
        if (column > 0) this.join(rooms[column - 1], room, false);
        if (row > 0 && (column === 0 || dice.chance(0.6))) this.join(lattice[row - 1][column], room, true);
      }
    }
    for (const room of lattice[0]) if (dice.chance(0.5)) this.deadEnd(room, -1);
    for (const room of lattice[rows.length - 1]) if (dice.chance(0.5)) this.deadEnd(room, 1);
    return this.tiles.map((row) => row.join(""));
  }

  /** From `low` to `high`, both included. */
  private whole(low: number, high: number): number {
    return low + this.dice.below(high - low + 1);
  }

  private pick<T>(choices: readonly T[]): T {
    return choices[this.dice.below(choices.length)];
  }

  /** The first and last tile of each room along one axis. A thick wall between two makes their openings corridors. */
  private spans(count: number, longest: number): [number, number][] {
    let first = BORDER;
    return Array.from({ length: count }, () => {
      const span: [number, number] = [first, first + this.whole(6, this.dice.chance(0.2) ? longest + 12 : longest) - 1];
      first = span[1] + 1 + this.pick([1, 1, 2, 3, 3, 6]);
      return span;
    });
  }

  private fill({ left, top, right, bottom }: Room, tile: string): void {
    for (let y = top; y <= bottom; y++) this.tiles[y].fill(tile, left, right + 1);
  }

  /** Puts things in a room. Only a chasm reaches the tiles along its walls. */
  private furnish(room: Room): void {
    const { dice } = this;
    const { left, top, right, bottom } = room;
    const scatter = (tile: string, count: number, width: number, height: number): void => {
      for (let n = 0; n < count; n++) {
        const [x, y] = [this.whole(left + 1, right - width), this.whole(top + 1, bottom - height)];
        this.fill({ left: x, top: y, right: x + width - 1, bottom: y + height - 1 }, tile);
      }
    };
    const perArea = (tiles: number): number => this.whole(1, Math.ceil(((right - left) * (bottom - top)) / tiles));
    if (dice.chance(0.6)) scatter("#", perArea(50), this.whole(1, 2), this.whole(1, 2));
    if (dice.chance(0.35)) scatter(this.pick(["t", "t", "_"]), perArea(70), this.whole(1, 3), 1);
    if (dice.chance(0.3)) scatter(this.pick(["g", "g", "w"]), 1, 1, this.whole(3, bottom - top - 1));
    if (right - left >= 10 && dice.chance(0.35)) {
      const x = this.whole(left + 3, right - 6);
      // A chasm that stops short of the far wall leaves a way round.
      this.fill({ left: x, top, right: x + this.whole(2, 3), bottom: bottom - this.pick([0, 0, 1]) }, "~");
    }
  }

  /** Cuts one or two openings between a room and the next one to its right, or below it. */
  private join(from: Room, to: Room, isBelow: boolean): void {
    const { dice } = this;
    const [low, high] = isBelow ? [from.left, from.right] : [from.top, from.bottom];
    const [start, end] = isBelow ? [from.bottom + 1, to.top - 1] : [from.right + 1, to.left - 1];
    const cut = (first: number, last: number, near: number, far: number, tile: string): void =>
      this.fill(
        isBelow
          ? { left: first, right: last, top: near, bottom: far }
          : { top: first, bottom: last, left: near, right: far },
        tile,
      );
    if (start === end && dice.chance(0.4)) {
      const first = this.whole(low, high - 2);
      cut(first, first + 2, start, end, this.pick(["g", "w"]));
    }
    const first = this.whole(low, high - 4);
    const openings = dice.chance(0.55) ? [first, Math.min(high, first + this.whole(3, 6))] : [first + this.whole(0, 3)];
    for (const at of openings) {
      const isWide = openings.length === 1 && dice.chance(0.3);
      cut(at, at + (isWide ? 1 : 0), start, end, ".");
      if (!isWide && dice.chance(0.3)) cut(at, at, start, start, "+");
    }
  }

  /** Digs a blind corridor up from the room, or down. */
  private deadEnd({ left, top, right, bottom }: Room, direction: 1 | -1): void {
    const [x, depth] = [this.whole(left, right), this.whole(3, BORDER - 1)];
    const [first, last] = direction < 0 ? [top - depth, top - 1] : [bottom + 1, bottom + depth];
    this.fill({ left: x, right: x, top: first, bottom: last }, ".");
  }
}
