import { Brains, defineCondition, defineOperator, defineService } from "@populace/behavior";
import { Domain, HTNComponent } from "@populace/htn";
import { addComponent, hasComponent, removeComponent } from "bitecs";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { act, brain, call, compound, entity, failures, probe, when } from "../authoring.fixture.js";
import { dice, room, simulate } from "../simulate.fixture.js";

const has = (key, fields = "") => when("KeyExists", `key: ${key}, ${fields}`);
const given = (key, ...tasks) => ({ when: [has(key)], tasks });
const record = (sim) => sim.inspect("N").htn.traversal;

describe("replanning", () => {
  test("a key that appears ends the wait by the next replan, and skipped branches count in the record", () => {
    const needy = [0, 1, 2, 3].map(() => given("Go", probe("go")));
    const sim = brain("N", compound("Root", ...needy, [probe("wait")])).after(1);
    expect(record(sim)).toEqual([4]);
    expect(record(sim.run("set N Go true").after(0.5))).toEqual([0]);
    expect(sim.run("set N Go null").after(2).calls).toEqual(["+wait", "-wait betterPlan", "+go"]);
  });

  test("records compare like version numbers", () => {
    const never = given("Never", act("No"));
    const yaml =
      compound("Root", given("Left", call("Mid")), [call("First")]) +
      compound("Mid", given("Early", call("Second")), never, never, [call("First")]) +
      compound("First", [probe("first")]) +
      compound("Second", never, [probe("second")]);
    const sim = brain("N", yaml, { blackboard: { Left: true } }).after(1);
    expect(record(sim)).toEqual([0, 3, 0]);
    expect(record(sim.run("set N Early true").after(1))).toEqual([0, 0, 1]);
    expect(record(sim.run("set N Left null").after(1))).toEqual([0, 0, 1]);
  });

  test("without `constantlyReplan` a plan runs to its end, and without `enabled` none is made", () => {
    const yaml = compound("Root", given("Go", probe("go")), [probe("wait")]);
    expect(brain("N", yaml, { htn: "constantlyReplan: false" }).after(1).run("set N Go 1").after(2).calls).toEqual([
      "+wait",
    ]);
    expect(brain("N", yaml, { htn: "enabled: false" }).after(1).calls).toEqual([]);
  });

  test("a root of one instant task counts at most once a tick", () => {
    const yaml = compound("Root", [act("AddFloat", "targetKey: Count, amount: 1")]);
    const count = (htn) =>
      brain("N", yaml, { htn, blackboard: { Count: 0 } })
        .after(1)
        .inspect("N").blackboard.Count;
    expect([count("planCooldown: 0"), count("")]).toEqual([30, 3]);
  });

  test("the running task carries on, with its true time, while planning waits for a path", () => {
    const yaml = compound("Root", [act("MoveTo", "targetKey: Goal")], [act("Wait", "key: Time")]);
    const sim = brain("N.#.", yaml, { blackboard: { Goal: [3.5, 0.5], Time: 3, MovementRange: 0.2 } });
    let waiting = 0;
    sim.until(() => sim.entity("N").task === "WaitOperator");
    sim.after(2, () => {
      waiting += sim.inspect("N").htn.planning;
    });
    expect(waiting).toBeGreaterThan(2);
    expect(sim.inspect("N").blackboard.Time).toBeCloseTo(3 - 61 / 30);
    expect(sim.run("tile 2 0 .").after(3).outcomes("N")).toEqual(["arrived"]);
  });
});

