import { type Entity, NO_ENTITY } from "@populace/core";
import type { Fixtures } from "../grid/fixtures.js";
import { CHUNK_TILES, chunkAt, chunkBox, GROUND_BITS, type Grid, KIND_SHIFT, tileAt } from "../grid/grid.js";
import { hasKind } from "../grounds/ground-kind.js";
import type { GroundKinds } from "../grounds/ground-kinds.js";
import { Gaps } from "./gaps.js";
import { MIN_ROOM_TILES } from "./groups.js";
import type { Room } from "./room.js";
import { DOOR, DOORWAY, FLOOR, isJoined, kindUnder, OPEN, WALKABLE } from "./tile-kinds.js";

/** Joined floor within one chunk, or one tile of a doorway. Its box is in tiles, ends included. */
export class Piece {
  area = 0;
  sumX = 0;
  sumY = 0;
  left = CHUNK_TILES << 16;
  right = 0;
  bottom = 0;
  room: Room | undefined = undefined;
  /** Its place among all the pieces of its grid, while they are being grouped. */
  number = 0;
  /** For a doorway: the tile of its room from which it is entered. */
  threshold: number;

  constructor(
    readonly first: number,
    readonly top: number,
    readonly isDoorway: boolean,
  ) {
    this.threshold = first;
  }
}

/** A run of tiles of one piece, from each of which a `step` east or south leads into one other piece. */
export interface Contact {
  readonly tile: number;
  readonly step: number;
  length: number;
  readonly from: Piece;
  readonly to: Piece;
}

/** One grid's floor, in pieces. Each chunk's are found from the tiles near it alone, so an edit is dealt with locally. */
export class FloorPlan {
  readonly kinds: Uint8Array;
  /** By chunk, in the order of their first tiles. */
  readonly pieces: Piece[][] = [];
  /** By the chunk that holds their `tile`. */
  readonly contacts: Contact[][] = [];
  /** The doorway tiles at which having a door decides whether some nook is a room. */
  readonly nookDoorways = new Set<number>();

  /** By tile: one more than its piece's place in its chunk, or 0. */
  private readonly labels: Uint16Array;
  private readonly gaps: Gaps;
  private readonly stack = new Int32Array(CHUNK_TILES * CHUNK_TILES);

  constructor(
    readonly grid: Grid,
    readonly fixtures: Fixtures,
    private readonly groundKinds: GroundKinds,
  ) {
    const { live } = grid;
    const kinds = new Uint8Array(live.length);
    for (let tile = 0; tile < live.length; tile++)
      kinds[tile] = live[tile] & GROUND_BITS ? 0 : live[tile] === 0 ? FLOOR : this.kindNow(tile);
    for (const tile of fixtures.anchoredTiles(grid)) kinds[tile] = this.kindNow(tile);
    this.kinds = kinds;
    this.labels = new Uint16Array(live.length);
    this.gaps = new Gaps(grid, kinds);
    const chunks = grid.chunksAcross * grid.chunksDown;
    for (let chunk = 0; chunk < chunks; chunk++) {
      this.markDoorways(chunk);
      this.pieces.push(this.findPieces(chunk));
    }
    for (let chunk = 0; chunk < chunks; chunk++) this.contacts.push(this.findContacts(chunk));
  }

  /** For a tile of the grid or its border. */
  pieceAt(x: number, y: number): Piece | undefined {
    const label = this.labels[tileAt(this.grid, x, y)];
    return label === 0 ? undefined : this.pieces[chunkAt(this.grid, x, y)][label - 1];
  }

  xOf(tile: number): number {
    return (tile % this.grid.stride) - 1;
  }

  yOf(tile: number): number {
    return Math.floor(tile / this.grid.stride) - 1;
  }

  doorAt(tile: number): Entity {
    if (!(this.kinds[tile] & DOOR)) return NO_ENTITY;
    return this.fixtures.anchoredAt(this.grid, tile).find((fixture) => this.fixtures.isDoor(fixture)) ?? NO_ENTITY;
  }

