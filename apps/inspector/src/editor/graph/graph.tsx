import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { tell } from "../../shell/session.js";
import type { Problem } from "../files/draft.js";
import { problems } from "../files/errands.js";
import { loadDraft } from "../files/project.js";
import { IconButton } from "../form/inputs.js";
import { followReference, goBack, shownDraft, trail } from "../selection.js";
import { type Box, boxAt, boxes, chosenBox, fold, homeOf } from "./boxes.js";
import { choose, pressInGraph } from "./keys.js";
import { edgePath, type Frame, layOut } from "./layout.js";
import { useZoom } from "./use-zoom.js";

const TESTS: ReadonlySet<string> = new Set(["precondition", "condition", "guard", "interrupt", "consideration"]);

function look({ part, reference, title }: Box): { kind: string; icon: string } {
  if (!part) return { kind: "root", icon: "◉" };
  if (TESTS.has(part.noun)) return { kind: "test", icon: "◇" };
  if (reference) return { kind: "reference", icon: "▣" };
  return title ? { kind: "deed", icon: "▶" } : { kind: "group", icon: "≡" };
}

function BoxView({ box, frame, problem }: { box: Box; frame: Frame; problem?: Problem }): JSX.Element {
  const { caption, title, detail, reference, isUnfolded } = box;
  const { kind, icon } = look(box);
  const isChosen = box === chosenBox.value;
  const { left, top, width, height } = frame;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the tree hears the keys
    <div
      role="treeitem"
      class={`editor-box is-${kind}${problem ? ` has-${problem.severity}` : ""}`}
      style={{ left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` }}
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
        {problem ? (
          <span class={`is-${problem.severity}`}>{problem.severity === "error" ? "✕" : "⚠"}</span>
        ) : (
          <i>{icon}</i>
        )}{" "}
        {title || caption}
      </b>
      <small>
        {title && <i>{caption}</i>}
        {title && detail && " · "}
        {detail}
      </small>
      {reference && (
        <button
          type="button"
          tabIndex={-1}
          aria-label={`${isUnfolded ? "Fold" : "Unfold"} ${reference.id}`}
          onClick={() => fold(box, !isUnfolded)}
          onDblClick={(event) => event.stopPropagation()}
        >
          {isUnfolded ? "−" : "+"}
        </button>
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
      const file = isUnfolded && reference && homeOf(reference);
      if (file) loadDraft(file).catch((error: Error) => tell(error.message));
    }
  }, [all]);
  useLayoutEffect(() => {
    const item = pane.current?.querySelector<HTMLElement>('[aria-selected="true"]');
    item?.scrollIntoView({ block: selected?.parent ? "nearest" : "center", inline: "nearest" });
    if (hadFocus) item?.focus();
  }, [selected, zoom]);
  const faults = new Map(
    problems.value
      ?.toReversed()
      .flatMap((problem) =>
        problem.path ? [[boxAt(all, { file: problem.file, path: problem.path }), problem] as const] : [],
      ),
  );
  const isOnPath = (box: Box, from = selected): boolean =>
    !!from && (from === box || (!!from.parent && isOnPath(box, from.parent)));
  const isBroken = shownDraft.value?.isSound === false;
  return (
    <section class="editor-graph" aria-label="Graph">
      <div class={`editor-canvas${isBroken ? " is-stale" : ""}`} ref={pane}>
        {all.length === 0 ? (
          <p class="editor-note">Choose a prototype, or put the caret in one.</p>
        ) : (
          <div
            role="tree"
            aria-label={all[0].title}
            style={{ width: `${width}px`, height: `${height}px`, zoom }}
            onKeyDown={pressInGraph}
          >
            <svg width={width} height={height} aria-hidden="true">
              {[...frames]
                .toSorted(([a], [b]) => +isOnPath(a) - +isOnPath(b))
                .map(([box, frame]) => {
                  const from = box.parent && frames.get(box.parent);
                  return (
                    from && (
                      <path key={box.id} class={isOnPath(box) ? "is-chosen" : undefined} d={edgePath(from, frame)} />
                    )
                  );
                })}
            </svg>
            {[...frames].map(([box, frame]) => (
              <BoxView key={box.id} box={box} frame={frame} problem={faults.get(box)} />
            ))}
          </div>
        )}
      </div>
      <footer class="row">
        {trail.value.length > 0 && (
          <button type="button" title="B" onClick={goBack}>
            ← Back
          </button>
        )}
        <small class="editor-gap dim">
          {isBroken
            ? "As it was when the text could last be read."
            : "Arrows select · Alt+↑↓ reorder · Enter edit · A add · Delete remove · O open"}
        </small>
        <IconButton icon="−" label="Zoom out" onClick={() => zoomBy(-1)} />
        <IconButton icon="+" label="Zoom in" onClick={() => zoomBy(1)} />
        <button type="button" onClick={fit}>
          Fit
        </button>
      </footer>
    </section>
  );
}
