import { readdirSync, readFileSync } from "node:fs";
import { defineOperator } from "@populace/behavior";
import { Diagnostics, memoryFiles } from "@populace/content";
import { readWorld } from "@populace/maps";
import { loadSimulation, runScenario } from "@populace/simulation";
import { describe, expect, test } from "vitest";

const BUILT_IN = new URL("../../../../prototypes/built-in/", import.meta.url);
const builtIn = readdirSync(BUILT_IN, { recursive: true })
  .filter((path) => path.endsWith(".yml"))
  .map((path) => ({ path, bytes: readFileSync(new URL(path, BUILT_IN)) }));

// The dummy has 100 health for ticks 0 to 30, 70 up to tick 60, 40 up to tick 90, and is then dead.
const STAGE = `
grids: [{ tiles: "..........\\n.........." }]
spawn:
  - { proto: Walker, name: ann, at: [0.5, 0.5], blackboard: { FollowTarget: bob, Mood: calm } }
  - { proto: Dummy, name: bob, at: [9.5, 1.5] }
  - { proto: Dummy, name: cat, at: [5.5, 1.5] }
script:
  - { time: 0, run: goto ann 8.5 0.5 }
  - { time: 1, run: damage bob 30 }
  - { time: 2, run: damage bob 30 }
  - { time: 3, run: damage bob 40 }
  - { time: 4, run: set ann Target cat }
  - { time: 5, run: despawn cat }
  - { time: 6, run: spawn Crew 1.5 1.5 dan }
`;

function load(expectations, { stage = STAGE, yaml = "", features } = {}) {
  const list = [expectations].flat().map((entry) => `  - { ${entry} }\n`);
  const files = memoryFiles({ "npcs.yml": yaml });
  const diagnostics = new Diagnostics();
  const bytes = `expect:\n${list.join("") || "  []\n"}prototypes: npcs.yml${stage}`;
  const definition = readWorld({ path: "test.yml", bytes }, files, diagnostics);
  const simulation = loadSimulation({ files, builtIn, now: () => 0 }, definition, { features }, diagnostics);
  return { simulation, definition, diagnostics };
}

function run(expectations, options) {
  const { simulation, definition, diagnostics } = load(expectations, options);
  expect(diagnostics.list().filter(({ severity }) => severity === "error")).toEqual([]);
  return runScenario(simulation, definition);
}

describe("verdicts", () => {
  const HIT = "entity: bob, event: damaged";
  test.each([
    ["within: 2, entity: bob, health: 70", 31],
    ["within: 2, entity: bob, health: '70'", 31],
    ["always: 1, entity: bob, health: 100", 30],
    ["never: 3, entity: bob, life: dead", 90],
    ["after: 1.5, within: 0, entity: bob, health: { above: 40, atMost: 70 }", 45],
    ["after: 1.1, always: 0.5, entity: bob, health: 70", 48],
    ["always: 1, entity: cat, near: bob, distance: 4, in: [5, 1, 1, 1], task: null", 30],
    ["never: 1, entity: cat, near: bob, distance: 3.9", 30],
    ["within: 9, entity: ann, key: { Target: cat, Mood: { oneOf: [calm, cross] } }", 121],
    ["after: 4.5, within: 9, entity: ann, key: { Target: null }", 151],
    ["within: 9, entity: cat, exists: false", 151],
    ["within: 9, entity: dan, inspect: { htn.root: FollowOrRoam, factions: { contains: Crew } }", 181],
    ["always: 1, entity: bob, inspect: { velocity: [0, 0], velocity.1: { not: 1 }, goal.0: null }", 30],
    ["within: 9, proto: Dummy, count: any, life: dead", 91],
    ["within: 9, proto: Dummy, count: all, life: dead", 151],
    ["always: 5, proto: Dummy, count: 2", 150],
    ["within: 9, proto: Dummy, event: removed", 151],
    [`within: 9, ${HIT}, with: { amount: 40 }`, 91],
    [`within: 9, ${HIT}, health: 40`, 61],
    [`within: 9, ${HIT}, count: { atLeast: 2 }`, 61],
    [`within: 2.5, ${HIT}, count: 2`, 75],
    [`never: 1, ${HIT}`, 30],
    [`after: 1, within: 0.1, ${HIT}`, 31],
    [`within: 2, ${HIT}, then: [{ within: 2, ${HIT} }, { never: 0.5, ${HIT} }]`, 76],
    [`within: 4, ${HIT}, with: { health: 0 }, then: [{ within: 1, event: died }]`, 91],
  ])("%s is met at tick %i", (expectation, tick) => {
    expect(run(expectation)).toMatchObject({ tick, failures: [] });
  });

  test.each([
    ["within: 1, entity: bob, health: 70", 30, "bob: health 100"],
    ["always: 1.01, entity: bob, health: 100", 31, "bob: health 70"],
    ["never: 9, entity: bob, life: dead", 91, "bob: life dead"],
    ["always: 1, entity: ann, task: WaitOperator", 0, "ann: task none"],
    ["always: 9, entity: cat, life: alive", 151, "cat is not there"],
    ["within: 1, entity: cat, near: bob", 30, "cat: 4 m from bob"],
    ["always: 9, proto: Dummy, count: all, health: 100", 31, "1 of 2; bob: health 70; cat: health 100"],
    ["within: 1, proto: Crew, count: all, life: alive", 30, "no Crew was there at any time in the span"],
    ["never: 1, entity: dan, life: dead", 30, "dan was not there at any time in the span"],
    ["never: 1, entity: dan, event: died", 30, "dan was not there at any time in the span"],
    ["never: 1, entity: ann, near: dan", 30, "nothing to measure"],
    ["never: 1, entity: ann, inspect: { sped: 0 }", 30, 'nothing to measure for "sped 0"'],
    [`never: 9, ${HIT}`, 31, "damaged for bob at tick 30, with amount 30, health 70, by none"],
    [`within: 9, ${HIT}, count: 2`, 91, "3 such events"],
    [`within: 2, ${HIT}, count: 2`, 60, "damaged for bob at tick 30"],
    [`within: 2, ${HIT}, with: { amount: 5 }`, 60, "no such event; the last of its type was damaged"],
    [`after: 1.01, within: 0.5, ${HIT}`, 46, "no such event"],
    ["within: 2, entity: cat, event: damaged", 60, "no such event"],
    [`within: 4, event: died, then: [{ within: 1, ${HIT} }]`, 121, "no such event"],
  ])("%s fails at tick %i", (expectation, tick, actual) => {
    expect(run(expectation)).toMatchObject({ tick, failures: [{ actual: expect.stringContaining(actual) }] });
  });
});

