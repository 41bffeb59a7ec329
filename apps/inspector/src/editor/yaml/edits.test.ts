import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { isAlias, isMap, isScalar, isSeq, parseDocument, visit } from "yaml";
import { CORPUS, corpusNote, dice, hasCorpus } from "../../../../../packages/simulation/src/simulate.fixture.js";
import { copyOf } from "./copying.js";
import { edited } from "./edits.js";
import { list, mapping, scalar } from "./fragment.js";
import { difference, merged } from "./spans.js";
import { parseTree } from "./tree.js";

const BUILT_IN = fileURLToPath(new URL("../../../../../prototypes/built-in", import.meta.url));
const read = (file) =>
  readFileSync(file, "utf8")
    .replace(/^\ufeff/, "")
    .replaceAll("\r\n", "\n");
const textsIn = (folder) =>
  existsSync(folder)
    ? readdirSync(folder, { recursive: true })
        .filter((name) => name.endsWith(".yml"))
        .sort()
        .map((name) => [name, read(join(folder, name))])
    : [];
const after = (text, edit) => edited(parseTree(text), { ...edit, path: [0, ...edit.path] }).text;

// The oracle: the library's own reading of a text, as plain data.
function dataOf(text, { followsAliases = false } = {}) {
  const document = parseDocument(text, { schema: "failsafe" });
  expect(document.errors, text).toEqual([]);
  function plain(node) {
    if (isAlias(node)) return followsAliases ? plain(node.resolve(document)) : { alias: node.source };
    const own = { tag: node?.tag, anchor: followsAliases ? undefined : node?.anchor };
    if (isSeq(node)) return { ...own, items: node.items.map(plain) };
    if (isMap(node))
      return { ...own, fields: Object.fromEntries(node.items.map(({ key, value }) => [key.value, plain(value)])) };
    return followsAliases && node?.tag && !node.value ? { ...own, fields: {} } : { ...own, text: node?.value ?? "" };
  }
  return plain(document.contents);
}

const innerOf = (data) => (data.items ? [...data.items.entries()] : Object.entries(data.fields ?? {}));
const placesIn = (data, path = []) =>
  innerOf(data).flatMap(([key, inner]) => [
    { holder: data, key, data: inner, path: [...path, key] },
    ...placesIn(inner, [...path, key]),
  ]);

function breaksAlias(data) {
  const anchors = new Set();
  return placesIn(data).some(({ data: { anchor, alias } }) => !anchors.add(anchor).has(alias ?? anchor));
}

const WORDS = [
  "Idle",
  "2.5",
  "min(a, b)",
  "a: b",
  "# no",
  "",
  "[x",
  "it's",
  '"q"',
  "*star",
  "- x",
  "null",
  "two\nlines",
  " pad",
  "é🐕",
];

function invent(roll, depth = 0) {
  const shape = roll.below(depth > 1 ? 2 : 5);
  if (shape < 2) {
    const text = roll.pick(WORDS);
    return [scalar(text), { text }];
  }
  const parts = Array.from({ length: roll.below(3) }, () => invent(roll, depth + 1));
  if (shape === 2) return [list(parts.map(([value]) => value)), { items: parts.map(([, data]) => data) }];
  const tag = shape === 3 ? "!type:Made" : undefined;
  const named = (side) => parts.map((part, index) => [`f${index}`, part[side]]);
  return [mapping(named(0), tag), { tag, fields: Object.fromEntries(named(1)) }];
}

/** Changes the data, and gives the edit that should do the same to the text. */
function change(roll, whole) {
  const { holder, key, data, path } = roll.pick(placesIn(whole));
  const [value, fresh] = invent(roll);
  const does = roll.pick([
    "set",
    "remove",
    "add",
    "add",
    ...(holder.items ? ["move", "move", "insert"] : []),
    ...(data.tag ? ["retag"] : []),
  ]);
  if (does === "retag") {
    data.tag = "!type:Other";
    return { does, path, tag: data.tag };
  }
  if (does === "move") {
    const to = roll.below(holder.items.length);
    holder.items.splice(to, 0, ...holder.items.splice(key, 1));
    return { does, path, to };
  }
  if (does === "remove" && (path.length > 1 || holder.items?.length > 1)) {
    if (holder.items) holder.items.splice(key, 1);
    else delete holder.fields[key];
    return { does, path };
  }
  if (does === "insert") {
    holder.items.splice(key, 0, fresh);
    return { does, path, value };
  }
  if (does === "add" && data.items) return { does: "insert", path: [...path, data.items.push(fresh) - 1], value };
  if (does === "add" && (data.fields || (data.tag && data.text === ""))) {
    const name = `added${roll.below(1e6)}`;
    Object.assign(data, { text: undefined, fields: { ...data.fields, [name]: fresh } });
    return { does: "set", path: [...path, name], value };
  }
  (holder.items ?? holder.fields)[key] = { ...fresh, anchor: data.anchor };
  return { does: "set", path, value };
}

/** From the end of the value before the edited ones to the start of the value after them, by the library's ranges. */
function leeway(text, { does, path, to = path.at(-1) }) {
  const document = parseDocument(text);
  const reach = (key) => document.getIn([...path.slice(0, -1), key], true);
  const isNew = does === "insert" || !reach(path.at(-1));
  const holder = path.length > 1 ? document.getIn(path.slice(0, -1), true) : document.contents;
  const ranges = (isNew ? [reach(to) ?? holder] : [reach(path.at(-1)), reach(to)]).map(({ range }) => range);
  const [low, high] = [Math.min(...ranges.map(([start]) => start)), Math.max(...ranges.map(([, end]) => end))];
  let [from, until] = [0, text.length];
  visit(document, (key, node) => {
    if (!(isScalar(node) || isAlias(node)) || node.range[0] === node.range[1]) return;
    if (node.range[1] < low && key !== "key") from = Math.max(from, text.slice(0, node.range[1]).trimEnd().length);
    if (node.range[0] > high) until = Math.min(until, node.range[0]);
  });
  return [from, until];
}

