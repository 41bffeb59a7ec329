import { expect, test } from "vitest";
import { stringify } from "yaml";
import { SourceText } from "./files/source-text.js";
import { load, world } from "./game.fixture.js";
import { classify, Diagnostics, formatDiagnostic, readMap, readScenarios } from "./index.js";
import { parseQuickly } from "./yaml/fast-parser.js";
import { parseFully } from "./yaml/full-parser.js";

// A longer hunt: FUZZ_ROUNDS=100000 FUZZ_SEED=7 vitest run --testTimeout=0 content/src/fuzz
const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 500);
const SEED = Number(process.env.FUZZ_SEED ?? 2024);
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
const MAP = "type octile\nheight 2\nwidth 3\nmap\n..@\nT..\n";
const SCENARIOS = "version 1\n0\ta.map\t3\t2\t0\t0\t2\t1\t2.41\n";
const WORLD = `seed: 1
prototypes: [npcs]
grids:
  - id: a
    legend: { A: [Door] }
    tiles: |
      ####
      #.A+
  - { id: b, file: a.map, origin: [9, 0] }
portals: [{ id: p, from: [1, 1], to: [9, 0] }]
spawn:
  - { proto: Mob, count: 2, in: [0, 0, 2, 2], blackboard: { A: 1 } }
script: [{ time: 0, run: list }]
`;
const SPLINTERS = [
  ..."\u00a0\u3000\ufeff\u0301：２\\",
  ...["\n...\n", "\n%YAML 1.2\n", "\n```\n", " |\n", " #", "2,5", "!type:CreateVariants {values: [A, B]}"],
  ..."[]{}:,-#|>'\"!&*?%~\n\t\r 0\u001b\ud800🚪",
  ...["\n---\n", "\n- ", "\n  ", ": ", "<<: ", "*mob", "&mob ", "!type:", "!!set ", "__proto__", "1e999", "null", "? "],
];

function dice() {
  let state = SEED;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

/** Damaged copies of a text, the same on every run. */
function* damaged(text) {
  const below = dice();
  for (let round = 0; round < ROUNDS; round++) {
    let copy = text;
    for (let edits = 1 + below(3); edits > 0; edits--) {
      const [at, from] = [below(copy.length), below(text.length)];
      const insert = [SPLINTERS[below(SPLINTERS.length)], text.slice(from, from + below(30)), ""][below(3)];
      copy = copy.slice(0, at) + insert + copy.slice(at + below(2) * below(12));
      if (below(3) > 0) continue;
      const lines = copy.split("\n");
      const [line] = lines.splice(below(lines.length), 1);
      lines.splice(below(lines.length), 0, " ".repeat(below(3) * below(5)) + line.slice(below(3)));
      copy = lines.join("\n");
    }
    yield copy;
  }
}

function reported(read) {
  const diagnostics = new Diagnostics();
  read(diagnostics);
  return diagnostics;
}

const map = readMap({ path: "a.map", bytes: MAP }, new Diagnostics());

test.each([
  ["prototypes", PROTOTYPES, (bytes) => load(bytes).diagnostics],
  ["worlds", WORLD, (bytes) => world(bytes, { "worlds/a.map": MAP }).diagnostics],
  ["maps", MAP, (bytes) => reported((to) => readMap({ path: "a.map", bytes }, to))],
  ["scenarios", SCENARIOS, (bytes) => reported((to) => readScenarios({ path: "a.scen", bytes }, map, to))],
])("damaged %s give located, printable diagnostics and never throw", (_, sound, read) => {
  expect(read(sound).list()).toEqual([]);
  let refused = 0;
  for (const bytes of damaged(sound)) {
    const diagnostics = read(bytes);
    classify({ path: "a.yml", bytes });
    if (diagnostics.hasErrors) refused++;
    const lines = bytes.split(/\r\n?|\n/);
    for (const diagnostic of diagnostics.list()) {
      const { line, column } = diagnostic.at;
      expect(column, bytes).toBeGreaterThan(0);
      expect(column, bytes).toBeLessThanOrEqual(lines[line - 1].length + 1);
      expect(formatDiagnostic(diagnostic).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
    }
  }
  expect(refused).toBeGreaterThan(ROUNDS / 4);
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
