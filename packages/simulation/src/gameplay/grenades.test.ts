import { expect, test } from "vitest";
import { act, brain, compound, entity, when } from "../authoring.fixture.js";
import { simulate } from "../simulate.fixture.js";
import { doing, expectToSurviveSaving, holds } from "./acts.fixture.js";

const legend = { "|": "Partition" };
const lane = (between, metres = 15) => `N....${between}${".".repeat(metres - 6)}D`;
const toss = act("ThrowGrenade", "targetKey: Enemy");
const canThrow = when("CanThrow", "targetKey: Enemy");
const health = (sim, name) => sim.entity(name).health;
const ticksOf = (sim, type) => sim.events(type).map(({ tick }) => tick);

test.each([
  [lane("."), "", true],
  [lane("t"), "", true],
  [lane("|"), "", true],
  [lane("#"), "", false],
  [lane("+"), "", false],
  [lane("w"), "", false],
  [lane(".", 8), "", false],
  [lane(".", 32), "", false],
  [lane("."), "count: 0", false],
  [lane("."), "launcher: true", true],
  [lane("|"), "launcher: true", false],
])("in %s with {%s} it can throw: %s", (picture, fields, can) => {
  expect(holds(picture, canThrow, [`Grenades, ${fields}`], { legend })).toBe(can);
});

test.each([
  ["N.........M....D", false],
  ["N.....M........D", true],
])("with a squadmate as in %s it can throw: %s", (picture, can) => {
  const member = ["SquadMember", "NpcFactionMember, factions: [Crew]"];
  const options = { cast: { M: "Mate" }, yaml: entity("Mate", "Walker", ...member) };
  expect(holds(picture, canThrow, ["Grenades", ...member], options)).toBe(can);
});

test.each([
  [[], "", false],
  [["Grenades"], "", true],
  [["Grenades"], "launcher: true", false],
  [["Grenades, launcher: true"], "launcher: true", true],
  [["Grenades, launcher: true"], "launcher: false", false],
])("%j has a grenade of {%s}: %s", (components, fields, has) => {
  expect(holds("N", when("HasGrenade", fields), components)).toBe(has);
});

test("it throws once in each cooldown until it has none, and `why` tells what stops it", () => {
  const root = compound("Root", { when: [canThrow], tasks: [toss] }, [act("Wait", "key: Pause")]);
  const sim = brain(lane("."), root, {
    components: ["Grenades, count: 2, damage: 1"],
    blackboard: { Enemy: "D", Pause: 0.1 },
    cast: { D: "Dummy" },
  });
  expect(sim.after(1).run("why N").reply.text).toContain("cooled down");
  const [first, second, third] = ticksOf(sim.after(15), "threw");
  expect([second - first >= 180, second - first < 200, third]).toEqual([true, true, undefined]);
  expect(sim.run("why N").reply.text).toContain("it has no grenade");
});

test("a grenade can be seen where it lies, which is short of a door that shuts in its way", () => {
  const sim = doing("N........+.....D", [toss], ["Grenades"]).run("door 9 0 open");
  sim.after(0.3).run("door 9 0 shut").after(2);
  const grenade = sim.entity(sim.events("spawned").at(-1).entity);
  expect(grenade).toMatchObject({ proto: "LiveGrenade", x: expect.closeTo(8.9), y: 0.5 });
  expect([sim.after(2).events("exploded").length, health(sim, "D")]).toEqual([1, 100]);
});

test("the blast fades with distance, spares those behind a wall or a pane, and breaks the pane", () => {
  const cast = { A: "Dummy", B: "Dummy", C: "Dummy", W: "Window", E: "Dummy" };
  const indent = ".".repeat(15);
  const picture = [
    `${indent}E........`,
    `${indent}W........`,
    `${lane("|")}..A....B`,
    `${indent}#........`,
    `${indent}C........`,
  ];
  const sim = doing(picture.join("/"), [toss], ["Grenades"], { legend, cast }).after(4);
  expect(ticksOf(sim, "exploded")).toEqual([ticksOf(sim, "threw")[0] + 105]);
  expect([..."DBCEN"].map((name) => health(sim, name))).toEqual([expect.closeTo(0), 100, 100, 100, 100]);
  expect(health(sim, "A")).toBeCloseTo((100 * 3) / 7.8);
  expect(sim.events("destroyed")).toMatchObject([{ name: "W", by: sim.entity("N").id }]);
  expect(sim.events("removed").map(({ entity }) => entity)).toContain(sim.events("exploded")[0].entity);
});

