import { expect, test } from "vitest";
import { z } from "zod";
import { faction, field, load, world } from "../game.fixture.js";
import { classify, LIMITS } from "../index.js";

const CLEAN = "- type: faction\n  id: 警備\n  hostile: [Ксено]\n- type: faction\n  id: Ксено\n  hostile: [Ксено]\n";
const utf16 = (text) => Buffer.from(text, "utf16le");
const utf32 = (text) => Buffer.from(Uint32Array.from(text, (character) => character.codePointAt(0)).buffer);
const factionsIn = ({ content }) => content.all(faction).map(({ id, hostile }) => [id, hostile]);

test.each([
  ["a byte-order mark", Buffer.from(`\ufeff${CLEAN}`)],
  ["a byte-order mark in a string", `\ufeff${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["UTF-16", utf16(`\ufeff${CLEAN}`)],
  ["big-endian UTF-16", utf16(`\ufeff${CLEAN}`).swap16()],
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

test.each([
  [
    "Windows-1252",
    Buffer.from("# a\r\n- {type: faction, id: Caf\xe9}", "latin1"),
    "2:26 error: these bytes are not UTF-8",
  ],
  ["a bad byte after a sound U+FFFD", Buffer.from([...Buffer.from("# \ufffd\n\n# é "), 0xff, 10]), "3:5 error: these"],
  ["a last character that is cut short", Buffer.from("#\n# é").subarray(0, -1), "2:3 error: these bytes are not UTF-8"],
  ["half a pair in UTF-16", utf16("\ufeff#\n# \ud800 "), "2:3 error: these bytes are not UTF-16LE"],
  ["UTF-16 without a mark", utf16(CLEAN), "1:2 error: this is not a text file, or not UTF-8"],
  ["UTF-32", utf32(`\ufeff${CLEAN}`), "1:1 error: this is not a text file, or not UTF-8"],
])("%s is refused at its line, with what to do", (_, bytes, message) => {
  expect(load(bytes).said).toEqual([expect.stringMatching(`^${message}.* save the file as UTF-8$`)]);
});

test.each([
  ['"The \\"best\\" price:_5"', 'The "best" price:_5'],
  ["'It''s cheap,_friend'", "It's cheap,_friend"],
  ['"A line that is folded,\n    and its price:_5_"', "A line that is folded, and its price:_5_"],
  ["Price:_5 coins,_or -_at most -_[6]_!", "Price:_5 coins,_or -_at most -_[6]_!"],
  ["|-\n    _Price:_5_\n    -_or 6", "_Price:_5_\n-_or 6"],
])("the no-break spaces of %s are kept", (yaml, text) => {
  const kind = { type: "box", noun: "box", schema: z.object({ text: z.string() }) };
  const written = `- type: box\n  id: b\n  text: ${yaml.replaceAll("_", "\u00a0")}\n`;
  const { content, said } = load(written, {}, [{ name: "box", kinds: [kind] }]);
  expect([said, content.get(kind, "b").text]).toEqual([[], text.replaceAll("_", "\u00a0")]);
});

test("a no-break space in place of any space of the layout is an error that names it, on its line", () => {
  const clean = `- type: faction
  id: Crew #note
  hostile:
    - Crew #note
- { type: faction, id: Pets, hostile: [ Crew, Pets ] }
- type: entity
  id: Mob
  components:
  - type: HTN
    rootTask: Idle
    blackboard:
      Range: !type:Single 3
      Name: &name "a"
      Alias: *name
- type: htnCompound
  id: Idle
  branches: []
`;
  expect(load(clean).said).toEqual([]);
  for (const { index } of clean.matchAll(/ +/g)) {
    const line = clean.slice(0, index).split("\n").length;
    const text = `${clean.slice(0, index)}\u00a0${clean.slice(index + 1)}`;
    expect(load(text).said, text).toContainEqual(
      expect.stringMatching(`^${line}:\\d+ error: this is a no-break space`),
    );
  }
  expect(load(clean.replaceAll(" ", "\u00a0")).said[0]).toContain("error: this is a no-break space");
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
  ["binary data", new Uint8Array([80, 75, 3, 4, 0, 200]), "this is not a text file"],
  ["two files joined", `${CLEAN}\ufeff# more`, "7:1 error: this line starts with a stray byte-order mark"],
  ["a full-width space after a dash", "-\u3000type: faction", "1:1 error: this is not an entry of a list"],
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
