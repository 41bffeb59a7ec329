import { Brains, defineOperator } from "@populace/behavior";
import { Diagnostics, field } from "@populace/content";
import { HTNComponent } from "@populace/htn";
import { loadSnapshot } from "@populace/simulation";
import { query, removeComponent } from "bitecs";
import { describe, expect, test } from "vitest";
import { act, compound, entity, failures, probe, probes, schedule, tag, when } from "../authoring.fixture.js";
import { differences } from "../history/anatomy.fixture.js";
import { reviewed } from "../review.fixture.js";
import { dice, simulate } from "../simulate.fixture.js";
import { checklistFeature } from "./checklist-brain.fixture.js";

const operators = (tasks) => tasks.map(([name, fields]) => tag(`${name}Operator`, fields));

/**
 * For each kind of brain: the prototypes of one called `id` that runs some tasks in order, with those on its first line;
 * its YAML component; the task that runs it as a child; the start of its points in a coverage report; and the name that it
 * gives as its task, if that is not the operator's.
 */
const KINDS = {
  htn: {
    define: (id, tasks) =>
      compound(
        id,
        tasks.map(([name, fields]) => act(name, fields)),
      ),
    component: (id) => `HTN, rootTask: ${id}`,
    run: (id) => ["RunCompound", `task: ${id}`],
    point: (id) => `${id} branch 0`,
  },
  schedules: {
    define: (id, tasks) =>
      `${schedule(id, operators(tasks))}- { type: archetype, id: ${id}, rules: [{ type: ${id} }] }\n`,
    component: (id) => `Schedules, archetype: ${id}`,
    run: (id) => ["RunSchedule", `archetype: ${id}, schedule: ${id}`],
    point: (id) => `schedule ${id}`,
    task: "Inner",
  },
  subgoals: {
    define: (id, tasks) =>
      `- { type: plannerAction, id: ${id}, gain: 9, timeout: 99, tasks: [${operators(tasks)}] }
- { type: plannerGoal, id: ${id}, candidates: [${id}] }
- { type: plannerRole, id: ${id}, goals: [${id}] }\n`,
    component: (id) => `Subgoals, role: ${id}`,
    run: (id) => ["PursueGoal", `goal: ${id}, role: ${id}`],
    point: (id) => `action ${id}`,
    task: "Inner",
  },
  checklist: {
    define: (id, tasks) => `- { type: checklist, id: ${id}, tasks: [${operators(tasks)}] }\n`,
    component: (id) => `Checklist, checklist: ${id}`,
    run: (id) => ["RunChecklist", `checklist: ${id}`],
  },
};
const NAMES = Object.keys(KINDS);

/** An NPC that runs the brain `Inner`, as its root or as the child of a brain of the kind `parent`. */
function yamlOf(kind, parent, inner) {
  const outer = KINDS[parent]?.define("Outer", [KINDS[kind].run("Inner"), ["Probe", "id: after"]]) ?? "";
  const root = KINDS[parent]?.component("Outer") ?? KINDS[kind].component("Inner");
  return inner + outer + entity("Npc", "Walker", root, "Senses", "TeamMember");
}

function story(yaml, ...more) {
  const { calls, hooks, feature } = probes();
  const features = [feature, checklistFeature, ...more];
  const made = simulate("N...", { yaml, cast: { N: "Npc" }, features, world: { capacity: 13 } });
  return Object.assign(made, { calls, hooks, features });
}

const PAIRS = NAMES.flatMap((kind) => ["nothing", ...NAMES].map((parent) => [kind, parent]));

