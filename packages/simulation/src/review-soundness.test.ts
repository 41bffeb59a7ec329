import { Blackboards, defineOperator, TaskRunner } from "@populace/behavior";
import { Decomposition, Domain, Outcome } from "@populace/htn";
import { expect, test } from "vitest";
import { z } from "zod";
import { act, call, compound, when } from "./authoring.fixture.js";
import { reviewed } from "./review.fixture.js";
import { dice } from "./simulate.fixture.js";

/** Many of these domains recurse without end, and any plan that they have is far shorter. */
const MAX_TASKS = 1000;
const IDS = ["C0", "C1", "C2", "C3"];
/** Every blackboard that the conditions below can tell apart. */
const STATES = [undefined, true, false].flatMap((A) => [undefined, 0, 1, 1.5, 2, 3].map((N) => ({ A, N })));
const some = ({ below }, most, make) => Array.from({ length: below(most + 1) }, (_, index) => make(index));

function planIn(story, root, state) {
  const blackboards = story.world.use(Blackboards);
  for (const [name, value] of Object.entries(state))
    blackboards.write(story.id("N"), blackboards.keys.slot(name), value);
  const runner = story.world.use(TaskRunner);
  const search = new Decomposition();
  runner.npc.focus(story.id("N"));
  search.begin(story.world.use(Domain).get(root), MAX_TASKS);
  const isFound = search.advance(runner, undefined, Infinity) === Outcome.Found;
  return isFound ? search.tasks.slice(0, search.taskCount) : undefined;
}

/** Each branch ends in a mark, which notes that the planner got that far. */
function randomDomain(random) {
  const { pick, next } = random;
  const condition = () =>
    pick([
      when("KeyBoolEquals", `key: A, value: ${pick([true, false])}`),
      when(pick(["KeyExists", "KeyNotExists"]), `key: ${pick(["A", "N"])}`),
      when(pick(["KeyFloatLess", "KeyFloatGreater", "KeyFloatEquals"]), `key: N, value: ${pick([1, 2])}`),
    ]);
  const conditions = () => (next() < 0.5 ? [] : some(random, 2, condition));
  const operator = () =>
    pick([["No"], ["SetBool", `targetKey: A, value: ${pick([true, false])}`], ["AddFloat", "targetKey: N, amount: 1"]]);
  const task = () => {
    const [name, fields] = operator();
    return next() < 0.3 ? call(pick(IDS)) : act(name, fields, `preconditions: [${conditions()}]`);
  };
  const branch = (label) => ({
    when: conditions(),
    tasks: [...some(random, 2, task), act("Mark", `label: '${label}'`)],
  });
  return IDS.map((id) =>
    compound(id, ...Array.from({ length: 1 + random.below(3) }, (_, index) => branch(`branch ${index} of "${id}"`))),
  ).join("");
}

test("the planner never reaches a branch, nor plans a compound, that the review says it cannot", () => {
  const marks = new Set();
  const plan = ({ label }) => marks.add(label) && true;
  const mark = defineOperator({
    name: "MarkOperator",
    summary: "",
    fields: { label: z.string() },
    alwaysPlans: () => true,
    plan,
  });
  const claims = { unreached: 0, endless: 0 };
  for (let seed = 0; seed < 150; seed++) {
    const story = reviewed(randomDomain(dice(seed)), {
      features: [{ name: "marks", tags: [mark] }],
      world: { capacity: 2 },
    });
    const said = (pattern) => story.found.flatMap(({ message }) => pattern.exec(message)?.[1] ?? []);
    const unreached = said(/^(.*) can never be reached/);
    const endless = said(/without an exit: (.*)/).flatMap((cycle) => cycle.split(" > "));
    marks.clear();
    const planned = IDS.filter((id) => STATES.filter((state) => planIn(story, id, state)).length > 0);
    expect(
      unreached.filter((label) => marks.has(label)),
      `seed ${seed}`,
    ).toEqual([]);
    expect(
      endless.filter((id) => planned.includes(id)),
      `seed ${seed}`,
    ).toEqual([]);
    claims.unreached += unreached.length;
    claims.endless += endless.length;
  }
  expect(Math.min(claims.unreached, claims.endless)).toBeGreaterThan(30);
});

/** A planner with the faults that the review warns of: its queue is first in, first out, and a rollback empties it. */
function planBreadthFirst(domain, root, state) {
  const holds = (key) => key === undefined || state[key];
  const checkpoints = [];
  let [queue, plan] = [[{ id: root, from: 0 }], []];
  while (queue.length > 0) {
    const { id, from = 0, key, say } = queue.shift();
    const branch = id ? domain[id].findIndex((it, index) => index >= from && holds(it.key)) : -1;
    if (branch >= 0) {
      checkpoints.push({ id, from: branch + 1, length: plan.length });
      queue.push(...domain[id][branch].tasks);
    } else if (!id && holds(key)) plan.push(say);
    else if (checkpoints.length === 0) return undefined;
    else {
      queue = [checkpoints.pop()];
      plan = plan.slice(0, queue[0].length);
    }
  }
  return plan;
}

test("a domain with no warning of order or rollback is planned alike, and most of those with one are not", () => {
  const flags = ["A", "B", "C", "D", "E"];
  const states = Array.from({ length: 32 }, (_, bits) =>
    Object.fromEntries(flags.map((key, bit) => [key, !!(bits & (1 << bit))])),
  );
  const counts = { quiet: 0, warned: 0, confirmed: 0 };
  for (let seed = 0; seed < 200; seed++) {
    const random = dice(seed);
    let lines = 0;
    const key = () => (random.next() < 0.4 ? random.pick(flags) : undefined);
    const task = (later) =>
      later.length > 0 && random.next() < 0.35 ? { id: random.pick(later) } : { key: key(), say: `s${lines++}` };
    const branch = (later) => ({ key: key(), tasks: [task(later), ...some(random, 1, () => task(later))] });
    const domain = Object.fromEntries(
      IDS.map((id, at) => [id, [0, ...some(random, 1, () => 1)].map(() => branch(IDS.slice(at + 1)))]),
    );
    const tests = ({ key: name }) => (name ? [when("KeyBoolEquals", `key: ${name}`)] : []);
    const written = (it) => (it.id ? call(it.id) : act("Speak", `speech: ${it.say}`, `preconditions: [${tests(it)}]`));
    const yaml = IDS.map((id) =>
      compound(id, ...domain[id].map((it) => ({ when: tests(it), tasks: it.tasks.map(written) }))),
    );
    const asked = "- { type: checkSettings, id: Station, ss14: true }\n";
    const story = reviewed(yaml.join("") + asked, { world: { capacity: 2 } });
    const ours = (id, state) => planIn(story, id, state)?.map(({ fields }) => fields.speech);
    const differs = IDS.some((id) =>
      states.some((state) => `${ours(id, state)}` !== `${planBreadthFirst(domain, id, state)}`),
    );
    const isWarned = story.found.some(({ message }) => /after those|lose the tasks/.test(message));
    if (!isWarned) expect(differs, `seed ${seed}`).toBe(false);
    counts[isWarned ? "warned" : "quiet"]++;
    counts.confirmed += +differs;
  }
  expect(Math.min(counts.quiet, counts.warned)).toBeGreaterThan(40);
  expect(counts.confirmed / counts.warned).toBeGreaterThan(0.8);
});
