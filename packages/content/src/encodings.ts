export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "utf-32le" | "utf-32be" | "windows-1252";

export interface Decoded {
  readonly raw: string;
  readonly encoding: Encoding;
  /** Set when the bytes were not sound: what finds the first doubtful character, and what became of them. */
  readonly doubt?: { readonly first: RegExp; readonly outcome: string };
}

/** Bytes 0x80 to 0x9f. Some versions of Node decode Windows-1252 as Latin-1, which has control codes there. */
const WINDOWS_1252 = "€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
const CODES_AT_ONCE = 8192;

/** The encoding is told by a byte-order mark, or by the zeros around the first character. */
export function decodeBytes(bytes: Uint8Array): Decoded {
  const [a, b, c, d] = bytes;
  if (a === 0 && b === 0 && d > 0) return { raw: decodeUtf32(bytes, false), encoding: "utf-32be" };
  if (c === 0 && d === 0 && ((a === 0xff && b === 0xfe) || (a > 0 && b === 0)))
    return { raw: decodeUtf32(bytes, true), encoding: "utf-32le" };
  if ((a === 0xff && b === 0xfe) || (a !== 0 && b === 0))
    return { raw: new TextDecoder("utf-16le").decode(bytes), encoding: "utf-16le" };
  if ((a === 0xfe && b === 0xff) || (a === 0 && b > 0))
    return { raw: new TextDecoder("utf-16be").decode(bytes), encoding: "utf-16be" };
  try {
    return { raw: new TextDecoder("utf-8", { fatal: true }).decode(bytes), encoding: "utf-8" };
  } catch {
    return decodeDoubtful(bytes);
  }
}

/** Any sound UTF-8 beyond ASCII means a damaged UTF-8 file. Without it, the likeliest is an old Windows editor's. */
function decodeDoubtful(bytes: Uint8Array): Decoded {
  const raw = new TextDecoder().decode(bytes);
  if (raw.includes("\0") || /[\u0080-\ufffc]/.test(raw))
    return { raw, encoding: "utf-8", doubt: { first: /\ufffd/, outcome: "are lost" } };
  const latin = new TextDecoder("windows-1252").decode(bytes);
  return {
    raw: latin.replace(/[\u0080-\u009f]/g, (control) => WINDOWS_1252[control.charCodeAt(0) - 0x80]),
    encoding: "windows-1252",
    doubt: { first: /[\u0080-\uffff]/, outcome: "are read as Windows-1252" },
  };
}

/** What is no character becomes a zero, which marks the file as no text. */
function decodeUtf32(bytes: Uint8Array, littleEndian: boolean): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let text = "";
  for (let at = 0; at + 4 <= bytes.length; ) {
    const codes: number[] = [];
    for (; at + 4 <= bytes.length && codes.length < CODES_AT_ONCE; at += 4) {
      const code = view.getUint32(at, littleEndian);
      codes.push(code > 0x10ffff ? 0 : code);
    }
    text += String.fromCodePoint(...codes);
  }
  return text;
}

/** The bytes in each of an encoding's code units. */
export function unitBytes(encoding: Encoding): number {
  return encoding.startsWith("utf-32") ? 4 : encoding.startsWith("utf-16") ? 2 : 1;
}

/** A character that the encoding lacks becomes another. */
export function encodeText(text: string, encoding: Encoding): Uint8Array {
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  if (encoding === "windows-1252")
    return Uint8Array.from(text, (each) =>
      WINDOWS_1252.includes(each) ? 0x80 + WINDOWS_1252.indexOf(each) : each.charCodeAt(0),
    );
  const width = unitBytes(encoding);
  const units = width === 2 ? text.split("") : [...text];
  const view = new DataView(new ArrayBuffer(units.length * width));
  for (const [index, unit] of units.entries())
    view[width === 2 ? "setUint16" : "setUint32"](index * width, unit.codePointAt(0) ?? 0, encoding.endsWith("le"));
  return new Uint8Array(view.buffer);
}
