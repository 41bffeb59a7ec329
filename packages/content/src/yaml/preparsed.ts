import { SourceText, type Span } from "../diagnostics/locations.js";
import { parseQuickly } from "./fast-parser.js";
import { leaf, type RawNode } from "./raw-node.js";

/** Trees that the build has made, as JSON, by the text of their file. A file with that very text is not parsed again. */
export const preparsed: Map<string, string> = new Map();

const DEFAULTS: Record<string, unknown> = { ...leaf("scalar", -1, -1) };

/** What the build stores in `preparsed`. Undefined for a text that `parseQuickly` leaves to the full parser. */
export function preparse(text: string): string | undefined {
  const raw = parseQuickly({ source: new SourceText("", text), start: 0, end: text.length });
  return JSON.stringify(raw, (name, value) => (value === DEFAULTS[name] ? undefined : value));
}

export function preparsedRawNode({ source, start, end }: Span): RawNode | undefined {
  const json = end - start === source.text.length ? preparsed.get(source.text) : undefined;
  const withDefaults = (raw: RawNode): RawNode => ({
    ...DEFAULTS,
    ...raw,
    children: (raw.children ?? []).map(withDefaults),
  });
  return json === undefined ? undefined : withDefaults(JSON.parse(json));
}
