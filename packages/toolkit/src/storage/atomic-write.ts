import { open, readdir, rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CommandError, retryWhileInUse } from "@populace/core";
import { plainCause, statOf } from "./file-errors.js";

let written = 0;

export const isFile = (path: string): boolean => statOf(path)?.isFile() === true;
export const renameFile = (from: string, to: string): Promise<void> => retryWhileInUse(() => rename(from, to), sleep);

/**
 * Replaces a file so that, even after a crash, it is either unchanged or complete. `beforeReplacing` runs once the new
 * bytes are on the disk. Throws a `CommandError` with the cause.
 */
export async function writeAtomically(
  path: string,
  bytes: Uint8Array,
  beforeReplacing?: () => Promise<void>,
): Promise<void> {
  const temporary = `${path}.${process.pid}-${++written}.part`;
  try {
    if (statOf(path)?.isFile() === false) throw new Error("it is not an ordinary file");
    await removeOrphans(path);
    const file = await open(temporary, "w");
    await file
      .writeFile(bytes)
      .then(() => file.sync())
      .finally(() => file.close());
    await beforeReplacing?.();
    await renameFile(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    throw new CommandError(`cannot write ${path}: ${plainCause(error)}`);
  }
  // Syncing the folder makes the rename survive a power cut, on platforms that allow it.
  await open(dirname(path))
    .then((folder) => folder.sync().finally(() => folder.close()))
    .catch(() => undefined);
}

/** Removes the temporary files of writers that were killed. */
async function removeOrphans(path: string): Promise<void> {
  const prefix = `${basename(path)}.`;
  for (const name of await readdir(dirname(path))) {
    const writer = name.startsWith(prefix) ? /^(\d+)-\d+\.part$/.exec(name.slice(prefix.length)) : null;
    if (writer && !isRunning(Number(writer[1]))) await rm(join(dirname(path), name), { force: true });
  }
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
