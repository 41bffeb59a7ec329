/** For fixed-size values, by first byte: how many bytes follow it. */
const FIXED_BYTES = new Map([
  [0xc0, 0],
  [0xc2, 0],
  [0xc3, 0],
  [0xca, 4],
  [0xcb, 8],
  ...[1, 2, 4, 8].flatMap((bytes, i) => [[0xcc + i, bytes] as const, [0xd0 + i, bytes] as const]),
]);

/** For values with a length, by first byte: the length's width, and the values in each element (0 for raw bytes). */
const COUNTED = new Map<number, readonly [width: number, values: number]>([
  [0xc4, [1, 0]],
  [0xc5, [2, 0]],
  [0xc6, [4, 0]],
  [0xd9, [1, 0]],
  [0xda, [2, 0]],
  [0xdb, [4, 0]],
  [0xdc, [2, 1]],
  [0xdd, [4, 1]],
  [0xde, [2, 2]],
  [0xdf, [4, 2]],
]);

/** By default msgpackr writes `undefined` as this extension and two zeros, so that one extension is allowed. */
const FIXEXT_1 = 0xd4;

/**
 * Whether the bytes are one MessagePack value, with no extensions and no overstated lengths. The decoder allocates each
 * array at its stated length before reading it, so a few kilobytes of nested false lengths would take gigabytes.
 */
export function isPlainPack(bytes: Uint8Array): boolean {
  let at = 0;
  for (let expected = 1; expected > 0; expected--) {
    if (expected > bytes.length - at) return false;
    const head = bytes[at++];
    if (head < 0x80 || head >= 0xe0) continue;
    const fixed = FIXED_BYTES.get(head);
    const counted = COUNTED.get(head);
    if (head < 0x90) expected += 2 * (head & 0x0f);
    else if (head < 0xa0) expected += head & 0x0f;
    else if (head < 0xc0) at += head & 0x1f;
    else if (fixed !== undefined) at += fixed;
    else if (counted) {
      const [width, values] = counted;
      const count = bytes.subarray(at, at + width).reduce((sum, byte) => sum * 256 + byte, 0);
      at += width + (values === 0 ? count : 0);
      expected += values * count;
    } else if (head === FIXEXT_1 && bytes[at] === 0) at += 2;
    else return false;
  }
  return at === bytes.length;
}
