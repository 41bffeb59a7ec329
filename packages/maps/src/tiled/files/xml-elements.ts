import { Fault, LIMITS, type SourceText, type TextSpan, tooDeep } from "@populace/content";
import { parseXml, XmlElement, XmlError, XmlText } from "@rgrove/parse-xml";
import type { Element } from "./element.js";
import { TILED_LIMITS } from "./limits.js";

const ATTRIBUTE = /\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/y;
const TILES_OF_A_LAYER = /(<data>|<chunk\s[^<>]*>)(\s*<tile.*?)(?=<\/|$)/gs;
const PLAIN_TILE = /<tile(?: gid="(\d+)")? ?\/>/g;
const NO_CHILDREN: readonly Element[] = [];

/** The parser loads no DTD and expands no entity that a file defines. */
export function readXmlElements(source: SourceText): Element {
  checkTagCount(source);
  try {
    return new XmlTag(source, parseXml(withTilesAsText(source.text), { includeOffsets: true }).root as XmlElement, 1);
  } catch (error) {
    // The parser recurses, and has no limit of its own.
    if (error instanceof RangeError) throw tooDeep(source.locate(0));
    if (!(error instanceof XmlError)) throw error;
    const cause = error.message.replace(/ \(line \d+, column \d+\)\n.*/s, "").slice(0, 200);
    const at = source.locate(offsetOfCodePoint(source.text, error.pos));
    throw new Fault(at, `this is not valid XML: ${cause[0].toLowerCase()}${cause.slice(1)}`);
  }
}

/**
 * A million `<tile>` elements take the parser seconds. Where they are just as Tiled writes them, each is replaced by
 * its id, as in CSV, padded with spaces so that offsets do not change.
 */
function withTilesAsText(text: string): string {
  return text.replace(TILES_OF_A_LAYER, (whole, opening: string, tiles: string) => {
    if (tiles.replace(PLAIN_TILE, "").trim() !== "") return whole;
    return opening + tiles.replace(PLAIN_TILE, (tag, id = "0") => id.padEnd(tag.length));
  });
}

function checkTagCount(source: SourceText): void {
  let tags = 0;
  for (let at = source.text.indexOf("<"); at >= 0; at = source.text.indexOf("<", at + 1)) {
    if (++tags <= TILED_LIMITS.nodes) continue;
    const hint = `the limit is ${TILED_LIMITS.nodes}; set the map's Tile Layer Format to CSV or Base64`;
    throw new Fault(source.locate(at), "this file has too many XML tags", hint);
  }
}

function offsetOfCodePoint(text: string, index: number): number {
  let offset = 0;
  for (let passed = 0; passed < index && offset < text.length; passed++) {
    offset += (text.codePointAt(offset) as number) > 0xffff ? 2 : 1;
  }
  return offset;
}

class XmlTag implements Element {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly children: readonly Element[];

  constructor(
    readonly source: SourceText,
    private readonly node: XmlElement,
    depth: number,
  ) {
    if (depth > LIMITS.nesting) throw tooDeep(source.locate(node.start));
    this.name = node.name;
    this.start = node.start;
    this.end = node.start + node.name.length + 1;
    const inner = node.children.filter((other) => other instanceof XmlElement);
    this.children = inner.length === 0 ? NO_CHILDREN : inner.map((other) => new XmlTag(source, other, depth + 1));
  }

  get content(): TextSpan | undefined {
    const texts = this.node.children.filter((other) => other instanceof XmlText);
    if (texts.length === 0) return undefined;
    const [{ start, end }] = texts;
    return { source: this.source, start, end, text: texts.map(({ text }) => text).join("") };
  }

  /** The parser gives no positions for attributes, so this searches the tag, which is known to be well formed. */
  attribute(name: string): TextSpan | undefined {
    const text = this.node.attributes[name];
    if (text === undefined) return undefined;
    const { source } = this;
    ATTRIBUTE.lastIndex = this.end;
    for (let match = ATTRIBUTE.exec(source.text); match !== null; match = ATTRIBUTE.exec(source.text)) {
      const end = ATTRIBUTE.lastIndex;
      if (match[1] === name) return { source, start: end - match[2].length, end, text };
    }
    return { source, start: this.start, end: this.end, text };
  }
}
