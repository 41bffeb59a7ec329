import { statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import type { Simulation } from "@populace/simulation";

/** The files that a world was made from: its own, its start, maps and tilesets, and its prototype files. */
export function inputFiles({ origin, content }: Simulation): string[] {
  const { builtIn, inherited = [], user } = content.sources;
  const prototypes = [builtIn, ...inherited, user].flat().map(({ path }) => path);
  return [...(origin.file === undefined ? [] : [origin.file]), ...origin.world, ...prototypes];
}

/** A key that is equal for all names of one file, across links and letter case. The file need not exist yet. */
function identityOf(path: string): string {
  const absolute = resolve(path);
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    // Some network drives give every file the number 0.
    return ino === 0n ? absolute : `${dev}:${ino}`;
  } catch {
    return dirname(absolute) === absolute ? absolute : `${identityOf(dirname(absolute))}/${basename(absolute)}`;
  }
}

/** Whether a path leads to the same file as one of the others. */
export function isOneOf(path: string, others: readonly string[]): boolean {
  const identity = identityOf(path);
  return others.some((other) => identityOf(other) === identity);
}
