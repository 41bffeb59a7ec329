import { describe, expect, test } from "vitest";
import { act, brain, call, compound, probe, when } from "../authoring.fixture.js";
import { dice, room, simulate } from "../simulate.fixture.js";

const why = (sim, name = "N") => sim.run(`why ${name}`).reply;
const steps = (sim, name) => why(sim, name).data.htn.search.steps;

describe("why", () => {
  test("names the condition that failed, with its values, file and line", () => {
    const yaml = `
- type: htnCompound
  id: Root
  branches:
    - preconditions:
        - !type:KeyExistsPrecondition { key: Foe }
        - !type:TargetInRangePrecondition { targetKey: Foe, rangeKey: MeleeRange }
      tasks: [${probe("bite")}]
    - tasks: [${probe("idle")}]
`;
    const sim = brain("N...F", yaml, { blackboard: { Foe: "F" }, cast: { F: "Dummy" } }).after(1);
    expect(steps(sim)[0]).toMatchObject({
      kind: "branch",
      compound: "Root",
      branch: 0,
      line: 5,
      objection: {
        name: "TargetInRangePrecondition",
        file: "npcs/test.yml",
        line: 7,
        values: { Foe: "F (4 m away)", MeleeRange: "1 (default)" },
      },
    });
    expect(why(sim).text).toContain("TargetInRangePrecondition is false  npcs/test.yml:7");
  });

  test("shows what was rolled back, and that there was no path", () => {
    const yaml =
      compound("Root", [act("SetFloat", "targetKey: Mood, amount: 2"), call("Go")], [probe("idle")]) +
      compound("Go", [act("MoveTo", "targetKey: Post")]);
    const sim = brain("N.#..", yaml, { blackboard: { Post: [4.5, 0.5] } }).after(1);
    expect(steps(sim).map(({ kind }) => kind)).toEqual([
      "branch",
      "task",
      "branch",
      "task",
      "rollback",
      "branch",
      "task",
    ]);
    expect(steps(sim)[3].evidence).toMatchObject({ ok: false, notes: ["there is no path to (4.5, 0.5)"] });
    expect(steps(sim)[4]).toMatchObject({ compound: "Root", tasks: ["SetFloatOperator"], keys: ["Mood"] });
  });

  test("a condition with no keys tells what it measured", () => {
    const conditions = [when("GunAmmo"), when("ActiveHandEntity"), when("Hungry", "minHungerState: Peckish")];
    const yaml = compound("Root", ...conditions.map((condition) => ({ when: [condition], tasks: [probe("a")] })));
    const sim = brain("N", yaml, { components: ["Hands", "Hunger, startingHunger: 120"] });
    expect(steps(sim).map(({ objection }) => objection.notes[0])).toEqual([
      "it has no gun",
      "it holds nothing",
      "it is Okay, at 120",
    ]);
  });

  test("tabulates a target query", () => {
    const sim = simulate("T.A.B#C", { cast: { T: "Turret", A: "Dummy", B: "Dummy", C: "Dummy" } }).after(0.1);
    const [{ query, rows }] = steps(sim, "T")[1].evidence.scores;
    expect(query).toBe("EnemiesInLineOfFire");
    expect(rows.map(({ label, note }) => [label, note])).toEqual([
      ["A", "chosen"],
      ["B", null],
      ["C", null],
    ]);
    // Alive, 2 of 10 m away on the curve 1 - 0.9 x, and in sight.
    expect(rows[0].score).toBeCloseTo(Math.cbrt(1 * 0.82 * 1), 5);
    expect(rows[2]).toMatchObject({ score: 0, terms: [{ output: 1 }, { input: 0.6 }, { input: 0 }] });
  });

  test("says why the running plan is kept, or when it will go", () => {
    const yaml = compound("Root", { when: [when("KeyExists", "key: Alarm")], tasks: [probe("fight")] }, [
      probe("idle"),
    ]);
    const verdict = (sim) => why(sim).data.htn.verdict;
    const sim = brain("N..", yaml).after(1);
    expect(verdict(sim)).toMatch(/kept.*equal plan/);
    expect(verdict(sim.run("set N Alarm 1"))).toMatch(/^Root \[0\] is better, and will replace it/);
    expect(verdict(sim.after(1).run("set N Alarm null").after(1))).toMatch(/kept.*Root \[1\], which is worse.*`held`/);
    expect(why(sim).data.journal.map(({ what, subject }) => `${what} ${subject}`)).toEqual([
      "adopted Root [1]",
      "dropped Root [1]",
      "adopted Root [0]",
    ]);
    expect(verdict(sim.run("damage N 100"))).toBe("It is not thinking: it is dead.");
    const stubborn = brain("N..", yaml, { htn: "constantlyReplan: false" }).after(1).run("set N Alarm 1");
    expect(verdict(stubborn)).toMatch(/constantlyReplan/);
  });

  test("says how the last move ended, also with no brain and during the next move", () => {
    const sim = simulate("N...#.", { cast: { N: "Walker" } });
    expect(why(sim).data.lastMove).toBeNull();
    sim.run("goto N 5.5 0.5").after(1).run("goto N 3.5 0.5").after(0.2);
    expect(why(sim).data).toMatchObject({
      lastMove: { outcome: "unreachable", goal: [5.5, 0.5] },
      move: { goal: [3.5, 0.5] },
    });
    expect(why(sim.after(2)).data).toMatchObject({ lastMove: { outcome: "arrived" }, move: null });
  });

  test("stays short for a search without end", () => {
    const { data, text } = why(brain("N", compound("Root", [act("No"), call("Root")])).after(1));
    expect(data.htn.verdict).toMatch(/endless recursion/);
    expect(text.split("\n").length).toBeLessThan(400);
  });

  test.each([1, 2, 3])("asking about everyone in every tick changes nothing (seed %i)", (seed) => {
    const picture = room(24, 10)
      .split("\n")
      .map((row, y) =>
        y > 0 && y < 11 ? `${row.slice(0, 9)}${y === 4 ? "+" : "#"}${row.slice(10, 21)}w${row.slice(22)}` : row,
      )
      .join("\n");
    const spawn = ["Xeno", "Crew", "Wanderer", "Turret", "Dummy"].map((proto) => ({
      proto,
      count: 2,
      in: [1, 1, 24, 10],
    }));
    const [asked, left] = [0, 1].map(() => simulate(picture, { world: { seed, spawn } }));
    const { below } = dice(seed);
    for (let tick = 0; tick < 200; tick++) {
      const line = `spawn Dummy ${1.5 + below(7)} ${1.5 + below(9)}`;
      for (let id = 1; id <= 10; id++) why(asked, id);
      for (const sim of [asked, left]) (tick % 50 === 0 ? sim.run(line) : sim).simulation.step();
    }
    expect(asked.log).toEqual(left.log);
    expect(asked.simulation.hash()).toBe(left.simulation.hash());
  });
});

