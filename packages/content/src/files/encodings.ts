export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

/** UTF-8, unless a byte-order mark says otherwise. */
export function encodingOf([first, second]: Uint8Array): Encoding {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

/** The text without its byte-order mark, or undefined if the bytes are not valid. A `prefix` may end inside a character. */
export function decodeBytes(bytes: Uint8Array, { prefix = false } = {}): string | undefined {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes, { stream: prefix });
  } catch {
    return undefined;
  }
}

/** The text before the first invalid byte. The decoder does not say where that is, so it is found by bisection. */
export function textBeforeFault(bytes: Uint8Array): string {
  let text = "";
  for (let low = 0, high = bytes.length; low < high; ) {
    const middle = (low + high + 1) >> 1;
    const start = decodeBytes(bytes.subarray(0, middle), { prefix: true });
    if (start === undefined) high = middle - 1;
    else [low, text] = [middle, start];
  }
  return text;
}

export function encodeText(text: string, encoding: Encoding): Uint8Array {
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let index = 0; index < text.length; index++)
    view.setUint16(index * 2, text.charCodeAt(index), encoding === "utf-16le");
  return new Uint8Array(view.buffer);
}
