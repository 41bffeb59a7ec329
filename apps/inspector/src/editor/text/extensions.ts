import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Span } from "../yaml/spans.js";
import { hangingIndent } from "./hanging-indent.js";

/** Marks the part that is selected in the graph or the form. */
export const markChosen = StateEffect.define<Span | undefined>();
const lock = new Compartment();

const chosenMark = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const effect = effects.find((each) => each.is(markChosen));
    if (!effect) return marks.map(changes);
    const span: Span | undefined = effect.value;
    if (!span) return Decoration.none;
    const [first, last] = [newDoc.lineAt(span.from).number, newDoc.lineAt(span.to).number];
    const line = Decoration.line({ class: "cm-chosen" });
    return Decoration.set(
      Array.from({ length: last - first + 1 }, (_, index) => line.range(newDoc.line(first + index).from)),
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--dim)", fontStyle: "italic" },
  { tag: tags.propertyName, color: "var(--accent)" },
  { tag: tags.typeName, color: "var(--good)" },
  { tag: tags.labelName, color: "#d7a6ff" },
  { tag: tags.string, color: "var(--warn)" },
  { tag: tags.punctuation, color: "var(--dim)" },
]);

export function locking(isLocked: boolean): StateEffect<unknown> {
  return lock.reconfigure(EditorState.readOnly.of(isLocked));
}

/** Tab is left to move the focus, so that the keyboard is never trapped. */
export function textExtensions(): Extension {
  return [
    lineNumbers(),
    lintGutter(),
    history(),
    yaml(),
    bracketMatching(),
    syntaxHighlighting(colours),
    chosenMark,
    lock.of([]),
    keymap.of(defaultKeymap.filter(({ key }) => key !== "Mod-Enter")),
    keymap.of([...historyKeymap, ...searchKeymap, ...lintKeymap]),
    hangingIndent,
    EditorView.contentAttributes.of({ "aria-label": "YAML text" }),
    EditorView.theme({}, { dark: true }),
  ];
}
