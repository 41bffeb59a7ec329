import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

// The lines typed in earlier runs. The console works without them, so errors in using the file are ignored.

export const HISTORY_SIZE = 500;
const FILE = join(process.env.XDG_STATE_HOME || join(homedir(), ".local/state"), "populace/history");

/** Newest first. */
export function loadHistory(): string[] {
  try {
    const all = readFileSync(FILE, "utf8").split("\n").filter(Boolean);
    const kept = all.slice(-HISTORY_SIZE);
    if (all.length > 2 * HISTORY_SIZE) writeFileSync(FILE, `${kept.join("\n")}\n`);
    return kept.filter((line, index) => line !== kept[index - 1]).reverse();
  } catch {
    return [];
  }
}

/** Appends, so that two consoles at once lose none of each other's lines. */
export function addToHistory(line: string): void {
  try {
    mkdirSync(dirname(FILE), { recursive: true });
    appendFileSync(FILE, `${line}\n`, { mode: 0o600 });
  } catch {
    // The line is still in this run's history.
  }
}
