import { batch, computed, signal } from "@preact/signals";
import { notify } from "../shell/session.js";
import type { Draft } from "./files/draft.js";
import { drafts, fileOf, files, loadDraft, type Named, prototypesIn } from "./files/project.js";
import { normalisePath } from "./files/transfer.js";
import type { Edit } from "./yaml/edits.js";
import { EditError } from "./yaml/fragment.js";
import { type Path, pathAt, startsWith } from "./yaml/tree.js";

export interface Place {
  readonly file: string;
  readonly path: Path;
}

export interface Choice extends Place {
  /** For a place in another prototype than the root: the id of the box under which that prototype is unfolded. */
  readonly via?: string;
  /** True for a selection made in the text, which then does not scroll to it. */
  readonly isFromText?: boolean;
}

/** The prototype that the graph starts from. */
export const root = signal<Place | undefined>(undefined);
/** What the graph, the form and the text all show as selected. */
export const chosen = signal<Choice | undefined>(undefined);
/** The earlier roots, for the Back button. */
export const rootHistory = signal<readonly Place[]>([]);

export const shownDraft = computed(() => drafts.value.get(chosen.value?.file ?? ""));
export const shownPrototype = computed(() => {
  const tree = shownDraft.value?.tree.value;
  return tree && prototypesIn(tree).find(({ path }) => startsWith(chosen.value?.path ?? [], path));
});

let openings = 0;

/** Makes the prototype around a place the graph's root. */
export function goTo(choice: Choice): void {
  batch(() => {
    root.value = { file: choice.file, path: choice.path.slice(0, 2) };
    chosen.value = choice;
  });
}

async function open(file: string, find: (draft: Draft) => Path | undefined): Promise<void> {
  const opening = ++openings;
  try {
    const draft = await loadDraft(file);
    if (opening === openings) goTo({ file, path: find(draft) ?? [] });
  } catch (error) {
    notify((error as Error).message);
  }
}

const within = ({ tree }: Draft): ReturnType<typeof prototypesIn> => (tree.value ? prototypesIn(tree.value) : []);
const isBehaviour = ({ type }: Named): boolean => /^(htnCompound|schedule|planner)/.test(type);

export function openFile(file: string): Promise<void> {
  return open(file, (draft) => (within(draft).find(isBehaviour) ?? within(draft)[0])?.path);
}

export async function openFirst(): Promise<void> {
  const all = files.peek();
  const file = all.find(({ prototypes }) => prototypes.some(isBehaviour)) ?? all[0];
  if (file) await openFile(file.path);
}

export async function openPrototype({ type, id }: Named, file = fileOf({ type, id })): Promise<void> {
  if (file) await open(file, (draft) => within(draft).find((each) => each.type === type && each.id === id)?.path);
}

export async function followReference(named: Named): Promise<void> {
  if (root.value) rootHistory.value = [...rootHistory.value, root.value];
  await openPrototype(named);
}

export function goBack(): void {
  const last = rootHistory.value.at(-1);
  rootHistory.value = rootHistory.value.slice(0, -1);
  if (last) goTo(last);
}

/** Selects the value at a line and column. Without a column, selects the line's first value. */
export function openLine(file: string, line: number, column?: number): Promise<void> {
  return open(normalisePath(file), ({ view, tree }) => {
    const { from, to, text } = view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)));
    const anchor = Math.min(to, from + (column === undefined ? text.length - text.trimStart().length : column - 1));
    view.dispatch({ selection: { anchor }, scrollIntoView: true });
    return tree.value && pathAt(tree.value.root, anchor);
  });
}

/** Edits the file in view, and then selects `next`. If the edit is refused, the user is told why. */
export function change(edits: readonly Edit[], next?: Path): boolean {
  try {
    batch(() => {
      shownDraft.value?.edit(edits);
      if (next && chosen.value) chosen.value = { ...chosen.value, path: next, isFromText: false };
    });
    return true;
  } catch (error) {
    if (!(error instanceof EditError)) throw error;
    notify(error.message);
    return false;
  }
}

/** Moves an item of a list up or down. */
export function shift(path: Path, by: number): void {
  const to = Number(path.at(-1)) + by;
  change([{ does: "move", path, to }], path.with(-1, to));
}

export function remove(path: Path): void {
  const index = Number(path.at(-1));
  const next = index > 0 || path.length === 2 ? path.with(-1, Math.max(0, index - 1)) : path.slice(0, -1);
  if (change([{ does: "remove", path }], next) && path.length === 2 && root.value) goTo({ ...root.value, path: next });
}
