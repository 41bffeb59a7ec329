import type { Extension, Range } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const HANG_COLUMNS = 4;
const DEEPEST_COLUMNS = 24;

/** Indents the continuation of a wrapped line past the line's own indentation, which has meaning in YAML. */
export const hangingIndent: Extension = [
  EditorView.lineWrapping,
  EditorView.decorations.compute(["doc"], ({ doc }) => {
    const marks: Range<Decoration>[] = [];
    let from = 0;
    for (const line of doc.iterLines()) {
      const columns = Math.min(DEEPEST_COLUMNS, line.length - line.trimStart().length + HANG_COLUMNS);
      const style = `padding-left: calc(${columns}ch + 6px); text-indent: -${columns}ch`;
      marks.push(Decoration.line({ attributes: { style } }).range(from));
      from += line.length + 1;
    }
    return Decoration.set(marks);
  }),
];
