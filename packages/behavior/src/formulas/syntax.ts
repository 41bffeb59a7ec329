import { TextError } from "@populace/content";

const LONGEST = 2000;
const DEEPEST = 40;

interface Span {
  readonly start: number;
  readonly end: number;
}

export type Node = Span &
  (
    | { readonly kind: "number"; readonly value: number }
    | { readonly kind: "text"; readonly value: string }
    | { readonly kind: "name"; readonly name: string }
    /** Operators are calls too, named by their signs. */
    | { readonly kind: "call"; readonly name: string; readonly args: readonly Node[] }
  );

interface Token extends Span {
  readonly kind: "number" | "text" | "word" | "sign" | "end";
  readonly text: string;
}

const TOKEN =
  /\s*(?:(\d+\.?\d*(?:e[-+]?\d+)?|\.\d+)|("[^"]*"|'[^']*')|([\p{L}_][\p{L}\p{N}_]*)|([<>=!]=|&&|\|\||\*\*|\S))/uy;
/** From the loosest to the tightest. */
const LEVELS = [["or"], ["and"], [], ["<", "<=", ">", ">=", "==", "!="], ["+", "-"], ["*", "/"]];
const NOT_LEVEL = 2;
const COMPARISON_LEVEL = 3;
const KEYWORDS = ["and", "or", "not"];
const INSTEAD: ReadonlyMap<string, string> = new Map([
  ["&&", 'write "and"'],
  ["||", 'write "or"'],
  ["!", 'write "not"'],
  ["=", 'write "==" to compare'],
  ["?", "write if(condition, then, otherwise)"],
  ["×", 'write "*"'],
  ["−", 'write "-"'],
  ['"', "close the quotation"],
  ["'", "close the quotation"],
]);

function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const group = match.findIndex((part, index) => index > 0 && part !== undefined);
    const kind = (["number", "text", "word", "sign"] as const)[group - 1];
    tokens.push({ kind, text: match[group], start: TOKEN.lastIndex - match[group].length, end: TOKEN.lastIndex });
  }
  const last = tokens.at(-1) ?? { start: 0, end: 1 };
  return [...tokens, { kind: "end", text: "", start: last.start, end: last.end }];
}

export class Parser {
  private readonly tokens: Token[];
  private at = 0;
  private depth = 0;

  constructor(text: string) {
    if (text.length > LONGEST)
      throw new TextError("this formula is too long", 0, 1, `the limit is ${LONGEST} characters`);
    this.tokens = tokensOf(text);
  }

  /** All that is left. */
  formula(): Node {
    const node = this.level(0);
    if (this.tokens[this.at].kind !== "end") this.refuse("an operator, or the end");
    return node;
  }

  /** What stands before the `=` of an assignment. */
  assignee(): Node {
    const node = this.primary();
    this.expect("=");
    return node;
  }

  private level(level: number): Node {
    if (level === LEVELS.length) return this.prefixed("-", "negate", () => this.primary());
    if (level === NOT_LEVEL) return this.prefixed("not", "not", () => this.level(level + 1));
    let left = this.level(level + 1);
    for (let count = 0; LEVELS[level].includes(this.tokens[this.at].text); count++) {
      const { text: name, start, end } = this.tokens[this.at++];
      if (level === COMPARISON_LEVEL && count > 0)
        throw new TextError("comparisons cannot be chained", start, end, 'join them with "and"');
      const right = this.level(level + 1);
      left = { kind: "call", name, args: [left, right], start: left.start, end: right.end };
    }
    return left;
  }

  private prefixed(sign: string, name: string, operand: () => Node): Node {
    const { start } = this.tokens[this.at];
    if (!this.take(sign)) return operand();
    const inner = this.nested(() => this.prefixed(sign, name, operand));
    return { kind: "call", name, args: [inner], start, end: inner.end };
  }

  private primary(): Node {
    const { kind, text, start, end } = this.tokens[this.at];
    if (this.take("(")) {
      const inner = this.nested(() => this.level(0));
      this.expect(")");
      return inner;
    }
    if (kind === "sign" || kind === "end" || KEYWORDS.includes(text)) this.refuse("a number, a name or a bracket");
    this.at++;
    if (kind === "text") return { kind, value: text.slice(1, -1), start, end };
    if (kind === "number") {
      if (!Number.isFinite(Number(text))) throw new TextError("this number is too large", start, end);
      return { kind, value: Number(text), start, end };
    }
    if (!this.take("(")) return { kind: "name", name: text, start, end };
    const args: Node[] = [];
    if (this.tokens[this.at].text !== ")") {
      do args.push(this.nested(() => this.level(0)));
      while (this.take(","));
    }
    return { kind: "call", name: text, args, start, end: this.expect(")").end };
  }

  private nested(parse: () => Node): Node {
    const { start, end } = this.tokens[this.at];
    if (++this.depth > DEEPEST) throw new TextError("this is nested too deeply", start, end, `the limit is ${DEEPEST}`);
    const node = parse();
    this.depth--;
    return node;
  }

  private take(text: string): boolean {
    if (this.tokens[this.at].text !== text) return false;
    this.at++;
    return true;
  }

  private expect(text: string): Token {
    if (!this.take(text)) this.refuse(`"${text}"`);
    return this.tokens[this.at - 1];
  }

  private refuse(wanted: string): never {
    const { kind, text, start, end } = this.tokens[this.at];
    const message = kind === "end" ? "the formula ends too soon" : `"${text.slice(0, 40)}" cannot stand here`;
    throw new TextError(message, start, end, INSTEAD.get(text) ?? `expected ${wanted}`);
  }
}
