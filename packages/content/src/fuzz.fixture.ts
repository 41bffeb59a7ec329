import { expect } from "vitest";
import { classify, formatDiagnostic } from "./index.js";

// A longer hunt: FUZZ_ROUNDS=100000 FUZZ_SEED=7 vitest run --testTimeout=0 src/fuzz
export const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 500);
const SEED = Number(process.env.FUZZ_SEED ?? 2024);
export const WORLD = `seed: 1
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

export function dice() {
  let state = SEED;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

/** Damaged copies of a text, the same on every run. */
export function* damaged(text) {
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

/** `read` gives the diagnostics of a text: none for `sound`, and located, printable ones for its damaged copies. */
export function expectDamageReported(sound, read) {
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
}
