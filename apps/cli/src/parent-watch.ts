import { fstatSync } from "node:fs";

const LOOK_EVERY_MS = 250;

function isParentGone(parent: number): boolean {
  try {
    // Windows gives an orphan no other parent, so there the process itself is looked for.
    if (process.platform === "win32") process.kill(parent, 0);
    return process.ppid !== parent;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** A terminal, a file or the null device ends for reasons that say nothing of the parent. */
function isInputPiped(): boolean {
  try {
    const input = fstatSync(0);
    return input.isFIFO() || input.isSocket();
  } catch {
    return false;
  }
}

/** Calls back when the parent process has gone, or has closed the pipe to standard input. The result stops watching. */
export function watchParent(parent: number, gone: () => void): () => void {
  const timer = setInterval(() => isParentGone(parent) && gone(), LOOK_EVERY_MS);
  const input = isInputPiped() ? process.stdin.on("end", gone).on("error", gone).resume() : undefined;
  return () => {
    clearInterval(timer);
    input?.destroy();
  };
}

/** Read before anything slow is loaded, as an orphan is given another parent. */
export const FIRST_PARENT: number = process.ppid;
