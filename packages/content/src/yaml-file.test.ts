import { expect, test } from "vitest";
import { faction, load } from "./game.fixture.js";
import { classify, LIMITS } from "./index.js";

const CLEAN = "- type: faction\n  id: 警備\n  hostile: [Ксено]\n- type: faction\n  id: Ксено\n  hostile: [Ксено]\n";
const utf16 = (text) => Buffer.from(text, "utf16le");
const factionsIn = ({ content }) => content.all(faction).map(({ id, hostile }) => [id, hostile]);

test.each([
  ["a byte-order mark", Buffer.from(`\ufeff${CLEAN}`)],
  ["a byte-order mark in a string", `\ufeff${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["UTF-16", utf16(`\ufeff${CLEAN}`)],
  ["UTF-16 without a mark", utf16(CLEAN)],
  ["big-endian UTF-16", utf16(`\ufeff${CLEAN}`).swap16()],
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

const layers = (count, layer) => Array.from({ length: count }, (_, index) => layer(index + 1, index)).join("\n");

test.each([
  ["a repeated field", "- {type: faction, id: A, id: B}", '1:26 error: "id" is given twice'],
  ["a tab", "- type: faction\n\tid: A", "2:2 error: this is not valid YAML: the line is indented with a tab"],
  ["an unknown alias", "- &base {type: x}\n- *bsae", '2:3 error: no anchor is called "bsae" | did you mean "base"?'],
  ["an alias from another document", "- &a {type: x}\n---\n- *a", 'no anchor is called "a"'],
  ["an alias to itself", "- &a [*a]", "is inside its own anchor"],
  ["binary data", new Uint8Array([137, 80, 78, 71, 0, 0]), "this is not a text file"],
  ["another encoding", Buffer.from("# café", "latin1"), "1:6 warning: these bytes are not UTF-8"],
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
