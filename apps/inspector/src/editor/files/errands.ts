import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Vocabulary } from "@populace/content";
import { batch, signal } from "@preact/signals";
import { epoch, isAdmin, tell } from "../../shell/session.js";
import { pathAt } from "../yaml/tree.js";
import type { Draft, Problem } from "./draft.js";
import { drafts, type Listing, listing, vocabulary } from "./project.js";
import { demand, download, NOTHING, Refused, tidyPath, upload } from "./wire.js";

const TYPING_MS = 250;

/** Undefined until there has been a check. */
export const problems = signal<readonly Problem[] | undefined>(undefined);

let last: Promise<unknown> = Promise.resolve();
let describedAt = -1;

/** One at a time, so that a look at the disk never crosses a save. It never rejects. */
function inTurn(errand: () => Promise<void>, onFailure: (error: Error) => unknown): Promise<unknown> {
  last = last.then(errand).catch(onFailure);
  return last;
}

const tidied = <T extends { path: string }>(file: T): T => ({ ...file, path: tidyPath(file.path) });

async function look(): Promise<void> {
  const now = epoch.peek();
  if (describedAt !== now)
    vocabulary.value = (await demand<{ vocabulary: Vocabulary }>("source", "vocabulary")).vocabulary;
  describedAt = now;
  const { files, unsaved, folders, canSave } = await demand<Listing>("source");
  const next = { files: files.map(tidied), unsaved: unsaved.map(tidied), folders: folders.map(tidyPath), canSave };
  for (const draft of drafts.peek().values())
    await follow(draft, next.files.find(({ path }) => path === draft.path)?.version);
  if (JSON.stringify(next) !== JSON.stringify(listing.peek())) listing.value = next;
}

/** A file with no unsaved work follows the disk. */
async function follow(draft: Draft, version = NOTHING.version): Promise<void> {
  if (version === draft.base.peek().version) draft.rival.value = undefined;
  else if (version !== draft.rival.peek()?.version) {
    const disk = await download(version);
    if (!draft.isUnsaved || draft.text.peek() === disk.text) draft.rebase(disk, disk.text);
    else draft.rival.value = disk;
  }
}

/** The shell tells of a lost connection, and the next look makes up for this one. */
export const refresh = (): Promise<unknown> => inTurn(look, () => undefined);

async function send(draft: Draft): Promise<string> {
  draft.sent.value = await upload(draft.text.peek(), draft.sent.peek());
  return draft.sent.peek().version;
}

async function unsavedWords(): Promise<string[]> {
  const words: string[] = [];
  for (const draft of drafts.peek().values()) if (draft.isUnsaved) words.push(draft.path, await send(draft));
  return words;
}

/** Marks them in their files' text too. */
function show(found: readonly Problem[]): void {
  const marks = new Map([...drafts.peek().values()].map((draft) => [draft, [] as Diagnostic[]]));
  const placed = found.map((problem): Problem => {
    const file = tidyPath(problem.file);
    const draft = drafts.peek().get(file);
    if (!draft) return { ...problem, file };
    const { line, column, length = 1, severity, message, hint } = problem;
    const { doc } = draft.view.state;
    const from = Math.min(doc.length, doc.line(Math.min(line, doc.lines)).from + column - 1);
    marks.get(draft)?.push({
      from,
      to: Math.min(doc.length, from + length),
      severity,
      message: hint ? `${message}\n${hint}` : message,
    });
    const tree = draft.tree.peek();
    return { ...problem, file, path: tree && draft.isSound ? pathAt(tree.root, from) : undefined };
  });
  batch(() => {
    for (const [{ view }, own] of marks) view.dispatch(setDiagnostics(view.state, own));
    problems.value = placed;
  });
}

/** The result calls it off, as the texts have changed again. */
export function checkSoon(): () => void {
  let isStale = false;
  async function check(): Promise<void> {
    if (isStale || !isAdmin.peek()) return;
    const { diagnostics } = await demand<{ diagnostics: Problem[] }>("edit", "check", ...(await unsavedWords()));
    if (!isStale) show(diagnostics);
  }
  const fail = ({ message }: Error): unknown =>
    isAdmin.peek() && show([{ file: "", line: 1, column: 1, severity: "error", message, hint: null }]);
  const timer = setTimeout(inTurn, TYPING_MS, check, fail);
  return () => {
    isStale = true;
    clearTimeout(timer);
  };
}

/** Reloads the running world with every file's unsaved text. */
export function apply(): Promise<unknown> {
  async function errand(): Promise<void> {
    await demand("edit", "apply", ...(await unsavedWords()));
    await look();
  }
  return inTurn(errand, (error) => {
    const found = error instanceof Refused && (error.reply.data.diagnostics as Problem[] | undefined);
    if (found) show(found);
    tell(`Not applied: ${found ? "there are errors, so the world runs on as it was." : error.message}`);
  });
}

/** Those that the files on disk would have with this one text saved, and no other. */
async function errorsOnceSaved(path: string, version: string): Promise<Problem[]> {
  const { diagnostics } = await demand<{ diagnostics: Problem[] }>("edit", "check", path, version);
  return diagnostics.filter(({ severity }) => severity === "error");
}

export function save(draft: Draft, { despiteErrors = false } = {}): Promise<unknown> {
  async function errand(): Promise<void> {
    try {
      const version = await send(draft);
      const errors = despiteErrors || !listing.peek()?.canSave ? [] : await errorsOnceSaved(draft.path, version);
      draft.objection.value = errors.length > 0 ? { text: draft.sent.peek().text, errors } : undefined;
      if (errors.length > 0) return;
      await demand("edit", "save", draft.path, version, draft.base.peek().version);
      draft.base.value = draft.sent.peek();
    } finally {
      await look();
    }
  }
  return inTurn(errand, ({ message }) => tell(message));
}
