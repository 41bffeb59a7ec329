// To YAML a no-break space is a letter. Text pasted from a web page has them where plain spaces belong, and would
// parse as something else, or fail with a message about something that looks right.
import type { Flaw, Span, YamlNode } from "./node.js";

const SPACE = "[\\u00a0\\u2007\\u202f]";
const ANYWHERE = new RegExp(SPACE);
/** In text without quotes: at either end, after the dash of a list, or before a comment. */
const IN_VALUE = new RegExp(`(?<=^-?)${SPACE}|${SPACE}(?=$|#)`);
const IN_KEY = new RegExp(`${IN_VALUE.source}|(?<=:)${SPACE}`);
/** In a line: in its indentation, after its first colon, after a tag, an anchor or a bracket, or at its end. */
const IN_LINE = new RegExp(
  `${SPACE}(?<=(?:^[ -]{0,200}(?:[\\p{L}\\d]{1,80}: ?)?|[!&*][\\w:]{1,80} ?|[[\\]{}|>] ?).)|${SPACE}(?=$|[#[\\]{}])`,
  "mu",
);

function flawAt({ source }: Span, start: number): Flaw {
  return {
    span: { source, start, end: start + 1 },
    message: "this is a no-break space, which YAML does not take for a space",
    hint: "type a plain space, or put quotes around a value that is meant to hold it",
  };
}

/** For a key or a value that has taken in a no-break space from the layout around it. */
export function noBreakSpaceIn(node: YamlNode, role: "key" | "value"): Flaw | undefined {
  if (node.kind !== "scalar" || node.style !== "plain" || !ANYWHERE.test(node.text)) return undefined;
  if (node.source.storedBy) return undefined;
  const written = node.source.text.slice(node.start, node.end);
  const index = written.search(role === "key" ? IN_KEY : IN_VALUE);
  return index < 0 ? undefined : flawAt(node, node.start + index);
}

/** For the name of an anchor or an alias, which is written at or before `near`. */
export function noBreakSpaceInName(name: string, near: Span): Flaw | undefined {
  const index = near.source.storedBy ? -1 : name.search(ANYWHERE);
  return index < 0 ? undefined : flawAt(near, near.source.text.lastIndexOf(name, near.start + 1) + index);
}

/** For lines that do not parse: the first no-break space that stands where layout does. */
export function noBreakSpaceAmong(lines: Span): Flaw | undefined {
  const index = lines.source.text.slice(lines.start, lines.end).search(IN_LINE);
  return index < 0 ? undefined : flawAt(lines, lines.start + index);
}
