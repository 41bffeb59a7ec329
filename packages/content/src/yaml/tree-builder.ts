import { Fault, type Flaw, LimitFault, tooDeep } from "../diagnostics/fault.js";
import { locate, type SourceText, type TextSpan } from "../diagnostics/locations.js";
import { choiceHint, quote } from "../diagnostics/wording.js";
import { LIMITS } from "../limits.js";
import { noBreakSpaceIn, noBreakSpaceInName } from "./no-break-spaces.js";
import { type Field, type MappingNode, oneOrMany, scalarAt, textOf, type YamlNode } from "./node.js";
import type { RawNode } from "./raw-node.js";

interface Anchor {
  readonly node: YamlNode;
  /** Its number of values and its depth, with its own aliases expanded. */
  readonly size: number;
  readonly height: number;
}

const STANDARD_STRING = "tag:yaml.org,2002:str";
/** How far before a value its tag is looked for: the parser keeps no position for tags. */
const TAG_REACH = 1000;
/** Long text weighs more in the budget for aliases, since each use of it is read anew. */
const CHARACTERS_A_VALUE = 256;

const BEYOND_LATIN_1 = /[\u0100-\uffff]/;

function refuse(fault: Fault | undefined): void {
  if (fault) throw fault;
}

/** Turns raw nodes into our nodes, resolving aliases and `<<`. One builder serves one file. */
export class TreeBuilder {
  /** The flaws of all the mappings built so far. */
  readonly flaws: Flaw[] = [];
  /** A name maps to undefined while its value is still being read: an alias to it then is a cycle. */
  private readonly anchors = new Map<string, Anchor | undefined>();
  private size = 0;
  private deepest = 0;
  private aliased = 0;

  constructor(private readonly source: SourceText) {}

  forgetAnchors(): void {
    this.anchors.clear();
  }

  private node(raw: RawNode, depth: number): YamlNode {
    const { kind, start, end, anchor, children } = raw;
    const { source, size, deepest } = this;
    const name = kind === "alias" ? raw.text : anchor;
    if (name !== undefined) refuse(noBreakSpaceInName(name, { source, start, end }));
    if (kind === "alias") return this.alias(raw, depth);
    if (depth > LIMITS.nesting) throw tooDeep(source.locate(start));
    this.size++;
    this.deepest = depth;
    if (anchor !== undefined) this.anchors.set(anchor, undefined);
    const tag = this.tag(raw.tag, start);
    let node: YamlNode;
    if (kind === "scalar") {
      this.size += Math.floor(raw.text.length / CHARACTERS_A_VALUE);
      // One name can be saved as "é" or as "e" and an accent.
      const text = BEYOND_LATIN_1.test(raw.text) ? raw.text.normalize() : raw.text;
      const style = raw.style === "plain" && raw.tag === STANDARD_STRING ? "quoted" : raw.style;
      node = { kind, source, start, end, tag, text, style };
    } else if (kind === "mapping") node = this.mapping(raw, tag, depth + 1);
    else node = { kind, source, start, end, tag, items: children.map((item) => this.build(item, depth + 1)) };
    if (anchor !== undefined) this.anchors.set(anchor, { node, size: this.size - size, height: this.deepest - depth });
    this.deepest = Math.max(this.deepest, deepest);
    return node;
  }

  /** For a document, a list's item or a key. A no-break space in one may have changed the structure, so it is a fault. */
  build(raw: RawNode, depth = 0, role: "key" | "value" = "value"): YamlNode {
    const node = this.node(raw, depth);
    refuse(noBreakSpaceIn(node, role));
    return node;
  }

  private alias({ text: name, start, end }: RawNode, depth: number): YamlNode {
    const span = { source: this.source, start, end };
    const anchor = this.anchors.get(name);
    if (anchor === undefined && this.anchors.has(name)) {
      throw new Fault(span, `the alias ${quote(name)} is inside its own anchor`, "a value cannot contain itself");
    }
    if (anchor === undefined) {
      const hint = choiceHint(name, [...this.anchors.keys()]) ?? `write &${name} on a value earlier in this document`;
      throw new Fault(span, `no anchor is called ${quote(name)}`, hint);
    }
    this.size += anchor.size;
    this.aliased += anchor.size;
    this.deepest = Math.max(this.deepest, depth + anchor.height);
    if (depth + anchor.height > LIMITS.nesting) throw tooDeep(this.source.locate(start));
    if (this.aliased > LIMITS.aliasedValues) {
      const hint = `the limit is ${LIMITS.aliasedValues} values a file`;
      throw new LimitFault(span, "the aliases in this file stand for too much", hint);
    }
    return anchor.node;
  }

  private tag(text: string | undefined, valueStart: number): TextSpan | undefined {
    if (text === undefined || text === "!" || !text.startsWith("!")) return undefined;
    const from = Math.max(0, valueStart - TAG_REACH);
    const found = this.source.text.slice(from, valueStart).lastIndexOf(text);
    const start = found < 0 ? valueStart : from + found;
    return { source: this.source, start, end: start + text.length, text };
  }

  private mapping({ start, end, children }: RawNode, tag: TextSpan | undefined, depth: number): MappingNode {
    const fields = new Map<string, Field>();
    const merged: YamlNode[] = [];
    const flaws: Flaw[] = [];
    for (let index = 0; index < children.length; index += 2) {
      const key = this.build(children[index], depth, "key");
      const written = this.node(children[index + 1], depth);
      // A missing value has no text to point at, so it takes its key's position.
      const blank = written.start === written.end && written.tag === undefined;
      const value = blank ? scalarAt(key, "", "plain") : written;
      const first = key.kind === "scalar" ? fields.get(key.text) : undefined;
      const space = noBreakSpaceIn(value, "value");
      if (space) flaws.push({ at: space.at, message: space.message, hint: space.hint, field: textOf(key) });
      if (key.kind !== "scalar") {
        const message = `a field's name cannot be a ${key.kind}`;
        flaws.push({ at: key, message, hint: "expected a word before the colon" });
      } else if (key.text === "<<" && key.style === "plain") {
        for (const item of oneOrMany(value)) merged.push(item);
      } else if (blank && /^\d,\d$/.test(this.source.text.slice(key.start - 2, key.start + 1))) {
        const message = "this comma ends the field, and is not a decimal mark";
        flaws.push({ at: { ...key, start: key.start - 1 }, message, hint: 'write a decimal point, as in "2.5"' });
      } else if (first !== undefined) {
        const hint = `it is first given on line ${locate(first.key).line}`;
        flaws.push({ at: key, message: `${quote(key.text)} is given twice`, hint, field: key.text });
      } else fields.set(key.text, { key, value });
    }
    for (const base of merged) {
      if (base.kind === "mapping") {
        for (const [name, field] of base.fields) if (!fields.has(name)) fields.set(name, field);
      } else
        flaws.push({ at: base, message: `"<<" cannot merge a ${base.kind}`, hint: "expected an alias of a mapping" });
    }
    for (const flaw of flaws) this.flaws.push(flaw);
    for (const base of merged) if (base.kind === "mapping") for (const flaw of base.flaws ?? []) flaws.push(flaw);
    const { source } = this;
    source.hasFlaws ||= flaws.length > 0;
    return { kind: "mapping", source, start, end, tag, fields, flaws: flaws.length > 0 ? flaws : undefined };
  }
}
