import { expect, test } from "vitest";
import { entity } from "../authoring.fixture.js";
import { simulate } from "../simulate.fixture.js";
import { monster, op, own } from "./schedules.fixture.js";

const DUMMY = { cast: { D: "Dummy" } };

test("a monster with a short reach closes in until its blows land", () => {
  const yaml = entity("Npc", "Shambler", "MeleeWeapon, range: 1.2");
  const story = monster("N.......D", yaml, DUMMY).after(12);
  expect([story.entity("D").health, story.events("missed")]).toEqual([0, []]);
});

test.each(["Shambler", "Grunt"])("a %s goes round a window, and does not strike at it", (proto) => {
  const cast = { N: { proto, at: [3.6, 1.5] }, D: { proto: "Dummy", at: [5.4, 1.5] } };
  const story = simulate("......../....w.../....w.../........", { cast }).after(8);
  expect([story.entity("D").health < 100, story.events("missed")]).toEqual([true, []]);
});

test("a monster that spits goes round a window too", () => {
  const yaml =
    own(`activities: { RangeAttack1: { seconds: 1, events: [{ at: 0.5, do: ${op("Fire")} }] } }`) +
    entity("Spitter", "Npc", "Gun");
  const story = simulate("N...w...D/....w..../........./.........", { yaml, cast: { N: "Spitter", D: "Dummy" } });
  expect(
    story
      .until(() => story.events("shot").length > 0)
      .after(1)
      .entity("D").health,
  ).toBe(90);
});

test.each([15.5, 16.5, 21.5])("a monster finds an enemy far behind it, which it last saw at x = %d", (x) => {
  const blackboard = { Enemy: "D", LastKnownPosition: [x, 0.5] };
  const story = monster("D..............N.......", entity("Npc", "Shambler"), { ...DUMMY, blackboard });
  expect(story.after(20).entity("D").health).toBeLessThan(100);
});

test("a shambler's route opens a door that is not locked", () => {
  const health = (door) =>
    monster(`N..${door}..D`, entity("Npc", "Shambler"), { ...DUMMY, blackboard: { Enemy: "D" } })
      .after(6)
      .entity("D").health;
  expect([health("+") < 100, health("L")]).toEqual([true, 100]);
});

test("a grunt with no way to its enemy does not announce a charge as it hides", () => {
  const cast = { G: { proto: "Grunt", blackboard: { Enemy: "D" } }, D: "Dummy" };
  const story = simulate("....#.../.G..L.D./....#...", { cast }).after(10);
  expect(story.events("task").map(({ task }) => task)).toContain("GruntWaitInCover");
  expect(story.events("said")).toEqual([]);
});

test.each([0, 1])("a grunt that is a prisoner from %i s on stays out of its squad's fight", (seconds) => {
  const story = simulate("A........D/........../G.........", { cast: { A: "Grunt", G: "Grunt", D: "Dummy" } });
  story.after(seconds).run("set G Prisoner true").after(15);
  expect(story.run("report G").reply.data).toMatchObject({ enemy: null, state: "Alert" });
});
