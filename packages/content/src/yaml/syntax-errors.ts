import type { ErrorCode, YAMLError } from "yaml";
import { Fault } from "../diagnostics/fault.js";
import { endOfLine, type Span, textIn } from "../diagnostics/locations.js";
import { noBreakSpaceAmong } from "./no-break-spaces.js";

const INDENT_HINT = "check the indentation here and on the line above, and that brackets are closed";
const COLON_HINT = 'check the indentation of the next line, and put quotes around a value that holds ": "';
const SYNTAX_HINTS: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: "between double quotes a backslash starts an escape: write a path with / or in single quotes",
  BAD_INDENT: INDENT_HINT,
  BAD_SCALAR_START: "put quotes around the value",
  BLOCK_AS_IMPLICIT_KEY: COLON_HINT,
  MISSING_CHAR: "check the indentation, and look for a missing colon, dash, comma, bracket or quote",
  MULTILINE_IMPLICIT_KEY: 'a field is written "name: value", with a space after the colon',
  TAB_AS_INDENT: "use spaces",
  UNEXPECTED_TOKEN: INDENT_HINT,
};
export const INDENTED_ROW_HINT = 'the first row sets the indentation of all: start it with "~" rather than a space';

type Mistake = readonly [line: RegExp, cause: string, hint: string];

/** Mistakes that are hard to see, or that the parser words obscurely. Each is matched at the start of the line. */
const LINE_MISTAKES: readonly Mistake[] = [
  [/^ *\t/, "the line is indented with a tab", "indent with spaces"],
  [/^[ -]*\u3000/, "the line is indented with a full-width space", "indent with plain spaces"],
  [/^[ -]*[\p{L}\d]+：/u, "the colon is a full-width one", 'write ": "'],
  [/^[ -]*[\p{L}\d]+:\u3000/u, "the space after the colon is a full-width one", "write a plain space"],
  [/^ *[–—•] /, "the dash is a word processor's", 'write "- "'],
];
/** Markup that other tools leave in a file. The parser fails somewhere after it. */
const STRAY_MARKUP: readonly Mistake[] = [
  [/^```/m, "the line is a Markdown code fence", "remove it, and its partner"],
  [/^<{7} /m, "a merge conflict starts here", "keep one side, and remove the marker lines"],
];

const LONGEST_CAUSE = 200;
/** How far before a fault the header of a block of tiles is looked for. */
const TILES_REACH = 20_000;

/** The first of the parser's errors in a stretch of text, in words that an author can act on. */
export function syntaxFault(within: Span, errors: readonly YAMLError[]): Fault {
  const { pos, code, message } = errors.reduce((first, error) => (error.pos[0] < first.pos[0] ? error : first));
  const text = textIn(within);
  // An error in blank space is moved to the next text or, at the end of the file, to the last.
  const offset = Math.max(0, Math.min(text.length - text.slice(pos[0]).trimStart().length, text.trimEnd().length - 1));
  const span = { source: within.source, start: within.start + offset, end: within.start + pos[1] };
  const lineStart = text.lastIndexOf("\n", offset) + 1;
  // The parser may report the line before or after the cause.
  const [from, to] = [text.lastIndexOf("\n", lineStart - 2) + 1, endOfLine(text, endOfLine(text, offset) + 1)];
  const space = noBreakSpaceAmong({ ...within, start: within.start + from, end: within.start + to });
  if (space) return space;
  const line = text.slice(lineStart);
  const mistake = LINE_MISTAKES.find(([pattern]) => pattern.test(line));
  if (mistake !== undefined) return invalid(span, mistake[1], mistake[2]);
  const hint = amongTileRows(text, offset) ? INDENTED_ROW_HINT : SYNTAX_HINTS[code];
  return invalid(span, message.charAt(0).toLowerCase() + message.slice(1, LONGEST_CAUSE), hint);
}

/** Stray markup that explains all the syntax errors in a text, if there is any. */
export function strayMarkupIn(within: Span): Fault | undefined {
  for (const [pattern, cause, hint] of STRAY_MARKUP) {
    const found = pattern.exec(textIn(within));
    if (found === null) continue;
    const start = within.start + found.index;
    return invalid({ source: within.source, start, end: start + found[0].trim().length }, cause, hint);
  }
  return undefined;
}

function invalid(span: Span, cause: string, hint: string | undefined): Fault {
  return new Fault(span, `this is not valid YAML: ${cause}`, hint);
}

function amongTileRows(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - TILES_REACH), offset);
  const header = before.lastIndexOf("tiles: |\n");
  if (header < 0) return false;
  const indent = " ".repeat(header - before.lastIndexOf("\n", header));
  const [, ...rows] = before.slice(header).split("\n");
  return rows.every((row) => row.startsWith(indent)) && rows.length > 1;
}