test.each([
  [[], "error", "at least one expectation"],
  ["within: 1, entity: bob, helth: 1", "error", 'did you mean "health"'],
  ["within: 1, entity: bob, health: { above: 1, belw: 5 }", "error", 'did you mean "below"'],
  ["within: 1, entity: bob, health: {}", "error", "a comparison"],
  ["within: 1, entity: bob, life: alive, health: ", "error", '"health" has no value'],
  ["within: 1, entity: bob, life: dead, key: {}", "error", '"key" has no value'],
  ["never: 1, event: moveFailed, reason: stuck", "error", '"with'],
  ["entity: bob, health: 1", "error", 'needs "within"'],
  ["within: 1, never: 1, event: died", "error", "cannot have both"],
  ["within: 1, entity: bob", "error", "tests nothing"],
  ["within: 1, health: 1", "error", "whom it tests"],
  ["always: 1, proto: Dummy, health: 1", "error", 'needs "count"'],
  ["always: 1, event: died", "error", "cannot hold"],
  ["never: 0, event: died", "error", "0 seconds"],
  ["never: 1, event: deid", "error", 'did you mean "died"'],
  ["never: 1, event: died, with: { killer: ann }", "error", 'no field "killer"'],
  ["never: 1, event: died, with: { by: anne }", "error", 'did you mean "ann"'],
  ["never: 1, event: moveFailed, with: { reason: stuk }", "error", 'did you mean "stuck"'],
  ["never: 1, event: spawned, with: { proto: Xneo }", "error", 'did you mean "Xeno"'],
  ["never: 1, entity: bobb, life: dead", "error", 'did you mean "bob"'],
  ["never: 1, proto: Dumy, count: any", "error", 'did you mean "Dummy"'],
  ["never: 1, proto: Xeno, count: any", "warning", "spawns no Xeno"],
  ["never: 1, entity: ann, task: WaitOperater", "error", 'did you mean "WaitOperator"'],
  ["never: 1, entity: ann, task: SpeakOperator", "error", "never the running task"],
  ["never: 1, entity: ann, key: { Targit: bob }", "error", 'did you mean "Target"'],
  ["never: 1, entity: ann, key: { Target: bobb }", "error", 'did you mean "bob"'],
  ["never: 1, entity: ann, inspect: { sped: 0 }", "warning", 'did you mean "speed"'],
  ["never: 1, entity: ann, in: [50, 0, 5, 5]", "error", "off the map"],
  ["within: 1, entity: bob, life: alive", "warning", "cannot fail"],
  ["within: 1, event: died, then: [{ never: 1, event: deid }]", "error", 'did you mean "died"'],
])("%s is reported on its line", (expectation, severity, words) => {
  const found = load(expectation).diagnostics.list();
  expect(found).toMatchObject([{ severity, at: { file: "test.yml", line: 2 } }]);
  expect(`${found[0].message} ${found[0].hint}`).toContain(words);
});

