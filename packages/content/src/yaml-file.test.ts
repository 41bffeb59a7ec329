import { expect, test } from "vitest";
import { z } from "zod";
import { faction, field, load, world } from "./game.fixture.js";
import { classify, LIMITS } from "./index.js";

const CLEAN = "- type: faction\n  id: 警備\n  hostile: [Ксено]\n- type: faction\n  id: Ксено\n  hostile: [Ксено]\n";
const utf16 = (text) => Buffer.from(text, "utf16le");
const utf32 = (text) => Buffer.from(Uint32Array.from(text, (character) => character.codePointAt(0)).buffer);
const factionsIn = ({ content }) => content.all(faction).map(({ id, hostile }) => [id, hostile]);

test.each([
  ["a byte-order mark", Buffer.from(`\ufeff${CLEAN}`)],
  ["a byte-order mark in a string", `\ufeff${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["UTF-16", utf16(`\ufeff${CLEAN}`)],
  ["UTF-16 without a mark", utf16(CLEAN)],
  ["big-endian UTF-16", utf16(`\ufeff${CLEAN}`).swap16()],
  ["UTF-32", utf32(`\ufeff${CLEAN}`)],
  ["big-endian UTF-32 without a mark", utf32(CLEAN).swap32()],
  ["a mark where two files were joined", CLEAN.replaceAll("- type", "\ufeff- type")],
  ["no-break spaces for all spaces", CLEAN.replaceAll("\n", " # note\n").replaceAll(" ", "\u00a0")],
  ["a margin", CLEAN.replace(/^/gm, "  ")],
  ["a directive", `%YAML 1.2\n---\n${CLEAN}`],
  ["a sound replacement character", Buffer.from(`${CLEAN}# \ufffd`)],
  ["no final newline", CLEAN.trimEnd()],
  ["several documents", `---\n${CLEAN.replaceAll("- type", "---\n- type")}...\n`],
  ["anchors", CLEAN.replace("[Ксено]", "&foes [Ксено ]").replace("[Ксено]", "*foes")],
  ["a merge", "- &a {type: faction, id: 警備, hostile: [Ксено]}\n- {id: Ксено, <<: *a}"],
])("a file with %s reads as the clean one", (_, bytes) => {
  expect(load(bytes).said).toEqual([]);
  expect(factionsIn(load(bytes))).toEqual(factionsIn(load(CLEAN)));
  expect(factionsIn(load(bytes))).toHaveLength(2);
  expect(classify({ path: "a.yml", bytes })).toBe("prototypes");
});

test.each(["", "\n\n", "# nothing yet", "---\n", "[]", new Uint8Array()])(
  "%j holds nothing, and that is fine",
  (text) => {
    expect(load(text).said).toEqual([]);
  },
);

test("one anchor may be used many times", () => {
  const uses = Array.from({ length: 500 }, (_, index) => `- {<<: *base, id: F${index}}`);
  expect(load(["- &base {type: faction, id: Base}", ...uses].join("\n")).content.all(faction)).toHaveLength(501);
});

test("Windows-1252 gives the same names, with a warning", () => {
  const { content, said } = load(Buffer.from("- {type: faction, id: Caf\xe9\x92s}", "latin1"));
  expect(content.all(faction)).toMatchObject([{ id: "Café’s" }]);
  expect(said).toEqual([
    expect.stringContaining("1:26 warning: these bytes are not UTF-8, and are read as Windows-1252"),
  ]);
});

test("a name is the same with its accents composed or loose", () => {
  const loaded = load("- {type: faction, id: Cafe\u0301, hostile: [Caf\u00e9]}");
  expect([loaded.said, factionsIn(loaded)]).toEqual([[], [["Caf\u00e9", ["Caf\u00e9"]]]]);
});

test.each([
  [z.number(), "１２．５", 12.5],
  [z.number(), "−3", -3],
  [z.number(), "' 4 '", 4],
  [z.boolean(), "FALSE", false],
  [z.string(), '"a:\u00a0b"', "a:\u00a0b"],
  [z.string(), "10\u00a0km", "10\u00a0km"],
])("value %# is read as it was meant", (schema, yaml, value) => {
  expect(field(schema, yaml)).toMatchObject({ value, said: [] });
});

test.each([
  [z.number(), '"2,5"', "which has a comma and no decimal point"],
  [z.boolean(), "on", "expected true or false"],
])("doubtful value %# is refused with its cause", (schema, yaml, cause) => {
  expect(field(schema, yaml).said).toEqual([expect.stringContaining(cause)]);
});

test("a world gives all its syntax errors at once", () => {
  const { said } = world(`seed: [1
grids:
  - tiles: |
      #.#
spawn:
  - { proto: A, at: [1, 1 }
  - { proto: B, at: [1, 1] }
  - proto: "C
script:
\t- { time: 0, run: list }
`);
  expect(said.map((line) => Number.parseInt(line, 10))).toEqual([1, 6, 8, 10]);
});

test("marks in a block of tiles are no tokens", () => {
  const rows = `      ${"-".repeat(1000)}\n`.repeat(LIMITS.yamlTokens / 1000 + 1);
  expect(world(`grids:\n  - legend: { "-": A }\n    tiles: |\n${rows}`).said).toEqual([]);
});

test("reading stops after many syntax errors", () => {
  const { said } = load("- a: [\n".repeat(5000));
  expect([said.length, said.at(-1)]).toEqual([LIMITS.syntaxErrors + 1, expect.stringContaining("reading stops")]);
});

const layers = (count, layer) => Array.from({ length: count }, (_, index) => layer(index + 1, index)).join("\n");

test.each([
  ["a repeated field", "- {type: faction, id: A, id: B}", '1:26 error: "id" is given twice'],
  ["a tab", "- type: faction\n\tid: A", "2:2 error: this is not valid YAML: the line is indented with a tab"],
  ["an unknown alias", "- &base {type: x}\n- *bsae", '2:3 error: no anchor is called "bsae" | did you mean "base"?'],
  ["an alias from another document", "- &a {type: x}\n---\n- *a", 'no anchor is called "a"'],
  ["an alias to itself", "- &a [*a]", "is inside its own anchor"],
  ["binary data", new Uint8Array([137, 80, 78, 71, 0, 0]), "this is not a text file"],
  ["another encoding", Buffer.from("# café", "latin1"), "1:6 warning: these bytes are not UTF-8"],
  [
    "damaged UTF-8",
    Buffer.from([...Buffer.from("# é "), 0xff]),
    "1:5 warning: these bytes are not UTF-8, and are lost",
  ],
  [
    "a code fence",
    `\`\`\`yaml\n${CLEAN}\`\`\`\n`,
    "1:1 error: this is not valid YAML: the line is a Markdown code fence",
  ],
  [
    "a merge conflict",
    `${CLEAN}<<<<<<< HEAD\n${CLEAN}=======\n>>>>>>> b\n`,
    "7:1 error: this is not valid YAML: a merge",
  ],
  ["a full-width colon", "- type: faction\n  id：A\n  hostile: []", "the colon is a full-width one"],
  ["a full-width margin", "- type: faction\n\u3000id: A", "indented with a full-width space"],
  ["an invisible character", "- {type: faction, id: Crew, hostile: [Crew\u200b]}", 'is called "Crew\\u200b"'],
  ["a decimal comma in braces", "- {type: faction, id: A1,5}", "1:25 error: this comma ends the field"],
  [
    "deep brackets after much else",
    `${"- type: other\n".repeat(20_000)}- ${"[".repeat(99)}`,
    "20001:67 error: this is nested",
  ],
  ["deep brackets", "[".repeat(100_000), "nested too deeply"],
  ["deep dashes", "- ".repeat(100_000), "nested too deeply"],
  ["deep aliases", `- &a0 x\n${layers(100, (n, last) => `- &a${n} [*a${last}]`)}`, "nested too deeply"],
  ["an alias bomb", `- &a0 x\n${layers(40, (n, last) => `- &a${n} [*a${last}, *a${last}]`)}`, "stand for too much"],
  ["too many tokens", "- a\n".repeat(LIMITS.yamlTokens), "too much YAML"],
  ["too many bytes", new Uint8Array(LIMITS.fileBytes + 1), "too large"],
])("%s gives one message that names the cause", (_, bytes, message) => {
  expect(load(bytes).said).toEqual([expect.stringContaining(message)]);
});

test.each([
  ["a.yml", "# a world\n---\nseed: 1\ngrids: []", "world"],
  ["a.yml", '{"grids": []}', "world"],
  ["a.yml", "# list\n- type: x", "prototypes"],
  ["a.yml", "", "prototypes"],
  ["a.yml", "grids: [", "prototypes"],
  ["a.yml", "type: entity\nid: A", "prototypes"],
  ["a.MAP", "type octile", "map"],
  ["ci.yml", "script:\n- make", "other"],
])("%s holding %j is classed as %s", (path, bytes, kind) => {
  expect(classify({ path, bytes })).toBe(kind);
});
