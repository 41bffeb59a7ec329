import * as yaml from "js-yaml";
import { type Span, textIn } from "../diagnostics/locations.js";
import { LIMITS } from "../limits.js";
import { collection, leaf, type RawNode } from "./raw-node.js";
import { hasMarks } from "./sections.js";

const { EVENT_ID, SCALAR_STYLE } = yaml;
const ABSENT = -1;
/** YAML allows a key 1024 characters, which only the `yaml` package checks. */
const LONGEST_KEY = 1000;
/** Such as a tab or a control character. */
const RARE_CHARACTER = /[^\n -~\u00a0-\ufefe\uff00-\ufffd]/;
const EXPLICIT_KEY = /(?<![^\s,[{])\?\s/;
/** A local tag, which needs no resolving, or an anchor's name, with the space after it. */
const PLAIN_PROPERTY = /^(?:!\w[\w:.]*|[\w-]+)[ \n]?$/;
/** Made once, since a file can throw it for every entry and a stack trace is slow to take. */
const RARE_FORM = new yaml.YAMLException("left to the yaml package");

/**
 * Parses one document with js-yaml, which is several times faster than the `yaml` package, but words its errors poorly
 * and refuses some valid YAML. Undefined for an error or a rare form: `parseFully` then takes over. Whatever this does
 * read, the two must read alike.
 */
export function parseQuickly(span: Span): RawNode | undefined {
  const text = textIn(span);
  if (RARE_CHARACTER.test(text) || (text.includes("?") && EXPLICIT_KEY.test(text)) || hasMarks(text)) return undefined;
  try {
    const events = yaml.parseEvents(text, { maxDepth: LIMITS.nesting });
    if (events.length === 0) return leaf("scalar", span.start, span.start);
    const top = new EventReader(text, span.start, events).value();
    return top.kind === "scalar" ? undefined : top;
  } catch (thrown) {
    if (thrown instanceof yaml.YAMLException) return undefined;
    throw thrown;
  }
}

/** Events have no position for a closing bracket, an empty value or a block's `|`, so those are found in the text. */
class EventReader {
  /** The first event opens the document. */
  private index = 1;
  /** The end of what has been read. */
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly offset: number,
    private readonly events: readonly yaml.Event[],
  ) {}

  /** `indicator` is the dash or colon before a value in block style. */
  value(indicator?: string): RawNode {
    const { offset } = this;
    const event = this.events[this.index++] as Exclude<yaml.Event, yaml.DocumentEvent | yaml.PopEvent>;
    if (event.type === EVENT_ID.ALIAS) {
      this.at = event.anchorEnd;
      const name = this.text.slice(event.anchorStart, this.at);
      return leaf("alias", offset + event.anchorStart - 1, offset + this.at, name);
    }
    const tag = this.property(event.tagStart, event.tagEnd);
    const anchor = this.property(event.anchorStart, event.anchorEnd);
    const raw = event.type === EVENT_ID.SCALAR ? this.scalar(event, indicator) : this.collection(event);
    raw.tag = tag;
    raw.anchor = anchor;
    return raw;
  }

  private key(): RawNode {
    const key = this.value();
    if (key.kind !== "scalar" || key.tag || key.anchor || this.offset + this.find(":") - key.start > LONGEST_KEY)
      throw RARE_FORM;
    return key;
  }

  private property(start: number, end: number): string | undefined {
    if (start === ABSENT) return undefined;
    if (!PLAIN_PROPERTY.test(this.text.slice(start, end + 1))) throw RARE_FORM;
    this.at = Math.max(this.at, end);
    return this.text.slice(start, end);
  }

  private scalar(event: yaml.ScalarEvent, indicator?: string): RawNode {
    const text = yaml.getScalarValue(this.text, event);
    let start = event.valueStart;
    let end = event.valueEnd;
    let style: RawNode["style"] = "plain";
    if (start === ABSENT) {
      if (indicator === undefined) throw RARE_FORM;
      start = event.tagStart === ABSENT && event.anchorStart === ABSENT ? this.find(indicator) + 1 : this.at;
      while (this.text[start] === " ") start++;
      end = start;
    } else if (event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED) {
      style = "quoted";
      start--;
      end++;
    } else if (event.style !== SCALAR_STYLE.PLAIN) {
      style = event.style === SCALAR_STYLE.LITERAL_BLOCK ? "literal" : "folded";
      start = this.find(style === "literal" ? "|" : ">");
      const rows = this.text.slice(start, end).trimEnd();
      // Without the empty lines after it.
      const rest = this.text.slice(start + rows.length, end);
      if (text === "" || event.chomping === yaml.CHOMPING_MODE.KEEP || /\n[^\n]/.test(rest)) throw RARE_FORM;
      if (rest.includes("\n")) end = start + rows.length + rest.indexOf("\n") + 1;
    }
    this.at = end;
    return leaf("scalar", this.offset + start, this.offset + end, text, style);
  }

  private collection({ type, start, style }: yaml.MappingEvent | yaml.SequenceEvent): RawNode {
    const isList = type === EVENT_ID.SEQUENCE;
    const isFlow = style === yaml.COLLECTION_STYLE.FLOW;
    const children: RawNode[] = [];
    this.at = start;
    while (this.events[this.index].type !== EVENT_ID.POP) {
      if (!isList) children.push(this.key());
      children.push(this.value(isFlow ? undefined : isList ? "-" : ":"));
    }
    this.index++;
    if (isFlow) this.at = this.find(isList ? "]" : "}") + 1;
    return collection(isList ? "list" : "mapping", this.offset + start, children, this.offset + this.at);
  }

  /** The next `mark`, with only punctuation and comments before it. */
  private find(mark: string): number {
    for (let at = this.at; at < this.text.length; at++) {
      const character = this.text[at];
      if (character === mark) return at;
      if (character === "#") at = this.text.indexOf("\n", at);
      else if (!" \n-:,[{".includes(character)) break;
      if (at < 0) break;
    }
    throw RARE_FORM;
  }
}
