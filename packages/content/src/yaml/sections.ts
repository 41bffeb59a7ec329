// Splits YAML text by its lines, without parsing, so that it works on text with syntax errors too.

import { endOfLine, type Span, textIn } from "../diagnostics/locations.js";
import { LIMITS } from "../limits.js";

const FIRST_CONTENT = /^( *)(?!---|%)([^\s#].?)/m;
const DOCUMENT_MARK = /^---(?: +#.*| *)$/gm;
/** A mark that ends a document, or shares its line with content, or a directive. */
const ODD_MARK = /^(?:%|\.\.\.|---[ \t]+[^\s#])/m;
const TOKEN = /: +[|>][-+\d]*(?: +#.*| *)$|[\n,:[{?-]/gm;

/** Whether the first thing in the text is a list entry. */
export function startsWithList(text: string): boolean {
  return /^-(?:\s|$)/.test(FIRST_CONTENT.exec(text)?.[2] ?? "");
}

/** Whether any line starts with `%`, `---` or `...`. */
export function hasMarks(text: string): boolean {
  for (let line = 0; line < text.length; line = text.indexOf("\n", line) + 1 || Infinity) {
    if (text[line] === "%" || text.startsWith("---", line) || text.startsWith("...", line)) return true;
  }
  return false;
}

/** The documents, without the `---` between them. Undefined where only a parser can tell. */
export function documentsIn(file: Span): Span[] | undefined {
  const { source } = file;
  if (!hasMarks(source.text)) return [file];
  if (ODD_MARK.test(source.text)) return undefined;
  const documents: Span[] = [];
  let start = 0;
  for (const { index, 0: mark } of source.text.matchAll(DOCUMENT_MARK)) {
    documents.push({ source, start, end: index });
    start = index + mark.length;
  }
  return [...documents, { source, start, end: file.end }];
}

/** Splits a list into entries, or a mapping into fields, by indentation. The first part includes any text before it. */
export function partsOf(whole: Span): Span[] {
  const text = textIn(whole);
  const first = FIRST_CONTENT.exec(text);
  if (first === null || !/^[\p{L}\d-]/u.test(first[2])) return [whole];
  const opener = startsWithList(text) ? "-(?=\\s)" : "[\\p{L}\\d]+:";
  const lines = text.matchAll(new RegExp(`\\n {${first[1].length}}${opener}`, "gu"));
  const starts = Array.from(lines, ({ index }) => index + 1).filter((start) => start > first.index);
  const bounds = [0, ...starts, text.length].map((offset) => whole.start + offset);
  return bounds.slice(1).map((end, index) => ({ source: whole.source, start: bounds[index], end }));
}

/** The entries of the list that a field holds, if it holds one. */
export function entriesOfField(field: Span): Span[] {
  const text = textIn(field);
  const first = FIRST_CONTENT.exec(text)?.index ?? 0;
  const header = /^ *[\p{L}\d]+: *(?:#.*)?\n/u.exec(text.slice(first));
  const body = { ...field, start: field.start + first + (header?.[0].length ?? 0) };
  return header !== null && startsWithList(textIn(body)) ? partsOf(body) : [];
}

/** Counts line ends and the marks that can start a value, but no marks within a block of text such as `tiles`. */
export function hasTooManyTokens(text: string): boolean {
  if (text.length <= LIMITS.yamlTokens) return false;
  const token = new RegExp(TOKEN);
  let count = 0;
  for (let found = token.exec(text); found !== null && count <= LIMITS.yamlTokens; found = token.exec(text)) {
    count++;
    if (found[0].length === 1) continue;
    const line = text.lastIndexOf("\n", found.index) + 1;
    const keyColumn = text.slice(line, found.index + 1).search(/[^ -]/);
    const row = new RegExp(`\\n(?: {${keyColumn + 1}}| *(?=\\n))`, "y");
    let feed = token.lastIndex;
    for (row.lastIndex = feed; count <= LIMITS.yamlTokens && row.test(text); row.lastIndex = feed, count++)
      feed = endOfLine(text, row.lastIndex);
    token.lastIndex = feed;
  }
  return count > LIMITS.yamlTokens;
}
