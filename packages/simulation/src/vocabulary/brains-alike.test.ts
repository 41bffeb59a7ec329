import { expect, test } from "vitest";
import { act, brain, compound, entity, failures, schedule, tag } from "../authoring.fixture.js";
import { simulate } from "../simulate.fixture.js";

const XENO = "NpcFactionMember, factions: [Xeno]";
const pause = (seconds) => act("Pause", `seconds: ${seconds}`);
const said = (sim, name = "N") => sim.events("said", name).map(({ text }) => text);

test("an NPC with no team knows its foe's health and its threats from its first plan, and sees through no wall", () => {
  const report = (formula) => [act("Compute", `key: Sum, value: ${formula}`), act("SayKey", "key: Sum")];
  const root = compound("Root", [...report("healthOf(Foe)"), ...report("threats"), pause(9)]);
  const options = { cast: { D: "Dummy" }, blackboard: { Foe: "D" }, components: [XENO, "Senses"] };
  expect(said(brain("N..D", root, options).after(0.1))).toEqual(["100", "1"]);
  expect(said(brain("N.#D", root, options).after(0.1))).toEqual(["100", "0"]);
});

test("a retreat is from where the threat is when the task runs, and not where it was in planning", () => {
  const root = compound("Root", [
    pause(1),
    act("FindRetreat", "threatKey: Foe"),
    act("MoveTo", "targetKey: Retreat"),
    pause(9),
  ]);
  const sim = brain("....A.N.B......", root, { cast: { A: "Dummy" }, blackboard: { Foe: "A" } }).after(0.5);
  expect(sim.run("spawn Dummy @B other").run("set N Foe other").after(2.5).entity("N").x).toBeLessThan(5.5);
});

test("a schedule that finds no retreat fails as cornered", () => {
  const yaml = `${schedule("Flee", [tag("FindRetreatOperator", "threatKey: Foe")])}- { type: archetype, id: Shy, rules: [{ type: Flee }] }\n`;
  const cast = { N: { proto: "Npc", blackboard: { Foe: "D" } }, D: "Dummy" };
  const sim = simulate("N.D", { yaml: yaml + entity("Npc", "Walker", "Schedules, archetype: Shy"), cast });
  expect(failures(sim.after(1))).toEqual(["cornered"]);
});

test("two that plan for one spot in the same tick take one each", () => {
  const yaml =
    compound("Root", [act("ClaimSpot"), act("MoveTo", "targetKey: Spot"), pause(9)]) +
    entity("Perch", "", "HintSpot, activity: Idle");
  const sim = brain("N....A....B/M..........", yaml, { cast: { M: "Npc", A: "Perch", B: "Perch" } }).after(4);
  expect([sim.distance("N", "A") < 2, sim.distance("M", "B") < 2, sim.events("taskFailed")]).toEqual([true, true, []]);
});

test("a gait ends with the plan that took it up, also after a save", () => {
  const root = compound("Root", { when: [tag("KeyExistsPrecondition", "key: Alarm")], tasks: [pause(9)] }, [
    act("SetActivity", "activity: Walk"),
    pause(9),
  ]);
  const sim = brain("N", root, { components: ["Activities, archetype: Monster"] }).after(0.5);
  const loaded = sim.savedAndLoaded();
  const activity = () => loaded.activityOf(loaded.world.find("N"));
  expect(activity()).toBe("Walk");
  loaded.execute("set N Alarm true");
  for (let tick = 0; tick < 30; tick++) loaded.step();
  expect(activity()).toBe("Idle");
});

test("a traveller under any brain gives up at a locked door, and its team knows of the lock", () => {
  const root = compound("Root", [act("Travel")]);
  const sim = brain("...#.../N..L..G/...#...", root, {
    blackboard: { Goal: [6.5, 1.5] },
    components: ["TeamMember"],
  }).after(3);
  expect([failures(sim)[0], sim.inspect("N").team.locks]).toEqual(["unreachable", 1]);
});

test("AggroVisionRadius takes the place of VisionRadius only while Target is stored", () => {
  const root = compound("Root", [
    act("Utility", "proto: EnemiesInSight, key: Prey"),
    act("SayKey", "key: Prey"),
    pause(9),
  ]);
  const sees = (blackboard) =>
    said(brain("N.....D", root, { cast: { D: "Dummy" }, components: [XENO], blackboard }).after(0.1)).length > 0;
  expect(sees({ VisionRadius: 3, AggroVisionRadius: 8 })).toBe(false);
  expect(sees({ VisionRadius: 3, AggroVisionRadius: 8, Target: "D" })).toBe(true);
  expect(sees({ VisionRadius: 8, AggroVisionRadius: 3, Target: "D" })).toBe(false);
});

test("a wielded item that is dropped and picked up again is in one hand", () => {
  const yaml = compound("Root", [act("Wield"), pause(9)]) + entity("Axe", "Knife", "Wieldable");
  const sim = brain("NA", yaml, { cast: { A: "Axe" }, components: ["Hands"] })
    .run("give N A")
    .after(0.2);
  expect(sim.inspect("A").wielded).toBe(true);
  expect(sim.run("drop N").run("give N A").inspect("A").wielded).toBe(false);
});