describe.each(PAIRS)("a brain of the kind %s, nested in %s,", (kind, parent) => {
  const isChild = parent !== "nothing";
  const running = (last = "last") =>
    yamlOf(
      kind,
      parent,
      KINDS[kind].define("Inner", [
        ["Probe", "id: behind, behind: true"],
        ["Pause", "seconds: 1"],
        ["Probe", `id: ${last}`],
      ]),
    );

  test("is explained, inspected and covered, and then flagged at its own failing task", () => {
    const sim = story(running());
    const counters = sim.simulation.features.flatMap((feature) => feature.coverage?.(sim.world) ?? []);
    sim.until(() => sim.calls.includes("+last"));
    const { text, data } = sim.run("why N").reply;
    const account = isChild ? data.children[0] : data[kind];
    expect(JSON.stringify(account)).toContain("Inner");
    expect(text).toContain("Inner");
    expect([account.brain, data.chain.length, text.includes("Child brain 1, ")]).toEqual(
      isChild ? [kind, 2, true] : [undefined, 0, false],
    );
    expect(sim.inspect("N")).toHaveProperty(kind);
    expect(sim.entity("N").task).toBe(KINDS[kind].task ?? "ProbeOperator");
    const covered = counters.flatMap((counts) => counts()).filter(({ label }) => label.includes("Inner"));
    expect(covered).toMatchObject(KINDS[kind].point ? [{ label: KINDS[kind].point("Inner"), hits: 1 }] : []);

    sim.hooks.last = (npc) => npc.fail("tired");
    sim.until(() => sim.events("flagged").length > 0, 60);
    expect(failures(sim).filter((reason) => reason === "tired").length).toBeGreaterThanOrEqual(4);
    expect(sim.problems[0]).toMatchObject({ at: { line: 1 }, message: "N keeps failing at ProbeOperator: tired" });
    expect(sim.run("flags").reply.data.flagged).toMatchObject([{ label: "N", flag: "failing" }]);
  });

  test("carries on through saves and idle reloads, and starts afresh after an edit", () => {
    const [sim, twin] = [story(running()), story(running())];
    for (let tick = 0; tick < 60; tick++) {
      if (tick === 20) twin.edit(`${running()}# a comment\n`).run("reload");
      if (tick === 1 || tick === 25) {
        const [saved, options] = [twin.simulation.snapshot(), { features: twin.features }];
        const { world, content } = loadSnapshot({ now: () => 0 }, saved, "save", options, new Diagnostics());
        twin.simulation.takeOver({ world, content });
        expect(differences(sim.simulation, twin.simulation)).toEqual([]);
      }
      for (const { simulation } of [sim, twin]) simulation.step();
    }
    expect([twin.calls, twin.simulation.hash()]).toEqual([["+behind", "+last"], sim.simulation.hash()]);

    sim.edit(running("edited")).run("reload").after(2);
    expect(sim.calls.slice(2)).toEqual(["-last interrupted", "-behind interrupted", "+behind", "+edited"]);
    sim.hooks.edited = () => "done";
    expect(sim.after(0.5).calls.slice(6, 9)).toEqual([
      "-edited finished",
      "-behind finished",
      isChild ? "+after" : "+behind",
    ]);
  });
});

test.each(NAMES)("a compound that flaps under a brain of the kind %s is flagged", (parent) => {
  const fickle = { when: [when("KeyExists", "key: Go, held: true")], tasks: [probe("a")] };
  const sim = story(yamlOf("htn", parent, compound("Inner", fickle, [probe("b")]))).after(1);
  for (const value of ["true", "null", "true", "null"]) sim.run(`set N Go ${value}`).after(0.6);
  expect(sim.events("flagged")).toMatchObject([{ flag: "flapping", message: expect.stringContaining("Inner [0]") }]);
  expect(sim.run("why N").reply.data.flags).toMatchObject([{ flag: "flapping" }]);
});

test.each(NAMES)("bitECS finds a root brain of the kind %s, and stops it by removing its component", (kind) => {
  const sim = story(yamlOf("htn", kind, compound("Inner", [probe("a")]))).after(1);
  const { ecs } = sim.world;
  const { kind: component } = sim.world.use(Brains).root[sim.id("N")];
  expect([component.savedAs, ...query(ecs, [component])]).toEqual([kind, sim.id("N")]);
  expect(sim.world.use(HTNComponent).brainOf(sim.id("N"))?.root.id).toBe(kind === "htn" ? "Outer" : undefined);
  removeComponent(ecs, sim.id("N"), component);
  expect(sim.after(1).calls).toEqual(["+a", "-a interrupted"]);
  expect([sim.run("why N").reply.text.includes("It has no brain."), sim.world.use(Brains).count]).toEqual([true, 0]);
});

