import type { Heading, Vocabulary } from "@populace/content";
import { computed, signal } from "@preact/signals";
import { child, nodeAt, type Path, resolved, type Tree } from "../yaml/tree.js";
import { Draft, type Origin } from "./draft.js";
import { download, type Versioned } from "./transfer.js";

export type Named = Pick<Heading, "type" | "id">;

export interface ProjectFile {
  readonly path: string;
  readonly origin: Origin;
  readonly prototypes: readonly Named[];
}

/** The data of `source list`. `running` is the version of a file that the world runs, if any. */
export interface Listing {
  readonly files: readonly (ProjectFile & { readonly version: string; readonly running: string | null })[];
  /** The files that the world runs, but that are not on disk. */
  readonly unsaved: readonly { readonly path: string; readonly running: string | null }[];
  readonly folders: readonly string[];
  readonly canSave: boolean;
}

export const listing = signal<Listing | undefined>(undefined);
export const vocabulary = signal<Vocabulary>({ kinds: [], tags: [], components: [] });
export const drafts = signal<ReadonlyMap<string, Draft>>(new Map());

export function prototypesIn({ root }: Tree): (Named & { readonly path: Path })[] {
  const paths = root.entries.flatMap(({ key, node }) => node.entries.map((entry) => [key, entry.key]));
  return paths.flatMap((path) => {
    const [type, id] = ["type", "id"].map((name) => resolved(child(nodeAt(root, path), name))?.text);
    return type && id ? { type, id, path } : [];
  });
}

/** Every file, with its unsaved edits. A file's prototypes override those of later files. */
export const files = computed((): ProjectFile[] => {
  const listed = listing.value?.files ?? [];
  const fresh = [...drafts.value.values()].filter(
    ({ path, text }) => text.value !== "" && !listed.some((file) => file.path === path),
  );
  return [...fresh.map(({ path, origin }) => ({ path, origin, prototypes: [] })), ...listed].map((file) => {
    const tree = drafts.value.get(file.path)?.tree.value;
    return tree ? { ...file, prototypes: prototypesIn(tree) } : file;
  });
});

/** The path of the file whose prototype is in force, by type and id. */
export const definingFiles = computed(() => {
  const found = new Map<string, Map<string, string>>();
  for (const { path, prototypes } of files.value.toReversed())
    for (const { type, id } of prototypes) found.set(type, (found.get(type) ?? new Map()).set(id, path));
  return found;
});

export const fileOf = ({ type, id }: Named): string | undefined => definingFiles.value.get(type)?.get(id);

export function idsOf(kinds: readonly string[]): string[] {
  return kinds.flatMap((kind) => [...(definingFiles.value.get(kind)?.keys() ?? [])]).sort();
}

export function addDraft(path: string, origin: Origin, base: Versioned): Draft {
  const draft = drafts.peek().get(path) ?? new Draft(path, origin, base);
  if (!drafts.peek().has(path)) drafts.value = new Map(drafts.peek()).set(path, draft);
  return draft;
}

export async function loadDraft(path: string): Promise<Draft> {
  const open = drafts.peek().get(path);
  const file = listing.peek()?.files.find((each) => each.path === path);
  if (open) return open;
  if (!file) throw new Error(`${path} is not one of this world's prototype files`);
  return addDraft(path, file.origin, await download(file.version));
}

/** A short name for a file, which still tells it from the others. */
export function nameOf({ path, origin }: Pick<ProjectFile, "path" | "origin">): string {
  if (origin === "builtIn") return path.replace(/.*\/built-in\//, "");
  const folder = listing.value?.folders.find((each) => path.startsWith(`${each}/`));
  return path.slice((folder ?? path).lastIndexOf("/") + 1);
}
