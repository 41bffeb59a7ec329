import { expect, test } from "vitest";
import { stringify } from "yaml";
import { SourceText } from "./diagnostics/locations.js";
import { damaged, dice, expectDamageReported, ROUNDS, WORLD } from "./fuzz.fixture.js";
import { load } from "./game.fixture.js";
import { parseQuickly } from "./yaml/fast-parser.js";
import { parseFully } from "./yaml/full-parser.js";

const PROTOTYPES = `- type: htnCompound
  id: Idle
  branches:
    - preconditions: &checks
        - !type:KeyExistsPrecondition { key: Target }
      tasks:
        - !type:HTNPrimitiveTask
          preconditions: *checks
          operator: !type:MoveToOperator
            shutdownState: [PlanFinished]
            tolerance: 1rad
        - id: Idle
- &mob
  type: entity
  id: Mob
  components:
    - type: HTN
      rootTask: { task: Idle }
      blackboard: { IdleRange: !type:Single 3, Home: [1, 2] }
---
- { type: entity, id: Child, parent: [Mob], abstract: false }
`;

test("damaged prototypes give located, printable diagnostics and never throw", () => {
  expectDamageReported(PROTOTYPES, (bytes) => load(bytes).diagnostics);
});

test("damaged bytes, in any encoding, never throw", () => {
  const below = dice();
  const encoded = [
    Buffer.from(PROTOTYPES),
    Buffer.from(PROTOTYPES, "utf16le"),
    Buffer.from(Uint32Array.from(Buffer.from(PROTOTYPES)).buffer),
  ];
  let remarked = 0;
  for (let round = 0; round < ROUNDS / 2; round++) {
    const bytes = Uint8Array.from(encoded[round % encoded.length]);
    for (let edits = 1 + below(3); edits > 0; edits--) bytes[below(2) ? below(4) : below(bytes.length)] = below(256);
    if (load(bytes.subarray(0, bytes.length - below(4))).said.length > 0) remarked++;
  }
  expect(remarked).toBeGreaterThan(ROUNDS / 4);
});

const FOREIGN = `# A comment
- type: thing # another
  name : it's a "thing", of-sorts # yes
  parent: [ A, 'b c', "d" ]
  list:
  - - 1
    - -2
  -
  - shape:
      # why
      !type:Circle
      radius: 0.5
    empty:
    bare: !type:Bare
    late: &late !type:Single
      3.1
    again: *late
    wide: [
      a, {b: c},
      ]
  text: |-
    one

      two
  folded: >- # a | here
    three
    four

  quoted: "it's \\"five\\"
    and six"
  url: a://b#c
`;

function* generated() {
  const below = dice();
  const words = [
    "a",
    "b c",
    "-1",
    "é:x",
    "x#y",
    "",
    "# no",
    "two\nlines\n",
    " lead",
    "it's",
    "a, b",
    "- d",
    "[e]",
    "~",
  ];
  const value = (depth) => {
    const parts = () => Array.from({ length: below(4) }, () => value(depth + 1));
    const form = depth === 0 ? below(2) : depth > 3 ? 2 : below(5);
    if (form > 1) return words[below(words.length)];
    return form === 0 ? parts() : Object.fromEntries(parts().map((part) => [words[below(5)], part]));
  };
  for (let round = 0; round < ROUNDS; round++) {
    const collectionStyle = below(3) ? "any" : "flow";
    yield stringify(value(0), { indent: 2 + below(3), indentSeq: below(2) > 0, collectionStyle });
  }
}

test.each([
  ["damaged prototypes", () => damaged(PROTOTYPES.replace("---\n", ""))],
  ["damaged worlds", () => damaged(WORLD)],
  ["another game's damaged prototypes", () => damaged(FOREIGN)],
  ["generated documents", generated],
])("whatever js-yaml reads of %s, the yaml package reads alike", (_, texts) => {
  let read = 0;
  for (const text of texts()) {
    const span = { source: new SourceText("a.yml", text), start: 0, end: text.length };
    const quick = parseQuickly(span);
    if (quick === undefined || quick.kind === "scalar") continue;
    read++;
    expect(() => parseFully(span), text).not.toThrow();
    expect([quick], text).toEqual(parseFully(span));
  }
  expect(read).toBeGreaterThan(ROUNDS / 20);
});

test.each([
  "a: &b c: d",
  "a: !t b: c",
  "&a b: c",
  "a: {b: !t{}}",
  "a: ! [b]",
  "a: !!str 1",
  "a: {b, c: }",
  "a: [b: c]",
  "? a\n: b",
  ": a",
  "a: |\n\nb: c",
  "a: |+\n  b\n\n",
  "a: >\n b\n \n",
  `${"a".repeat(1100)}: b`,
  `a${" ".repeat(1100)}: b`,
])("rare form %#, which js-yaml would accept or place differently, is left to the yaml package", (text) => {
  expect(parseQuickly({ source: new SourceText("a.yml", text), start: 0, end: text.length })).toBeUndefined();
});
