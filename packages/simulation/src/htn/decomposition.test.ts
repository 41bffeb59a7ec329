import { TaskRunner } from "@populace/behavior";
import { Decomposition, Domain, Outcome, planOnce } from "@populace/htn";
import { describe, expect, test } from "vitest";
import { act, brain, call, compound, probe, when } from "../authoring.fixture.js";
import { dice } from "../simulate.fixture.js";

const KEYS = ["A", "B", "C"];
const COMPOUNDS = 5;

/** Compounds call only later ones, from any place in a branch. */
function randomDomain({ below, pick }) {
  const list = (length, make) => Array.from({ length }, make);
  const conditions = () => list(+(below(3) === 0), () => ({ key: pick(KEYS), less: below(2) === 0, value: below(4) }));
  const step = (level) =>
    level < COMPOUNDS - 1 && below(5) < 2
      ? { calls: level + 1 + below(COMPOUNDS - 1 - level) }
      : { operator: pick(["SetFloat", "AddFloat"]), key: pick(KEYS), amount: below(4), conditions: conditions() };
  return list(COMPOUNDS, (_, level) =>
    list(1 + below(3), () => ({ conditions: conditions(), steps: list(1 + below(3), () => step(level)) })),
  );
}

function yamlOf(domain, legacy) {
  const primitives = [];
  const name = (level) => (level === 0 ? "Root" : `C${level}`);
  const tests = (conditions) =>
    conditions.map(({ key, less, value }) =>
      when(less ? "KeyFloatLess" : "KeyFloatGreater", `key: ${key}, value: ${value}`),
    );
  const task = ({ calls, operator, key, amount, conditions }) => {
    if (calls) return legacy ? `{ id: ${name(calls)} }` : call(name(calls));
    const [fields, more] = [`targetKey: ${key}, amount: ${amount}`, `preconditions: [${tests(conditions)}]`];
    if (!legacy) return act(operator, fields, more);
    const id = `P${primitives.length}`;
    primitives.push(
      `- { type: htnPrimitive, id: ${id}, operator: !type:${operator}Operator { ${fields} }, ${more} }\n`,
    );
    return `{ id: ${id} }`;
  };
  const compounds = domain.map((branches, level) =>
    compound(
      name(level),
      ...branches.map(({ conditions, steps }) => ({ when: tests(conditions), tasks: steps.map(task) })),
    ),
  );
  return [...compounds, ...primitives].join("");
}

/** Recurses on copies of the state, so that it has nothing to roll back. */
function naivePlan(domain, [step, ...rest], state, record = [], tasks = []) {
  const hold = (conditions) =>
    conditions.every(({ key, less, value }) => (less ? state[key] < value : state[key] > value));
  if (!step) return { record, tasks };
  if (step.operator) {
    const value = step.amount + (step.operator === "AddFloat" ? state[step.key] : 0);
    if (!hold(step.conditions) || Number.isNaN(value)) return undefined;
    const done = `${step.operator}Operator ${step.key} ${step.amount} = ${value}`;
    return naivePlan(domain, rest, { ...state, [step.key]: value }, record, [...tasks, done]);
  }
  for (const [index, { conditions, steps }] of domain[step.calls].entries()) {
    const plan = hold(conditions) && naivePlan(domain, [...steps, ...rest], state, [...record, index], tasks);
    if (plan) return plan;
  }
  return undefined;
}

function search(sim, running, slice) {
  const runner = sim.world.use(TaskRunner);
  const found = new Decomposition();
  const toBeat = running?.slice(0, running.findLastIndex((branch) => branch > 0) + 1);
  let outcome = Outcome.Unfinished;
  found.begin(sim.world.use(Domain).get("Root"), 1e6);
  while (outcome === Outcome.Unfinished) {
    runner.npc.focus(sim.id("N"));
    outcome = found.advance(runner, toBeat, found.work + slice);
  }
  if (outcome !== Outcome.Found) return undefined;
  return {
    record: found.choices.slice(0, found.choiceCount).map(({ branch }) => branch),
    tasks: found.tasks
      .slice(0, found.taskCount)
      .map(({ name, written }, at) => `${name} ${written.targetKey} ${written.amount} = ${found.effects.values[at]}`),
  };
}

