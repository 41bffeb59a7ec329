import { effect } from "@preact/signals";
import type { Origin } from "./draft.js";
import { addDraft, drafts } from "./project.js";
import type { Versioned } from "./wire.js";

const SHELF = "populace.unsaved";

interface Kept {
  readonly path: string;
  readonly origin: Origin;
  readonly base: Versioned;
  readonly text: string;
}

/** Keeps unsaved text for as long as the browser's tab lasts, and asks before that is closed. The result stops it. */
export function keepUnsaved(): () => void {
  for (const { path, origin, base, text } of JSON.parse(sessionStorage.getItem(SHELF) ?? "[]") as Kept[])
    addDraft(path, origin, base).write(text);
  return effect(() => {
    const unsaved = [...drafts.value.values()].filter(({ isUnsaved }) => isUnsaved);
    window.onbeforeunload = unsaved.length > 0 ? (event) => event.preventDefault() : null;
    try {
      sessionStorage.setItem(
        SHELF,
        JSON.stringify(
          unsaved.map(({ path, origin, base, text }): Kept => ({ path, origin, base: base.value, text: text.value })),
        ),
      );
    } catch {
      // It is full. What it has is out of date, and must not come back in place of later work.
      sessionStorage.removeItem(SHELF);
    }
  });
}