  /** Takes in the edits to some chunks. Returns whether the pieces still group into the same rooms. */
  revise(edited: readonly number[]): boolean {
    let holds = true;
    const near = new Set<number>();
    for (const chunk of edited) {
      this.eachTile(chunk, (tile) => {
        const kind = this.kindNow(tile);
        const changed = (kind ^ this.kinds[tile]) & ~DOORWAY;
        if (changed & DOOR && this.nookDoorways.has(tile)) holds = false;
        this.kinds[tile] = kind;
      });
      for (const other of this.around(chunk)) near.add(other);
    }
    this.gaps.forget();
    const touching = new Set<number>();
    for (const chunk of near) {
      this.markDoorways(chunk);
      const pieces = this.findPieces(chunk);
      if (!carryOver(this.pieces[chunk], pieces)) {
        this.pieces[chunk] = pieces;
        holds = false;
      }
      for (const other of this.around(chunk)) touching.add(other);
    }
    for (const chunk of touching) {
      const contacts = this.findContacts(chunk);
      if (areAlike(this.contacts[chunk], contacts)) continue;
      this.contacts[chunk] = contacts;
      holds = false;
    }
    return holds;
  }

  /** A chunk and its neighbours. */
  around(chunk: number): number[] {
    const { chunksAcross, chunksDown } = this.grid;
    const column = chunk % chunksAcross;
    const row = Math.floor(chunk / chunksAcross);
    const chunks: number[] = [];
    for (let y = Math.max(0, row - 1); y <= Math.min(chunksDown - 1, row + 1); y++) {
      for (let x = Math.max(0, column - 1); x <= Math.min(chunksAcross - 1, column + 1); x++)
        chunks.push(y * chunksAcross + x);
    }
    return chunks;
  }

  private kindNow(tile: number): number {
    const live = this.grid.live[tile];
    const kind = live & GROUND_BITS ? 0 : kindUnder(this.fixtures, this.fixtures.anchoredAt(this.grid, tile));
    // Ground that walkers keep off is like low furniture.
    return hasKind(this.groundKinds.avoidedByWalkers, live >> KIND_SHIFT) ? kind & OPEN : kind;
  }

