import { accessSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { Failure } from "./output.js";

/** What each option names, by the option's name. */
type Outputs = Readonly<Record<string, string | undefined>>;

/** The others are opened before the first tick, and fail then. */
const WRITTEN_LAST: ReadonlySet<string> = new Set(["save", "test"]);

/** Refuses, before a run that may be long, files that would take the place of its input or of each other, or have no folder. */
export function checkOutputs(input: string | undefined, outputs: Outputs): void {
  const uses = new Map(input === undefined ? [] : [[identityOf(input), "the file that is being read"]]);
  for (const [option, path] of Object.entries(outputs)) {
    if (path === undefined || isDevice(path)) continue;
    const use = uses.get(identityOf(path));
    if (use) throw new Failure(`--${option} would overwrite ${path}, which is ${use}`);
    uses.set(identityOf(path), `the file of --${option}`);
    if (!WRITTEN_LAST.has(option)) continue;
    try {
      accessSync(dirname(path));
    } catch (error) {
      const { errno = 0, message } = error as NodeJS.ErrnoException;
      throw new Failure(`cannot write ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`);
    }
  }
}

function identityOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return resolve(path);
  }
}

function isDevice(path: string): boolean {
  try {
    const stats = statSync(path);
    return stats.isCharacterDevice() || stats.isFIFO();
  } catch {
    return false;
  }
}
