import { existsSync, realpathSync, statSync } from "node:fs";
import { join, parse } from "node:path";
import { isFile, renameFile } from "./atomic-write.js";
import { orFail } from "./file-errors.js";

/**
 * Renames a file to a name that nothing else writes to, with the time of its last change in UTC, as in
 * `run.2030-01-31T18-05-59.rec`. Returns that name, or undefined if there was no ordinary file to move.
 */
export function moveAside(path: string): Promise<string | undefined> {
  return orFail(`cannot move ${path} aside`, async () => {
    if (!isFile(path)) return undefined;
    // For a symbolic link, the target is moved and the link stays.
    const file = realpathSync(path);
    const { dir, name, ext } = parse(file);
    const time = statSync(file).mtime.toISOString().slice(0, 19).replaceAll(":", "-");
    let aside = join(dir, `${name}.${time}${ext}`);
    for (let copy = 2; existsSync(aside); copy++) aside = join(dir, `${name}.${time}-${copy}${ext}`);
    await renameFile(file, aside);
    return aside;
  });
}
