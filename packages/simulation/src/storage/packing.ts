import { Packr } from "msgpackr";

const ARRAY_32 = 0xdd;
const MAP_32 = 0xdf;
const PARTED_DEPTH = 7;
const ITEMS_A_PART = 2000;
const FEW_ITEMS = 64;

const packr = new Packr({ useRecords: false, variableMapSize: true, structuredClone: false, useToJSON: false });

/** Plain MessagePack has no arrays of numbers, so each is a map of its type to its little-endian bytes. */
const ARRAYS = { $float64: Float64Array, $float32: Float32Array, $int32: Int32Array } as const;

/** By its tag, since bytes from a sandbox's `TextEncoder` are no instance of its own `Uint8Array`. */
const isBytes = (view: ArrayBufferView): boolean => (view as Uint8Array)[Symbol.toStringTag] === "Uint8Array";

function toStored(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.some((item) => typeof item === "object") ? value.map(toStored) : value;
  if (ArrayBuffer.isView(value)) {
    const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    if (isBytes(value)) return bytes;
    const [name] = Object.entries(ARRAYS).find(([, type]) => value instanceof type) ?? [];
    if (name === undefined) throw new TypeError(`a save cannot hold a ${value.constructor.name}`);
    return { [name]: bytes };
  }
  const stored: Record<string, unknown> = {};
  for (const name in value) {
    const field = (value as Record<string, unknown>)[name];
    if (field !== undefined) stored[name] = toStored(field);
  }
  return stored;
}

function fromStored(value: unknown): unknown {
  if (typeof value === "bigint") return Number(value);
  if (typeof value !== "object" || value === null) return value;
  // A copy, or it would keep the whole file in memory.
  if (value instanceof Uint8Array) return new Uint8Array(value);
  const fields = value as Record<string, unknown>;
  for (const name in fields) {
    if (Object.hasOwn(ARRAYS, name))
      return new ARRAYS[name as keyof typeof ARRAYS](new Uint8Array(fields[name] as Uint8Array).buffer);
    fields[name] = fromStored(fields[name]);
  }
  return value;
}

/** One MessagePack value, in parts of which none takes long. */
export function* packInParts(value: unknown, depth = PARTED_DEPTH): Generator<Uint8Array> {
  const isList = Array.isArray(value);
  if (depth === 0 || typeof value !== "object" || value === null || ArrayBuffer.isView(value)) {
    // What msgpackr gives is a view of a buffer that it goes on using.
    yield new Uint8Array(packr.pack(toStored(value)));
  } else if (isList) {
    yield header(ARRAY_32, value.length);
    if (value.length <= ITEMS_A_PART)
      for (const item of value) yield* packInParts(item, value.length > FEW_ITEMS ? 0 : depth - 1);
    else for (let at = 0; at < value.length; at += ITEMS_A_PART) yield packItems(value.slice(at, at + ITEMS_A_PART));
  } else {
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    yield header(MAP_32, fields.length);
    for (const pair of fields) for (const part of pair) yield* packInParts(part, depth - 1);
  }
}

function header(code: number, count: number): Uint8Array {
  const bytes = new Uint8Array(5).fill(code);
  new DataView(bytes.buffer).setUint32(1, count);
  return bytes;
}

/** A list without its header, which is one byte for under 16 items and else three. */
function packItems(items: readonly unknown[]): Uint8Array {
  return new Uint8Array(packr.pack(toStored(items)).subarray(items.length < 16 ? 1 : 3));
}

export function unpack(bytes: Uint8Array): unknown {
  return fromStored(packr.unpack(bytes));
}