describe("a running plan", () => {
  test("applies each effect as its task starts, unless told not to", () => {
    const set = (key, more) => act("SetFloat", `targetKey: ${key}, amount: 1`, more);
    const yaml = compound("Root", [
      set("A"),
      set("B", "applyEffectsOnStartup: false"),
      probe("one"),
      set("C"),
      probe("two"),
    ]);
    const sim = brain("N", yaml).after(1);
    expect(Object.keys(sim.inspect("N").blackboard)).toEqual(["A", "NavInteract", "Owner"]);
    sim.hooks.one = () => "done";
    expect(sim.after(0.1).inspect("N").blackboard.C).toBe(1);
  });

  test("keeps background tasks until it ends, and fails with one of them", () => {
    const sim = brain(
      "N",
      compound("Root", [probe("a", "behind: true"), probe("b", "behind: true, ends: Done"), probe("c")]),
    );
    expect(sim.after(1).calls).toEqual(["+a", "+b", "+c"]);
    sim.hooks.a = (npc) => npc.fail("tired");
    sim.until(() => sim.calls.length > 3);
    expect(sim.calls.slice(3, 6)).toEqual(["-c failed", "-b failed", "-a failed"]);
    expect(failures(sim)).toEqual(["tired"]);
  });

  const held = has("Go", "held: true");
  test.each([
    ["task", [probe("x", "", `preconditions: [${held}]`)]],
    ["branch around its compound", { when: [held], tasks: [call("Inner")] }],
    ["background task before it", [probe("b", "behind: true", `preconditions: [${held}]`), probe("x")]],
  ])("is interrupted at once by a held condition of the %s", (_, branch) => {
    const yaml = compound("Root", branch, [probe("idle")]) + compound("Inner", [probe("x")]);
    const sim = brain("N", yaml, { blackboard: { Go: true } })
      .after(1)
      .run("set N Go null")
      .after(1 / 30);
    expect(sim.calls).toContain("-x interrupted");
    expect(failures(sim)).toEqual(["conditionFailed"]);
    expect(sim.after(0.1).calls.at(-1)).toBe("+idle");
  });

  test("runs the services of its foreground task at the pace that they ask for", () => {
    let runs = 0;
    const run = () => ++runs && 0.99;
    const features = [{ name: "counting", tags: [defineService({ name: "Count", summary: "", run })] }];
    brain("N", compound("Root", [probe("x", "", "services: [!type:Count {}]")]), { features }).after(3.1);
    expect(runs).toBe(3);
  });

  test.each([10, 30, 144])("turns about and waits in the same time at %i ticks a second", (tickRate) => {
    const yaml = compound("Root", [act("RotateToTarget"), act("Wait", "key: Time"), probe("end")]);
    const blackboard = { RotateTarget: Math.PI, RotateSpeed: Math.PI, Time: 2 };
    const [turn, wait, end] = brain("N", yaml, { blackboard, world: { tickRate } }).after(3.5).events("task");
    expect(Math.abs(wait.tick - turn.tick - tickRate)).toBeLessThanOrEqual(1);
    expect(Math.abs(end.tick - wait.tick - 2 * tickRate)).toBeLessThanOrEqual(1);
  });
});

