import { encodingOf, plainText } from "./source-text.js";

/**
 * The bytes of a file once its `plainText` is `text`. The encoding and the byte-order mark stay, a line that the file
 * already has keeps its line end, and a new line takes its neighbour's. Throws an Error if the text cannot be stored.
 */
export function rewrite(bytes: Uint8Array, text: string): Uint8Array {
  const encoding = encodingOf(bytes);
  const raw = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  const ends = raw.match(/\r\n?|\n/g) ?? [];
  const after = text.split("\n");
  let end = ends[0] ?? "\n";
  const lines = align((plainText(bytes) ?? "").split("\n"), after).map((oldLine, index) => {
    end = ends[oldLine] ?? end;
    return index < after.length - 1 ? after[index] + end : after[index];
  });
  const result = encode((raw.startsWith("\ufeff") ? "\ufeff" : "") + lines.join(""), encoding);
  if (plainText(result) !== text) throw new Error("the text has a character that a text file cannot hold");
  return result;
}

/** For each new line, the number of the old line that it is, or else of the one that it replaces. */
function align(before: readonly string[], after: readonly string[]): number[] {
  const numbers = new Map<string, number>(before.map((text, line) => [text, line]));
  const most = Math.min(before.length, after.length);
  let [top, bottom] = [0, 0];
  while (top < most && before[top] === after[top]) top++;
  while (top + bottom < most && before.at(-1 - bottom) === after.at(-1 - bottom)) bottom++;
  let last = -1;
  return after.map((text, index) => {
    if (index >= after.length - bottom) return index + before.length - after.length;
    last = [last + 1, last + 2, last].find((line) => before[line] === text) ?? numbers.get(text) ?? last + 1;
    return last;
  });
}

function encode(text: string, encoding: string): Uint8Array {
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let index = 0; index < text.length; index++)
    view.setUint16(index * 2, text.charCodeAt(index), encoding === "utf-16le");
  return new Uint8Array(view.buffer);
}