const lettersOf = (text) => [...text].sort().join("");
function keepsInOrder(part, whole) {
  let at = 0;
  for (const letter of whole) if (part.startsWith(letter, at)) at += letter.length;
  return at === part.length;
}

function tryEdits(name, original) {
  const roll = dice(original.length);
  // A few prototypes at a time, which keeps the parsing short.
  const prototypes = original.split(/(?<=\n)\n(?=[-#])/);
  let made = 0;
  for (let round = 0; round < 8; round++) {
    const first = roll.below(prototypes.length);
    let text = prototypes.slice(first, first + 3).join("\n");
    if (!dataOf(text).items || breaksAlias(dataOf(text))) text = original;
    if (round % 4 === 3) text = text.trimEnd();
    for (let step = 0; step < 3; step++) {
      const data = dataOf(text);
      const edit = change(roll, data);
      const story = `${name}: ${JSON.stringify(edit)} on\n${text}`;
      if (breaksAlias(data)) {
        expect(() => after(text, edit), story).toThrow(/the alias \*/);
        continue;
      }
      const next = after(text, edit);
      expect(dataOf(next), story).toEqual(data);
      const [from, until] = leeway(text, edit);
      expect([next.startsWith(text.slice(0, from)), next.endsWith(text.slice(until))], story).toEqual([true, true]);
      if (edit.does === "move") expect(lettersOf(next), story).toBe(lettersOf(text));
      if (edit.does === "insert") expect(keepsInOrder(text.replace(/ ?\[ *\]/g, ""), next), story).toBe(true);
      text = next;
      made++;
    }
  }
  expect(made).toBeGreaterThan(8);
}

describe("random edits say what the same change to the data says, and touch nothing else", () => {
  test.each(textsIn(BUILT_IN))("in the built-in %s", tryEdits);
  test.skipIf(!hasCorpus)(`in the corpus${corpusNote}`, () => {
    for (const [name, text] of textsIn(join(CORPUS, "ss14"))) tryEdits(name, text);
  });
});

test.each([
  [
    "a moved item takes its comments",
    "k:\n  # A.\n  - a # one\n\n  # B.\n  - b:\n      - c\n      # - d\n",
    { does: "move", path: ["k", 1], to: 0 },
    "k:\n  # B.\n  - b:\n      - c\n      # - d\n\n  # A.\n  - a # one\n",
  ],
  ["the file's comment stays", "# File.\n- a\n- b\n", { does: "remove", path: [0] }, "# File.\n- b\n"],
  [
    "an emptied block is still a list",
    "k: # why\n- a\nj: 1\n",
    { does: "remove", path: ["k", 0] },
    "k: [] # why\nj: 1\n",
  ],
  ["the first field hands on the dash", "- a: 1\n  b: 2\n", { does: "remove", path: [0, "a"] }, "- b: 2\n"],
  ["a comment in brackets stays", "[a, # one\n b]", { does: "remove", path: [0] }, "[ # one\n b]"],
  [
    "a value keeps its anchor and comment",
    "a: &x  1 # c\nb: *x\n",
    { does: "set", path: ["a"], value: scalar("2") },
    "a: &x  2 # c\nb: *x\n",
  ],
  [
    "a bare tag gains a field",
    "- !type:A &a\n",
    { does: "set", path: [0, "k"], value: scalar("f(a, b)") },
    '- !type:A &a { k: "f(a, b)" }\n',
  ],
  [
    "an empty list becomes a block",
    "- k: []\n",
    { does: "insert", path: [0, "k", 0], value: mapping([], "!type:A") },
    "- k:\n    - !type:A {}\n",
  ],
  ["a file of comments gains an item", "# Mine.", { does: "insert", path: [0], value: scalar("a") }, "# Mine.\n- a\n"],
])("%s", (_, text, edit, expected) => expect(after(text, edit)).toBe(expected));

test("an edit that would break an alias, or pass through one, is refused with the reason", () => {
  const text = "- &x { a: 1 }\n- *x\n- &x { a: 2 }\n";
  expect(() => after(text, { does: "remove", path: [0] })).toThrow("no &x above it");
  expect(() => after(text, { does: "move", path: [2], to: 1 })).toThrow("a different &x");
  expect(() => after(text, { does: "set", path: [1, "a"], value: scalar("3") })).toThrow("Edit it where &x is");
});

test("every built-in prototype can be copied into a file of its own", () => {
  for (const [name, text] of textsIn(BUILT_IN)) {
    const tree = parseTree(text);
    for (const [index, data] of dataOf(text, { followsAliases: true }).items.entries()) {
      const copy = after("", { does: "insert", path: [0], value: copyOf(tree, [0, index]) });
      expect(dataOf(copy, { followsAliases: true }).items, name).toEqual([data]);
    }
  }
});

test("text that is broken or too deep gives no tree", () => {
  expect([parseTree("a: [b"), parseTree("[".repeat(2000))]).toEqual([undefined, undefined]);
});

test("changes are found by whole characters, and merged only if they are on different lines", () => {
  expect(difference("a🐕b", "a🐈b")).toEqual({ from: 1, to: 3, insert: "🐈" });
  expect([merged("a b\nc\n", "A b\nc\n", "a b\nC\n"), merged("a b\n", "A b\n", "a B\n")]).toEqual([
    "A b\nC\n",
    undefined,
  ]);
});
