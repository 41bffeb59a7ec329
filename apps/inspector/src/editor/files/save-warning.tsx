import type { JSX } from "preact";
import { counted, ProblemText } from "../text/problems.js";
import type { Draft } from "./draft.js";
import { save } from "./errands.js";

/** It stands until the text is changed, or the user has answered. */
export function SaveWarning({ draft }: { draft: Draft }): JSX.Element | null {
  const objection = draft.objection.value;
  if (objection?.text !== draft.text.value) return null;
  const { errors } = objection;
  function dismiss(): void {
    draft.objection.value = undefined;
  }
  return (
    <div class="editor-conflict">
      <div class="row">
        <strong role="alert">
          ⚠ Not saved: the files on disk would have {counted(errors.length, "error")}, and the world would not start
          from them.
        </strong>
        <button type="button" onClick={() => save(draft, { despiteErrors: true })}>
          Save anyway
        </button>
        <button type="button" onClick={dismiss}>
          Cancel
        </button>
      </div>
      <ProblemText problem={errors[0]} isPlaced />
    </div>
  );
}
