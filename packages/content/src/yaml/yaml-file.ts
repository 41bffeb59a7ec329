import { Diagnostics } from "../diagnostics/diagnostics.js";
import { catchFault, Fault, type Flaw, LimitFault } from "../diagnostics/fault.js";
import { type SourceText, type Span, textIn } from "../diagnostics/locations.js";
import { decode, type SourceFile } from "../files/source-text.js";
import { LIMITS } from "../limits.js";
import { parseQuickly } from "./fast-parser.js";
import { parseFully } from "./full-parser.js";
import { isEmpty, listAt, type YamlNode } from "./node.js";
import { preparsedTree } from "./preparsed.js";
import type { RawNode } from "./raw-node.js";
import { documentsIn, entriesOfField, hasMarks, hasTooManyTokens, partsOf, startsWithList } from "./sections.js";
import { strayMarkupIn } from "./syntax-errors.js";
import { TreeBuilder } from "./tree-builder.js";

/** Text that could not be parsed. */
export interface Unparsed {
  readonly span: Span;
  /** Whether it is one entry of a list, rather than a document or all the rest of the file. */
  readonly isEntry: boolean;
  readonly flaws: readonly Flaw[];
}

export interface YamlFile {
  /** The documents that are not empty. A list with a syntax error keeps its other entries. */
  readonly documents: readonly YamlNode[];
  readonly unparsed: readonly Unparsed[];
  /** All the file's errors, for a reader that uses the whole file. */
  readonly diagnostics: Diagnostics;
  /** Only the errors in decoding its bytes, for a reader that decides itself which other flaws matter. */
  readonly encoding: Diagnostics;
}

const LONG_LIST = 250_000;
/** An anchor, an alias, deep indentation, or a run of opening brackets. */
const NEAR_A_LIMIT = /[&*]|^[ ?-]{32}|(?:[[{][^[\]{}]*){16}/m;

/** A pure function of the file, whose result never changes and so can be kept. */
export function readYaml(file: SourceFile): YamlFile {
  const [encoding, diagnostics] = [new Diagnostics(), new Diagnostics()];
  const source = decode(file, encoding);
  diagnostics.include(encoding);
  if (source === undefined) return { documents: [], unparsed: [], diagnostics, encoding };
  const tree = preparsedTree(source);
  if (tree) return { documents: isEmpty(tree) ? [] : [tree], unparsed: [], diagnostics, encoding };
  const { documents, unparsed, builder } = new FileReader(source);
  diagnostics.report([...builder.flaws, ...unparsed.flatMap(({ flaws }) => flaws)]);
  return { documents, unparsed, diagnostics, encoding };
}

function parse(span: Span): RawNode[] {
  const raw = parseQuickly(span);
  return raw === undefined ? parseFully(span) : [raw];
}

/** Returns a syntax error. A `LimitFault` is still thrown, since it ends the reading of the file. */
function attempt<T>(read: () => T): T | Fault {
  const result = catchFault(read);
  if (result instanceof LimitFault) throw result;
  return result;
}

/** Parses first the entries that may be past a limit, so that a long file is refused without reading all of it. */
function tryLimits(list: Span): void {
  if (!NEAR_A_LIMIT.test(textIn(list))) return;
  const builder = new TreeBuilder(list.source);
  for (const entry of partsOf(list)) {
    if (!NEAR_A_LIMIT.test(textIn(entry))) continue;
    if (attempt(() => parse(entry).map((raw) => builder.build(raw))) instanceof Fault) return;
  }
}

/** One mistake derails a parser for the rest of its text. Reading entry by entry gives one error for each mistake. */
class FileReader {
  readonly documents: YamlNode[] = [];
  readonly unparsed: Unparsed[] = [];
  readonly builder: TreeBuilder;
  private faults = 0;

  constructor(source: SourceText) {
    const file = { source, start: 0, end: source.text.length };
    this.builder = new TreeBuilder(source);
    const fault = catchFault(() => this.readFile(file));
    if (fault === undefined) return;
    this.documents.length = 0;
    if (!(fault instanceof LimitFault)) this.unparsed.length = 0;
    this.unparsed.push({ span: file, isEntry: false, flaws: [fault] });
  }

  /** Returns the one cause of all the file's syntax errors, if there is one. */
  private readFile(file: Span): Fault | undefined {
    if (hasTooManyTokens(file.source.text)) {
      const hint = `the limit is ${LIMITS.yamlTokens} tokens: split it into several files`;
      throw new LimitFault({ ...file, end: 1 }, "this file holds too much YAML", hint);
    }
    for (const document of documentsIn(file) ?? [file]) this.readDocument(document);
    return this.unparsed.length > 0 ? strayMarkupIn(file) : undefined;
  }

  private readDocument(span: Span): void {
    const isList = startsWithList(textIn(span));
    if (isList && span.end - span.start > LONG_LIST) tryLimits(span);
    const quick = parseQuickly(span);
    // The full parser is slow, so it is given only those entries of a list that need it.
    if (isList && quick?.kind !== "list" && !hasMarks(textIn(span))) {
      this.readEntries(span);
      return;
    }
    const nodes = attempt(() => (quick ? [quick] : parseFully(span)).map((raw) => this.buildDocument(raw)));
    if (!(nodes instanceof Fault)) {
      for (const node of nodes) if (!isEmpty(node)) this.documents.push(node);
    } else if (!isList || !this.readEntries(span)) {
      const faults = isList ? [] : this.faultsByField(span);
      this.unparsed.push({ span, isEntry: false, flaws: faults.length > 0 ? faults : [this.counted(nodes)] });
    }
  }

  private buildDocument(raw: RawNode): YamlNode {
    this.builder.forgetAnchors();
    return this.builder.build(raw);
  }

  /** A dash before an unusual space looks like a list's, but YAML reads it as the start of a word. */
  private buildEntry(raw: RawNode): YamlNode {
    const node = this.builder.build(raw);
    if (node.kind === "list" || isEmpty(node) || node.source.storedBy) return node;
    throw new Fault(node, "this is not an entry of a list", 'write "- ", with a plain space');
  }

  /** Returns whether it found a fault. */
  private readEntries(list: Span): boolean {
    const before = this.unparsed.length;
    const items: YamlNode[] = [];
    this.builder.forgetAnchors();
    for (const span of partsOf(list)) {
      const nodes = attempt(() => parse(span).map((raw) => this.buildEntry(raw)));
      if (nodes instanceof Fault) this.unparsed.push({ span, isEntry: true, flaws: [this.counted(nodes)] });
      else for (const node of nodes) if (node.kind === "list") for (const item of node.items) items.push(item);
    }
    this.documents.push(listAt(list, items));
    return this.unparsed.length > before;
  }

  private faultsByField(mapping: Span): Fault[] {
    const faultsIn = (span: Span): Fault[] => {
      const raws = attempt(() => parse(span));
      return raws instanceof Fault ? [this.counted(raws)] : [];
    };
    return partsOf(mapping).flatMap((field) => {
      const own = faultsIn(field);
      const ofEntries = own.length > 0 ? entriesOfField(field).flatMap(faultsIn) : [];
      return ofEntries.length > 0 ? ofEntries : own;
    });
  }

  private counted(fault: Fault): Fault {
    if (++this.faults <= LIMITS.syntaxErrors) return fault;
    const hint = `the file has over ${LIMITS.syntaxErrors} errors, so reading stops`;
    throw new LimitFault(fault.at, fault.message, hint);
  }
}
