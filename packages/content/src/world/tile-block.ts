import type { Diagnostics } from "../diagnostics/diagnostics.js";
import { type Location, locate, textIn } from "../diagnostics/locations.js";
import { alternatives, quote } from "../diagnostics/wording.js";
import { LIMITS } from "../limits.js";
import { type Field, type ScalarNode, shown, textOf } from "../yaml/node.js";
import { INDENTED_ROW_HINT } from "../yaml/syntax-errors.js";
import { checkMapSize, FLOOR, packTiles, TILE_CHARACTERS, type TileAlphabet, type Tiles, VOID } from "./tile-grid.js";

const BLOCK_HINT = 'write "tiles: |", and the rows indented below it';
const SURROGATE_PAIR = /[\u{10000}-\u{10ffff}]/gu;

/** Reads the `tiles` field of a grid, whose legend defines the `extra` characters. */
export function readTileBlock(field: Field, extra: readonly string[], diagnostics: Diagnostics): Tiles | undefined {
  const node = field.value;
  const at = locate(node);
  if (node.kind !== "scalar" || textOf(node) === undefined || !/[^\n]/.test(node.text))
    return diagnostics.error(at, `"tiles" cannot be ${node.kind === "scalar" ? "empty" : shown(node)}`, BLOCK_HINT);
  const manyLines = textIn(node).includes("\n");
  if (node.style === "folded" || (node.style === "plain" && manyLines))
    return diagnostics.error(at, "YAML joins these rows into one line", BLOCK_HINT);
  const known = new Set([...TILE_CHARACTERS, ...extra]);
  const lost = node.style === "literal" ? rowTakenForComment(field, known) : undefined;
  const message = "this row is indented less than the first, so YAML reads it as a comment";
  if (lost !== undefined) return diagnostics.error(lost, message, INDENTED_ROW_HINT);
  let end = node.text.length;
  while (node.text[end - 1] === "\n") end--;
  const rows = node.text.slice(0, end).split("\n", LIMITS.mapSide + 1);
  const width = rows.reduce((widest, row) => Math.max(widest, row.replace(SURROGATE_PAIR, FLOOR).length), 0);
  if (!checkMapSize(width, rows.length, at, diagnostics)) return undefined;
  const alphabet: TileAlphabet = {
    meaning: (character) => (character === " " ? VOID : known.has(character) ? character : undefined),
    hint: (character) => characterHint(character, known),
    locate: (row, index, length) => locateTile(node, rows, row, index, length),
  };
  return packTiles(rows, width, alphabet, diagnostics);
}

function characterHint(character: string, known: ReadonlySet<string>): string {
  if (character === "\t") return 'a tab is no tile: write void as a space or "~"';
  const otherCase = [character.toLowerCase(), character.toUpperCase()].find((other) => known.has(other));
  if (otherCase !== undefined) return `did you mean "${otherCase}"?`;
  return `expected ${alternatives([...known].map(quote))}; a grid's "legend" can add more`;
}

function locateTile(node: ScalarNode, rows: readonly string[], row: number, index: number, length: number): Location {
  const { source } = node;
  if (node.style !== "literal") {
    const found = textIn(node).indexOf(rows[row]);
    return found < 0 ? locate(node) : source.locate(node.start + found + index, node.start + found + index + length);
  }
  // A block's first line is its header, and each row is the rest of its line after the indentation.
  let passed = 0;
  for (const line of source.lines(node.start)) {
    if (passed++ <= row) continue;
    const start = line.end - rows[row].length + index;
    return source.locate(start, start + length);
  }
  return locate(node);
}

/** When the first row starts with spaces, a later one that starts with a wall silently ends the block. */
function rowTakenForComment({ key, value }: Field, known: ReadonlySet<string>): Location | undefined {
  const next = value.source.lines(value.end).next().value;
  if (next === undefined) return undefined;
  const row = next.text.trim();
  const indent = next.text.indexOf("#");
  const isRow = row.startsWith("#") && indent >= locate(key).column && [...row].every((tile) => known.has(tile));
  return isRow ? value.source.locate(next.start + indent, next.end) : undefined;
}
