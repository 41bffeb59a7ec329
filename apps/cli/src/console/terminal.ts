import { emitKeypressEvents, type Interface, type Key } from "node:readline";
import type { Screen } from "./screen.js";

// The alternate screen keeps the user's scrollback. With wrapping off, a misjudged width spoils one row at most.
const ENTER = "\x1b[?1049h\x1b[?7l\x1b[2J";
const LEAVE = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";
const HIDE_CURSOR = "\x1b[?25l";
const SHOW_CURSOR = "\x1b[?25h";
/** How long after an Esc to wait for the rest of a key's sequence. Node's own half second feels broken. */
const ESCAPE_WAIT_MS = 40;

const moveTo = (row: number, column: number): string => `\x1b[${row + 1};${column + 1}H`;

/** The whole terminal, taken over until `release`. Only rows that have changed are sent to it. */
export class Terminal {
  private shown: string[] = [];
  private cursor = "";
  private readonly colour = process.stdout.hasColors();

  constructor(
    private readonly onKey: (text: string | undefined, key: Key) => void,
    private readonly onResize: () => void,
  ) {
    // `emitKeypressEvents` reads only this one setting from the interface.
    emitKeypressEvents(process.stdin, { escapeCodeTimeout: ESCAPE_WAIT_MS } as unknown as Interface);
    process.stdin.setRawMode(true).on("keypress", onKey);
    process.stdout.on("resize", this.refresh).write(ENTER);
    process.on("exit", this.release);
  }

  get width(): number {
    return process.stdout.columns || 80;
  }

  get height(): number {
    return process.stdout.rows || 24;
  }

  show({ canvas, cursorColumn }: Screen): void {
    const lines = canvas.lines(this.colour);
    const rows = lines.map((line, row) => (line === this.shown[row] ? "" : `${moveTo(row, 0)}\x1b[2K${line}`)).join("");
    const cursor = cursorColumn === undefined ? "" : moveTo(canvas.height - 1, cursorColumn) + SHOW_CURSOR;
    if (rows !== "" || cursor !== this.cursor) process.stdout.write(HIDE_CURSOR + rows + cursor);
    this.shown = lines;
    this.cursor = cursor;
  }

  /** Forgets what is on the screen, so that all of it is drawn again. */
  readonly refresh = (): void => {
    this.shown = [];
    this.onResize();
  };

  readonly release = (): void => {
    process.off("exit", this.release);
    process.stdout.off("resize", this.refresh).write(LEAVE);
    process.stdin.off("keypress", this.onKey).setRawMode(false).destroy();
  };
}
