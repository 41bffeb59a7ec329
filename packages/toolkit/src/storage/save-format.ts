import { setImmediate as nextTurn } from "node:timers/promises";
import { promisify } from "node:util";
import { gunzipSync, gzip } from "node:zlib";
import type { SourceFile } from "@populace/content";
import type { Snapshot } from "@populace/simulation";
import { firstLine, openEnvelope, refusal } from "./envelope.js";
import { packInParts, unpack } from "./packing.js";

type Migration = (older: Record<string, unknown>) => Record<string, unknown>;

/** Entry n turns version n + 1 into the next. A new section or column that may start empty needs none. */
const MIGRATIONS: readonly Migration[] = [];
export const MOST_SAVE_BYTES = 2 ** 30;

const SLICE_MS = 5;

const compress = promisify(gzip);

/** Where the program is installed is no part of a save. */
function withoutFolder({ path, bytes }: SourceFile): SourceFile {
  return { path: `built-in/${path.split(/[\\/]/).at(-1)}`, bytes };
}

/** Lets the event loop turn every few milliseconds, and compresses on another thread. */
export async function encodeSave({ state, sources }: Snapshot, migrations = MIGRATIONS): Promise<Buffer> {
  const parts: Uint8Array[] = [];
  let until = 0;
  for (const part of packInParts({ state, sources: { ...sources, builtIn: sources.builtIn.map(withoutFolder) } })) {
    parts.push(part);
    if (performance.now() < until) continue;
    await nextTurn();
    until = performance.now() + SLICE_MS;
  }
  const body = await compress(Buffer.concat(parts), { level: 1, chunkSize: 1 << 22 });
  return Buffer.concat([Buffer.from(firstLine("save", migrations.length + 1)), body]);
}

/** Throws a `ContentError` with the cause, for a file that is damaged, newer, or no save. */
export function decodeSave(file: string, bytes: Uint8Array, migrations = MIGRATIONS): Snapshot {
  const { version, body } = openEnvelope(file, bytes, "save", migrations.length + 1);
  let save: Record<string, unknown>;
  try {
    save = unpack(gunzipSync(body, { maxOutputLength: MOST_SAVE_BYTES })) as typeof save;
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
