import { setImmediate as nextTurn } from "node:timers/promises";
import { promisify } from "node:util";
import { gunzipSync, gzip } from "node:zlib";
import type { SourceFile } from "@populace/content";
import type { Snapshot } from "@populace/simulation";
import { Packr } from "msgpackr";
import { firstLine, openEnvelope, refusal } from "./envelope.js";

type Migration = (older: Record<string, unknown>) => Record<string, unknown>;

/** Entry n turns version n + 1 into the next. A new section or column that may start empty needs none. */
const MIGRATIONS: readonly Migration[] = [];
export const MOST_SAVE_BYTES = 2 ** 30;

const packr = new Packr({ useRecords: false, variableMapSize: true, structuredClone: false });
const compress = promisify(gzip);

/** Plain MessagePack has no arrays of numbers, so each is a map of its type to its little-endian bytes. */
const ARRAYS = { $float64: Float64Array, $int32: Int32Array } as const;

function toStored(value: unknown): unknown {
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return value;
  if (Array.isArray(value)) return value.some((item) => typeof item === "object") ? value.map(toStored) : value;
  if (ArrayBuffer.isView(value)) {
    const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    return value instanceof Float64Array ? { $float64: bytes } : { $int32: bytes };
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
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return value;
  const fields = value as Record<string, unknown>;
  for (const name in fields) {
    if (Object.hasOwn(ARRAYS, name))
      return new ARRAYS[name as keyof typeof ARRAYS](new Uint8Array(fields[name] as Uint8Array).buffer);
    fields[name] = fromStored(fields[name]);
  }
  return value;
}

/** Where the program is installed is no part of a save. */
function withoutFolder({ path, bytes }: SourceFile): SourceFile {
  return { path: `built-in/${path.split(/[\\/]/).at(-1)}`, bytes };
}

/** Lets the event loop turn between its parts, and compresses on another thread. */
export async function encodeSave({ state, sources }: Snapshot, migrations = MIGRATIONS): Promise<Buffer> {
  await nextTurn();
  const stored = toStored({ state, sources: { ...sources, builtIn: sources.builtIn.map(withoutFolder) } });
  await nextTurn();
  const body = await compress(packr.pack(stored), { level: 1, chunkSize: 1 << 22 });
  return Buffer.concat([Buffer.from(firstLine("save", migrations.length + 1)), body]);
}

/** Throws a `ContentError` with the cause, for a file that is damaged, newer, or no save. */
export function decodeSave(file: string, bytes: Uint8Array, migrations = MIGRATIONS): Snapshot {
  const { version, body } = openEnvelope(file, bytes, "save", migrations.length + 1);
  let save: Record<string, unknown>;
  try {
    save = fromStored(packr.unpack(gunzipSync(body, { maxOutputLength: MOST_SAVE_BYTES }))) as typeof save;
    if (typeof save.state !== "object" || typeof save.sources !== "object") throw new Error("it holds no world");
  } catch (error) {
    throw refusal(file, `this save is damaged: ${causeOf(error as NodeJS.ErrnoException)}`, "open an earlier one");
  }
  return migrations.slice(version - 1).reduce((older, migrate) => migrate(older), save) as unknown as Snapshot;
}

function causeOf({ code, message }: NodeJS.ErrnoException): string {
  if (code === "Z_BUF_ERROR") return "it is cut short";
  if (code === "Z_DATA_ERROR") return `its bytes have been changed (${message})`;
  return code === "ERR_BUFFER_TOO_LARGE" ? `it unpacks to more than the limit of ${MOST_SAVE_BYTES} bytes` : message;
}
