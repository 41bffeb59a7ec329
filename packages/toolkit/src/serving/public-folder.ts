import { dirname, resolve } from "node:path";
import { CommandError } from "@populace/core";
import { statOf } from "../storage/file-errors.js";
import { isOneOf } from "../storage/input-files.js";

/** Throws unless `folder` is one, and can be shown to anyone without showing the saves. */
export function checkPublicFolder(folder: string, saves: string): void {
  if (!statOf(folder)?.isDirectory()) throw new CommandError(`--public needs a folder, and "${folder}" is not one`);
  if (isOneOf(folder, pathAndParents(resolve(saves))))
    throw new CommandError(
      `--public would let anyone download the saves in "${saves}": give the game's pages a folder of their own`,
    );
}

function pathAndParents(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...pathAndParents(dirname(path))];
}
