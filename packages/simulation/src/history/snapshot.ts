import type { Content, ContentSources, Feature, SourceFile } from "@populace/content";
import { restoreWorld, World, type WorldOptions, type WorldState } from "@populace/core";
import type { SourceReader } from "../reloading.js";
import { Simulation } from "../simulation.js";

/** A world between two ticks, with the files of its content. */
export interface Snapshot {
  readonly state: WorldState;
  readonly sources: ContentSources;
}

export interface Revival extends Pick<WorldOptions, "jobs" | "now"> {
  readonly features: readonly Feature[];
  /** As loaded from the snapshot's sources. */
  readonly content: Content;
  readonly readSources: SourceReader;
}

/** Throws a `RangeError` that names what does not fit. */
export function revive(state: WorldState, { features, content, readSources, jobs, now }: Revival): Simulation {
  const { seed, tickRate, capacity } = state;
  const simulation = new Simulation(new World({ seed, tickRate, capacity, jobs, now }), features, content, readSources);
  restoreWorld(simulation.world, state);
  return simulation;
}

/** Saved content with newer files on top. A saved file of the same path as a newer one is dropped whole. */
export function underEdits(
  { builtIn, inherited = [], user }: ContentSources,
  edits: readonly SourceFile[],
): ContentSources {
  const paths = new Set(edits.map(({ path }) => path));
  const layers = [...inherited, user].map((files) => files.filter(({ path }) => !paths.has(path)));
  return { builtIn, inherited: layers.filter(({ length }) => length > 0), user: edits };
}
