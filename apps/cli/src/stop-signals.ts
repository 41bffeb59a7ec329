/** SIGHUP comes when the terminal or console window is closed, and SIGBREAK for Ctrl-Break on Windows. */
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"] as const;

/** Resolves when the process is asked to stop. The listeners stay, because npm repeats the terminal's signal. */
export function stopSignal(): Promise<void> {
  return new Promise((stop) => {
    for (const signal of STOP_SIGNALS) process.on(signal, () => stop());
  });
}
