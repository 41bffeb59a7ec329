import { open, readdir, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { getSystemErrorMap } from "node:util";
import { CommandError, retryWhileInUse } from "@populace/core";

let written = 0;

export function plainCause({ errno = 0, message }: NodeJS.ErrnoException): string {
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

export function renameFile(from: string, to: string): Promise<void> {
  return retryWhileInUse(() => rename(from, to), sleep);
}

/**
 * Whatever happens meanwhile, the file is either as it was or whole. `beforeReplacing` runs once the new bytes are on
 * the disk. Throws a `CommandError` with the cause.
 */
export async function writeAtomically(
  path: string,
  bytes: Uint8Array,
  beforeReplacing?: () => Promise<void>,
): Promise<void> {
  const draft = `${path}.${process.pid}-${++written}.part`;
  try {
    if ((await stat(path).catch(() => undefined))?.isFile() === false) throw new Error("it is not an ordinary file");
    await removeOrphans(path);
    const file = await open(draft, "w");
    await file
      .writeFile(bytes)
      .then(() => file.sync())
      .finally(() => file.close());
    await beforeReplacing?.();
    await renameFile(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw new CommandError(`cannot write ${path}: ${plainCause(error as NodeJS.ErrnoException)}`);
  }
  // Makes the new name outlast a power cut, where the platform can.
  await open(dirname(path))
    .then((folder) => folder.sync().finally(() => folder.close()))
    .catch(() => undefined);
}

/** The drafts of writers that were killed. */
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
