import type { Heading, Vocabulary } from "@populace/content";
import { computed, signal } from "@preact/signals";
import { child, nodeAt, type Path, resolved, type Tree } from "../yaml/tree.js";
import { Draft, type Origin } from "./draft.js";
import { download, type Versioned } from "./wire.js";

export interface ListedFile {
  readonly path: string;
  readonly origin: Origin;
  readonly version: string;
  readonly running: string | null;
  readonly prototypes: readonly Heading[];
}

export interface Listing {
  readonly files: readonly ListedFile[];
  /** Those that the world runs, but that are not on disk. */
  readonly unsaved: readonly Pick<ListedFile, "path" | "running">[];
  readonly folders: readonly string[];
  readonly canSave: boolean;
}

export interface Named {
  readonly type: string;
  readonly id: string;
}

export interface ProjectFile {
  readonly path: string;
  readonly origin: Origin;
  readonly prototypes: readonly Named[];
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

/** With what is unsaved in them. A file's prototypes take the place of those of later files. */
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
export const homes = computed(() => {
  const found = new Map<string, Map<string, string>>();
  for (const { path, prototypes } of files.value.toReversed())
    for (const { type, id } of prototypes) found.set(type, (found.get(type) ?? new Map()).set(id, path));
  return found;
});

export function idsOf(kinds: readonly string[]): string[] {
  return kinds.flatMap((kind) => [...(homes.value.get(kind)?.keys() ?? [])]).sort();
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

/** As short as will tell it from the others. */
export function nameOf({ path, origin }: Pick<ProjectFile, "path" | "origin">): string {
  if (origin === "builtIn") return path.replace(/.*\/built-in\//, "");
  const folder = listing.value?.folders.find((each) => path.startsWith(`${each}/`));
  return path.slice((folder ?? path).lastIndexOf("/") + 1);
}
