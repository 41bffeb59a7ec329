import { expect, test } from "vitest";
import { act, entity } from "../authoring.fixture.js";
import { simulate } from "../simulate.fixture.js";
import { doing } from "./acts.fixture.js";

const DEEDS = ["opened", "pried", "climbed", "destroyed"];
const yaml = entity("Officer", "Walker", "Access, tags: [Security]");
const legend = { a: "SecurityAirlock", "=": ["WindoorWest", "WindoorEast"] };

test.each([
  ["+", "Walker", {}, ["opened"]],
  ["=", "Walker", {}, ["opened", "opened"]],
  ["a", "Officer", {}, ["opened"]],
  ["+", "Dummy", { NavPry: true }, ["pried", "opened"]],
  ["L", "Walker", { NavPry: true }, ["pried", "opened"]],
  ["a", "Walker", { NavPry: true }, ["pried", "opened"]],
  ["w", "Walker", { NavSmash: true }, ["destroyed"]],
  ["t", "Walker", { NavClimb: true }, ["climbed"]],
])("%s is passed by a %s with %o", (tile, proto, blackboard, deeds) => {
  const sim = simulate(`N.${tile}.G`, { yaml, legend, cast: { N: { proto, blackboard } } })
    .run("goto N @G")
    .after(8);
  expect(sim.outcomes()).toEqual(["arrived"]);
  expect(sim.log.map(({ type }) => type).filter((type) => DEEDS.includes(type))).toEqual(deeds);
});

test.each(["L", "a", "w", "t"])("%s stops a plain walker", (tile) => {
  const sim = simulate(`N.${tile}.G`, { legend, cast: { N: "Walker" } });
  expect(sim.run("goto N @G").after(5).outcomes()).toEqual(["unreachable"]);
});

test("prying takes the door's own time", () => {
  const priedAt = (tile) =>
    simulate(`N${tile}.G`, { legend, cast: { N: { proto: "Walker", blackboard: { NavPry: true } } } })
      .run("goto N @G")
      .after(5)
      .events("pried")[0].tick;
  expect(priedAt("a") - priedAt("L")).toBe(60);
});

test("a door shuts by itself, but not on someone in the doorway", () => {
  const sim = simulate("N.+..G", { cast: { N: "Walker" } })
    .run("goto N 2.9 0.5")
    .after(9);
  expect(sim.events("shut")).toEqual([]);
  expect(sim.run("goto N @G").after(2).events("shut")).toHaveLength(1);
});

test("the console locks a door, holds it open and shuts it", () => {
  const sim = simulate("N.+..G", { cast: { N: "Walker" } });
  sim.run("door 2 0 lock").after(1).run("goto N @G").after(4);
  sim.run("door 2 0 open").after(9).run("goto N @G").after(3);
  expect(sim.events("shut")).toEqual([]);
  sim.run("door 2 0 shut").run("door 2 0 unlock").after(1).run("goto N @N").after(3);
  expect(sim.outcomes()).toEqual(["unreachable", "arrived", "arrived"]);
  expect(sim.events("opened").map(({ by }) => by)).toEqual([null, 1]);
});

test("a traveller opens a door that is set deep in a thick wall", () => {
  const tasks = [act("Travel", "targetKey: Goal")];
  const story = doing("....###..../N.....+..../....###....", tasks, [], { blackboard: { Goal: [9.5, 1.5] } });
  expect(story.after(8).distance("N", [9.5, 1.5])).toBeLessThan(1);
});
