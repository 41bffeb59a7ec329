import { isolateHistory } from "@codemirror/commands";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import type { Diagnostic, Location } from "@populace/content";
import { batch, type Signal, signal } from "@preact/signals";
import { textExtensions } from "../text/extensions.js";
import { type Edit, edited } from "../yaml/edits.js";
import { EditError } from "../yaml/fragment.js";
import { difference } from "../yaml/spans.js";
import { type Path, parseTree, type Tree } from "../yaml/tree.js";
import type { Versioned } from "./transfer.js";

export interface Problem extends Location, Pick<Diagnostic, "severity" | "message"> {
  readonly hint: string | null;
  /** The place in the YAML tree. It is known only for a file that is open. */
  readonly path?: Path;
}

/** A longer text is parsed only when the typing stops. */
const PARSED_AT_ONCE = 30_000;
const TYPING_MS = 400;

export type Origin = "project" | "save" | "builtIn";

/** An open file. Its text and its undo history are CodeMirror's, whether an edit comes from there, a graph or a form. */
export class Draft {
  readonly view: EditorView;
  readonly text: Signal<string>;
  /** The tree of the last text that had no syntax error. */
  readonly tree: Signal<Tree | undefined>;
  /** What was on disk when the editing began. */
  readonly base: Signal<Versioned>;
  /** What is on disk now, if it has changed under unsaved edits. */
  readonly changedOnDisk = signal<Versioned>();
  /** The last text that the server was given. */
  readonly sent: Signal<Versioned>;
  /** A text that was not saved because of its errors, and those errors. */
  readonly saveErrors = signal<{ readonly text: string; readonly errors: readonly Problem[] }>();
  /** Where the user has put the caret. */
  readonly caret = signal<{ readonly offset: number } | undefined>(undefined);

  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly path: string,
    readonly origin: Origin,
    base: Versioned,
  ) {
    this.base = signal(base);
    this.sent = signal(base);
    this.text = signal(base.text);
    this.tree = signal(parseTree(base.text));
    const listener = EditorView.updateListener.of((update) => this.onUpdate(update));
    this.view = new EditorView({ doc: base.text, extensions: [textExtensions(), listener] });
  }

  get isUnsaved(): boolean {
    return this.text.value !== this.base.value.text;
  }

  /** A built-in file can be edited and applied, though never saved. */
  get isWritable(): boolean {
    return this.origin !== "save";
  }

  /** False while the text has a syntax error, or has yet to be parsed. */
  get isParsed(): boolean {
    return this.tree.value?.text === this.text.value;
  }

  /** Applies all the edits as one undo step, or throws an `EditError` and applies none. */
  edit(edits: readonly Edit[]): void {
    if (!this.isWritable)
      throw new EditError("This file is read-only. Copy the prototype into your project to change it.");
    if (!this.isParsed) this.parse();
    const tree = this.tree.value;
    if (!tree || !this.isParsed) throw new EditError("The text has a syntax error. Mend that first.");
    const next = edits.reduce(edited, tree);
    batch(() => {
      this.tree.value = next;
      this.write(next.text);
    });
  }

  write(text: string): void {
    if (text === this.text.peek()) return;
    this.view.dispatch({ changes: difference(this.text.peek(), text), annotations: isolateHistory.of("full") });
  }

  /** Takes `disk` as the new base, and sets the text. Undo goes back to the disk's text, and then to the old one. */
  rebase(disk: Versioned, text: string): void {
    batch(() => {
      this.write(disk.text);
      this.write(text);
      this.base.value = disk;
      this.changedOnDisk.value = undefined;
    });
  }

  private parse(): void {
    clearTimeout(this.timer);
    if (this.tree.peek()?.text !== this.text.peek()) this.tree.value = parseTree(this.text.peek()) ?? this.tree.peek();
  }

  private onUpdate({ docChanged, state, transactions }: ViewUpdate): void {
    const isByUser = transactions.some((each) =>
      ["select", "input", "delete", "undo", "redo"].some((event) => each.isUserEvent(event)),
    );
    batch(() => {
      if (docChanged) {
        this.text.value = state.doc.toString();
        clearTimeout(this.timer);
        if (state.doc.length <= PARSED_AT_ONCE) this.parse();
        else this.timer = setTimeout(() => this.parse(), TYPING_MS);
      }
      if (isByUser && this.view.hasFocus) this.caret.value = { offset: state.selection.main.head };
    });
  }
}