describe.each(["current", "legacy"])("on random domains in the %s dialect", (dialect) => {
  test("it plans as a naive recursion does, whole or in slices, and offers only a lower record", () => {
    const seen = { planned: 0, unplanned: 0, better: 0, noBetter: 0 };
    for (let seed = 0; seed < 40; seed++) {
      const roll = dice(seed + 1000 * dialect.length);
      const domain = randomDomain(roll);
      const sim = brain("N", yamlOf(domain, dialect === "legacy"), { world: { capacity: 2 } });
      const records = [];
      for (let round = 0; round < 12; round++) {
        const state = Object.fromEntries(KEYS.map((key) => [key, roll.pick([undefined, 0, 1, 2, 3])]));
        for (const key of KEYS) sim.run(`set N ${key} ${state[key] ?? null}`);
        const before = sim.inspect("N").blackboard;
        const expected = naivePlan(domain, [{ calls: 0 }], state);
        seen[expected ? "planned" : "unplanned"]++;
        for (const slice of [Infinity, 1]) {
          expect(search(sim, undefined, slice), `seed ${seed}`).toEqual(expected);
          for (const running of records) {
            // Every branch number is one digit, so text order is the order of records.
            const isBetter = expected !== undefined && expected.record.join("") < running.join("");
            seen[isBetter ? "better" : "noBetter"]++;
            expect(search(sim, running, slice), `seed ${seed}`).toEqual(isBetter ? expected : undefined);
          }
        }
        expect(sim.inspect("N").blackboard).toEqual(before);
        if (expected) records.push(expected.record);
      }
    }
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(30);
  });
});

test("a compound is planned in its place, and retried without losing the tasks after it", () => {
  const set = (amount) => [act("SetFloat", `targetKey: A, amount: ${amount}`)];
  const needsTwo = `preconditions: [${when("KeyFloatEquals", "key: A, value: 2")}]`;
  const sim = brain(
    "N",
    compound("Root", [call("Pick"), act("No", "", needsTwo), probe("last")]) +
      compound("Pick", { when: [when("KeyExists", "key: Absent")], tasks: set(2) }, set(1), set(2)),
  );
  const { plan, traversal } = planOnce(sim.world, sim.id("N"), "Root");
  expect(plan.map(({ operator }) => operator)).toEqual(["SetFloatOperator", "NoOperator", "ProbeOperator"]);
  expect(traversal).toEqual([0, 2]);
});

test("an operator or precondition that nothing defines fails its branch, with a warning", () => {
  const sim = brain("N", compound("Root", [act("Fly")], { when: [when("Winged")], tasks: [act("No")] }, [act("No")]));
  expect(planOnce(sim.world, sim.id("N"), "Root").traversal).toEqual([2]);
  expect(sim.warnings).toHaveLength(2);
});

test("endless recursion fails that NPC's plan with one located message, and the others run", () => {
  const sim = brain("N....W", compound("Root", [act("No"), call("Root")]), { cast: { W: "Wanderer" } }).after(2);
  expect(sim.events("planFailed", "N")[0]).toMatchObject({ reason: "recursion" });
  expect(sim.problems).toMatchObject([{ at: { line: 1 }, message: expect.stringContaining('"Root"') }]);
  expect(sim.events("task", "N")).toEqual([]);
  expect(sim.events("task", "W")).not.toEqual([]);
});

test("recursion that ends is planned, across ticks if it is long, within `maximumTasks`", () => {
  const yaml = compound("Root", { when: [when("KeyFloatGreater", "key: A, value: 799")], tasks: [probe("top")] }, [
    act("AddFloat", "targetKey: A, amount: 1"),
    call("Root"),
  ]);
  const sim = brain("N", yaml, { blackboard: { A: 0 } }).after(0.05);
  expect(sim.inspect("N")).toMatchObject({ htn: { planning: true }, blackboard: { A: 0 } });
  expect(sim.after(0.2).inspect("N")).toMatchObject({ task: "ProbeOperator", blackboard: { A: 800 } });

  const capped = `${yaml}- { type: entity, id: Capped, components: [{ type: HTN, rootTask: { task: Root, maximumTasks: 9 } }] }\n`;
  const short = brain("N", capped, { cast: { N: { proto: "Capped", blackboard: { A: 0 } } } }).after(0.1);
  expect(short.events("planFailed")).toMatchObject([{ reason: "tooLong" }]);
});
