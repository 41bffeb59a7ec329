import { closeSync, fstatSync } from "node:fs";
import { isatty } from "node:tty";

/** SIGHUP comes when the terminal or console window is closed, and SIGBREAK for Ctrl-Break on Windows. */
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"] as const;

const PARENT_POLL_MS = 250;
/** Read at start-up, because an orphaned process is given a new parent. */
const FIRST_PARENT = process.ppid;

/** Resolves when the process is asked to stop. The listeners stay, because npm repeats the terminal's signal. */
export function stopSignal(): Promise<void> {
  // On exit Node restores the settings of each terminal that is still open, and aborts if that one has hung up.
  const terminals = [0, 1, 2].filter((descriptor) => isatty(descriptor));
  process.once("exit", () => {
    for (const descriptor of terminals) if (!isatty(descriptor)) closeSync(descriptor);
  });
  return new Promise((stop) => {
    for (const signal of STOP_SIGNALS) process.on(signal, () => stop());
  });
}

function isParentGone(): boolean {
  try {
    // Windows does not re-parent orphans, so there we check that the process still exists.
    if (process.platform === "win32") process.kill(FIRST_PARENT, 0);
    return process.ppid !== FIRST_PARENT;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** Only the end of a pipe means that the parent has gone. A terminal, a file or the null device can end at any time. */
function isInputPiped(): boolean {
  try {
    const input = fstatSync(0);
    return input.isFIFO() || input.isSocket();
  } catch {
    return false;
  }
}

/** Calls back when the parent process ends, or closes the pipe to standard input. Returns a function to stop watching. */
export function watchParent(gone: () => void): () => void {
  const timer = setInterval(() => isParentGone() && gone(), PARENT_POLL_MS);
  const input = isInputPiped() ? process.stdin.on("end", gone).on("error", gone).resume() : undefined;
  return () => {
    clearInterval(timer);
    input?.destroy();
  };
}
