import type { Diagnostics } from "../diagnostics/diagnostics.js";
import type { Location } from "../diagnostics/locations.js";
import { quote } from "../diagnostics/wording.js";
import { LIMITS } from "../limits.js";

/** Wall, floor, void (twice), door, locked door, window and table. */
export const TILE_CHARACTERS: string = "#. ~+Lwt_";
/** The one built-in tile character that a legend may redefine. */
export const REDEFINABLE_TILE = "_";
export const VOID = "~";
export const WALL = "#";
export const FLOOR = ".";

export interface Tiles {
  readonly width: number;
  readonly height: number;
  /** Row by row, one index into `palette` a tile. Short rows are padded with void. */
  readonly tiles: Uint8Array | Uint16Array;
  /** Tile characters, one code point each. The first is void, which is always "~". */
  readonly palette: readonly string[];
}

export interface LegendEntry {
  readonly prototypes: readonly string[];
  readonly at: Location;
}

export interface GridDefinition extends Tiles {
  readonly id: string;
  readonly at: Location;
  readonly origin: readonly [number, number];
  /** The height of its floor. 0 if it is left out. */
  readonly z?: number;
  /** Degrees clockwise about the origin. */
  readonly rotation: number;
  readonly legend: ReadonlyMap<string, LegendEntry>;
}

/** How one format writes its tiles. */
export interface TileAlphabet {
  /** The tile character that a written one stands for. */
  meaning(character: string): string | undefined;
  hint(character: string): string;
  /** `index` counts UTF-16 units along the row. */
  locate(row: number, index: number, length: number): Location;
}

const MAX_REPORTED_CHARACTERS = 50;

export function checkMapSize(width: number, height: number, at: Location, diagnostics: Diagnostics): boolean {
  const fits = width <= LIMITS.mapSide && height <= LIMITS.mapSide;
  if (!fits)
    diagnostics.error(at, "this map is too large", `the limit is ${LIMITS.mapSide} by ${LIMITS.mapSide} tiles`);
  return fits;
}

/** Tiles that are being filled in, with a palette that grows as characters are used. They start as void. */
export class TileBuffer implements Tiles {
  readonly palette = [VOID];
  tiles: Uint8Array | Uint16Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.tiles = new Uint8Array(width * height);
  }

  /** The character's index in the palette. This may replace `tiles` with a wider array. */
  indexOf(character: string): number {
    if (!this.palette.includes(character)) this.palette.push(character);
    if (this.palette.length > 256 && this.tiles instanceof Uint8Array) this.tiles = Uint16Array.from(this.tiles);
    return this.palette.indexOf(character);
  }
}

/** An unknown character is reported where it first appears, and read as floor so that it causes no other error. */
export function packTiles(rows: readonly string[], width: number, alphabet: TileAlphabet, to: Diagnostics): Tiles {
  const buffer = new TileBuffer(width, rows.length);
  const indexOfCode = new Map<number, number>();
  let unknown = 0;
  const learn = (code: number, row: number, column: number): number => {
    const character = String.fromCodePoint(code);
    const meaning = alphabet.meaning(character);
    if (meaning === undefined && unknown++ < MAX_REPORTED_CHARACTERS) {
      const at = alphabet.locate(row, column, character.length);
      to.error(at, `unknown tile character ${quote(character)}`, alphabet.hint(character));
    }
    const index = buffer.indexOf(meaning ?? FLOOR);
    indexOfCode.set(code, index);
    return index;
  };
  // Maps are mostly runs of one character, so the last look-up is kept.
  let lastCode = -1;
  let index = 0;
  for (const [y, row] of rows.entries()) {
    for (let column = 0, x = 0; column < row.length && x < width; x++) {
      const code = row.codePointAt(column) as number;
      if (code !== lastCode) index = indexOfCode.get(code) ?? learn(code, y, column);
      lastCode = code;
      buffer.tiles[y * width + x] = index;
      column += code > 0xffff ? 2 : 1;
    }
  }
  return buffer;
}
