import { type Alias, isAlias, isMap, isScalar, type ParsedNode, type Scalar, type YAMLMap } from "yaml";
import type { Diagnostics } from "./diagnostics.js";
import { LIMITS } from "./limits.js";
import type { SourceText } from "./source-text.js";
import { choiceHint, quote } from "./wording.js";
import { type Field, locate, type ScalarNode, type Span, scalarAt, type Tag, type YamlNode } from "./yaml-node.js";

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

export function tooDeep(span: Span): LimitFault {
  return new LimitFault(span, "this is nested too deeply", `the limit is ${LIMITS.nesting} levels`);
}

interface Anchor {
  readonly node: YamlNode;
  /** Values and levels within it, with its own aliases written out. */
  readonly size: number;
  readonly height: number;
}

const STYLES: Record<Scalar.Type, ScalarNode["style"]> = {
  PLAIN: "plain",
  QUOTE_DOUBLE: "quoted",
  QUOTE_SINGLE: "quoted",
  BLOCK_LITERAL: "literal",
  BLOCK_FOLDED: "folded",
};
const STANDARD_STRING = "tag:yaml.org,2002:str";
/** How far before a value its tag is looked for: the parser keeps no position for tags. */
const TAG_REACH = 1000;
/** Long text weighs more in the budget for aliases, since each use of it is read anew. */
const CHARACTERS_A_VALUE = 256;

/** Turns the parser's documents into our nodes, resolving aliases and `<<`. One builder serves one file. */
export class TreeBuilder {
  /** A name maps to undefined while its value is still being read: an alias to it then is a cycle. */
  private readonly anchors = new Map<string, Anchor | undefined>();
  private size = 0;
  private deepest = 0;
  private aliased = 0;
  private offset = 0;

  constructor(
    private readonly source: SourceText,
    private readonly diagnostics: Diagnostics,
  ) {}

  /** `offset` is where in the file the parsed text began. */
  build(root: ParsedNode, offset: number): YamlNode {
    this.offset = offset;
    return this.node(root, 0);
  }

  forgetAnchors(): void {
    this.anchors.clear();
  }

  private node(parsed: ParsedNode, depth: number): YamlNode {
    const span = { source: this.source, start: parsed.range[0] + this.offset, end: parsed.range[1] + this.offset };
    if (isAlias(parsed)) return this.alias(parsed, span, depth);
    if (depth > LIMITS.nesting) throw tooDeep(span);
    const { size, deepest } = this;
    this.size++;
    this.deepest = depth;
    if (parsed.anchor !== undefined) this.anchors.set(parsed.anchor, undefined);
    const { source, start, end } = span;
    const tag = this.tag(parsed.tag, start);
    let node: YamlNode;
    if (isScalar(parsed)) {
      this.size += Math.floor(parsed.source.length / CHARACTERS_A_VALUE);
      const style = STYLES[parsed.type ?? "PLAIN"];
      const forcedText = style === "plain" && parsed.tag === STANDARD_STRING;
      node = { kind: "scalar", source, start, end, tag, text: parsed.source, style: forcedText ? "quoted" : style };
    } else if (isMap(parsed)) {
      node = { kind: "mapping", source, start, end, tag, fields: this.fields(parsed, span, depth + 1) };
    } else {
      node = { kind: "list", source, start, end, tag, items: parsed.items.map((item) => this.node(item, depth + 1)) };
    }
    if (parsed.anchor !== undefined) {
      this.anchors.set(parsed.anchor, { node, size: this.size - size, height: this.deepest - depth });
    }
    this.deepest = Math.max(this.deepest, deepest);
    return node;
  }

  private alias({ source: name }: Alias, span: Span, depth: number): YamlNode {
    const anchor = this.anchors.get(name);
    if (anchor === undefined && this.anchors.has(name)) {
      throw new YamlFault(span, `the alias ${quote(name)} is inside its own anchor`, "a value cannot contain itself");
    }
    if (anchor === undefined) {
      const hint = choiceHint(name, [...this.anchors.keys()]) ?? `write &${name} on a value earlier in this document`;
      throw new YamlFault(span, `no anchor is called ${quote(name)}`, hint);
    }
    this.size += anchor.size;
    this.aliased += anchor.size;
    this.deepest = Math.max(this.deepest, depth + anchor.height);
    if (depth + anchor.height > LIMITS.nesting) throw tooDeep(span);
    if (this.aliased > LIMITS.aliasedValues) {
      const hint = `the limit is ${LIMITS.aliasedValues} values a file`;
      throw new LimitFault(span, "the aliases in this file stand for too much", hint);
    }
    return anchor.node;
  }

  private tag(text: string | undefined, valueStart: number): Tag | undefined {
    if (text === undefined || text === "!" || !text.startsWith("!")) return undefined;
    const from = Math.max(0, valueStart - TAG_REACH);
    const found = this.source.text.slice(from, valueStart).lastIndexOf(text);
    const start = found < 0 ? valueStart : from + found;
    return { source: this.source, start, end: start + text.length, text };
  }

  private fields(parsed: YAMLMap.Parsed, span: Span, depth: number): Map<string, Field> {
    const fields = new Map<string, Field>();
    const merged: YamlNode[] = [];
    for (const pair of parsed.items) {
      const key = pair.key === null ? scalarAt(span, "", "plain") : this.node(pair.key, depth);
      const written = pair.value === null ? undefined : this.node(pair.value, depth);
      // A missing value has no text to point at, so it stands where its key does.
      const blank = written === undefined || (written.start === written.end && written.tag === undefined);
      const value = blank ? scalarAt(key, "", "plain") : written;
      if (key.kind !== "scalar") {
        this.diagnostics.error(
          locate(key),
          `a field's name cannot be a ${key.kind}`,
          "expected a word before the colon",
        );
      } else if (key.text === "<<" && key.style === "plain") {
        for (const item of value.kind === "list" ? value.items : [value]) merged.push(item);
      } else {
        const first = fields.get(key.text);
        if (first === undefined) fields.set(key.text, { key, value });
        else {
          const hint = `it is first given on line ${locate(first.key).line}`;
          this.diagnostics.error(locate(key), `${quote(key.text)} is given twice`, hint);
        }
      }
    }
    for (const base of merged) {
      if (base.kind !== "mapping") {
        this.diagnostics.error(locate(base), `"<<" cannot merge a ${base.kind}`, "expected an alias of a mapping");
        continue;
      }
      for (const [name, field] of base.fields) if (!fields.has(name)) fields.set(name, field);
    }
    return fields;
  }
}
