import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

export const HISTORY_SIZE = 500;

/** The lines typed in earlier runs. The console works without them, so a file that cannot be used is no error. */
export class History {
  private readonly file = join(process.env.XDG_STATE_HOME || join(homedir(), ".local/state"), "populace/history");

  /** Newest first. */
  load(): string[] {
    try {
      const all = readFileSync(this.file, "utf8").split("\n").filter(Boolean);
      const kept = all.slice(-HISTORY_SIZE);
      if (all.length > 2 * HISTORY_SIZE) writeFileSync(this.file, `${kept.join("\n")}\n`);
      return kept.filter((line, index) => line !== kept[index - 1]).reverse();
    } catch {
      return [];
    }
  }

  /** Appends, so that two consoles at once lose none of each other's lines. */
  add(line: string): void {
    try {
      mkdirSync(dirname(this.file), { recursive: true });
      appendFileSync(this.file, `${line}\n`, { mode: 0o600 });
    } catch {
      // The line is still in this run's history.
    }
  }
}
