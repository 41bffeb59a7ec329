import { LIMITS } from "./limits.js";
import type { SourceText } from "./source-text.js";
import { collection, type Draft, leaf, textIn, tooDeep } from "./yaml-draft.js";
import type { Span } from "./yaml-node.js";
import { hasMarks } from "./yaml-outline.js";

const [FEED, SPACE, HASH, DASH, COLON] = [..."\n #-:"].map((character) => character.charCodeAt(0));
const FLOW_MARKS = asciiSet(",[]{}");
const NOT_FIRST_IN_PLAIN = asciiSet("\n ?:,[]{}#&*!|>'\"%@`");
const ODD_TEXT = /[^\n -~\u00a0-\ufefe\uff00-\ufffd]/;
const PROPERTY = /!\w[\w:.]*(?=[ \n])|&[\w-]+(?=[ \n])/y;
const ALIAS = /\*[\w-]+(?=[ \n,\]}])/y;
const QUOTED = /"[^"\\\n]*"|'[^'\n]*'/y;
const LITERAL_HEADER = /\|-? *\n/y;
const LONGEST_KEY = 1000;
/** The indentation of the end of the text, and of what holds the top value. */
const OUTSIDE = -1;
const DECLINED = Symbol("declined");

/**
 * Reads one document of everyday YAML, many times faster than the full parser. It judges nothing: on anything unusual
 * or wrong it gives undefined, and the full parser decides. Whatever it does read, the two must read alike.
 */
export function parseQuickly(span: Span): Draft | undefined {
  const text = textIn(span);
  if (ODD_TEXT.test(text) || hasMarks(text)) return undefined;
  try {
    return new QuickParser(span.source, text.endsWith("\n") ? text : `${text}\n`, span.start, span.end).document();
  } catch (thrown) {
    if (thrown === DECLINED) return undefined;
    throw thrown;
  }
}

function asciiSet(characters: string): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) => +characters.includes(String.fromCharCode(code)));
}

/** `outer` is always the column of the block collection that holds a value. Every line of the text ends in a feed. */
class QuickParser {
  private at = 0;
  private lineStart = 0;
  private indent = OUTSIDE;
  private depth = 0;

  constructor(
    private readonly source: SourceText,
    private readonly text: string,
    private readonly offset: number,
    private readonly end: number,
  ) {}

  document(): Draft {
    this.toContent();
    if (this.indent === OUTSIDE) return leaf("scalar", this.offset, this.offset);
    const top = this.block(OUTSIDE);
    if (this.indent !== OUTSIDE || top.kind === "scalar") throw DECLINED;
    return top;
  }

  /** What follows a dash or a key's colon. Like the other block readers, it stops at the next line's content. */
  private value(outer: number, afterKey: boolean): Draft {
    let tag: string | undefined;
    let anchor: string | undefined;
    let mayNest = !afterKey;
    let value: Draft | undefined;
    let blankAt = this.skipSpaces();
    while (value === undefined) {
      const property = this.property();
      if (property !== undefined) {
        if ((property[0] === "!" ? tag : anchor) !== undefined) throw DECLINED;
        if (property[0] === "!") tag = property;
        else anchor = property.slice(1);
        blankAt = this.skipSpaces();
        mayNest = false;
      } else if (this.atLineEnd()) {
        this.nextLine();
        mayNest = true;
        if (afterKey && this.indent === outer && this.atDash()) value = this.list();
        else if (this.indent <= outer) value = leaf("scalar", this.offset + blankAt, this.offset + blankAt);
      } else value = mayNest ? this.block(outer) : this.finishLine(this.inline(outer), outer);
    }
    if (value.kind === "alias" && (tag ?? anchor) !== undefined) throw DECLINED;
    value.tag = tag;
    value.anchor = anchor;
    return value;
  }

  private block(outer: number): Draft {
    if (this.atDash()) return this.list();
    const column = this.at - this.lineStart;
    const first = this.inline(outer);
    return this.passColon(first) ? this.mapping(first, column) : this.finishLine(first, outer);
  }

  private list(): Draft {
    const start = this.descend();
    const column = this.at - this.lineStart;
    const items: Draft[] = [];
    do {
      this.at++;
      items.push(this.value(column, false));
    } while (this.indent === column && this.atDash());
    if (this.indent > column) throw DECLINED;
    this.depth--;
    return collection("list", start, items);
  }

  private mapping(firstKey: Draft, column: number): Draft {
    this.descend();
    const children = [firstKey, this.value(column, true)];
    while (this.indent === column) children.push(this.key(false), this.value(column, true));
    if (this.indent > column) throw DECLINED;
    this.depth--;
    return collection("mapping", firstKey.start, children);
  }

  private inline(outer: number): Draft {
    return this.text[this.at] === "|" ? this.literal(outer) : this.flowValue(outer, false);
  }

  private flowValue(outer: number, inFlow: boolean): Draft {
    const first = this.text[this.at];
    if (first === "[" || first === "{") return this.flow(outer, first === "{");
    if (first !== "*") return this.scalar(inFlow);
    const start = this.offset + this.at;
    const name = this.take(ALIAS).slice(1);
    return leaf("alias", start, this.offset + this.at, name);
  }

