import { redo, undo } from "@codemirror/commands";
import type { JSX } from "preact";
import { stageTab } from "../shell/places.js";
import { isAdmin, tell } from "../shell/session.js";
import { CopyOffer } from "./files/adding.js";
import type { Draft } from "./files/draft.js";
import { apply, save } from "./files/errands.js";
import { listing, nameOf } from "./files/project.js";
import { shownDraft } from "./selection.js";

const NEVER_SAVED = "Only a file of the project can be saved. To keep a change, copy the prototype into one.";

export function pressShortcut(event: KeyboardEvent): void {
  const draft = shownDraft.value;
  if (!draft || stageTab.value !== "Editor" || event.defaultPrevented || !(event.ctrlKey || event.metaKey)) return;
  const key = event.key.toLowerCase();
  // What is being typed into a field is not yet in the text, and has the browser's own undo.
  const field =
    event.target instanceof HTMLInputElement && event.target.value !== event.target.dataset.written
      ? event.target
      : undefined;
  if (key === "s" || key === "enter") {
    field?.dispatchEvent(new Event("change"));
    if (key === "enter") void apply();
    else if (draft.origin !== "project") tell(NEVER_SAVED);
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

export function Toolbar({ draft }: { draft: Draft }): JSX.Element {
  const { isUnsaved, isWritable, view } = draft;
  const { back, forward } = draft.steps.value;
  const canSave = listing.value?.canSave;
  const isOwn = draft.origin === "project";
  return (
    <div class="row editor-toolbar">
      <strong title={draft.path}>{nameOf(draft)}</strong>
      <span class="row" role="status">
        {!isWritable && <span class="badge">Read-only</span>}
        {isWritable && (
          <>
            {isUnsaved ? (
              <span class="badge is-unsaved">● {isOwn ? "Unsaved" : "Built in, and changed"}</span>
            ) : (
              <span class="badge dim">{isOwn ? "✓ Saved" : "Built in"}</span>
            )}
            {isRunning(draft) ? (
              <span class="badge is-good">▶ Running</span>
            ) : (
              <span class="badge is-unsaved">○ Not applied</span>
            )}
          </>
        )}
      </span>
      {!isOwn && <CopyOffer draft={draft} />}
      <span class="editor-gap" />
      {!canSave && isOwn && <span class="dim">To save, start the server with --edit.</span>}
      <button type="button" title="Ctrl+Z" disabled={!isWritable || back === 0} onClick={() => undo(view)}>
        Undo
      </button>
      <button type="button" title="Ctrl+Shift+Z" disabled={!isWritable || forward === 0} onClick={() => redo(view)}>
        Redo
      </button>
      <button
        type="button"
        title="Go back to the text on disk. Undo brings yours back"
        disabled={!isUnsaved}
        onClick={() => draft.write(draft.base.value.text)}
      >
        Revert
      </button>
      <button
        type="button"
        class="is-main"
        title="Reload the running world with all unsaved text (Ctrl+Enter)"
        disabled={!isAdmin.value}
        onClick={apply}
      >
        Apply
      </button>
      <button
        type="button"
        title={isOwn ? "Write this file (Ctrl+S)" : NEVER_SAVED}
        disabled={!isAdmin.value || !canSave || !isOwn || !isUnsaved}
        onClick={() => save(draft)}
      >
        Save
      </button>
    </div>
  );
}
