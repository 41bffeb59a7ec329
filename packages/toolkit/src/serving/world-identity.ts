import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { posix, relative, resolve, sep } from "node:path";
import type { Simulation, WorldIdentity } from "@populace/simulation";
import { isFile } from "../storage/atomic-write.js";
import { isOneOf } from "../storage/input-files.js";
import { spawnDigestOf } from "./running-layout.js";

/** The share of a grid's tiles that may have been built on or dug out in a run. */
const MAX_TILES_CHANGED = 0.05;

/** How strong the evidence is that two identities belong to the same world. */
export const Match = { None: 0, Alike: 1, Moved: 2, SameFile: 3 } as const;
export type Match = (typeof Match)[keyof typeof Match];

/** Call it on a simulation that has just been opened. */
export function identify(simulation: Simulation, folder: string): WorldIdentity {
  const { file, world, definition } = simulation.origin;
  const hash = createHash("sha256");
  if (file === undefined) {
    const { grids, meshes = [] } = simulation.map();
    hash.update(JSON.stringify([...grids, ...meshes.map(({ id, digest }) => ({ id, digest }))]));
    return { file: null, digest: hash.digest("hex") };
  }
  for (const path of new Set([file, ...world])) if (isFile(path)) hash.update(readFileSync(path));
  return {
    file: relative(folder, file).replaceAll(sep, "/"),
    digest: hash.digest("hex"),
    spawnDigest: definition && spawnDigestOf(definition),
  };
}

/** For a save that does not name its world: whether it has nearly the same map, and half of the named entities. */
export function isAlike(opened: Simulation, saved: Simulation): boolean {
  const names = opened.summary().flatMap(({ name }) => name ?? []);
  if (names.filter((name) => saved.world.find(name)).length < names.length / 2) return false;
  const maps = [opened.map(), saved.map()];
  const [ours, theirs] = maps.map(({ grids }) => grids);
  const [ourMeshes, theirMeshes] = maps.map(({ meshes = [] }) => meshes.map(({ digest }) => digest).join());
  return (
    ourMeshes === theirMeshes &&
    ours.length === theirs.length &&
    ours.every(({ id, width, height, rows }, index) => {
      const other = theirs[index];
      if (id !== other.id || width !== other.width || height !== other.height) return false;
      const changed = rows.flatMap((row, y) => [...row].filter((tile, x) => tile !== other.rows[y][x]));
      return changed.length <= MAX_TILES_CHANGED * width * height;
    })
  );
}

/** A world file that was moved, renamed or deployed to a new folder still matches. */
export function matchOf(ours: WorldIdentity, saved: WorldIdentity, folder: string): Match {
  if (ours.file === null || saved.file === null) return ours.file === saved.file ? Match.SameFile : Match.None;
  const savedPath = resolve(folder, saved.file);
  if (isOneOf(savedPath, [resolve(folder, ours.file)])) return Match.SameFile;
  const sameName = posix.basename(ours.file) === posix.basename(saved.file);
  const sameText = ours.digest === saved.digest;
  return (existsSync(savedPath) ? sameName && sameText : sameName || sameText) ? Match.Moved : Match.None;
}