test("danger is heard in the last second alone, and then the burst for 3 s", () => {
  const yaml = entity("Listener", "Dummy", "Senses, hears: [Danger, Combat]");
  const sim = doing(`${lane(".")}..........H`, [toss], ["Grenades"], { yaml, cast: { H: "Listener" } });
  const heard = { HearDanger: [], HearSound: [] };
  sim.after(8, () => {
    for (const condition of sim.inspect("H").conditions) heard[condition]?.push(sim.world.tick);
  });
  const since = (tick) => (tick - ticksOf(sim, "exploded")[0]) / 30;
  const times = [heard.HearDanger[0], heard.HearDanger.at(-1), heard.HearSound.at(-1)].map(since);
  expect(times.map((time, at) => Math.abs(time - [-1, 0, 3][at]) <= 0.11)).toEqual([true, true, true]);
});

test("a launcher's grenade bursts on the first enemy in its way", () => {
  const yaml = entity("Stuffed", "Dummy", "NpcFactionMember, factions: [Xeno]");
  const components = ["Grenades, launcher: true", "NpcFactionMember, factions: [Defence]"];
  const sim = doing("N.........X.........D", [toss], components, { yaml, cast: { X: "Stuffed" } }).after(1);
  expect(Math.abs(sim.events("exploded")[0].x - 10.5)).toBeLessThan(0.4);
  expect(health(sim, "D")).toBe(100);
});

test("a dropped grenade bursts underfoot on its own fuse, unless it is removed", () => {
  const drop = () =>
    doing("N..", [act("DropGrenade", "fuse: 2")], ["Grenades"], { blackboard: { AvoidsGrenades: false } }).after(1);
  const sim = drop().after(2);
  expect([ticksOf(sim, "exploded")[0] - ticksOf(sim, "threw")[0], health(sim, "N")]).toEqual([60, 0]);
  expect(health(drop().run("despawn #2").after(2), "N")).toBe(100);
});

test("in a full world it bursts unseen", () => {
  const sim = doing(lane("."), [toss], ["Grenades"], { world: { capacity: 2 } }).after(4);
  expect([sim.events("exploded")[0].entity, sim.events("damaged", "D").length, sim.problems]).toEqual([null, 1, []]);
});

test("the aim is the last known or the true position, but never an unsafe one", () => {
  const aims = (picture) =>
    Array.from({ length: 12 }, (_, seed) => {
      const options = { blackboard: { LastKnownPosition: [10.5, 0.5] }, world: { seed } };
      return doing(picture, [act("AimGrenade"), act("ThrowGrenade")], ["Grenades"], options)
        .after(0.5)
        .events("threw")[0].x;
    });
  expect(new Set(aims(lane(".")))).toEqual(new Set([10.5, 15.5]));
  expect(new Set(aims("N...D..........."))).toEqual(new Set([10.5]));
});

test("a launcher leads a runner", () => {
  const picture = `..............D/N............../${".............../".repeat(11)}..............B`;
  const tasks = [act("AimGrenade", "targetKey: Enemy"), act("ThrowGrenade"), act("Wait", "key: Pause")];
  const root = compound("Root", { when: [when("KeyExists", "key: Go")], tasks });
  const sim = brain(picture, root, {
    components: ["Grenades, launcher: true"],
    blackboard: { Enemy: "D", Pause: 9 },
    cast: { D: "Dummy" },
  });
  sim
    .run("goto D @B")
    .after(0.5)
    .run("set N Go true")
    .until(() => sim.events("exploded").length > 0);
  expect(sim.events("damaged", "D")[0].amount).toBeGreaterThan(88);
});

test.each([0.3, 3])("a save %d s after the throw keeps the grenade", (seconds) => {
  const sim = doing(lane("."), [toss], ["Grenades, maxCooldown: 9", "Senses"]).after(seconds);
  expectToSurviveSaving(sim, 4);
  expect(sim.events("exploded")).toHaveLength(1);
});

test("a Bomber lands, throws and hides", () => {
  const sim = simulate("B...........D/............./..##........./..##........./.............", {
    cast: { B: "Bomber", D: "Dummy" },
  });
  const seen = new Set();
  sim
    .until(() => sim.events("threw").length > 0)
    .after(3, () => seen.add(sim.inspect("B").conditions.includes("Occluded")));
  expect(ticksOf(sim, "threw")[0]).toBeGreaterThan(ticksOf(sim, "landed")[0]);
  expect([...seen, sim.after(1).events("damaged", "D").length, sim.warnings]).toEqual([false, true, 1, []]);
});
