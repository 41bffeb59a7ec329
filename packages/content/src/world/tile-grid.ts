import type { Diagnostics, Location } from "../diagnostics/diagnostics.js";
import { quote } from "../diagnostics/wording.js";
import { LIMITS } from "../limits.js";

/** Wall, floor, void (twice), door, locked door, window and table. */
export const TILE_CHARACTERS: string = "#. ~+Lwt_";
/** The one of them to which a legend may give another meaning. */
export const REDEFINABLE_TILE = "_";
export const VOID = "~";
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

const MOST_REPORTED_CHARACTERS = 50;

export function checkMapSize(width: number, height: number, at: Location, diagnostics: Diagnostics): boolean {
  const fits = width <= LIMITS.mapSide && height <= LIMITS.mapSide;
  if (!fits)
    diagnostics.error(at, "this map is too large", `the limit is ${LIMITS.mapSide} by ${LIMITS.mapSide} tiles`);
  return fits;
}

/** An unknown character is reported where it first stands, and read as floor so that it causes no other error. */
export function packTiles(rows: readonly string[], width: number, alphabet: TileAlphabet, to: Diagnostics): Tiles {
  const palette = [VOID];
  const indexOfCode = new Map<number, number>();
  let tiles: Uint8Array | Uint16Array = new Uint8Array(width * rows.length);
  let unknown = 0;
  const learn = (code: number, row: number, column: number): number => {
    const character = String.fromCodePoint(code);
    const meaning = alphabet.meaning(character);
    if (meaning === undefined && unknown++ < MOST_REPORTED_CHARACTERS) {
      const at = alphabet.locate(row, column, character.length);
      to.error(at, `unknown tile character ${quote(character)}`, alphabet.hint(character));
    }
    if (!palette.includes(meaning ?? FLOOR)) palette.push(meaning ?? FLOOR);
    if (palette.length > 256 && tiles instanceof Uint8Array) tiles = Uint16Array.from(tiles);
    const index = palette.indexOf(meaning ?? FLOOR);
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
      tiles[y * width + x] = index;
      column += code > 0xffff ? 2 : 1;
    }
  }
  return { width, height: rows.length, tiles, palette };
}
