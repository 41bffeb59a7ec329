const KEY = "populace.history";
const MAX_LINES = 200;

/** The lines that have been run, kept in the browser between visits. */
export class History {
  private readonly lines = localStorage.getItem(KEY)?.split("\n") ?? [];
  private at = this.lines.length;
  private draft = "";

  add(line: string): void {
    if (line !== this.lines.at(-1)) this.lines.push(line);
    this.at = this.lines.length;
    localStorage.setItem(KEY, this.lines.slice(-MAX_LINES).join("\n"));
  }

  /** Steps one line back or forward. After the last line comes the text that was being typed. */
  step(by: number, typed: string): string {
    if (this.at === this.lines.length) this.draft = typed;
    this.at = Math.max(0, Math.min(this.lines.length, this.at + by));
    return this.lines[this.at] ?? this.draft;
  }
}
