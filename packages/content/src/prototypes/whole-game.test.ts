import { expect, test } from "vitest";
import { brief, load } from "../game.fixture.js";
import { Diagnostics } from "../index.js";

const IDLE = "- {type: htnCompound, id: Idle, branches: []}";
const BRAIN = "  - type: HTN\n    rootTask: Idle\n";
const entity = (id, rest, parent = "") => `- type: entity\n  id: ${id}\n  parent: ${parent}\n  components:\n${rest}`;
const foreign = (count) => Array.from({ length: count }, (_, index) => `  - type: Gadget${index}\n`).join("");
const saidOf = (...texts) => load({ ...texts }, IDLE).said;
const BROKEN = "  - type: Sprite\n    state: [\n";

test("many unknown components share one warning, and a typo among them is an error", () => {
  const mobs = Array.from({ length: 5 }, (_, index) => entity(`Mob${index}`, "  - type: Transforms\n", "Base"));
  expect(saidOf(entity("Base", `${foreign(60)}${BRAIN}  - type: Bdoy\n`), ...mobs)).toEqual([
    expect.stringMatching(
      /^5:11 warning: 61 unknown components are passed over x65 \| the commonest are "Transforms", /,
    ),
    expect.stringContaining('67:11 error: unknown component "Bdoy" | did you mean "Body"?'),
  ]);
  expect(saidOf(entity("Base", foreign(3) + BRAIN))).toHaveLength(3);
});

test("so do the fields that a game's own component has and ours lacks", () => {
  const fields = Array.from({ length: 20 }, (_, index) => `    organ${index}: x\n`).join("");
  expect(saidOf(entity("Mob", `  - type: Body\n${fields}    sped: 2\n${BRAIN}`))).toEqual([
    expect.stringContaining("20 unknown fields of components are passed over x20"),
    '26:5 error: unknown field "sped" in the Body component | did you mean "speed"?',
  ]);
});

test("a name that is a letter from ours is a game's own if its fields are, and if it is another word or the files have other such names", () => {
  const errors = (...texts) => saidOf(...texts).filter((line) => line.includes(" error: "));
  const bodes = entity("Mob", `${BRAIN}  - {type: Bode, omen: ill}\n`);
  const action = "- {type: action, id: Jump, icon: up.png}";
  expect(errors(bodes, entity("Crate", foreign(1)), action, "- {type: recipe, id: Soup}")).toEqual([]);
  expect(errors(bodes, action.replace("action", "factoin"))).toMatchObject([expect.stringContaining('"factoin"')]);
  expect(errors(bodes.replace("omen: ill", "omen: ill, speed: 1"), entity("Crate", foreign(1)))).toHaveLength(1);
});

test("a typo that is copied to many places is still one, in files that are not another game's", () => {
  const mobs = Array.from({ length: 9 }, (_, index) => entity(`Mob${index}`, `${BRAIN}${foreign(2)}  - type: Bdoy\n`));
  expect(saidOf(...mobs).filter((line) => line.includes(" error: "))).toHaveLength(9);
});

test("typos are looked for in a game's folder, but not in its furniture", () => {
  const typo = "  - {type: Body, sped: 1}\n";
  const furniture = [entity("Thing", foreign(20)), entity("Crate", typo, "Thing")];
  expect(saidOf(...furniture)).toEqual([]);
  expect(saidOf(...furniture, entity("Ours", typo))).toEqual([expect.stringContaining('error: unknown field "sped"')]);
});

test.each([
  ["a repeated key in another kind", "- {type: recipe, id: A, time: 1, time: 2}"],
  ["a list for a key in another kind", "- {type: recipe, id: A, by: {[a, b]: c}}"],
  ["a repeated key in furniture", entity("Crate", "  - {type: Body, speed: 1, speed: 2}\n")],
  ["a repeated name of a mob", `${entity("Mob", BRAIN)}  name: a\n  name: b\n`],
])("%s is not remarked on", (_, text) => {
  expect(saidOf(text)).toEqual([]);
});

test.each([
  ["a repeated key in a mob's foreign component", entity("Mob", `${BRAIN}  - {type: Sprite, a: 1, a: 2}\n`)],
  ["bad YAML in another kind", "- type: recipe\n  id: A\n  result: [\n"],
  ["bad YAML in furniture", entity("Crate", `  - type: Faction\n${BROKEN}`, "Thing")],
  ["another tool's list", "- name: build\n  run: make\n"],
])("%s is only a warning, and the rest loads", (_, text) => {
  const { content, said } = load({ a: text, b: entity("Guard", BRAIN) }, IDLE);
  expect(said).toEqual([expect.stringContaining(" warning: ")]);
  expect(content.brainIds()).toContain("Guard");
});

test.each([
  ["bad YAML in a mob", [entity("Mob", BROKEN + BRAIN)]],
  [
    "bad YAML in a mob's heir",
    [entity("Heir", BROKEN, "\n  - Thing\n  - Mob # brainy"), entity("Mob", BRAIN), entity("Thing", "")],
  ],
  ["bad YAML in a mob's ancestor", [entity("Base", BROKEN), entity("Mob", BRAIN, "Base")]],
  ["bad YAML in an entity with only our components", [entity("Crate", "  - type: Body\n    speed: [\n")]],
  ["bad YAML in a misspelt kind", ["- type: htnCompund\n  id: A\n  branches: [\n"]],
  ["a compound indented into another kind", ["- type: recipe\n  id: A\n - type: htnCompound\n   id: B\n"]],
  ["a compound without its dash", ["- type: recipe\n  id: A\n  type: htnCompound\n  branches: []\n"]],
  ["a brain without its dash", [entity("Mob", "  - type: Sprite\n    type: HTN\n")]],
  ["a repeated field of our component", [entity("Mob", `${BRAIN}    rootTask: Idle\n`)]],
  [
    "a repeated key that an alias brings in",
    [`- {type: x, a: &a {A: 1, A: 2}}\n${entity("Mob", `${BRAIN}    blackboard: *a\n`)}`],
  ],
])("%s could hide something of ours, and is one error", (_, texts) => {
  expect(saidOf(...texts).filter((line) => line.includes(" error: "))).toHaveLength(1);
});

test("furniture that could not be read is an error once it is used", () => {
  const diagnostics = new Diagnostics();
  expect(load(entity("Crate", BROKEN)).content.entity("Crate", diagnostics)).toBeUndefined();
  expect(diagnostics.list().map(brief)).toEqual([expect.stringContaining("error: this is not valid YAML")]);
});

test("CreateVariants makes an entity of each id", () => {
  const { content, said } = load(`- type: entity
  id: !type:CreateVariants { values: [Slow, Fast] }
  components:
  - type: Body
    speed: !type:CreateVariants { values: [1, 9] }
`);
  expect(said).toEqual([]);
  expect(["Slow", "Fast"].map((id) => content.entity(id).components.at(-1).fields.speed)).toEqual([1, 9]);
});
