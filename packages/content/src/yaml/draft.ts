import type { SourceText } from "../files/source-text.js";
import { LIMITS } from "../limits.js";
import type { ScalarNode, Span, YamlNode } from "./node.js";

/** A value as a parser finds it: aliases, merges and repeated keys are yet to be looked at. */
export interface Draft {
  readonly kind: YamlNode["kind"] | "alias";
  readonly start: number;
  readonly end: number;
  tag: string | undefined;
  anchor: string | undefined;
  /** A scalar's text, or an alias's name. */
  readonly text: string;
  readonly style: ScalarNode["style"];
  /** A list's items, or a mapping's keys and values by turns. */
  readonly children: readonly Draft[];
}

const NO_CHILDREN: readonly Draft[] = [];

export function leaf(
  kind: Draft["kind"],
  start: number,
  end: number,
  text = "",
  style: Draft["style"] = "plain",
): Draft {
  return { kind, start, end, tag: undefined, anchor: undefined, text, style, children: NO_CHILDREN };
}

/** One without brackets ends where its last child does. */
export function collection(kind: Draft["kind"], start: number, children: readonly Draft[], bracket?: number): Draft {
  const end = bracket ?? children[children.length - 1].end;
  return { kind, start, end, tag: undefined, anchor: undefined, text: "", style: "plain", children };
}

export function textIn({ source, start, end }: Span): string {
  return source.text.slice(start, end);
}

/** Why some YAML gives no tree at all. */
export class YamlFault extends Error {
  constructor(
    readonly span: Span,
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }
}

/** A fault that ends the reading of the whole file. */
export class LimitFault extends YamlFault {}

export function tooDeep(source: SourceText, start: number): LimitFault {
  const hint = `the limit is ${LIMITS.nesting} levels`;
  return new LimitFault({ source, start, end: start + 1 }, "this is nested too deeply", hint);
}
