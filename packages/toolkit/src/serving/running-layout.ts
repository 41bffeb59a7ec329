import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { WorldDefinition } from "@populace/content";
import { type Layout, layoutOf, type Simulation, type WorldIdentity } from "@populace/simulation";

const layouts = new WeakMap<Simulation, Layout | undefined>();

/**
 * The layout that a world's files had when its map was last read from them, against which an edit is found. It is
 * unknown for a world that came from a save, unless that was an autosave that held it.
 */
export function runningLayout(simulation: Simulation): Layout | undefined {
  const { file, definition } = simulation.origin;
  if (!layouts.has(simulation)) layouts.set(simulation, file && definition ? layoutOf(definition) : undefined);
  return layouts.get(simulation);
}

export function setRunningLayout(simulation: Simulation, layout: Layout | undefined): void {
  layouts.set(simulation, layout);
}

/** Notes that a world has its autosave's map. Returns a sentence for each edit to its files that it will be without. */
export function resumeLayout(
  simulation: Simulation,
  ours: WorldIdentity,
  saved: WorldIdentity,
  watch = false,
): string[] {
  const changed = `${simulation.origin.file ?? "the world"} or a map has changed since this run began`;
  const ofFiles = runningLayout(simulation);
  if (!saved.layout || !ofFiles) {
    if (saved.digest === ours.digest) return [];
    setRunningLayout(simulation, undefined);
    return [`${changed}, and the autosave keeps the old map, spawns and script`];
  }
  setRunningLayout(simulation, saved.layout);
  const keepsOldMap = !watch && !isDeepStrictEqual(saved.layout, ofFiles);
  return [
    ...(keepsOldMap ? [`${changed}, and the autosave keeps the old map; --watch takes the new one in`] : []),
    ...(saved.spawnDigest === ours.spawnDigest ? [] : [`${changed}, and the autosave keeps the old spawns and script`]),
  ];
}

/** A hash of parts of a definition, which stays the same when they only move within their files. */
export function digestOf(...parts: readonly unknown[]): string {
  const text = JSON.stringify(parts, (name, value) => (name === "at" || name === "protoAt" ? undefined : value));
  return createHash("sha256").update(text).digest("hex");
}

/** Covers what only a fresh start reads from a world's files, and an autosave does not take in. */
export function spawnDigestOf({ spawn, script, portals }: WorldDefinition): string {
  const exits = portals.filter(({ world }) => world !== undefined);
  return digestOf(spawn, script, exits);
}
