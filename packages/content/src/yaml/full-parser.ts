import { Composer, type CST, isAlias, isMap, isScalar, Lexer, type ParsedNode, Parser, type Scalar } from "yaml";
import { tooDeep } from "../diagnostics/fault.js";
import { type Span, textIn } from "../diagnostics/locations.js";
import { LIMITS } from "../limits.js";
import { collection, leaf, type RawNode } from "./raw-node.js";
import { syntaxFault } from "./syntax-errors.js";

const STYLES: Record<Scalar.Type, RawNode["style"]> = {
  PLAIN: "plain",
  QUOTE_DOUBLE: "quoted",
  QUOTE_SINGLE: "quoted",
  BLOCK_LITERAL: "literal",
  BLOCK_FOLDED: "folded",
};
/** The parser's stack also holds the document and its top value. */
const PARSER_DEPTH = LIMITS.nesting + 2;

/** Parses documents with the `yaml` package. Throws a `Fault` for the first syntax error. */
export function parseFully(span: Span): RawNode[] {
  // The parser's own check for repeated keys is quadratic; the tree builder makes that check instead.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false, merge: false, resolveKnownTags: false });
  return Array.from(composer.compose(tokens(span), true, span.end - span.start), ({ errors, contents }) => {
    if (errors.length > 0) throw syntaxFault(span, errors);
    return contents === null ? leaf("scalar", span.start, span.start) : rawOf(contents, span.start);
  });
}

/** Checks depth token by token, since composing a deep document would overflow the stack. */
function* tokens(span: Span): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(textIn(span))) {
    const at = span.start + parser.offset;
    for (const token of parser.next(lexeme)) {
      yield token;
      // Only the first fault is reported, and every token after a stray one would be another.
      if (token.type === "error") {
        yield* parser.end();
        return;
      }
    }
    if (parser.stack.length > PARSER_DEPTH) throw tooDeep(span.source.locate(at));
  }
  yield* parser.end();
}

function rawOf(parsed: ParsedNode, offset: number): RawNode {
  const [start, end] = [parsed.range[0] + offset, parsed.range[1] + offset];
  if (isAlias(parsed)) return leaf("alias", start, end, parsed.source);
  let raw: RawNode;
  if (isScalar(parsed)) raw = leaf("scalar", start, end, parsed.source, STYLES[parsed.type ?? "PLAIN"]);
  else {
    const parts = isMap(parsed) ? parsed.items.flatMap(({ key, value }) => [key, value]) : parsed.items;
    const children = parts.map((part) => (part === null ? leaf("scalar", end, end) : rawOf(part, offset)));
    const bracket = parsed.flow || children.length === 0 ? end : undefined;
    raw = collection(isMap(parsed) ? "mapping" : "list", start, children, bracket);
  }
  raw.tag = parsed.tag;
  raw.anchor = parsed.anchor;
  return raw;
}
