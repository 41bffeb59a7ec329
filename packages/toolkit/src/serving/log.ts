import { type Diagnostic, formatDiagnostic } from "@populace/content";
import { printable } from "@populace/core";
import type { Log } from "@populace/server";

export type LogFormat = "text" | "json";

/** Left out of the text log: each `console -c` would add two lines, and `started` is on standard output already. */
const JSON_ONLY: ReadonlySet<string> = new Set(["started", "connected", "disconnected", "refused"]);
/** Characters that JSON leaves unescaped, but that terminals act on. */
const UNESCAPED = /[\u007f-\u009f\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

const textLog: Log = ({ level, event, message }) => {
  if (JSON_ONLY.has(event)) return;
  // A formatted diagnostic already says its severity.
  process.stderr.write(`${level === "error" && event !== "problem" ? "error: " : ""}${printable(message)}\n`);
};

/** The server's log, on standard error. */
export async function openLog(format: LogFormat): Promise<Log> {
  if (format === "text") return textLog;
  const { pino } = await import("pino");
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const logger = pino(
    { timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    { write: (line) => process.stderr.write(line.replace(UNESCAPED, escaped)) },
  );
  return ({ level, message, ...fields }) => logger[level](fields, "%s", message);
}

export function logDiagnostics(diagnostics: readonly Diagnostic[], log: Log): void {
  for (const diagnostic of diagnostics) {
    const { file, line, column } = diagnostic.at;
    const level = diagnostic.severity === "error" ? "error" : "warn";
    log({ level, event: "problem", message: formatDiagnostic(diagnostic), file, line, column });
  }
}

/** Prints to standard error. */
export const printDiagnostics = (diagnostics: readonly Diagnostic[]): void => logDiagnostics(diagnostics, textLog);
