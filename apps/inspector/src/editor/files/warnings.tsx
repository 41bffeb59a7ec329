import type { JSX } from "preact";
import { assign, Button } from "../../shell/controls.js";
import { counted, ProblemText } from "../text/problems.js";
import { merged } from "../yaml/spans.js";
import type { Draft } from "./draft.js";
import { save } from "./sync.js";
import { EMPTY_FILE } from "./transfer.js";

/** Shown when the file has changed on disk under unsaved edits. */
export function Conflict({ draft }: { draft: Draft }): JSX.Element | null {
  const disk = draft.changedOnDisk.value;
  if (!disk) return null;
  const mine = draft.text.value;
  const both = merged(draft.base.value.text, mine, disk.text);
  const what = disk.version === EMPTY_FILE.version ? "been removed from" : "changed on";
  return (
    <div class="editor-conflict">
      <div class="row">
        <strong role="alert">⚠ This file has {what} disk since you began to edit it.</strong>
        {both !== undefined && <Button onClick={() => draft.rebase(disk, both)}>Keep both changes</Button>}
        <Button onClick={() => draft.rebase(disk, mine)}>Keep mine</Button>
        <Button onClick={() => draft.rebase(disk, disk.text)}>Take the disk's</Button>
        <span>Nothing is written until you save, and Undo brings back the other text.</span>
      </div>
      <details>
        <summary>The text on disk</summary>
        <textarea readOnly aria-label="The text on disk" value={disk.text} />
      </details>
    </div>
  );
}

/** Shown after a save was held back for errors, until the text changes or the user answers. */
export function SaveWarning({ draft }: { draft: Draft }): JSX.Element | null {
  const saveErrors = draft.saveErrors.value;
  if (saveErrors?.text !== draft.text.value) return null;
  const errors = counted(saveErrors.errors.length, "error");
  return (
    <div class="editor-conflict">
      <div class="row">
        <strong role="alert">
          ⚠ Not saved: the files on disk would have {errors}, and the world would not start from them.
        </strong>
        <Button onClick={() => save(draft, { despiteErrors: true })}>Save anyway</Button>
        <Button onClick={() => assign(draft.saveErrors, undefined)}>Cancel</Button>
      </div>
      <ProblemText problem={saveErrors.errors[0]} isPlaced />
    </div>
  );
}
