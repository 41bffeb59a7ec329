import { defineMeasure } from "@populace/behavior";
import { field } from "@populace/content";
import { expect, test } from "vitest";
import { manualPage } from "../../../../scripts/manual.fixture.js";
import { act, brain, compound, entity, when } from "../authoring.fixture.js";
import { reviewed } from "../review.fixture.js";
import { dice, simulate } from "../simulate.fixture.js";

const compute = (formula, key = "Result") => act("Compute", `key: ${key}, value: ${JSON.stringify(formula)}`);

function valuesOf(formulas, options) {
  const tasks = formulas.map((formula, index) => compute(formula, `R${index}`));
  const { blackboard } = brain("N....", compound("Root", [...tasks, act("Pause")]), options)
    .after(2)
    .inspect("N");
  return formulas.map((_, index) => blackboard[`R${index}`]);
}

function errorIn(yaml) {
  try {
    simulate(".", { yaml });
  } catch ({ diagnostics: [{ at, message, hint }] }) {
    return { under: yaml.split("\n")[at.line - 1].slice(at.column - 1), message, hint };
  }
}

test("random arithmetic, written without brackets where it can be, comes to what JavaScript makes of it", () => {
  const { below, pick } = dice(1);
  const sum = (depth) =>
    Array.from({ length: 1 + below(4) }, () => atom(depth)).reduce((a, b) => `${a} ${pick([..."+-*"])} ${b}`);
  const atom = (depth) => {
    if (depth === 0) return pick(["A", "B", "2", "0.5", "7", "- A", "A / 4"]);
    const [a, b, c] = [sum(depth - 1), sum(depth - 1), sum(depth - 1)];
    return pick([
      `(${a})`,
      `min(${a}, ${b})`,
      `max(${a}, ${b}, ${c})`,
      `abs(${a})`,
      `(${a} < ${b})`,
      `(${a} >= ${b} and ${a} != ${c} or ${b} > ${c})`,
    ]);
  };
  const formulas = Array.from({ length: 40 }, () => sum(below(3))).filter(({ length }) => length < 2000);
  const oracle = (text) =>
    new Function("A", "B", "{ min, max, abs }", `return ${text.replaceAll("and", "&&").replaceAll("or", "||")}`)(
      3,
      -1.25,
      Math,
    );
  expect(formulas.length).toBeGreaterThan(30);
  expect(valuesOf(formulas, { blackboard: { A: 3, B: -1.25 } }).map((value) => value + 0)).toEqual(
    formulas.map((text) => oracle(text) + 0),
  );
});

test("keys, text, measures and the undefined corners of arithmetic", () => {
  const cases = {
    "Yes + No + Absent + Word": 1,
    'Word == "ammo" and "x" != Word': 1,
    "has(Word) + has(Absent)": 1,
    "1 / 0 + sqrt(-4)": 0,
    "not 1 == 2": 1,
    "if(health > 50, clamp(speed, 1, 2), 9)": 2,
    "between(OwnerCoordinates, There)": 3,
    "Größe * twice(Größe)": 8,
  };
  const twice = defineMeasure({
    name: "twice",
    summary: "",
    fields: { key: field.key("any") },
    measure: ({ key }, { blackboard }) => 2 * blackboard.number(key),
  });
  const blackboard = { Yes: true, No: false, Word: "ammo", There: [3.5, 0.5], Größe: 2 };
  expect(valuesOf(Object.keys(cases), { blackboard, features: [{ name: "mine", tags: [twice] }] })).toEqual(
    Object.values(cases),
  );
});

test.each([
  ["Greed * wroth(Item)", "wroth(", 'did you mean "worth"?'],
  ["A && B", "&& B", 'write "and"'],
  ["1 < A < 3", "< 3", 'join them with "and"'],
  ["2 * distance", "distance", "write distance(Place)"],
  ["distance(3)", "3)", "a key's name starts with a capital, as in Target"],
  ["1 + (2", "2", 'expected ")"'],
  ["constructor(A)", "constructor", "a blackboard key's name starts with a capital"],
  ["process.exit(1)", ".exit", "expected an operator, or the end"],
  [`${"(".repeat(50)}1${")".repeat(50)}`, "(((((((((1", "the limit is 40"],
  [Array(1001).fill("1").join("+"), "1+1", "the limit is 2000 characters"],
])("an error is placed at its characters: %#", (formula, under, hint) => {
  const error = errorIn(compound("Root", [compute(formula)]));
  expect([error.under.slice(0, under.length), error.hint]).toEqual([under, hint]);
});

test("an error in a folded block is placed on its own line", () => {
  const yaml =
    "- type: plannerAction\n  id: A\n  tasks: [!type:NoOperator {}]\n  gain: >\n    1 + health\n    + helth\n";
  expect(errorIn(yaml)).toMatchObject({ under: "helth", message: 'no measure is called "helth"' });
});

test("check warns of a key that nothing sets", () => {
  const { found } = reviewed(
    compound("Root", { when: [when("Formula", "is: Gred > 1")], tasks: [act("No")] }) +
      entity("E", "Walker", "HTN, rootTask: Root"),
  );
  expect(found.map(({ message }) => message)).toEqual([expect.stringContaining("Gred")]);
});

test("the page's example frets when it is hurt", () => {
  const [, yaml] = manualPage("formulas").match(/```yaml\n(.*?)```/s);
  const story = simulate("N", {
    yaml: yaml + entity("Npc", "Walker", "HTN, rootTask: Fret"),
    cast: { N: "Npc" },
  }).after(1);
  expect(story.inspect("N").blackboard.Worry).toBeUndefined();
  expect(story.run("damage N 75").after(1).inspect("N").blackboard.Worry).toBe(0.75);
});
