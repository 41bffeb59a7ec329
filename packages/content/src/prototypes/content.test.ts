import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CORPUS, compound, faction, game, load, NO_CORPUS } from "../game.fixture.js";

const calling = (id, other) => `- {type: htnCompound, id: ${id}, branches: [{tasks: [{id: ${other}}]}]}\n`;
const linkOf = (prototype) => prototype.branches[0].tasks[0].link;

test("references cross files, and may form cycles", () => {
  const { content, said } = load({ "b.yml": calling("B", "A"), "a.yml": calling("A", "B") });
  expect(said).toEqual([]);
  const [a, b] = content.all(compound);
  expect([a.id, a.at.file, linkOf(a).kind]).toEqual(["A", "a.yml", "htnCompound"]);
  expect(linkOf(a).value).toBe(b);
  expect(linkOf(b).value).toBe(a);
});

test("every error comes at once, and a broken compound still exists", () => {
  const { said } = load(`- type: htnCompound
  id: Broken
  branches:
    - preconditions: 3
      tasks:
        - !type:HTNPrimitiveTask
          operator: !type:MoveToOperator
            tolerance: wide
            pathfindInPlanning: maybe
        - !type:HTNCompoundTask
          task: Missing
${calling("Caller", "Broken")}`);
  expect(said.map((line) => line.split(" ")[0])).toEqual(["4:22", "8:24", "9:33", "11:17"]);
});

test("a syntax error costs only its own prototype", () => {
  const { said, content } = load(`- type: htnCompound
  id: Unclosed
  branches: [{tasks: [
- type: htnCompound
  id: Crooked
    branches: []
${calling("A", "Unclosed")}${calling("B", "Crooked")}${calling("C", "Missing")}`);
  expect(said).toEqual([
    expect.stringMatching(/^3:\d+ error: this is not valid YAML/),
    expect.stringMatching(/^5:\d+ error: this is not valid YAML/),
    expect.stringMatching(/^9:\d+ error: no compound or primitive is called "Missing"/),
  ]);
  expect(content.get(compound, "A")).toBeDefined();
});

test("an id that is both a compound and a primitive is an error where it is used", () => {
  const { said } = load(`${calling("A", "A")}- {type: htnPrimitive, id: A, operator: !type:MoveToOperator {}}`);
  expect(said).toEqual([expect.stringContaining('error: "A" is both a compound and a primitive')]);
});

test("a user's prototype replaces the built-in one, under any alias of its kind", () => {
  const builtIn = "- {type: npcFaction, id: Crew, hostile: [Crew]}";
  const { content, said } = load("- {type: faction, id: Crew}", builtIn);
  expect(said).toEqual([]);
  expect(content.get(faction, "Crew").hostile).toEqual([]);
  expect(load("", builtIn).content.get(faction, "Crew").hostile).toEqual(["Crew"]);
});

test("two of the user's alike are the same error in either order, naming both places", () => {
  const [a, b] = ["- {type: faction, id: Crew}", "- {type: npcFaction, id: Crew}"];
  const errors = load({ "a.yml": a, "b.yml": b }).diagnostics.list();
  expect(errors).toMatchObject([{ at: { file: "b.yml" }, message: expect.stringContaining("a.yml:1:23") }]);
  expect(load({ "b.yml": b, "a.yml": a }).diagnostics.list()).toEqual(errors);
});

test("keys take the same slots in any order of files", () => {
  const waiting = (id) => `- {type: htnPrimitive, id: ${id}, operator: !type:WaitOperator {key: ${id}}}`;
  expect(load({ x: waiting("B"), y: waiting("A") }).content.keys.find("A")).toBe(2);
  expect(load({ x: waiting("A"), y: waiting("B") }).content.keys.find("A")).toBe(2);
});

test("an unknown faction is only a warning, unless it is a typo", () => {
  expect(load("- {type: faction, id: Crew, hostile: [Crow, Pirates]}").said).toEqual([
    '1:39 error: no faction is called "Crow" | did you mean "Crew"? If not, define it',
    '1:45 warning: no faction is called "Pirates" | define it, or load the file that does',
  ]);
});

test("another game's kinds pass quietly, but a slip for one of ours does not", () => {
  expect(load("- {type: reaction, id: A}\n- {type: entityTable, id: B}\n- {type: tile}").said).toEqual([]);
  expect(load(`- {type: htnCompund, id: Idle}\n${calling("A", "Idle")}`).said).toEqual([
    expect.stringContaining('1:10 error: unknown prototype type "htnCompund" | did you mean "htnCompound"?'),
    expect.stringContaining('| the one at user.yml:1:10 has the unknown type "htnCompund"'),
  ]);
});

test.each([
  ["- {tpye: htnCompound, id: Idle}", 'a prototype needs the field "type" | did you mean "type" instead of "tpye"?'],
  [
    "- {type: htnCompound, ID: Idle, branches: []}",
    'a compound needs the field "id" | did you mean "id" instead of "ID"?',
  ],
  ["type: htnCompound\nid: Idle\nbranches: []", "this prototype is not in a list"],
])("%j is one error, and none for those who use it", (text, message) => {
  expect(load({ a: text, b: calling("A", "Idle") }).said).toEqual([expect.stringContaining(message)]);
});

test("a world among the prototypes is passed over, and other YAML with a warning", () => {
  expect(load("grids: []").said).toEqual([]);
  expect(load("jobs: []").said).toEqual([expect.stringContaining("warning: this is not a list of prototypes")]);
});

test("a kind's own check sees linked prototypes, and only sound content", () => {
  const check = (prototype, diagnostics) => diagnostics.warn(prototype.at, `calls ${linkOf(prototype).value.id}`);
  const features = [{ ...game, kinds: [{ ...compound, check }] }];
  expect(load(calling("A", "A"), {}, features).said).toEqual(["1:27 warning: calls A"]);
  expect(load(calling("A", "Missing"), {}, features).said).toEqual([expect.stringContaining("error")]);
});

describe.skipIf(NO_CORPUS)("Space Station 14's own files (skipped without the corpus)", () => {
  test.each(["current", "legacy"])("the %s dialect loads without errors", (dialect) => {
    const folder = `${CORPUS}/ss14/${dialect}`;
    const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".yml"));
    const { content, said } = load(Object.fromEntries(names.map((name) => [name, readFileSync(`${folder}/${name}`)])));
    expect(said.filter((line) => line.includes(" error: "))).toEqual([]);
    expect(content.get(compound, "TurretCompound").branches).toHaveLength(2);
  });
});
