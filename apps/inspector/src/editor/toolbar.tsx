import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import type { JSX } from "preact";
import { Button } from "../shell/controls.js";
import { stageTab } from "../shell/navigation.js";
import { isAdmin, notify } from "../shell/session.js";
import type { Draft } from "./files/draft.js";
import { CopyPrototype } from "./files/new-prototype.js";
import { listing, nameOf } from "./files/project.js";
import { apply, save } from "./files/sync.js";
import { shownDraft } from "./selection.js";

const NEVER_SAVED = "Only a file of the project can be saved. To keep a change, copy the prototype into one.";

export function pressShortcut(event: KeyboardEvent): void {
  const draft = shownDraft.value;
  if (!draft || stageTab.value !== "Editor" || event.defaultPrevented || !(event.ctrlKey || event.metaKey)) return;
  const key = event.key.toLowerCase();
  // What is being typed into a field is not yet in the text, and has the browser's own undo.
  const { target } = event;
  const field = target instanceof HTMLInputElement && target.value !== target.dataset.written ? target : undefined;
  if (key === "s" || key === "enter") {
    field?.dispatchEvent(new Event("change"));
    if (key === "enter") void apply();
    else if (draft.origin !== "project") notify(NEVER_SAVED);
    else if (draft.isUnsaved) void save(draft);
  } else if ((key === "z" || key === "y") && !field) (key === "y" || event.shiftKey ? redo : undo)(draft.view);
  else return;
  event.preventDefault();
}

function isRunning({ path, text, base, sent }: Draft): boolean {
  const { files = [], unsaved = [] } = listing.value ?? {};
  const running = [...files, ...unsaved].find((file) => file.path === path)?.running;
  return [base.value, sent.value].some((known) => known.text === text.value && known.version === running);
}

/** The file's badges, each as a class and a text. */
function badgesOf(draft: Draft): string[][] {
  const isOwn = draft.origin === "project";
  if (!draft.isWritable) return [["", "Read-only"]];
  return [
    draft.isUnsaved
      ? ["is-unsaved", `● ${isOwn ? "Unsaved" : "Built in, and changed"}`]
      : ["dim", isOwn ? "✓ Saved" : "Built in"],
    isRunning(draft) ? ["is-good", "▶ Running"] : ["is-unsaved", "○ Not applied"],
  ];
}

export function Toolbar({ draft }: { draft: Draft }): JSX.Element {
  const { isUnsaved, isWritable, view } = draft;
  const [back, forward] = [undoDepth(view.state), redoDepth(view.state)];
  const canSave = listing.value?.canSave;
  const isOwn = draft.origin === "project";
  const maySave = isAdmin.value && canSave && isOwn && isUnsaved;
  const revert = (): void => draft.write(draft.base.value.text);
  return (
    <div class="row editor-toolbar">
      <strong title={draft.path}>{nameOf(draft)}</strong>
      <span class="row" role="status">
        {badgesOf(draft).map(([kind, text]) => (
          <span key={text} class={`badge ${kind}`}>
            {text}
          </span>
        ))}
      </span>
      {!isOwn && <CopyPrototype draft={draft} />}
      <span class="editor-gap" />
      {!canSave && isOwn && <span class="dim">To save, start the server with --edit.</span>}
      <Button title="Ctrl+Z" disabled={!isWritable || back === 0} onClick={() => undo(view)}>
        Undo
      </Button>
      <Button title="Ctrl+Shift+Z" disabled={!isWritable || forward === 0} onClick={() => redo(view)}>
        Redo
      </Button>
      <Button title="Go back to the text on disk. Undo brings yours back" disabled={!isUnsaved} onClick={revert}>
        Revert
      </Button>
      <Button
        class="is-main"
        title="Reload the running world with all unsaved text (Ctrl+Enter)"
        disabled={!isAdmin.value}
        onClick={apply}
      >
        Apply
      </Button>
      <Button title={isOwn ? "Write this file (Ctrl+S)" : NEVER_SAVED} disabled={!maySave} onClick={() => save(draft)}>
        Save
      </Button>
    </div>
  );
}
