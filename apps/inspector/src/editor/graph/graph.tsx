import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Button } from "../../shell/controls.js";
import { notify } from "../../shell/session.js";
import type { Problem } from "../files/draft.js";
import { fileOf, loadDraft } from "../files/project.js";
import { problems } from "../files/sync.js";
import { IconButton } from "../form/inputs.js";
import { followReference, goBack, rootHistory, shownDraft } from "../selection.js";
import { iconOf } from "../text/problems.js";
import { type Box, boxAt, boxes, chosenBox, fold } from "./boxes.js";
import { choose, pressInGraph } from "./keys.js";
import { edgeTo, type Frame, layOut } from "./layout.js";
import { useZoom } from "./use-zoom.js";

const TESTS: ReadonlySet<string> = new Set(["precondition", "condition", "guard", "interrupt", "consideration"]);

function styleOf({ part, reference, title }: Box): { kind: string; icon: string } {
  if (!part) return { kind: "root", icon: "◉" };
  if (TESTS.has(part.noun)) return { kind: "test", icon: "◇" };
  if (reference) return { kind: "reference", icon: "▣" };
  return title ? { kind: "deed", icon: "▶" } : { kind: "group", icon: "≡" };
}

const inPixels = (sizes: object): Record<string, string> =>
  Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, `${size}px`]));

function BoxView({ box, frame, problem }: { box: Box; frame: Frame; problem?: Problem }): JSX.Element {
  const { caption, title, detail, reference, isUnfolded } = box;
  const { kind, icon } = styleOf(box);
  const isChosen = box === chosenBox.value;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the tree handles the keys
    <div
      role="treeitem"
      class={`editor-box is-${kind}${problem ? ` has-${problem.severity}` : ""}`}
      style={inPixels(frame)}
      tabIndex={isChosen ? 0 : -1}
      aria-selected={isChosen}
      aria-level={box.id.split("/").length}
      aria-expanded={reference && isUnfolded}
      aria-label={[caption, title, detail, problem?.message].filter(Boolean).join(", ")}
      title={[title, detail, problem?.message].filter(Boolean).join("\n")}
      onClick={() => choose(box)}
      onDblClick={() => reference && followReference(reference)}
    >
      <b>
        {problem ? <span class={`is-${problem.severity}`}>{iconOf(problem)}</span> : <i>{icon}</i>} {title || caption}
      </b>
      <small>
        {title && <i>{caption}</i>}
        {title && detail && " · "}
        {detail}
      </small>
      {reference && (
        <Button
          tabIndex={-1}
          label={`${isUnfolded ? "Fold" : "Unfold"} ${reference.id}`}
          onClick={() => fold(box, !isUnfolded)}
          onDblClick={(event) => event.stopPropagation()}
        >
          {isUnfolded ? "−" : "+"}
        </Button>
      )}
    </div>
  );
}

export function Graph(): JSX.Element {
  const all = boxes.value;
  const selected = chosenBox.value;
  const { width, height, frames } = useMemo(() => layOut(all), [all]);
  const pane = useRef<HTMLDivElement>(null);
  const { zoom, zoomBy, fit } = useZoom(pane, { width, height }, `${all[0]?.file} ${all[0]?.path}`);
  const hadFocus = pane.current?.contains(document.activeElement);
  useEffect(() => {
    for (const { isUnfolded, reference } of all) {
      const file = isUnfolded && reference && fileOf(reference);
      if (file) loadDraft(file).catch((error: Error) => notify(error.message));
    }
  }, [all]);
  useLayoutEffect(() => {
    const item = pane.current?.querySelector<HTMLElement>('[aria-selected="true"]');
    item?.scrollIntoView({ block: selected?.parent ? "nearest" : "center", inline: "nearest" });
    if (hadFocus) item?.focus();
  }, [selected, zoom]);
  const faults = new Map<Box | undefined, Problem>();
  for (const problem of problems.value?.toReversed() ?? [])
    if (problem.path) faults.set(boxAt(all, { file: problem.file, path: problem.path }), problem);
  const isOnPath = (box: Box, from = selected): boolean =>
    !!from && (from === box || (!!from.parent && isOnPath(box, from.parent)));
  // The edges to the selected box come last, so that they are drawn on top.
  const edges = all.filter(({ parent }) => parent).toSorted((a, b) => +isOnPath(a) - +isOnPath(b));
  const isBroken = shownDraft.value?.isParsed === false;
  return (
    <section class="editor-graph" aria-label="Graph">
      <div class={`editor-canvas${isBroken ? " is-stale" : ""}`} ref={pane}>
        {all.length === 0 ? (
          <p class="editor-note">Choose a prototype, or put the caret in one.</p>
        ) : (
          <div
            role="tree"
            aria-label={all[0].title}
            style={{ ...inPixels({ width, height }), zoom }}
            onKeyDown={pressInGraph}
          >
            <svg width={width} height={height} aria-hidden="true">
              {edges.map((box) => (
                <path key={box.id} class={isOnPath(box) ? "is-chosen" : undefined} d={edgeTo(box, frames)} />
              ))}
            </svg>
            {[...frames].map(([box, frame]) => (
              <BoxView key={box.id} box={box} frame={frame} problem={faults.get(box)} />
            ))}
          </div>
        )}
      </div>
      <footer class="row">
        {rootHistory.value.length > 0 && (
          <Button title="B" onClick={goBack}>
            ← Back
          </Button>
        )}
        <small class="editor-gap dim">
          {isBroken
            ? "As it was when the text could last be read."
            : "Arrows select · Alt+↑↓ reorder · Enter edit · A add · Delete remove · O open"}
        </small>
        <IconButton icon="−" label="Zoom out" onClick={() => zoomBy(-1)} />
        <IconButton icon="+" label="Zoom in" onClick={() => zoomBy(1)} />
        <Button onClick={fit}>Fit</Button>
      </footer>
    </section>
  );
}
