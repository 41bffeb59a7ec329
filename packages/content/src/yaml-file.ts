import { Composer, type CST, type ErrorCode, Lexer, Parser, type YAMLError } from "yaml";
import { Diagnostics } from "./diagnostics.js";
import { LIMITS } from "./limits.js";
import { decode, type SourceFile, type SourceText } from "./source-text.js";
import { isEmpty, locate, type YamlNode } from "./yaml-node.js";
import { LimitFault, TreeBuilder, tooDeep, YamlFault } from "./yaml-tree.js";

export interface YamlFile {
  /** The documents that hold something. Of a list with a syntax error, the entries that are sound. */
  readonly documents: readonly YamlNode[];
  /** The stretches of text that gave no tree. */
  readonly unread: readonly string[];
  readonly diagnostics: Diagnostics;
}

const INDENT_HINT = "check the indentation here and on the line above, and that brackets are closed";
const COLON_HINT = 'check the indentation of the next line, and put quotes around a value that holds ": "';
const SYNTAX_HINTS: Partial<Record<ErrorCode, string>> = {
  BAD_INDENT: INDENT_HINT,
  BAD_SCALAR_START: "put quotes around the value",
  BLOCK_AS_IMPLICIT_KEY: COLON_HINT,
  MISSING_CHAR: "check the indentation, and look for a missing colon, dash, comma, bracket or quote",
  MULTILINE_IMPLICIT_KEY: 'a field is written "name: value", with a space after the colon',
  TAB_AS_INDENT: "use spaces",
  UNEXPECTED_TOKEN: INDENT_HINT,
};
export const INDENTED_ROW_HINT = 'the first row sets the indentation of all: start it with "~" rather than a space';

/** The parser's stack also holds the document and the scalar being read. */
const PARSER_DEPTH = LIMITS.nesting + 3;
const LONGEST_CAUSE = 200;
/** How far before a fault the header of a block of tiles is looked for. */
const TILES_REACH = 20_000;

export function readYaml(file: SourceFile): YamlFile {
  const diagnostics = new Diagnostics();
  const source = decode(file, diagnostics);
  if (source === undefined) return { documents: [], unread: [], diagnostics };
  const whole = attempt(() => parse(source, 0, source.text.length, new TreeBuilder(source, diagnostics)));
  if (!(whole instanceof YamlFault)) return { documents: whole, unread: [], diagnostics };

  // One slip throws the parser off for the rest of the text. Entry by entry, each slip gives one error and hides none.
  const starts = whole instanceof LimitFault ? [] : entryStarts(source.text);
  const builder = new TreeBuilder(source, diagnostics);
  const documents: YamlNode[] = [];
  const unread: string[] = [];
  for (const [index, start] of starts.entries()) {
    const end = starts[index + 1] ?? source.text.length;
    const entry = attempt(() => parse(source, start, end, builder));
    if (entry instanceof YamlFault) {
      diagnostics.error(locate(entry.span), entry.message, entry.hint);
      unread.push(source.text.slice(start, entry instanceof LimitFault ? undefined : end));
      if (entry instanceof LimitFault) break;
    } else for (const document of entry) documents.push(document);
  }
  if (unread.length > 0) return { documents, unread, diagnostics };
  diagnostics.error(locate(whole.span), whole.message, whole.hint);
  return { documents: [], unread: [source.text], diagnostics };
}

/** Whether the first thing in the text is a list entry, told without parsing. */
export function startsWithList(text: string): boolean {
  return /^-(?:\s|$)/.test(/^ *(?!---|%)([^\s#].?)/m.exec(text)?.[1] ?? "");
}

function entryStarts(text: string): number[] {
  if (!startsWithList(text)) return [];
  const starts = Array.from(text.matchAll(/^-(?=\s)/gm), ({ index }) => index);
  return [0, ...starts.slice(1)];
}

function attempt(read: () => YamlNode[]): YamlNode[] | YamlFault {
  try {
    return read();
  } catch (thrown) {
    if (thrown instanceof YamlFault) return thrown;
    throw thrown;
  }
}

function parse(source: SourceText, start: number, end: number, builder: TreeBuilder): YamlNode[] {
  // The parser's own check for repeated keys is quadratic; the builder makes that check instead.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false, merge: false, resolveKnownTags: false });
  const nodes: YamlNode[] = [];
  let first = true;
  for (const { errors, contents } of composer.compose(tokens(source, start, end), true, end - start)) {
    if (errors.length > 0) throw syntaxFault(source, start, end, errors);
    if (!first) builder.forgetAnchors();
    first = false;
    const node = contents === null ? undefined : builder.build(contents, start);
    if (node !== undefined && !isEmpty(node)) nodes.push(node);
  }
  return nodes;
}

/** Depth is checked token by token: composing a deep document recurses, and can take the process down with it. */
function* tokens(source: SourceText, start: number, end: number): Generator<CST.Token> {
  const text = source.text.slice(start, end);
  if (text.length > LIMITS.yamlTokens) refuseLongYaml(source, text);
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    const at = start + parser.offset;
    for (const token of parser.next(lexeme)) {
      yield token;
      // Only a file's first fault is reported, and every token after a stray one would be another.
      if (token.type === "error") {
        yield* parser.end();
        return;
      }
    }
    if (parser.stack.length > PARSER_DEPTH) throw tooDeep({ source, start: at, end: at + 1 });
  }
  yield* parser.end();
}

/** Counting is many times quicker than parsing, so it comes first. */
function refuseLongYaml(source: SourceText, text: string): void {
  let count = 0;
  for (const _ of new Lexer().lex(text)) {
    if (++count <= LIMITS.yamlTokens) continue;
    const hint = `the limit is ${LIMITS.yamlTokens} tokens: split it into several files`;
    throw new LimitFault({ source, start: 0, end: 1 }, "this file holds too much YAML", hint);
  }
}

function syntaxFault(source: SourceText, from: number, to: number, errors: readonly YAMLError[]): YamlFault {
  const { pos, code, message } = errors.reduce((first, error) => (error.pos[0] < first.pos[0] ? error : first));
  const text = source.text.slice(from, to);
  // A fault found in blank space belongs to what follows it or, at the very end, to what came last.
  const offset = Math.max(0, Math.min(text.length - text.slice(pos[0]).trimStart().length, text.trimEnd().length - 1));
  const span = { source, start: from + offset, end: from + pos[1] };
  if (/^ *\t/.test(text.slice(text.lastIndexOf("\n", offset) + 1))) {
    return new YamlFault(span, "this is not valid YAML: the line is indented with a tab", "indent with spaces");
  }
  const hint = amongTileRows(text, offset) ? INDENTED_ROW_HINT : SYNTAX_HINTS[code];
  const cause = message.charAt(0).toLowerCase() + message.slice(1, LONGEST_CAUSE);
  return new YamlFault(span, `this is not valid YAML: ${cause}`, hint);
}

function amongTileRows(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - TILES_REACH), offset);
  const header = before.lastIndexOf("tiles: |\n");
  if (header < 0) return false;
  const indent = " ".repeat(header - before.lastIndexOf("\n", header));
  const [, ...rows] = before.slice(header).split("\n");
  return rows.every((row) => row.startsWith(indent)) && rows.length > 1;
}
