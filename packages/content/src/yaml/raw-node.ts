import type { ScalarNode, YamlNode } from "./node.js";

/** A value as a parser gives it, before aliases, merges and repeated keys are handled. */
export interface RawNode {
  readonly kind: YamlNode["kind"] | "alias";
  readonly start: number;
  readonly end: number;
  tag: string | undefined;
  anchor: string | undefined;
  /** A scalar's text, or an alias's name. */
  readonly text: string;
  readonly style: ScalarNode["style"];
  /** A list's items, or a mapping's keys and values alternately. */
  readonly children: readonly RawNode[];
}

const NO_CHILDREN: readonly RawNode[] = [];

export function leaf(
  kind: RawNode["kind"],
  start: number,
  end: number,
  text = "",
  style: RawNode["style"] = "plain",
): RawNode {
  return { kind, start, end, tag: undefined, anchor: undefined, text, style, children: NO_CHILDREN };
}

/** `bracket` is the end of the closing bracket. Without one, a collection ends where its last child does. */
export function collection(
  kind: RawNode["kind"],
  start: number,
  children: readonly RawNode[],
  bracket?: number,
): RawNode {
  const end = bracket ?? children[children.length - 1].end;
  return { kind, start, end, tag: undefined, anchor: undefined, text: "", style: "plain", children };
}
