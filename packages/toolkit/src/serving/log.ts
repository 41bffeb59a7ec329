import { printable } from "@populace/core";
import type { Log } from "@populace/server";

export type LogFormat = "text" | "json";

/** At a terminal these would bury the rest: each `console -c` comes and goes. `started` is on standard output. */
const JSON_ONLY: ReadonlySet<string> = new Set(["started", "connected", "disconnected", "refused"]);
/** JSON escapes the low control characters, and leaves these, which terminals also obey. */
const UNESCAPED = /[\u007f-\u009f\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

const textLog: Log = ({ level, event, message }) => {
  if (JSON_ONLY.has(event)) return;
  // A diagnostic has its own place for its severity.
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
