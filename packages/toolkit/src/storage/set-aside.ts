import { existsSync, realpathSync, statSync } from "node:fs";
import { join, parse } from "node:path";
import { CommandError } from "@populace/core";
import { plainCause, renameFile } from "./atomic-write.js";

/**
 * Moves a file to a name that nothing else writes to, with the time of its last change in UTC, as in
 * `run.2030-01-31T18-05-59.rec`. Gives that name, or undefined if there was no ordinary file to move.
 */
export async function setAside(path: string): Promise<string | undefined> {
  try {
    const stats = existsSync(path) ? statSync(path) : undefined;
    if (!stats?.isFile()) return undefined;
    // A link stays, and what it leads to is moved.
    const file = realpathSync(path);
    const { dir, name, ext } = parse(file);
    const time = stats.mtime.toISOString().slice(0, 19).replaceAll(":", "-");
    let aside = join(dir, `${name}.${time}${ext}`);
    for (let copy = 2; existsSync(aside); copy++) aside = join(dir, `${name}.${time}-${copy}${ext}`);
    await renameFile(file, aside);
    return aside;
  } catch (error) {
    throw new CommandError(`cannot move ${path} aside: ${plainCause(error as NodeJS.ErrnoException)}`);
  }
}
