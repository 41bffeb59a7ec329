import { setImmediate as nextTurn } from "node:timers/promises";
import { promisify } from "node:util";
import { gunzipSync, gzip } from "node:zlib";
import { clamp } from "@populace/core";
import {
  firstLine,
  MIGRATIONS,
  type Migration,
  partsOfSave,
  type Snapshot,
  type SnapshotDraft,
  unpackSave,
} from "@populace/simulation";

export const MAX_SAVE_BYTES = 2 ** 30;

/** Encoding runs in time slices. They grow when the event loop is busy, so that an overloaded server still saves. */
const SLICE_MS = { least: 5, most: 40, shareOfWait: 0.25 };

const compress = promisify(gzip);

/** Yields to the event loop every few milliseconds, and compresses on another thread. */
export async function encodeSave(
  snapshot: Snapshot | SnapshotDraft,
  migrations: readonly Migration[] = MIGRATIONS,
): Promise<Buffer> {
  const parts: Uint8Array[] = [];
  // The caller has just held the event loop to take the snapshot.
  await nextTurn();
  let until = 0;
  for (const part of partsOfSave(snapshot)) {
    parts.push(part);
    if (performance.now() < until) continue;
    const leftAt = performance.now();
    await nextTurn();
    const now = performance.now();
    until = now + clamp((now - leftAt) * SLICE_MS.shareOfWait, SLICE_MS.least, SLICE_MS.most);
  }
  const body = await compress(Buffer.concat(parts), { level: 1, chunkSize: 1 << 22 });
  return Buffer.concat([Buffer.from(firstLine("save", migrations.length + 1)), body]);
}

export function decodeSave(file: string, bytes: Uint8Array, migrations: readonly Migration[] = MIGRATIONS): Snapshot {
  return unpackSave(file, bytes, expand, migrations);
}

function expand(body: Uint8Array): Uint8Array {
  try {
    return gunzipSync(body, { maxOutputLength: MAX_SAVE_BYTES });
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    const causes: Record<string, string> = {
      Z_BUF_ERROR: "it is cut short",
      Z_DATA_ERROR: `its bytes have been changed (${message})`,
      ERR_BUFFER_TOO_LARGE: `it unpacks to more than the limit of ${MAX_SAVE_BYTES} bytes`,
    };
    throw new Error(causes[code] ?? message);
  }
}
