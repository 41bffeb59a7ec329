import type { Diagnostic } from "./diagnostics.js";
import { type Location, place } from "./locations.js";
import { escaped } from "./wording.js";

const SHOWN_BEFORE = 80;
const SHOWN_AFTER = 80;
const MAX_IN_ERROR_MESSAGE = 100;

// Besides the control codes, line separators and direction overrides can also redraw a terminal's text.
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/u;
const DOUBLE_WIDTH = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\p{Emoji_Presentation}]/u;

/** `file:line:column error: …`, then the source line with carets, then the hint. Safe to print on a terminal. */
export function formatDiagnostic({ severity, at, message, hint, count }: Diagnostic): string {
  const times = count !== undefined && count > 1 ? ` (${count} times)` : "";
  const lines = [printable(`${place(at)} ${severity}: ${message}${times}`), ...excerpt(at)];
  if (hint !== undefined) lines.push(`  ${printable(hint)}`);
  return lines.join("\n");
}

/** Thrown for errors in content when the caller passed no `Diagnostics` to collect them. */
export class ContentError extends Error {
  override readonly name = "ContentError";
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    const lines = (errors.length > 0 ? errors : diagnostics).slice(0, MAX_IN_ERROR_MESSAGE).map(formatDiagnostic);
    if (errors.length > lines.length) lines.push(`and ${errors.length - lines.length} more errors`);
    super(lines.join("\n"));
    this.diagnostics = diagnostics;
  }
}

function excerpt({ line, column, length = 1, sourceLine }: Location): string[] {
  if (sourceLine === undefined || sourceLine === "") return [];
  const start = Math.max(0, column - 1);
  const from = Math.max(0, start - SHOWN_BEFORE);
  const to = start + SHOWN_AFTER;
  const part = (first: number, last: number): string => printable(sourceLine.slice(first, last).replaceAll("\t", " "));
  const before = (from > 0 ? "…" : "") + part(from, start);
  const marked = part(start, Math.min(to, start + length));
  const number = String(line).padStart(5);
  return [
    `${number} | ${before}${part(start, to)}${to < sourceLine.length ? "…" : ""}`,
    `${" ".repeat(number.length)} | ${" ".repeat(cells(before))}${"^".repeat(Math.max(1, cells(marked)))}`,
  ];
}

function printable(text: string): string {
  return text.replace(UNPRINTABLE, escaped);
}

/** How many terminal cells the text takes, so that carets line up under names in any script. */
function cells(text: string): number {
  let total = 0;
  for (const character of text) total += ZERO_WIDTH.test(character) ? 0 : DOUBLE_WIDTH.test(character) ? 2 : 1;
  return total;
}
