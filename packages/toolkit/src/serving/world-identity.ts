import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { posix, relative, resolve, sep } from "node:path";
import type { Simulation, WorldIdentity } from "@populace/simulation";
import { isOneOf } from "../storage/input-files.js";

/** How sure it is that two identities are one world's. */
export const Match = { None: 0, SameMap: 1, Moved: 2, SameFile: 3 } as const;
export type Match = (typeof Match)[keyof typeof Match];

/** For a simulation that has just been opened. */
export function identify(simulation: Simulation, folder: string): WorldIdentity {
  const { file, world } = simulation.origin;
  const hash = createHash("sha256");
  if (file === undefined) return { file: null, digest: hash.update(floorPlan(simulation)).digest("hex") };
  for (const path of new Set([file, ...world]))
    if (existsSync(path) && statSync(path).isFile()) hash.update(readFileSync(path));
  return { file: relative(folder, file).replaceAll(sep, "/"), digest: hash.digest("hex") };
}

export function floorPlan(simulation: Simulation): string {
  return JSON.stringify(simulation.map().grids);
}

/** A file that has been moved, renamed or deployed to a new folder is still its world's. */
export function matchOf(ours: WorldIdentity, saved: WorldIdentity, folder: string): Match {
  if (ours.file === null || saved.file === null) return ours.file === saved.file ? Match.SameFile : Match.None;
  const savedPath = resolve(folder, saved.file);
  if (isOneOf(savedPath, [resolve(folder, ours.file)])) return Match.SameFile;
  const sameName = posix.basename(ours.file) === posix.basename(saved.file);
  const sameText = ours.digest === saved.digest;
  return (existsSync(savedPath) ? sameName && sameText : sameName || sameText) ? Match.Moved : Match.None;
}
