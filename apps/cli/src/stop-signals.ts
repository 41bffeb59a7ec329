import { closeSync } from "node:fs";
import { isatty } from "node:tty";

/** SIGHUP comes when the terminal or console window is closed, and SIGBREAK for Ctrl-Break on Windows. */
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"] as const;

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