  private eachTile(chunk: number, visit: (tile: number) => void): void {
    const { left, top, right, bottom } = chunkBox(this.grid, chunk);
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) visit(tileAt(this.grid, x, y));
  }

  private markDoorways(chunk: number): void {
    const { grid, kinds, gaps, labels } = this;
    const { stride } = grid;
    const { left, top, right, bottom } = chunkBox(grid, chunk);
    for (let y = top; y < bottom; y++) {
      for (let tile = tileAt(grid, left, y), end = tile + right - left; tile < end; tile++) {
        const kind = kinds[tile] & ~DOORWAY;
        labels[tile] = 0;
        if (!(kind & WALKABLE)) continue;
        const isHemmed = !(kinds[tile - 1] & kinds[tile + 1] & kinds[tile - stride] & kinds[tile + stride] & WALKABLE);
        kinds[tile] = kind & DOOR || (isHemmed && gaps.isGap(tile)) ? kind | DOORWAY : kind;
      }
    }
  }

  /** Follows `markDoorways`, which clears the labels. */
  private findPieces(chunk: number): Piece[] {
    const { grid, kinds, labels, stack } = this;
    const { stride } = grid;
    const { left, top, right, bottom } = chunkBox(grid, chunk);
    const pieces: Piece[] = [];
    let depth = 0;
    const spread = (next: number, joined: boolean): void => {
      if (!joined || kinds[next] & DOORWAY) return;
      labels[next] = pieces.length;
      stack[depth++] = next;
    };
    for (let row = top; row < bottom; row++) {
      for (let first = tileAt(grid, left, row), end = first + right - left; first < end; first++) {
        if (labels[first] !== 0 || !(kinds[first] & WALKABLE)) continue;
        const piece = new Piece(first, row, (kinds[first] & DOORWAY) !== 0);
        labels[first] = pieces.push(piece);
        stack[depth++] = first;
        while (depth > 0) {
          const tile = stack[--depth];
          const y = ((tile / stride) | 0) - 1;
          const x = tile - tileAt(grid, 0, y);
          piece.area++;
          piece.sumX += x;
          piece.sumY += y;
          piece.left = Math.min(piece.left, x);
          piece.right = Math.max(piece.right, x);
          piece.bottom = Math.max(piece.bottom, y);
          if (piece.isDoorway) break;
          if (x > left && labels[tile - 1] === 0) spread(tile - 1, isJoined(kinds, tile - 1, 1));
          if (x + 1 < right && labels[tile + 1] === 0) spread(tile + 1, isJoined(kinds, tile, 1));
          if (y > top && labels[tile - stride] === 0) spread(tile - stride, isJoined(kinds, tile - stride, stride));
          if (y + 1 < bottom && labels[tile + stride] === 0) spread(tile + stride, isJoined(kinds, tile, stride));
        }
      }
    }
    return pieces;
  }

  private findContacts(chunk: number): Contact[] {
    const { grid, kinds, labels } = this;
    const { stride } = grid;
    const { left, top, right, bottom } = chunkBox(grid, chunk);
    const contacts: Contact[] = [];
    let east: Contact | undefined;
    let south: Contact | undefined;
    const touch = (run: Contact | undefined, x: number, y: number, step: number): Contact => {
      const tile = tileAt(grid, x, y);
      const from = this.pieceAt(x, y) as Piece;
      const to = (step === 1 ? this.pieceAt(x + 1, y) : this.pieceAt(x, y + 1)) as Piece;
      const carriesOn = run?.from === from && run.to === to && run.tile + run.length * (stride + 1 - step) === tile;
      if (carriesOn) {
        run.length++;
        return run;
      }
      const contact = { tile, step, length: 1, from, to };
      contacts.push(contact);
      return contact;
    };
    for (let y = top; y < bottom; y++) {
      for (let x = left, tile = tileAt(grid, x, y); x < right; x++, tile++) {
        const label = labels[tile];
        if (label === 0) continue;
        if ((x + 1 === right || labels[tile + 1] !== label) && isJoined(kinds, tile, 1)) {
          const contact = touch(east, x, y, 1);
          if (x + 1 === right) east = contact;
        }
        if ((y + 1 === bottom || labels[tile + stride] !== label) && isJoined(kinds, tile, stride))
          south = touch(south, x, y, stride);
      }
    }
    return contacts;
  }
}

/** If new pieces differ from the old in nothing that grouping reads, brings the old up to date and returns true. */
function carryOver(old: readonly Piece[], fresh: readonly Piece[]): boolean {
  const isAlike = (a: Piece, b: Piece): boolean =>
    a.first === b.first &&
    a.isDoorway === b.isDoorway &&
    a.left === b.left &&
    a.right === b.right &&
    a.bottom === b.bottom &&
    Math.min(a.area, MIN_ROOM_TILES) === Math.min(b.area, MIN_ROOM_TILES);
  if (old.length !== fresh.length || !old.every((piece, i) => isAlike(piece, fresh[i]))) return false;
  for (const [i, { area, sumX, sumY }] of fresh.entries()) Object.assign(old[i], { area, sumX, sumY });
  return true;
}

function areAlike(old: readonly Contact[], fresh: readonly Contact[]): boolean {
  const isAlike = (a: Contact, b: Contact): boolean =>
    a.tile === b.tile && a.step === b.step && a.length === b.length && a.from === b.from && a.to === b.to;
  return old.length === fresh.length && old.every((contact, i) => isAlike(contact, fresh[i]));
}
