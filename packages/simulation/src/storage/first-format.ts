// Format 1 stored prototype files as they were on disk, and 0.1.0 guessed their encoding and mended their spaces.
// Doing the same once, on opening, gives the text that the stored world ran on.
import type { ContentSources, SourceFile } from "@populace/content";

/** Bytes 0x80 to 0x9f. Some versions of Node decode Windows-1252 as Latin-1, which has control codes there. */
const WINDOWS_1252 = "€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
const NO_BREAK_SPACE = /[\u00a0\u2007\u202f]/g;
/** A quoted value, to be kept; or spaces next to YAML's punctuation or at either end of a line. */
const QUOTE_OR_LAYOUT =
  /(?<=^|[\s[{,])(?:"[^"\n]*"|'[^'\n]*')|(?<=^|[-:,[{]|[!&*][\w:]{1,80})[^\S\n]+|(?<=\S)[^\S\n]+(?=$|[#\]}])/gm;

export function upgradeSources({ builtIn, inherited = [], user }: ContentSources): ContentSources {
  return {
    builtIn: builtIn.map(upgradeFile),
    inherited: inherited.map((files) => files.map(upgradeFile)),
    user: user.map(upgradeFile),
  };
}

export function upgradeFile({ path, bytes }: SourceFile): SourceFile {
  let text = (typeof bytes === "string" ? bytes : guessText(bytes)).replace(/\r\n?/g, "\n").replace(/^\ufeff+/gm, "");
  if (text.search(NO_BREAK_SPACE) >= 0)
    text = text.replace(QUOTE_OR_LAYOUT, (found) => (found.trim() === "" ? found.replace(NO_BREAK_SPACE, " ") : found));
  return { path, bytes: new TextEncoder().encode(text), storedBy: "0.1.0" };
}

/** The encoding was told by a byte-order mark, or by the zeros around the first character. */
function guessText(bytes: Uint8Array): string {
  const [a, b, c, d] = bytes;
  if (a === 0 && b === 0 && d > 0) return decodeUtf32(bytes, false);
  if (c === 0 && d === 0 && ((a === 0xff && b === 0xfe) || (a > 0 && b === 0))) return decodeUtf32(bytes, true);
  if ((a === 0xff && b === 0xfe) || (a !== 0 && b === 0)) return new TextDecoder("utf-16le").decode(bytes);
  if ((a === 0xfe && b === 0xff) || (a === 0 && b > 0)) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // Any sound UTF-8 beyond ASCII meant a damaged UTF-8 file.
    const damaged = new TextDecoder().decode(bytes);
    if (/[\u0080-\ufffc]/.test(damaged)) return damaged;
    const latin = new TextDecoder("windows-1252").decode(bytes);
    return latin.replace(/[\u0080-\u009f]/g, (control) => WINDOWS_1252[control.charCodeAt(0) - 0x80]);
  }
}

function decodeUtf32(bytes: Uint8Array, littleEndian: boolean): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const character = (_: unknown, index: number): string =>
    String.fromCodePoint(view.getUint32(4 * index, littleEndian));
  return Array.from({ length: bytes.length >> 2 }, character).join("");
}
