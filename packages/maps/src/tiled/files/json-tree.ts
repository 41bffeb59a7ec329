import { Fault, LIMITS, quote, type SourceText, type TextSpan, textIn, tooDeep } from "@populace/content";
import { type JSONVisitor, printParseErrorCode, visit } from "jsonc-parser";
import { TILED_LIMITS } from "./limits.js";

/** A JSON value and its place. The `text` of a list or an object is only a placeholder, for messages. */
export interface Json extends TextSpan {
  readonly kind: "object" | "list" | "scalar" | "null";
  readonly fields: Map<string, Json>;
  readonly items: Json[];
}

/** A layer may list millions of tile ids, so such a list is passed to the parser as a string, and read later as CSV. */
const TILE_IDS = /("data"\s*:\s*)\[([\d,\s]*)\]/g;
const NO_CHILDREN = { fields: new Map<string, Json>(), items: [] as Json[] };
const NAME = "a name in double quotes";

/** Comments and trailing commas, which hand edits leave, are allowed. */
export function readJsonTree(source: SourceText): Json {
  const root: Json = { kind: "list", source, start: 0, end: 0, text: "", ...NO_CHILDREN, items: [] };
  const open = [root];
  let key = "";
  let count = 0;
  /** What may come next, for the hint of an error. Undefined after a value. */
  let expected: string | undefined = "a value";
  const parent = (): Json => open[open.length - 1];
  const add = (node: Json): Json => {
    if (open.length > LIMITS.nesting) throw tooDeep(node);
    if (++count > TILED_LIMITS.nodes)
      throw new Fault(
        node,
        "this file has too many JSON values",
        `the limit is ${TILED_LIMITS.nodes}, besides tile ids`,
      );
    if (parent().kind === "list") parent().items.push(node);
    else parent().fields.set(key, node);
    expected = node.kind === "object" ? NAME : node.kind === "list" ? "a value" : undefined;
    return node;
  };
  const begin = (kind: Json["kind"], text: string) => (start: number) =>
    void open.push(add({ kind, source, start, end: start + 1, text, fields: new Map(), items: [] }));
  const end = (): void => {
    open.pop();
    expected = undefined;
  };
  const visitor: JSONVisitor = {
    onObjectBegin: begin("object", "{…}"),
    onArrayBegin: begin("list", "[…]"),
    onObjectEnd: end,
    onArrayEnd: end,
    onSeparator(mark) {
      expected = mark === "," && parent().kind === "object" ? NAME : "a value";
    },
    onObjectProperty(name, start, length) {
      [key, expected] = [name, '":"'];
      if (parent().fields.has(name))
        throw new Fault({ source, start, end: start + length }, `${quote(name)} is given twice`, "remove one of them");
    },
    onLiteralValue(value, offset, length) {
      const isIds = source.text[offset] === "[";
      const [start, end] = isIds ? [offset + 1, offset + length - 1] : [offset, offset + length];
      const text = typeof value === "string" && !isIds ? value : source.text.slice(start, end);
      add({ kind: value === null ? "null" : "scalar", source, start, end, text, ...NO_CHILDREN });
    },
    onError(code, start, length) {
      const at = { source, start, end: start + length };
      if (!/Expected|Symbol/.test(printParseErrorCode(code)))
        throw new Fault(at, `this is not valid JSON: ${quote(textIn(at))} is malformed`);
      const cause = length === 0 ? "it ends too soon" : `${quote(textIn(at))} does not belong here`;
      expected ??= parent() === root ? "the end of the file" : `"," or "${parent().kind === "list" ? "]" : "}"}"`;
      throw new Fault(at, `this is not valid JSON: ${cause}`, `expected ${expected}`);
    },
  };
  const text = source.text.replace(TILE_IDS, (_, name: string, ids: string) => `${name}"${" ".repeat(ids.length)}"`);
  visit(text, visitor, { allowTrailingComma: true });
  return root.items[0];
}