  private flow(outer: number, keyed: boolean): Draft {
    const start = this.descend();
    const closer = keyed ? "}" : "]";
    const children: Draft[] = [];
    this.at++;
    while (this.skipInFlow(outer) !== closer) {
      if (keyed) children.push(this.key(true));
      this.skipSpaces();
      const property = this.property();
      this.skipSpaces();
      const item = this.flowValue(outer, true);
      if (property !== undefined && item.kind === "alias") throw DECLINED;
      if (property?.[0] === "!") item.tag = property;
      else item.anchor = property?.slice(1);
      children.push(item);
      const next = this.skipInFlow(outer);
      if (next === ",") this.at++;
      else if (next !== closer) throw DECLINED;
    }
    this.depth--;
    return collection(keyed ? "mapping" : "list", start, children, this.offset + ++this.at);
  }

  private key(inFlow: boolean): Draft {
    const key = this.scalar(inFlow);
    if (!this.passColon(key)) throw DECLINED;
    return key;
  }

  private scalar(inFlow: boolean): Draft {
    const { text, offset, at: start } = this;
    if (text[start] === '"' || text[start] === "'") {
      const quoted = this.take(QUOTED);
      return leaf("scalar", offset + start, offset + this.at, quoted.slice(1, -1), "quoted");
    }
    const first = text.charCodeAt(start);
    if (NOT_FIRST_IN_PLAIN[first] || (first === DASH && this.endsWord(start + 1, true))) throw DECLINED;
    let end = start + 1;
    for (let at = end; ; at++) {
      const code = text.charCodeAt(at);
      if (code === SPACE) continue;
      if (code === FEED || (code === HASH && end < at) || (code === COLON && this.endsWord(at + 1, inFlow))) break;
      if (inFlow && FLOW_MARKS[code]) break;
      end = at + 1;
    }
    this.at = end;
    return leaf("scalar", offset + start, offset + end, text.slice(start, end));
  }

  /** Stops at the feed of its last row. */
  private literal(outer: number): Draft {
    const { text, offset, at: start } = this;
    const stripped = this.take(LITERAL_HEADER)[1] === "-";
    const rows: string[] = [];
    let line = this.at;
    let end = line;
    let filled = 0;
    const margin = this.skipSpaces() - line;
    if (margin <= Math.max(outer, 0) || text[this.at] === "\n") throw DECLINED;
    for (; line < text.length; line = text.indexOf("\n", this.at) + 1) {
      this.at = line;
      const spaces = this.skipSpaces() - line;
      const blank = text[this.at] === "\n";
      if (blank && spaces > 0) throw DECLINED;
      if (!blank && spaces < margin) break;
      if (!blank) end = text.indexOf("\n", this.at);
      rows.push(blank ? "" : text.slice(line + margin, end));
      if (!blank) filled = rows.length;
    }
    this.at = end;
    const joined = rows.slice(0, filled).join("\n") + (stripped ? "" : "\n");
    return leaf("scalar", offset + start, Math.min(offset + end + 1, this.end), joined, "literal");
  }

  private property(): string | undefined {
    const first = this.text[this.at];
    return first === "!" || first === "&" ? this.take(PROPERTY) : undefined;
  }

  private passColon({ kind, start }: Draft): boolean {
    const at = this.skipSpaces();
    if (this.text.charCodeAt(at) !== COLON || !this.endsWord(at + 1, false)) return false;
    if (kind !== "scalar" || this.offset + at - start > LONGEST_KEY) throw DECLINED;
    this.at++;
    return true;
  }

  private finishLine(value: Draft, outer: number): Draft {
    this.skipSpaces();
    if (!this.atLineEnd()) throw DECLINED;
    this.nextLine();
    if (this.indent > outer) throw DECLINED;
    return value;
  }

  /** Gives the next character that counts. */
  private skipInFlow(outer: number): string {
    this.skipSpaces();
    if (this.text[this.at] === "\n") {
      this.lineStart = ++this.at;
      if (this.skipSpaces() - this.lineStart <= Math.max(outer, 0) || this.atLineEnd()) throw DECLINED;
    }
    return this.text[this.at];
  }

  private nextLine(): void {
    this.at = this.text.indexOf("\n", this.at) + 1;
    this.toContent();
  }

  /** From the start of a line, past blank lines and comments. */
  private toContent(): void {
    for (const { text } = this; this.at < text.length; this.at = text.indexOf("\n", this.at) + 1) {
      this.lineStart = this.at;
      this.indent = this.skipSpaces() - this.lineStart;
      if (text[this.at] !== "\n" && text[this.at] !== "#") return;
    }
    this.indent = OUTSIDE;
  }

  private skipSpaces(): number {
    while (this.text.charCodeAt(this.at) === SPACE) this.at++;
    return this.at;
  }

  private atLineEnd(): boolean {
    const code = this.text.charCodeAt(this.at);
    return code === FEED || (code === HASH && this.text.charCodeAt(this.at - 1) === SPACE);
  }

  private atDash(): boolean {
    return this.text.charCodeAt(this.at) === DASH && this.endsWord(this.at + 1, false);
  }

  private endsWord(at: number, inFlow: boolean): boolean {
    const code = this.text.charCodeAt(at);
    return code === SPACE || code === FEED || (inFlow && FLOW_MARKS[code] === 1);
  }

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) throw DECLINED;
    const taken = this.text.slice(this.at, pattern.lastIndex);
    this.at = pattern.lastIndex;
    return taken;
  }

  /** Enters a collection, and gives its place in the file. */
  private descend(): number {
    const start = this.offset + this.at;
    if (this.depth++ > LIMITS.nesting) throw tooDeep(this.source, start);
    return start;
  }
}
