import { randomBytes } from "node:crypto";
import { constants, existsSync, readFileSync, renameSync } from "node:fs";
import { access, open, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { getSystemErrorMap } from "node:util";
import { plainText, rewrite, sameBytes } from "@populace/content";
import { CommandError, retryWhileInUse } from "@populace/core";
import { NONE, versionOf } from "./text-store.js";

const bytesOf = (file: string): Uint8Array | undefined => (existsSync(file) ? readFileSync(file) : undefined);

/** Replaces a file's text atomically, provided that the file still has the version `base`. */
export async function saveText(name: string, locate: () => string, text: string, base: string): Promise<void> {
  const file = locate();
  const conflict = new CommandError(`${name} has changed on disk since it was read, and was not saved`, {
    refused: "conflict",
  });
  // Hidden, so that neither a reload nor --watch takes it for prototypes.
  const part = join(dirname(file), `.populace-${randomBytes(6).toString("hex")}.part`);
  try {
    const before = bytesOf(file);
    const present = before && plainText(before);
    // A client whose connection dropped before the reply may ask again.
    if (present === text) return;
    if (before ? present === undefined || versionOf(present) !== base : base !== NONE) throw conflict;
    const bytes = rewrite(before ?? new Uint8Array(), text);
    if (before) await access(file, constants.W_OK);
    await writeDurably(part, bytes, before && (await stat(file)).mode);
    await retryWhileInUse(() => {
      // This check and the rename are synchronous, so none of our code runs between them.
      const now = bytesOf(file);
      if (locate() !== file || (now && before ? !sameBytes(now, before) : now !== before)) throw conflict;
      renameSync(part, file);
    }, sleep);
  } catch (error) {
    await rm(part, { force: true }).catch(() => undefined);
    if (error instanceof CommandError) throw error;
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw new CommandError(`cannot save ${name}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`);
  }
}

async function writeDurably(path: string, bytes: Uint8Array, mode: number | undefined): Promise<void> {
  const handle = await open(path, "wx");
  try {
    if (mode !== undefined) await handle.chmod(mode);
    await handle.writeFile(bytes);
    await handle.sync();
  } finally {
    await handle.close();
  }
}
