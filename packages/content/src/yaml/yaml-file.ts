import { Diagnostics } from "../diagnostics/diagnostics.js";
import { decode, type SourceFile, type SourceText } from "../files/source-text.js";
import { LIMITS } from "../limits.js";
import { type Draft, LimitFault, textIn, YamlFault } from "./draft.js";
import { parseQuickly } from "./fast-parser.js";
import { parseFully } from "./full-parser.js";
import { type Flaw, isEmpty, report, type Span, type YamlNode } from "./node.js";
import { documentsIn, entriesOfField, hasMarks, hasTooManyTokens, partsOf, startsWithList } from "./sections.js";
import { leftoverIn } from "./syntax-errors.js";
import { TreeBuilder } from "./tree-builder.js";

export { startsWithList } from "./sections.js";
export { INDENTED_ROW_HINT } from "./syntax-errors.js";

/** A stretch of text that gave no tree. */
export interface Unread {
  readonly span: Span;
  /** Whether it is one entry of a list, rather than a document or all the rest of the file. */
  readonly isEntry: boolean;
  readonly flaws: readonly Flaw[];
}

export interface YamlFile {
  /** The documents that hold something. Of a list with a syntax error, the entries that are sound. */
  readonly documents: readonly YamlNode[];
  readonly unread: readonly Unread[];
  /** All that is wrong with it, for a reader to whom all of it matters. */
  readonly diagnostics: Diagnostics;
  /** What is wrong with its bytes alone: the above, less the flaws of `unread` and of the mappings. */
  readonly encoding: Diagnostics;
}

const LONG_LIST = 250_000;
/** An anchor, an alias, a deep margin, or a run of opening brackets. */
const NEAR_A_LIMIT = /[&*]|^[ ?-]{32}|(?:[[{][^[\]{}]*){16}/m;

/** A pure function of the file, whose result never changes and so can be kept. */
export function readYaml(file: SourceFile): YamlFile {
  const encoding = new Diagnostics();
  const diagnostics = new Diagnostics();
  const source = decode(file, encoding);
  diagnostics.include(encoding);
  if (source === undefined) return { documents: [], unread: [], diagnostics, encoding };
  const { documents, unread, builder } = new FileReader(source);
  for (const flaw of [...builder.flaws, ...unread.flatMap(({ flaws }) => flaws)]) report(flaw, diagnostics);
  return { documents, unread, diagnostics, encoding };
}

function parse(span: Span): Draft[] {
  const draft = parseQuickly(span);
  return draft === undefined ? parseFully(span) : [draft];
}

/** A syntax error is given rather than thrown. A limit is still thrown, for it ends the reading. */
function attempt<T>(read: () => T): T | YamlFault {
  try {
    return read();
  } catch (thrown) {
    if (thrown instanceof YamlFault && !(thrown instanceof LimitFault)) return thrown;
    throw thrown;
  }
}

/** Reads first the entries that may be past a limit, so that their refusal does not wait for all those before them. */
function tryLimits(list: Span): void {
  if (!NEAR_A_LIMIT.test(textIn(list))) return;
  const builder = new TreeBuilder(list.source);
  for (const entry of partsOf(list)) {
    if (!NEAR_A_LIMIT.test(textIn(entry))) continue;
    if (attempt(() => parse(entry).map((draft) => builder.build(draft))) instanceof YamlFault) return;
  }
}

function flawOf({ span, message, hint }: YamlFault): Flaw {
  return { span, message, hint };
}

/** One slip throws a parser off for the rest of its text. Part by part, each slip gives one error and hides none. */
class FileReader {
  readonly documents: YamlNode[] = [];
  readonly unread: Unread[] = [];
  readonly builder: TreeBuilder;
  private faults = 0;

  constructor(source: SourceText) {
    const file = { source, start: 0, end: source.text.length };
    this.builder = new TreeBuilder(source);
    try {
      this.readFile(file);
    } catch (thrown) {
      if (!(thrown instanceof LimitFault)) throw thrown;
      this.documents.length = 0;
      this.unread.push({ span: file, isEntry: false, flaws: [flawOf(thrown)] });
    }
  }

  private readFile(file: Span): void {
    if (hasTooManyTokens(file.source.text)) {
      const hint = `the limit is ${LIMITS.yamlTokens} tokens: split it into several files`;
      throw new LimitFault({ ...file, end: 1 }, "this file holds too much YAML", hint);
    }
    for (const document of documentsIn(file) ?? [file]) this.readDocument(document);
    const leftover = this.unread.length > 0 ? leftoverIn(file) : undefined;
    if (leftover === undefined) return;
    this.documents.length = 0;
    this.unread.splice(0, Infinity, { span: file, isEntry: false, flaws: [flawOf(leftover)] });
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
    const nodes = attempt(() => (quick ? [quick] : parseFully(span)).map((draft) => this.buildDocument(draft)));
    if (!(nodes instanceof YamlFault)) {
      for (const node of nodes) if (!isEmpty(node)) this.documents.push(node);
    } else if (!isList || !this.readEntries(span)) this.giveUp(span, isList ? [] : this.faultsByField(span), nodes);
  }

  private buildDocument(draft: Draft): YamlNode {
    this.builder.forgetAnchors();
    return this.builder.build(draft);
  }

  /** A dash that is followed by some other kind of space looks like a list's, and is read as the start of a word. */
  private buildEntry(draft: Draft): YamlNode {
    const node = this.builder.build(draft);
    if (node.kind === "list" || isEmpty(node) || node.source.storedBy) return node;
    throw new YamlFault(node, "this is not an entry of a list", 'write "- ", with a plain space');
  }

  /** Gives whether it found a fault. */
  private readEntries(list: Span): boolean {
    const before = this.unread.length;
    const items: YamlNode[] = [];
    this.builder.forgetAnchors();
    for (const span of partsOf(list)) {
      const nodes = attempt(() => parse(span).map((draft) => this.buildEntry(draft)));
      if (nodes instanceof YamlFault) this.unread.push({ span, isEntry: true, flaws: [flawOf(this.counted(nodes))] });
      else for (const node of nodes) if (node.kind === "list") for (const item of node.items) items.push(item);
    }
    this.documents.push({ kind: "list", source: list.source, start: list.start, end: list.end, tag: undefined, items });
    return this.unread.length > before;
  }

  private giveUp(span: Span, faults: readonly YamlFault[], first: YamlFault): void {
    this.unread.push({ span, isEntry: false, flaws: (faults.length > 0 ? faults : [this.counted(first)]).map(flawOf) });
  }

  private faultsByField(mapping: Span): YamlFault[] {
    const faultsIn = (span: Span): YamlFault[] => {
      const drafts = attempt(() => parse(span));
      return drafts instanceof YamlFault ? [this.counted(drafts)] : [];
    };
    return partsOf(mapping).flatMap((field) => {
      const own = faultsIn(field);
      const ofEntries = own.length > 0 ? entriesOfField(field).flatMap(faultsIn) : [];
      return ofEntries.length > 0 ? ofEntries : own;
    });
  }

  private counted(fault: YamlFault): YamlFault {
    if (++this.faults <= LIMITS.syntaxErrors) return fault;
    throw new LimitFault(
      fault.span,
      fault.message,
      `the file has over ${LIMITS.syntaxErrors} errors, so reading stops`,
    );
  }
}