describe("flags", () => {
  const raised = (sim) => sim.events("flagged", "N").map(({ flag }) => flag);

  test("a plan that is dropped again and again flaps", () => {
    const yaml = compound(
      "Root",
      { when: [when("KeyBoolEquals", "key: Restless")], tasks: [act("SetBool", "targetKey: Restless")] },
      [act("SetBool", "targetKey: Restless, value: true"), probe("wait")],
    );
    const sim = brain("N", yaml).after(6);
    expect(raised(sim)).toEqual(["flapping"]);
    expect(sim.problems).toMatchObject([{ severity: "warning", message: expect.stringContaining("Root [1]") }]);
    expect(sim.run("flags").reply.data.flagged).toMatchObject([{ label: "N", flag: "flapping" }]);
  });

  test("a task that keeps failing is flagged until it works", () => {
    const sim = brain("N", compound("Root", [probe("try", "ends: Failed")])).after(3);
    expect(raised(sim)).toEqual(["failing"]);
    expect(why(sim).text).toMatch(/Flagged as failing.*ProbeOperator/);
    sim.hooks.try = () => "done";
    expect(why(sim.after(1)).data.flags).toEqual([]);
  });

  test("an NPC with no plan makes no progress", () => {
    const sim = brain("N", compound("Root", { when: [when("KeyExists", "key: Go")], tasks: [probe("go")] }));
    expect(raised(sim.after(4))).toEqual([]);
    expect(raised(sim.after(10))).toEqual(["noProgress"]);
    expect(why(sim.run("set N Go 1").after(1)).data.flags).toEqual([]);
  });

  test("so does one that gets no nearer", () => {
    const yaml = "- { type: entity, id: Vault, components: [{ type: Door, locked: true, pryTime: 30 }] }";
    const sim = simulate("N.=..", {
      yaml,
      legend: { "=": "Vault" },
      cast: { N: { proto: "Walker", blackboard: { NavPry: true } } },
    });
    expect(raised(sim.run("goto N 4.5 0.5").after(9))).toEqual([]);
    expect(raised(sim.after(10))).toEqual(["noProgress"]);
  });

  test("an ordinary fight raises none", () => {
    const spawn = ["Xeno", "Crew", "Wanderer", "Turret", "Dummy"].map((proto) => ({
      proto,
      count: 4,
      in: [1, 1, 40, 30],
    }));
    expect(simulate(room(40, 30), { world: { spawn } }).after(60).events("flagged")).toEqual([]);
  });
});

describe("npcdomain and addnpc", () => {
  test("the tree shows each compound once, even one that recurses", () => {
    const yaml = compound("Root", { when: [when("KeyExists", "key: Done")], tasks: [act("Wait", "key: Done")] }, [
      call("Root"),
    ]);
    expect(brain("N", yaml).run("npcdomain Root").reply.text.split("\n")).toEqual([
      "Root  npcs/test.yml:1",
      "  branch 0 if KeyExistsPrecondition { key: Done }",
      "    WaitOperator { key: Done }",
      "  branch 1",
      "    Root  (see above)",
    ]);
  });

  test("a walker is given a brain once, and can lose it", () => {
    const sim = simulate(room(9, 9), { world: { spawn: [{ proto: "Walker", name: "N", at: [5, 5] }] } });
    expect(() => sim.run("addnpc N Rome")).toThrow(/did you mean "Roam"/);
    sim.run("addnpc N Roam").until(() => sim.distance("N", [5, 5]) > 1);
    expect(() => sim.run("addnpc N Pause")).toThrow(/already has/);
    expect(sim.run("removenpc N").after(1).entity("N").task).toBeNull();
  });
});
