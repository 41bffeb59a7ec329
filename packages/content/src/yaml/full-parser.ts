import { Composer, type CST, isAlias, isMap, isScalar, Lexer, type ParsedNode, Parser, type Scalar } from "yaml";
import { LIMITS } from "../limits.js";
import { collection, type Draft, leaf, textIn, tooDeep } from "./draft.js";
import type { Span } from "./node.js";
import { syntaxFault } from "./syntax-errors.js";

const STYLES: Record<Scalar.Type, Draft["style"]> = {
  PLAIN: "plain",
  QUOTE_DOUBLE: "quoted",
  QUOTE_SINGLE: "quoted",
  BLOCK_LITERAL: "literal",
  BLOCK_FOLDED: "folded",
};
/** The parser's stack also holds the document and its top value. */
const PARSER_DEPTH = LIMITS.nesting + 2;

/** The documents in a stretch of text, by the `yaml` package. Throws a `YamlFault` for the first thing wrong. */
export function parseFully(span: Span): Draft[] {
  // The parser's own check for repeated keys is quadratic; the tree builder makes that check instead.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false, merge: false, resolveKnownTags: false });
  return Array.from(composer.compose(tokens(span), true, span.end - span.start), ({ errors, contents }) => {
    if (errors.length > 0) throw syntaxFault(span, errors);
    return contents === null ? leaf("scalar", span.start, span.start) : draftOf(contents, span.start);
  });
}

/** Depth is checked token by token: composing a deep document recurses, and can take the process down with it. */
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
    if (parser.stack.length > PARSER_DEPTH) throw tooDeep(span.source, at);
  }
  yield* parser.end();
}

function draftOf(parsed: ParsedNode, offset: number): Draft {
  const [start, end] = [parsed.range[0] + offset, parsed.range[1] + offset];
  if (isAlias(parsed)) return leaf("alias", start, end, parsed.source);
  let draft: Draft;
  if (isScalar(parsed)) draft = leaf("scalar", start, end, parsed.source, STYLES[parsed.type ?? "PLAIN"]);
  else {
    const parts = isMap(parsed) ? parsed.items.flatMap(({ key, value }) => [key, value]) : parsed.items;
    const children = parts.map((part) => (part === null ? leaf("scalar", end, end) : draftOf(part, offset)));
    const bracket = parsed.flow || children.length === 0 ? end : undefined;
    draft = collection(isMap(parsed) ? "mapping" : "list", start, children, bracket);
  }
  draft.tag = parsed.tag;
  draft.anchor = parsed.anchor;
  return draft;
}
