import { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Draft } from "../files/draft.js";
import { boxAt, boxes, chosenBox } from "../graph/boxes.js";
import { chosen, goTo } from "../selection.js";
import type { Span } from "../yaml/spans.js";
import { nodeAt, type Path, pathAt } from "../yaml/tree.js";
import { locking, markChosen } from "./extensions.js";

function spanAt({ tree, isParsed }: Draft, path: Path): Span | undefined {
  const holder = isParsed && tree.value && path.length > 1 ? nodeAt(tree.value.root, path.slice(0, -1)) : undefined;
  const entry = holder?.entries.find(({ key }) => key === path.at(-1));
  return entry && { from: entry.start, to: entry.node.end };
}

/** The graph keeps its root while the caret is in something that it shows. */
function followCaret({ path: file, caret, tree, isParsed }: Draft): void {
  if (!caret.value || !tree.value || !isParsed) return;
  const choice = { file, path: pathAt(tree.value.root, caret.value.offset), isFromText: true };
  if (boxAt(boxes.value, choice)) chosen.value = choice;
  else goTo(choice);
  caret.value = undefined;
}

export function TextPane({ draft }: { draft: Draft }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const { view, isWritable } = draft;
  const choice = chosen.value;
  const box = chosenBox.value;
  useEffect(() => holder.current?.replaceChildren(view.dom), [view]);
  useEffect(() => view.dispatch({ effects: locking(!isWritable) }), [view, isWritable]);
  useEffect(() => followCaret(draft), [draft.caret.value, draft.tree.value]);
  useEffect(() => {
    const span = spanAt(draft, box?.path ?? []);
    view.dispatch({ effects: markChosen.of(span) });
  }, [view, box, draft.text.value]);
  useEffect(() => {
    const span =
      choice && !choice.isFromText ? (spanAt(draft, choice.path) ?? spanAt(draft, box?.path ?? [])) : undefined;
    if (!span) return;
    const { head } = view.state.selection.main;
    const y = (choice?.path.length ?? 0) > 2 ? "nearest" : "start";
    view.dispatch({
      selection: head < span.from || head > span.to ? { anchor: span.from } : undefined,
      effects: EditorView.scrollIntoView(span.from, { y, yMargin: 90 }),
    });
  }, [view, choice]);
  return <div class="editor-code" ref={holder} />;
}
