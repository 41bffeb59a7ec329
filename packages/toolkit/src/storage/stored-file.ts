import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { readFirstLine, refusal } from "@populace/simulation";
import { plainCause } from "./file-errors.js";
import { MAX_SAVE_BYTES } from "./save-format.js";

const GZIP = Buffer.from([0x1f, 0x8b, 0x08]);

/** Whether a file is a save or a recording, even a damaged one, rather than text. */
export function looksStored(path: string): boolean {
  const head = Buffer.alloc(32);
  try {
    if (!statSync(path).isFile()) return false;
    const file = openSync(path, "r");
    readSync(file, head);
    closeSync(file);
  } catch {
    return false;
  }
  return (
    path.endsWith(".save") ||
    readFirstLine(head) !== undefined ||
    head.includes(GZIP) ||
    head.toString().startsWith("populace ")
  );
}

export function readStored(path: string): Uint8Array {
  try {
    if (statSync(path).size > MAX_SAVE_BYTES) throw new Error(`it is over the limit of ${MAX_SAVE_BYTES} bytes`);
    return readFileSync(path);
  } catch (error) {
    throw refusal(path, `cannot read this file: ${plainCause(error)}`);
  }
}
