import { lstatSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { CommandError } from "@populace/core";
import type { Simulation } from "@populace/simulation";

const YAML = /\.ya?ml$/i;
/** The loader skips these names. */
const IGNORED = /^(?:\.|node_modules$)/;

/** Resolves symbolic links. The file itself need not exist. Returns undefined if its folder does not. */
export function realPath(path: string): string | undefined {
  try {
    const whole = resolve(path);
    const exists = lstatSync(whole, { throwIfNoEntry: false }) !== undefined;
    return exists ? realpathSync(whole) : join(realpathSync(dirname(whole)), basename(whole));
  } catch {
    return undefined;
  }
}

function contains(root: string | undefined, file: string): boolean {
  if (root === undefined) return false;
  const inside = relative(root, file);
  return !isAbsolute(inside) && !inside.split(sep).some((step) => IGNORED.test(step));
}

export function prototypeFolders({ origin }: Simulation): string[] {
  return origin.prototypes.filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory());
}

/** The real path of one of the project's prototype files, present or new. Any other path is refused. */
export function projectFile({ origin, content }: Simulation, path: string): string {
  const refuse = (why: string): CommandError =>
    new CommandError(`${path} cannot be written: ${why}`, { refused: "path" });
  const real = realPath(path);
  if (!YAML.test(path) || (real !== undefined && !YAML.test(real))) throw refuse("it is not a .yml or .yaml file");
  if (content.sources.builtIn.some((file) => realPath(file.path) === real && real !== undefined))
    throw refuse("it is built in; copy the prototype into a file of the project, where it takes the place of this one");
  if (real === undefined || !origin.prototypes.some((root) => contains(realPath(root), real)))
    throw refuse("it is not inside the project's prototype folders");
  if (origin.world.some((file) => realPath(file) === real))
    throw refuse("it is part of the world, and not a file of prototypes");
  return real;
}
