import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Vocabulary } from "@populace/content";
import { batch, signal } from "@preact/signals";
import { epoch, isAdmin, notify } from "../../shell/session.js";
import { pathAt } from "../yaml/tree.js";
import type { Draft, Problem } from "./draft.js";
import { drafts, type Listing, listing, vocabulary } from "./project.js";
import { CommandFailed, download, EMPTY_FILE, normalisePath, request, upload } from "./transfer.js";

const TYPING_MS = 250;

/** Undefined until there has been a check. */
export const problems = signal<readonly Problem[] | undefined>(undefined);

let last: Promise<unknown> = Promise.resolve();
let vocabularyEpoch = -1;

/** Runs server requests one at a time, so that reading the disk never overlaps a save. It never rejects. */
function enqueue(job: () => Promise<void>, onFailure: (error: Error) => unknown): Promise<unknown> {
  last = last.then(job).catch(onFailure);
  return last;
}

const normalised = <T extends { path: string }>(file: T): T => ({ ...file, path: normalisePath(file.path) });

async function readDisk(): Promise<void> {
  const now = epoch.peek();
  if (vocabularyEpoch !== now)
    vocabulary.value = (await request<{ vocabulary: Vocabulary }>("source", "vocabulary")).vocabulary;
  vocabularyEpoch = now;
  const { files, unsaved, folders, canSave } = await request<Listing>("source");
  const next = {
    files: files.map(normalised),
    unsaved: unsaved.map(normalised),
    folders: folders.map(normalisePath),
    canSave,
  };
  for (const draft of drafts.peek().values())
    await syncDraft(draft, next.files.find(({ path }) => path === draft.path)?.version);
  if (JSON.stringify(next) !== JSON.stringify(listing.peek())) listing.value = next;
}

/** A file with no unsaved edits takes the text on disk. One with edits shows a conflict. */
async function syncDraft(draft: Draft, version = EMPTY_FILE.version): Promise<void> {
  if (version === draft.base.peek().version) draft.changedOnDisk.value = undefined;
  else if (version !== draft.changedOnDisk.peek()?.version) {
    const disk = await download(version);
    if (!draft.isUnsaved || draft.text.peek() === disk.text) draft.rebase(disk, disk.text);
    else draft.changedOnDisk.value = disk;
  }
}

/** Errors are ignored: the page already shows a lost connection, and the next poll tries again. */
export const refresh = (): Promise<unknown> => enqueue(readDisk, () => undefined);

async function send(draft: Draft): Promise<string> {
  draft.sent.value = await upload(draft.text.peek(), draft.sent.peek());
  return draft.sent.peek().version;
}

async function uploadUnsaved(): Promise<string[]> {
  const words: string[] = [];
  for (const draft of drafts.peek().values()) if (draft.isUnsaved) words.push(draft.path, await send(draft));
  return words;
}

async function checkFiles(pathsAndVersions: readonly string[]): Promise<Problem[]> {
  return (await request<{ diagnostics: Problem[] }>("edit", "check", ...pathsAndVersions)).diagnostics;
}

/** Lists the problems, and underlines them in the open files. */
function showProblems(found: readonly Problem[]): void {
  const marks = new Map([...drafts.peek().values()].map((draft) => [draft, [] as Diagnostic[]]));
  const placed = found.map((problem): Problem => {
    const file = normalisePath(problem.file);
    const draft = drafts.peek().get(file);
    if (!draft) return { ...problem, file };
    const { line, column, length = 1, severity, message, hint } = problem;
    const { doc } = draft.view.state;
    const from = Math.min(doc.length, doc.line(Math.min(line, doc.lines)).from + column - 1);
    const to = Math.min(doc.length, from + length);
    marks.get(draft)?.push({ from, to, severity, message: hint ? `${message}\n${hint}` : message });
    const tree = draft.tree.peek();
    return { ...problem, file, path: tree && draft.isParsed ? pathAt(tree.root, from) : undefined };
  });
  batch(() => {
    for (const [{ view }, own] of marks) view.dispatch(setDiagnostics(view.state, own));
    problems.value = placed;
  });
}

/** Checks the unsaved texts once typing pauses. Returns a function that cancels the check. */
export function checkSoon(): () => void {
  let isStale = false;
  async function check(): Promise<void> {
    if (isStale || !isAdmin.peek()) return;
    const diagnostics = await checkFiles(await uploadUnsaved());
    if (!isStale) showProblems(diagnostics);
  }
  const fail = ({ message }: Error): unknown =>
    isAdmin.peek() && showProblems([{ file: "", line: 1, column: 1, severity: "error", message, hint: null }]);
  const timer = setTimeout(enqueue, TYPING_MS, check, fail);
  return () => {
    isStale = true;
    clearTimeout(timer);
  };
}

/** Reloads the running world with every file's unsaved text. */
export function apply(): Promise<unknown> {
  async function job(): Promise<void> {
    await request("edit", "apply", ...(await uploadUnsaved()));
    await readDisk();
  }
  return enqueue(job, (error) => {
    const found = error instanceof CommandFailed && (error.reply.data.diagnostics as Problem[] | undefined);
    if (found) showProblems(found);
    notify(`Not applied: ${found ? "there are errors, so the world runs on as it was." : error.message}`);
  });
}

export function save(draft: Draft, { despiteErrors = false } = {}): Promise<unknown> {
  async function job(): Promise<void> {
    try {
      const version = await send(draft);
      // Checked as the files on disk would be: with this text, and no other unsaved one.
      const found = despiteErrors || !listing.peek()?.canSave ? [] : await checkFiles([draft.path, version]);
      const errors = found.filter(({ severity }) => severity === "error");
      draft.saveErrors.value = errors.length > 0 ? { text: draft.sent.peek().text, errors } : undefined;
      if (errors.length > 0) return;
      await request("edit", "save", draft.path, version, draft.base.peek().version);
      draft.base.value = draft.sent.peek();
    } finally {
      await readDisk();
    }
  }
  return enqueue(job, ({ message }) => notify(message));
}