describe("a brain's life", () => {
  test("bitECS's own calls stop it that tick, and start it on a fresh plan", () => {
    const yaml = compound("Root", [
      probe("a", "ends: Done"),
      act("MoveTo", "targetKey: Goal, removeKeyOnFinish: false"),
    ]);
    const sim = brain("N...................", yaml, { blackboard: { Goal: [19.5, 0.5] } }).after(1);
    const [{ ecs }, npc, brains] = [sim.world, sim.id("N"), sim.world.use(HTNComponent)];
    const revision = sim.world.statusRevision[npc];
    expect(hasComponent(ecs, npc, brains)).toBe(true);
    removeComponent(ecs, npc, brains);
    expect(sim.inspect("N")).toMatchObject({ task: null, goal: null });
    expect(sim.world.statusRevision[npc]).toBeGreaterThan(revision);
    expect(sim.after(1).entity("N").x).toBeLessThan(7);
    addComponent(ecs, npc, brains);
    brains.setRoot(npc, sim.world.use(Domain).get("Root"));
    sim.until(() => sim.entity("N").x > 17);
    expect(sim.calls).toEqual(["+a", "-a finished", "+a", "-a finished"]);
  });

  test("an order stops it, and it starts afresh on arrival", () => {
    const sim = brain("N.....G", compound("Root", [probe("x")]))
      .after(1)
      .run("goto N @G");
    expect(sim.entity("N").task).toBeNull();
    expect(sim.after(0.5).calls).toEqual(["+x", "-x interrupted"]);
    expect(sim.after(2).calls).toEqual(["+x", "-x interrupted", "+x"]);
  });

  test("neither one that dies as it is alerted nor one spawned dead acts", () => {
    const yaml = compound("Root", given("Alert", probe("x"))) + entity("Corpse", "Npc", "Health, current: 0");
    const sim = brain("N.M", yaml, { cast: { M: { proto: "Corpse", blackboard: { Alert: true } } } }).after(1);
    expect(sim.run("set N Alert true").run("damage N 100").after(2).calls).toEqual([]);
  });

  test("each start gets one stop, whatever interrupts it, also from inside an operator", () => {
    const roll = dice(5);
    const open = new Set();
    const faults = [];
    const reasons = new Set();
    const keyOf = ({ id }, { world, eid }) => `${world.serial[eid]} ${id}`;
    const meddle = ({ world, eid }) => {
      const [whim, victim] = [roll.below(60), roll.pick([eid, ...world.entities()])];
      if (whim === 0) world.stores.get(HTNComponent).remove(victim);
      const brains = world.stores.get(Brains);
      const root = brains.root[victim];
      if (whim === 1 && root) brains.stop(root, "interrupted", "a whim");
      if (whim === 2) world.destroy(victim);
      if (whim === 3) throw new Error("a whim");
    };
    const fickle = defineOperator({
      name: "FickleOperator",
      summary: "",
      fields: { id: z.number() },
      runsInBackground: ({ id }) => id % 3 === 0,
      start(fields, npc) {
        if (open.has(keyOf(fields, npc))) faults.push(`${keyOf(fields, npc)} started twice`);
        open.add(keyOf(fields, npc));
        meddle(npc);
      },
      update(fields, npc) {
        if (!open.has(keyOf(fields, npc))) faults.push(`${keyOf(fields, npc)} updated while stopped`);
        meddle(npc);
        return roll.below(20) === 0 ? "failed" : roll.below(3) === 0 ? "done" : "running";
      },
      stop(fields, npc, reason) {
        if (!open.delete(keyOf(fields, npc))) faults.push(`${keyOf(fields, npc)} stopped twice`);
        reasons.add(reason);
      },
    });
    const tasks = (...ids) => ids.map((id) => act("Fickle", `id: ${id}`));
    const yaml = compound("Root", given("Go", ...tasks(0, 1, 2)), tasks(3, 4, 6, 5, 7));
    const sim = brain("N...../......", yaml, {
      htn: "planCooldown: 0.1",
      features: [{ name: "fickle", tags: [fickle] }],
    });
    sim.after(60, () => {
      if (sim.world.population < 8) sim.run("spawn Npc 2.5 1");
      const { id } = roll.pick(sim.simulation.summary());
      sim.run(roll.pick([`set ${id} Go 1`, `set ${id} Go null`, `goto ${id} 4 1`, `damage ${id} 60`, `despawn ${id}`]));
    });
    for (const { id } of sim.simulation.summary()) sim.run(`despawn ${id}`);
    expect([...faults, ...open]).toEqual([]);
    expect([...reasons].sort()).toEqual(["betterPlan", "failed", "finished", "interrupted"]);
  });

  test.each(["test", "plan", "start", "update", "stop"])(
    "a `%s` that throws for one NPC of 100 is told once",
    (stage) => {
      const step = (name, result) => (_, npc) => {
        if (name === stage && npc.world.names[npc.eid] === "N") throw new Error("boom");
        return result;
      };
      const life = {
        plan: step("plan", true),
        start: step("start"),
        update: step("update", "done"),
        stop: step("stop"),
      };
      const tags = [
        defineOperator({ name: "RiskyOperator", summary: "", ...life }),
        defineCondition({ name: "RiskyPrecondition", summary: "", test: step("test", true) }),
      ];
      const sim = brain(
        room(12, 12).replace(".", "N"),
        compound("Root", { when: [when("Risky")], tasks: [act("Risky"), act("Speak", "speech: hi")] }),
        {
          features: [{ name: "risky", tags }],
          world: { spawn: [{ proto: "Npc", count: 99, in: [1, 1, 12, 12] }] },
        },
      ).after(1.2);
      expect(sim.events("error")).toMatchObject([
        { name: "N", task: expect.stringMatching(/^Risky/), message: "boom", file: "npcs/test.yml", line: 1 },
      ]);
      expect(sim.problems).toHaveLength(1);
      expect(sim.events("said", null)).toHaveLength(3 * 99);
    },
  );
});