test("a failure has its line, the map at that tick, and what why says of the subject", () => {
  const { simulation, definition } = load(["always: 9, entity: cat, life: alive", "never: 9, entity: bob, life: dead"]);
  const why = (args) => ({ text: `about ${simulation.world.label(args.entity(0))}` });
  simulation.addCommand({ name: "why", parameters: "ENTITY", summary: "", changesWorld: false, run: why });
  const [failure] = runScenario(simulation, definition).failures;
  expect(failure).toMatchObject({ at: { line: 3 }, wanted: "never, for 9 s, bob: life dead", why: "about bob" });
  expect(failure.map.rows[0]).toMatch(/^\.{8}@\. {2}@ ann/);
  expect(failure.map.rows[1]).toBe(".....D...%  D cat (5.5, 1.5)  % bob (9.5, 1.5)");
});

test("a large map is cropped round the subject", () => {
  const tiles = JSON.stringify(Array(200).fill(".".repeat(200)).join("\n"));
  const stage = `\ngrids: [{ tiles: ${tiles}, origin: [-50, 0] }]\nspawn: [{ proto: Dummy, name: bob, at: [90.5, 120.5] }]`;
  const [{ map }] = run("always: 1, entity: bob, health: 1", { stage }).failures;
  expect(map.rows.length).toBeLessThan(30);
  expect(map.rows[120 - map.origin[1]].indexOf("D")).toBe(90 - map.origin[0]);
});

test("a script line that fails, fails the test", () => {
  const stage = `${STAGE}  - { time: 5.5, run: damage cat 1 }`;
  const { tick, failures } = run("never: 9, event: shot", { stage });
  expect([tick, failures]).toMatchObject([166, [{ at: { line: 17 }, actual: expect.stringContaining('"cat"') }]]);
});

const compound = (id, ...branches) =>
  `- type: htnCompound\n  id: ${id}\n  branches:\n${branches.map((branch) => `    - { ${branch} }\n`).join("")}`;
const tasks = (...ids) => `tasks: [${ids.map((id) => `{ id: ${id} }`)}]`;
const NEVER = "preconditions: [!type:KeyExistsPrecondition { key: Target }]";
const THINKER = "- { type: entity, id: Thinker, components: [{ type: HTN, rootTask: Root }] }\n";
const ALONE = '\ngrids: [{ tiles: "..." }]\nspawn: [{ proto: Thinker, at: [0.5, 0.5] }]';

test("an operator that throws fails the test, at its place", () => {
  const start = () => {
    throw new Error("boom");
  };
  const features = [{ name: "game", tags: [defineOperator({ name: "Bomb", summary: "", start })] }];
  const yaml = THINKER + compound("Root", "tasks: [!type:HTNPrimitiveTask { operator: !type:Bomb {} }]");
  expect(run("never: 9, event: shot", { stage: ALONE, yaml, features }).failures).toMatchObject([
    { at: { file: "npcs.yml", line: 5 }, actual: expect.stringContaining("boom") },
  ]);
});

test("coverage follows a record through nested compounds, and leaves out what no brain can reach", () => {
  const yaml =
    THINKER +
    compound("Root", `${NEVER}, ${tasks("Unused")}`, tasks("Outer", "Last")) +
    compound("Outer", tasks("Inner")) +
    compound("Inner", `${NEVER}, ${tasks()}`, `${NEVER}, ${tasks()}`, tasks("Pause")) +
    compound("Last", `${NEVER}, ${tasks()}`, tasks("Pause")) +
    compound("Unused", tasks("Pause")) +
    compound("Unreached", tasks("Pause"));
  const { coverage } = run("never: 1, event: shot", { stage: ALONE, yaml });
  const lines = (isTaken) =>
    coverage
      .filter(({ at, hits }) => at.file === "npcs.yml" && hits > 0 === isTaken)
      .map(({ at }) => at.line)
      .sort((a, b) => a - b);
  expect(lines(true)).toEqual([6, 10, 16, 21]);
  expect(lines(false)).toEqual([5, 14, 15, 20, 25]);
});

test("testing does not change the run", () => {
  const expectation = "after: 7, always: 3, entity: dan, inspect: { life: alive }";
  const [tested, plain] = [load(expectation), load(expectation)];
  const { tick } = runScenario(tested.simulation, tested.definition);
  while (plain.simulation.world.tick < tick) plain.simulation.step();
  expect([tick, tested.simulation.hash()]).toEqual([300, plain.simulation.hash()]);
});
