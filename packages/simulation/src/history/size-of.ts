/** Long lists are judged by some of their entries. */
const SAMPLES = 64;

/** About how many bytes plain data takes in memory. Texts in it are taken to be its own. */
export function sizeOf(value: unknown): number {
  if (typeof value === "string") return 16 + value.length;
  if (typeof value !== "object" || value === null)
    return typeof value === "number" && !Number.isInteger(value) ? 16 : 0;
  if (ArrayBuffer.isView(value)) return 200 + value.byteLength;
  const items: readonly unknown[] = Array.isArray(value) ? value : Object.values(value);
  const stride = Math.ceil(items.length / SAMPLES);
  let bytes = 32 + 8 * items.length;
  for (let at = 0; at < items.length; at += stride) bytes += stride * sizeOf(items[at]);
  return bytes;
}
