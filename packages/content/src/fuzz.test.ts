import { expect, test } from "vitest";
import { load, world } from "./game.fixture.js";
import { classify, Diagnostics, formatDiagnostic, readMap, readScenarios } from "./index.js";

const ROUNDS = 600;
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
  ..."[]{}:,-#|>'\"!&*?%~\n\t\r 0\u001b\ud800🚪",
  ...["\n---\n", "\n- ", "\n  ", ": ", "<<: ", "*mob", "&mob ", "!type:", "!!set ", "__proto__", "1e999", "null", "? "],
];

/** Damaged copies of a text, the same on every run. */
function* damaged(text) {
  let state = 2024;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  for (let round = 0; round < ROUNDS; round++) {
    let copy = text;
    for (let edits = 1 + below(3); edits > 0; edits--) {
      const [at, from] = [below(copy.length), below(text.length)];
      const insert = [SPLINTERS[below(SPLINTERS.length)], text.slice(from, from + below(30)), ""][below(3)];
      copy = copy.slice(0, at) + insert + copy.slice(at + below(2) * below(12));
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
