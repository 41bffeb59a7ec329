import {
  CHOMPING_MODE,
  COLLECTION_STYLE,
  EVENT_ID,
  type Event,
  getScalarValue,
  type MappingEvent,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
  YAMLException,
} from "js-yaml";
import { LIMITS } from "../limits.js";
import { collection, type Draft, leaf, textIn } from "./draft.js";
import type { Span } from "./node.js";
import { hasMarks } from "./sections.js";

const ABSENT = -1;
/** YAML allows a key 1024 characters, which only the `yaml` package checks. */
const LONGEST_KEY = 1000;
/** Such as a tab or a control character. */
const RARE_CHARACTER = /[^\n -~\u00a0-\ufefe\uff00-\ufffd]/;
const EXPLICIT_KEY = /(?<![^\s,[{])\?\s/;
/** A local tag, which needs no resolving, or an anchor's name, with the space after it. */
const PLAIN_PROPERTY = /^(?:!\w[\w:.]*|[\w-]+)[ \n]?$/;
/** Made once, since a file can throw it for every entry and a stack trace is slow to take. */
const RARE_FORM = new YAMLException("left to the yaml package");

/**
 * One document by js-yaml, which is several times faster than the `yaml` package. Undefined for a syntax error or
 * for a rare form, both of which are left to that package. Whatever this does read, the two must read alike.
 */
export function parseQuickly(span: Span): Draft | undefined {
  const text = textIn(span);
  if (RARE_CHARACTER.test(text) || (text.includes("?") && EXPLICIT_KEY.test(text)) || hasMarks(text)) return undefined;
  try {
    const events = parseEvents(text, { maxDepth: LIMITS.nesting });
    if (events.length === 0) return leaf("scalar", span.start, span.start);
    const top = new EventReader(text, span.start, events).value();
    return top.kind === "scalar" ? undefined : top;
  } catch (thrown) {
    if (thrown instanceof YAMLException) return undefined;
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
    private readonly events: readonly Event[],
  ) {}

  /** `indicator` is the dash or colon before a value in block style. */
  value(indicator?: string): Draft {
    const { offset } = this;
    const event = this.events[this.index++] as Exclude<Event, { type: typeof EVENT_ID.DOCUMENT | typeof EVENT_ID.POP }>;
    if (event.type === EVENT_ID.ALIAS) {
      this.at = event.anchorEnd;
      return leaf(
        "alias",
        offset + event.anchorStart - 1,
        offset + this.at,
        this.text.slice(event.anchorStart, this.at),
      );
    }
    const tag = this.property(event.tagStart, event.tagEnd);
    const anchor = this.property(event.anchorStart, event.anchorEnd);
    const draft = event.type === EVENT_ID.SCALAR ? this.scalar(event, indicator) : this.collection(event);
    draft.tag = tag;
    draft.anchor = anchor;
    return draft;
  }

  private key(): Draft {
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

  private scalar(event: ScalarEvent, indicator?: string): Draft {
    const text = getScalarValue(this.text, event);
    let start = event.valueStart;
    let end = event.valueEnd;
    let style: Draft["style"] = "plain";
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
      if (text === "" || event.chomping === CHOMPING_MODE.KEEP || /\n[^\n]/.test(rest)) throw RARE_FORM;
      if (rest.includes("\n")) end = start + rows.length + rest.indexOf("\n") + 1;
    }
    this.at = end;
    return leaf("scalar", this.offset + start, this.offset + end, text, style);
  }

  private collection({ type, start, style }: MappingEvent | SequenceEvent): Draft {
    const isList = type === EVENT_ID.SEQUENCE;
    const isFlow = style === COLLECTION_STYLE.FLOW;
    const children: Draft[] = [];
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
