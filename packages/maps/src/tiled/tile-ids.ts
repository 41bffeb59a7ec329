import { Fault, quote, type TextSpan } from "@populace/content";
import { fromBase64 } from "../base64.js";
import { DECOMPRESSORS } from "./files/decompression.js";
import { children, type Element, ID, numberAt, numberFrom, word } from "./files/element.js";

/** A rectangle of tile ids, not yet decoded: a whole layer, or a chunk of an infinite one. In Tiled's tiles. */
export interface Patch {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Says how the ids are encoded. */
  readonly data: Element;
  /** The element that holds the ids: `data` itself, or a chunk. */
  readonly holder: Element;
}

/** What is left of an id without the four bits that flip and turn its picture. */
export const WITHOUT_FLIPS = 0x0fffffff;

const [COMMA, SPACE, ZERO] = [",", " ", "0"].map((character) => character.charCodeAt(0));

/** Row by row, with their flip bits. */
export function readTileIds(patch: Patch): Uint32Array {
  const encoding = patch.data.attribute("encoding");
  if (encoding !== undefined && !["", "csv", "base64"].includes(word(encoding))) {
    const hint = 'expected "csv" or "base64"';
    throw new Fault(encoding, `the encoding ${quote(encoding.text)} is not supported`, hint);
  }
  const tiles = children(patch.holder, "tile");
  const { content } = patch.holder;
  if (tiles.length === 0 && content !== undefined) {
    return word(encoding) === "base64" ? fromPacked(content, patch) : fromCsv(content, patch);
  }
  if (tiles.length !== patch.width * patch.height) throw wrongCount(patch, tiles.length);
  return Uint32Array.from(tiles, (tile) => numberAt(tile, "gid", ID, 0));
}

function wrongCount({ holder, width, height }: Patch, found: number | string): Fault {
  const message = `this ${holder.name === "chunk" ? "chunk" : "layer"} holds ${found} tiles`;
  return new Fault(holder, message, `expected ${width * height}, for its size of ${width} by ${height}`);
}

/** By character code, since splitting would make millions of strings. */
function fromCsv(content: TextSpan, patch: Patch): Uint32Array {
  const { text } = content;
  const ids = new Uint32Array(Math.min(patch.width * patch.height, text.length));
  let count = 0;
  let at = 0;
  const skipSpace = (): void => {
    while (text.charCodeAt(at) <= SPACE) at++;
  };
  for (skipSpace(); at < text.length; skipSpace()) {
    const start = at;
    let id = 0;
    for (let digit = text.charCodeAt(at) - ZERO; digit >= 0 && digit <= 9; digit = text.charCodeAt(++at) - ZERO) {
      id = id * 10 + digit;
    }
    const next = text.charCodeAt(at);
    if (at === start || id > 0xffffffff || (next > SPACE && next !== COMMA)) {
      const written = /^[^\s,]*/.exec(text.slice(start))?.[0] ?? "";
      at = start + written.length;
      id = numberFrom({ ...content, start: content.start + start, end: content.start + at, text: written }, "gid", ID);
    }
    if (count < ids.length) ids[count] = id;
    count++;
    skipSpace();
    if (text.charCodeAt(at) === COMMA) at++;
  }
  if (count !== patch.width * patch.height) throw wrongCount(patch, count);
  return ids;
}

function fromPacked(content: TextSpan, patch: Patch): Uint32Array {
  const compression = patch.data.attribute("compression");
  const decompress = DECOMPRESSORS.get(word(compression));
  if (decompress === undefined) {
    const message = `the compression ${quote(compression?.text ?? "")} is not supported`;
    throw new Fault(compression ?? patch.data, message, 'expected "zlib", "gzip", "zstd" or none');
  }
  const packed = bytesOf(content, patch);
  const count = patch.width * patch.height;
  const bytes = new Uint8Array(4 * count);
  let filled = 0;
  try {
    decompress(packed, bytes.length, (piece) => {
      if (filled + piece.length > bytes.length) throw wrongCount(patch, `more than ${count}`);
      bytes.set(piece, filled);
      filled += piece.length;
    });
  } catch (error) {
    if (error instanceof Fault) throw error;
    throw new Fault(patch.holder, `this ${word(compression)} data cannot be read: ${(error as Error).message}`);
  }
  if (filled < bytes.length) throw wrongCount(patch, Math.floor(filled / 4));
  const ids = new Uint32Array(bytes.buffer);
  const view = new DataView(bytes.buffer);
  for (let index = 0; index < count; index++) ids[index] = view.getUint32(4 * index, true);
  return ids;
}

function bytesOf({ text }: TextSpan, { holder }: Patch): Uint8Array {
  try {
    return fromBase64(text);
  } catch {
    throw new Fault(holder, "this data is not valid base64");
  }
}
