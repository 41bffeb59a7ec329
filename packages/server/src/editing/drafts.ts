import {
  type ContentSources,
  type Diagnostic,
  Diagnostics,
  headingsOf,
  loadContentInSteps,
  type Steps,
} from "@populace/content";
import type { Simulation } from "@populace/simulation";
import { realPath } from "./project-paths.js";

/** Unsaved text for a built-in file, or for one of the project, which need not exist yet. */
export interface Draft {
  readonly path: string;
  /** Undefined for a built-in file. */
  readonly real: string | undefined;
  readonly text: string;
}

/** The files on disk, with the drafts in their places. */
export function* withDrafts(
  simulation: Simulation,
  drafts: readonly Draft[],
  diagnostics: Diagnostics,
): Steps<ContentSources> {
  const sources = yield* simulation.reloading.readSources(diagnostics);
  const left = new Map(drafts.map(({ path, real, text }) => [real, { path, bytes: new TextEncoder().encode(text) }]));
  left.delete(undefined);
  const builtIn = sources.builtIn.map((file) => {
    const draft = drafts.findLast(({ path }) => path === file.path);
    return draft ? { path: file.path, bytes: new TextEncoder().encode(draft.text) } : file;
  });
  const user = [];
  for (const file of sources.user) {
    yield;
    const real = (left.size > 0 && realPath(file.path)) || "";
    user.push({ path: file.path, bytes: left.get(real)?.bytes ?? file.bytes });
    left.delete(real);
  }
  return { ...sources, builtIn, user: [...user, ...left.values()] };
}

/** What is wrong with the prototypes once the drafts are among them. The world is not touched. */
export function* checkDrafts(simulation: Simulation, drafts: readonly Draft[]): Steps<Diagnostic[]> {
  const diagnostics = new Diagnostics();
  const sources = yield* withDrafts(simulation, drafts, diagnostics);
  const { features, content: previous } = simulation;
  const content = yield* loadContentInSteps({ ...sources, features, previous }, diagnostics);
  // Loading leaves an entity without a brain unread until it is used.
  for (const { path, text } of drafts)
    for (const { type, id } of headingsOf({ path, bytes: text })) {
      yield;
      if (type === "entity") content.entity(id, diagnostics);
    }
  return diagnostics.list();
}
