import { choiceHint, quote } from "../diagnostics/wording.js";
import type { SourceText } from "../files/source-text.js";
import { LIMITS } from "../limits.js";
import { type Draft, LimitFault, tooDeep, YamlFault } from "./draft.js";
import { noBreakSpaceIn, noBreakSpaceInName } from "./no-break-spaces.js";
import { type Field, type Flaw, locate, type MappingNode, scalarAt, type Tag, textOf, type YamlNode } from "./node.js";

interface Anchor {
  readonly node: YamlNode;
  /** Values and levels within it, with its own aliases written out. */
  readonly size: number;
  readonly height: number;
}

const STANDARD_STRING = "tag:yaml.org,2002:str";
/** How far before a value its tag is looked for: the parser keeps no position for tags. */
const TAG_REACH = 1000;
/** Long text weighs more in the budget for aliases, since each use of it is read anew. */
const CHARACTERS_A_VALUE = 256;

const BEYOND_LATIN_1 = /[\u0100-\uffff]/;

function refuse(flaw: Flaw | undefined): void {
  if (flaw) throw new YamlFault(flaw.span, flaw.message, flaw.hint);
}

/** Turns drafts into our nodes, resolving aliases and `<<`. One builder serves one file. */
export class TreeBuilder {
  /** Of all the mappings built so far. */
  readonly flaws: Flaw[] = [];
  /** A name maps to undefined while its value is still being read: an alias to it then is a cycle. */
  private readonly anchors = new Map<string, Anchor | undefined>();
  private size = 0;
  private deepest = 0;
  private aliased = 0;

  constructor(private readonly source: SourceText) {}

  build(root: Draft): YamlNode {
    return this.part(root, 0, "value");
  }

  forgetAnchors(): void {
    this.anchors.clear();
  }

  private node(draft: Draft, depth: number): YamlNode {
    const { kind, start, end, anchor, children } = draft;
    const { source, size, deepest } = this;
    const name = kind === "alias" ? draft.text : anchor;
    if (name !== undefined) refuse(noBreakSpaceInName(name, { source, start, end }));
    if (kind === "alias") return this.alias(draft, depth);
    if (depth > LIMITS.nesting) throw tooDeep(source, start);
    this.size++;
    this.deepest = depth;
    if (anchor !== undefined) this.anchors.set(anchor, undefined);
    const tag = this.tag(draft.tag, start);
    let node: YamlNode;
    if (kind === "scalar") {
      this.size += Math.floor(draft.text.length / CHARACTERS_A_VALUE);
      // One name can be saved as "é" or as "e" and an accent.
      const text = BEYOND_LATIN_1.test(draft.text) ? draft.text.normalize() : draft.text;
      const style = draft.style === "plain" && draft.tag === STANDARD_STRING ? "quoted" : draft.style;
      node = { kind, source, start, end, tag, text, style };
    } else if (kind === "mapping") node = this.mapping(draft, tag, depth + 1);
    else node = { kind, source, start, end, tag, items: children.map((item) => this.part(item, depth + 1, "value")) };
    if (anchor !== undefined) this.anchors.set(anchor, { node, size: this.size - size, height: this.deepest - depth });
    this.deepest = Math.max(this.deepest, deepest);
    return node;
  }

  /** A document, a list's entry or a field's name. With a no-break space in it, the structure around it cannot be trusted. */
  private part(draft: Draft, depth: number, role: "key" | "value"): YamlNode {
    const node = this.node(draft, depth);
    refuse(noBreakSpaceIn(node, role));
    return node;
  }

  private alias({ text: name, start, end }: Draft, depth: number): YamlNode {
    const span = { source: this.source, start, end };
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
    if (depth + anchor.height > LIMITS.nesting) throw tooDeep(this.source, start);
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

  private mapping({ start, end, children }: Draft, tag: Tag | undefined, depth: number): MappingNode {
    const fields = new Map<string, Field>();
    const merged: YamlNode[] = [];
    const flaws: Flaw[] = [];
    for (let index = 0; index < children.length; index += 2) {
      const key = this.part(children[index], depth, "key");
      const written = this.node(children[index + 1], depth);
      // A missing value has no text to point at, so it stands where its key does.
      const blank = written.start === written.end && written.tag === undefined;
      const value = blank ? scalarAt(key, "", "plain") : written;
      const first = key.kind === "scalar" ? fields.get(key.text) : undefined;
      const space = noBreakSpaceIn(value, "value");
      if (space) flaws.push({ ...space, field: textOf(key) });
      if (key.kind !== "scalar") {
        const message = `a field's name cannot be a ${key.kind}`;
        flaws.push({ span: key, message, hint: "expected a word before the colon" });
      } else if (key.text === "<<" && key.style === "plain") {
        for (const item of value.kind === "list" ? value.items : [value]) merged.push(item);
      } else if (blank && /^\d,\d$/.test(this.source.text.slice(key.start - 2, key.start + 1))) {
        const message = "this comma ends the field, and is not a decimal mark";
        flaws.push({ span: { ...key, start: key.start - 1 }, message, hint: 'write a decimal point, as in "2.5"' });
      } else if (first !== undefined) {
        const hint = `it is first given on line ${locate(first.key).line}`;
        flaws.push({ span: key, message: `${quote(key.text)} is given twice`, hint, field: key.text });
      } else fields.set(key.text, { key, value });
    }
    for (const base of merged) {
      if (base.kind === "mapping") {
        for (const [name, field] of base.fields) if (!fields.has(name)) fields.set(name, field);
      } else
        flaws.push({ span: base, message: `"<<" cannot merge a ${base.kind}`, hint: "expected an alias of a mapping" });
    }
    for (const flaw of flaws) this.flaws.push(flaw);
    for (const base of merged) if (base.kind === "mapping") for (const flaw of base.flaws ?? []) flaws.push(flaw);
    return {
      kind: "mapping",
      source: this.source,
      start,
      end,
      tag,
      fields,
      flaws: flaws.length > 0 ? flaws : undefined,
    };
  }
}
