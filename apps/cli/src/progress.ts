const QUIET_FOR_MS = 1000;
const REDRAW_MS = 200;
const ERASE_LINE = "\r\x1b[K";

/** One line on standard error that a long job keeps rewriting. Short jobs and pipes never see it. */
export class Progress {
  private nextAt = process.stderr.isTTY ? performance.now() + QUIET_FOR_MS : Infinity;
  private shown = false;

  update(describe: () => string): void {
    if (performance.now() < this.nextAt) return;
    this.nextAt = performance.now() + REDRAW_MS;
    this.shown = true;
    process.stderr.write(ERASE_LINE + describe().slice(0, (process.stderr.columns || 80) - 1));
  }

  /** Call it before printing anything else. */
  clear(): void {
    if (this.shown) process.stderr.write(ERASE_LINE);
    this.shown = false;
  }
}