test("a reload that gives a prototype another kind of brain leaves its NPCs with only that one", () => {
  const both = KINDS.htn.define("Old", [["Probe", "id: old"]]) + KINDS.schedules.define("New", [["Probe", "id: new"]]);
  const sim = story(both + entity("Npc", "Walker", KINDS.htn.component("Old"))).after(1);
  sim.edit(both + entity("Npc", "Walker", KINDS.schedules.component("New"))).run("reload");
  expect(sim.after(2).calls).toEqual(["+old", "-old interrupted", "+new"]);
  expect(sim.world.use(HTNComponent).count).toBe(0);
});

test("`state` reaches a schedule brain that is a child", () => {
  const sim = story(yamlOf("schedules", "htn", KINDS.schedules.define("Inner", [["Probe", "id: a"]]))).after(1);
  expect(failures(sim.run("state N Alert").after(0.2))).toEqual(["interrupted"]);
});

test.each(NAMES)("under a root of the kind %s, each start gets one stop, whatever a task does to any brain", (root) => {
  const roll = dice(root.length);
  const [open, faults, depths] = [new Set(), [], new Set()];
  const keyOf = ({ id }, { world, eid }) => `${world.serial[eid]} ${id}`;
  const meddle = ({ brains }, { world, eid }) => {
    const [whim, victim] = [roll.below(150), roll.pick([eid, ...world.entities()])];
    const brain = roll.pick(brains.stackOf(victim));
    depths.add(brains.current.depth);
    if (whim === 0) brains.remove(victim);
    if (whim === 1 && brain) brains.stop(brain, "interrupted", "a whim");
    if (whim === 2) world.destroy(victim);
    if (whim === 3) throw new Error("a whim");
  };
  const fickle = defineOperator({
    name: "FickleOperator",
    fields: { id: field.number() },
    uses: { brains: Brains },
    runsInBackground: ({ id }) => id % 2 === 0,
    start(fields, npc) {
      if (open.has(keyOf(fields, npc))) faults.push(`${keyOf(fields, npc)} started twice`);
      open.add(keyOf(fields, npc));
      meddle(fields, npc);
    },
    update(fields, npc) {
      if (!open.has(keyOf(fields, npc))) faults.push(`${keyOf(fields, npc)} updated while stopped`);
      meddle(fields, npc);
      return roll.below(60) === 0 ? "failed" : roll.below(2) === 0 ? "done" : "running";
    },
    stop: (fields, npc) => void (open.delete(keyOf(fields, npc)) || faults.push(`${keyOf(fields, npc)} stopped twice`)),
  });
  const kinds = [root, ...NAMES.filter((name) => name !== root)];
  const levels = kinds.map((kind, n) => {
    const child = n < kinds.length - 1 ? [KINDS[kinds[n + 1]].run(`L${n + 1}`)] : [];
    return KINDS[kind].define(`L${n}`, [["Fickle", `id: ${2 * n}`], ["Fickle", `id: ${2 * n + 1}`], ...child]);
  });
  const npc = entity("Npc", "Walker", KINDS[root].component("L0"), "Senses", "TeamMember");
  const sim = story(levels.join("") + npc, { name: "fickle", tags: [fickle] });
  sim.after(60, () => {
    if (sim.world.population < 6) sim.run("spawn Npc 2.5 0.5");
    if (roll.below(10) === 0) sim.run(`despawn ${sim.simulation.summary()[0].id}`);
  });
  for (const { id } of sim.simulation.summary()) sim.run(`despawn ${id}`);
  expect([...faults, ...open]).toEqual([]);
  expect([...depths].sort()).toEqual([0, 1, 2, 3]);
  expect(new Set(sim.events("error").map(({ message }) => message))).toEqual(new Set(["a whim"]));
});

test.each(NAMES)("a key that nothing sets is warned of under %s", (kind) => {
  const inner = KINDS[kind].define("Inner", [["MoveTo", "targetKey: Nowhere"]]);
  expect(reviewed(yamlOf(kind, undefined, inner), { features: [checklistFeature] }).found).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining("Nowhere") }),
  );
});
