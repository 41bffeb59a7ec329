import type { JSX } from "preact";
import { merged } from "../yaml/spans.js";
import type { Draft } from "./draft.js";
import { NOTHING } from "./wire.js";

export function Conflict({ draft }: { draft: Draft }): JSX.Element | null {
  const disk = draft.rival.value;
  if (!disk) return null;
  const mine = draft.text.value;
  const both = merged(draft.base.value.text, mine, disk.text);
  return (
    <div class="editor-conflict">
      <div class="row">
        <strong role="alert">
          ⚠ This file has {disk.version === NOTHING.version ? "been removed from" : "changed on"} disk since you began
          to edit it.
        </strong>
        {both !== undefined && (
          <button type="button" onClick={() => draft.rebase(disk, both)}>
            Keep both changes
          </button>
        )}
        <button type="button" onClick={() => draft.rebase(disk, mine)}>
          Keep mine
        </button>
        <button type="button" onClick={() => draft.rebase(disk, disk.text)}>
          Take the disk's
        </button>
        <span>Nothing is written until you save, and Undo brings back the other text.</span>
      </div>
      <details>
        <summary>The text on disk</summary>
        <textarea readOnly aria-label="The text on disk" value={disk.text} />
      </details>
    </div>
  );
}
