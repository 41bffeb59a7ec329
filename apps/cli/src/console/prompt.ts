import { createInterface, type Interface, type Key } from "node:readline";
import { PassThrough } from "node:stream";
import type { Completion } from "@populace/client";
import { addToHistory, HISTORY_SIZE, loadHistory } from "./history.js";

/** The line being typed. Node's readline does the editing and history off screen, and `screen.ts` draws the result. */
export class Prompt {
  /** The completions that the last Tab could not choose between. */
  candidates: readonly string[] = [];

  private readonly editor: Interface;

  constructor(
    private readonly completion: Completion,
    onLine: (line: string) => void,
  ) {
    this.editor = createInterface({
      input: new PassThrough(),
      output: new PassThrough().resume(),
      terminal: true,
      history: loadHistory(),
      historySize: HISTORY_SIZE,
    });
    this.editor.on("line", (line) => {
      if (line.trim() !== "") addToHistory(line);
      onLine(line);
    });
    // Without these, readline would close itself, or stop the process with the terminal still in raw mode.
    this.editor.on("SIGINT", () => this.clear()).on("SIGTSTP", () => undefined);
  }

  get line(): string {
    return this.editor.line;
  }

  get beforeCursor(): string {
    return this.editor.line.slice(0, this.editor.cursor);
  }

  /** The usage of the command being typed. */
  get usage(): string | undefined {
    const command = this.completion.commandOf(this.line);
    return command && `${`${command.name} ${command.parameters}`.trim()}: ${command.summary}`;
  }

  press(text: string | undefined, key: Key): void {
    this.candidates = [];
    if (key.name === "tab") this.complete();
    else this.editor.write(text ?? "", key);
  }

  private clear(): void {
    this.editor.write(null, { ctrl: true, name: "e" });
    this.editor.write(null, { ctrl: true, name: "u" });
  }

  private complete(): void {
    const { word, candidates, completed } = this.completion.complete(this.beforeCursor);
    for (const _ of word) this.editor.write(null, { name: "backspace" });
    this.editor.write(completed);
    if (candidates.length > 1) this.candidates = candidates;
  }
}
