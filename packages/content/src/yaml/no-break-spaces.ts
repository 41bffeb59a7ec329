import { Fault } from "../diagnostics/fault.js";
import { type Span, textIn } from "../diagnostics/locations.js";
import type { YamlNode } from "./node.js";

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

function faultAt({ source }: Span, start: number): Fault {
  const hint = "type a plain space, or put quotes around a value that is meant to hold it";
  return new Fault(source.locate(start), "this is a no-break space, which YAML does not take for a space", hint);
}

/** For a key or a value that includes a no-break space which was meant as layout. */
export function noBreakSpaceIn(node: YamlNode, role: "key" | "value"): Fault | undefined {
  if (node.kind !== "scalar" || node.style !== "plain" || !ANYWHERE.test(node.text)) return undefined;
  if (node.source.storedBy) return undefined;
  const index = textIn(node).search(role === "key" ? IN_KEY : IN_VALUE);
  return index < 0 ? undefined : faultAt(node, node.start + index);
}

/** For the name of an anchor or an alias, which is written at or before `near`. */
export function noBreakSpaceInName(name: string, near: Span): Fault | undefined {
  const index = near.source.storedBy ? -1 : name.search(ANYWHERE);
  return index < 0 ? undefined : faultAt(near, near.source.text.lastIndexOf(name, near.start + 1) + index);
}

/** For lines that do not parse: the first no-break space in a position where a plain space is likely meant. */
export function noBreakSpaceAmong(lines: Span): Fault | undefined {
  const index = textIn(lines).search(IN_LINE);
  return index < 0 ? undefined : faultAt(lines, lines.start + index);
}
