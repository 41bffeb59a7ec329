import { effect } from "@preact/signals";
import type { Origin } from "./draft.js";
import { addDraft, drafts } from "./project.js";
import type { Versioned } from "./transfer.js";

const STORAGE_KEY = "populace.unsaved";

interface Stored {
  readonly path: string;
  readonly origin: Origin;
  readonly base: Versioned;
  readonly text: string;
}

/** Keeps unsaved text in session storage, and asks before the tab is closed. Returns a function to stop. */
export function keepUnsaved(): () => void {
  for (const { path, origin, base, text } of JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]") as Stored[])
    addDraft(path, origin, base).write(text);
  return effect(() => {
    const unsaved = [...drafts.value.values()].filter(({ isUnsaved }) => isUnsaved);
    window.onbeforeunload = unsaved.length > 0 ? (event) => event.preventDefault() : null;
    const stored = unsaved.map(
      ({ path, origin, base, text }): Stored => ({ path, origin, base: base.value, text: text.value }),
    );
    try {
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify(stored));
    } catch {
      // Storage is full. What it holds is out of date, and must not be restored over later work.
      sessionStorage.removeItem(STORAGE_KEY);
    }
  });
}