describe("under load", () => {
  test("more NPCs than a tick's budget all take turns and keep true time, while others come and go", () => {
    const costly = compound("Costly", [...Array(200).fill(act("No")), act("SayKey", "key: Absent")]);
    const sim = simulate(room(20, 20), {
      yaml:
        costly +
        compound("Root", [call("Costly")], [act("Wait", "key: Time")]) +
        entity("Npc", "Walker", "HTN, rootTask: Root, planCooldown: 0, blackboard: { Time: 100 }"),
      world: { spawn: [{ proto: "Npc", count: 300, in: [1, 1, 20, 20] }] },
    });
    sim.after(1, ({ world }) => sim.run("spawn Npc 5 5").run(`despawn ${300 - world.tick + 1}`));
    const { htn } = sim.simulation.stats();
    expect(htn.longestWait).toBeGreaterThan(3);
    expect(htn.work / 30).toBeLessThan(11_000);
    for (let id = 1; id <= 270; id++) {
      const started = sim.events("task").find((event) => event.entity === id).tick;
      expect(sim.inspect(id).blackboard.Time).toBeCloseTo(100 - (31 - started) / 30);
    }
  });

  test("a sealed-in quarry costs its 200 hunters no search", () => {
    const yaml = compound("Root", [act("MoveTo", "targetKey: FollowTarget, removeKeyOnFinish: false")]);
    const sim = brain(`N${".".repeat(70)}P.\n${`${".".repeat(70)}###\n`.repeat(12)}`, yaml, {
      cast: { P: "Dummy" },
      world: { spawn: [{ proto: "Npc", count: 200, in: [0, 0, 25, 13], blackboard: { FollowTarget: "P" } }] },
    });
    const paths = () => sim.simulation.stats().navigation;
    sim.after(1).run("tile 70 0 #").run("tile 69 0 #").after(4);
    const { searched, answered } = paths();
    expect(searched).toBeGreaterThanOrEqual(200);
    sim.after(1);
    expect(paths().searched).toBe(searched);
    expect(paths().answered).toBeGreaterThan(answered + 200);
    expect(new Set(failures(sim, null))).toEqual(new Set(["blocked"]));
  });
});

test("an NPC that is left with no plan says so once, and again only after it has had one", () => {
  const sim = brain("N.", compound("Root", given("Go", act("No")))).after(3);
  expect(sim.events("planFailed")).toMatchObject([{ name: "N", reason: "noPlan" }]);
  sim.run("set N Go true").after(1).run("set N Go null").after(3);
  expect(sim.events("planFailed")).toHaveLength(2);
});

test("a wait that follows a walk is as long as it says", () => {
  const yaml = compound("Root", [
    act("MoveTo", "targetKey: Post"),
    act("SetFloat", "targetKey: T, amount: 3"),
    act("Wait", "key: T"),
    probe("done"),
  ]);
  const sim = brain(`N${".".repeat(20)}`, yaml, { blackboard: { Post: [19.5, 0.5] } }).until(
    ({ calls }) => calls.length > 0,
  );
  const startOf = (operator) => sim.events("task").find(({ task }) => task === operator).tick;
  expect(startOf("ProbeOperator") - startOf("WaitOperator")).toBe(89);
});
