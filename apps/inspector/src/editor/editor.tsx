import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { stageTab, wantedSource } from "../shell/navigation.js";
import { poll } from "../shell/polling.js";
import { epoch, link } from "../shell/session.js";
import { FileList } from "./files/file-list.js";
import { drafts, listing } from "./files/project.js";
import { checkSoon, refresh } from "./files/sync.js";
import { keepUnsaved } from "./files/unsaved-storage.js";
import { Conflict, SaveWarning } from "./files/warnings.js";
import { Form } from "./form/form.js";
import { Graph } from "./graph/graph.js";
import { chosen, openFirst, openLine, shownDraft } from "./selection.js";
import { Problems } from "./text/problems.js";
import { TextPane } from "./text/text-pane.js";
import { pressShortcut, Toolbar } from "./toolbar.js";

const POLL_MS = 2000;

let lastShown: typeof wantedSource.value;

/** Polls the files on disk for as long as the editor is showing. */
function followDisk(): (() => void) | undefined {
  if (stageTab.value !== "Editor" || link.value.state !== "connected") return undefined;
  return poll(POLL_MS, refresh);
}

function showWanted(): void {
  const wanted = wantedSource.value;
  if (!listing.value) return;
  if (wanted && wanted !== lastShown) void openLine(wanted.file, wanted.line);
  else if (!chosen.peek() && !wanted) void openFirst();
  lastShown = wanted;
}

export function Editor(): JSX.Element {
  useEffect(keepUnsaved, []);
  useEffect(() => {
    addEventListener("keydown", pressShortcut);
    return () => removeEventListener("keydown", pressShortcut);
  }, []);
  useSignalEffect(followDisk);
  useSignalEffect(showWanted);
  const texts = [...drafts.value.values()].map((draft) => draft.text.value);
  useEffect(checkSoon, [texts.join("\0"), listing.value, epoch.value]);
  const draft = shownDraft.value;
  return (
    <div class="editor">
      <FileList />
      {draft ? (
        <>
          <div class="editor-top">
            <Toolbar draft={draft} />
            <Conflict draft={draft} />
            <SaveWarning draft={draft} />
          </div>
          <Graph />
          <Form draft={draft} />
          <div class="editor-text">
            <TextPane draft={draft} />
            <Problems />
          </div>
        </>
      ) : (
        <p class="editor-note">{listing.value ? "Choose a file." : "Reading the files…"}</p>
      )}
    </div>
  );
}
