import { expect, test } from "vitest";
import { act, entity, when } from "../authoring.fixture.js";
import { simulate } from "../simulate.fixture.js";
import { doing, expectToSurviveSaving, holds } from "./acts.fixture.js";

const yaml = entity("Roped", "Walker", "Airborne", "Senses");
const legend = { "|": "Partition" };
const above = { yaml, legend, cast: { D: "Roped" } };
const hurt = (sim) => sim.after(1).events("damaged", "D").length > 0;

test("it sinks at its speed, cannot walk until it has landed, and feels the landing", () => {
  const sim = simulate("R....B", { yaml, cast: { R: "Roped" } })
    .run("goto R @B")
    .after(1);
  expect([sim.inspect("R").altitude, sim.entity("R").x, sim.outcomes("R")]).toEqual([
    expect.closeTo(7),
    0.5,
    ["immobile"],
  ]);
  expectToSurviveSaving(sim, 1.5);
  expect(sim.events("landed")).toMatchObject([{ name: "R", tick: 72 }]);
  expect([sim.inspect("R").altitude, sim.inspect("R").conditions]).toEqual([undefined, ["Landed"]]);
  expect(sim.run("goto R @B").after(2).distance("R", "B")).toBeLessThan(0.5);
});

test("walkers pass beneath it in a corridor", () => {
  const sim = simulate("A.R.B", { yaml, cast: { A: "Walker", R: "Roped" } })
    .run("goto A @B")
    .after(1.5);
  expect([sim.outcomes("A"), sim.entity("R").x]).toEqual([["arrived"], 2.5]);
});

test("those who come down on one spot land apart, on this side of the wall, and a corpse lands where it is", () => {
  const spawn = ["P", "Q", "C"].map((name) => ({ name, proto: "Roped", at: [2.5, 1.5] }));
  const sim = simulate("...#../..D#../...#..", { yaml, cast: { D: "Dummy" }, world: { spawn } }).run("damage C 100");
  sim.until(() => sim.events("landed").length === 3);
  for (const [one, other] of ["PQ", "PD", "QD"]) expect(sim.distance(one, other)).toBeGreaterThanOrEqual(0.7);
  for (const name of "PQ") expect([sim.entity(name).x <= 2.65, sim.distance(name, "D") <= 0.76]).toEqual([true, true]);
  expect([sim.distance("C", [2.5, 1.5]), sim.distance("D", [2.5, 1.5])]).toEqual([0, 0]);
});

test("shots to and from it pass over a partition, but not through a wall", () => {
  const fire = [act("Fire", "targetKey: Enemy")];
  expect([
    hurt(doing("N.|.D", fire, ["Gun"], { legend })),
    hurt(doing("N.|.D", fire, ["Gun"], above)),
    hurt(doing("N.|.D", fire, ["Gun", "Airborne"], { legend })),
    hurt(doing("N.#.D", fire, ["Gun"], above)),
    holds("N.|.D", when("ClearShot"), ["Airborne"], { legend }),
    holds("N.|.D", when("TargetInLOS", "targetKey: Enemy, rangeKey: VisionRadius"), [], above),
  ]).toEqual([false, true, true, false, true, true]);
});

test.each([act("Strike"), act("Melee", "targetKey: Enemy")])("%s lands neither on it nor from it", (blow) => {
  expect([
    hurt(doing("ND", [blow], ["MeleeWeapon"])),
    hurt(doing("ND", [blow], ["MeleeWeapon"], above)),
    hurt(doing("ND", [blow], ["MeleeWeapon", "Airborne"])),
  ]).toEqual([true, false, false]);
});

test("conditions tell who is aloft, and no grenade goes to or from there", () => {
  const lane = "N..........D";
  const canThrow = when("CanThrow", "targetKey: Enemy");
  expect([
    holds(lane, when("Airborne"), ["Airborne"]),
    holds(lane, when("Airborne"), [], above),
    holds(lane, when("Airborne", "targetKey: Enemy"), [], above),
    holds(lane, when("Airborne", "targetKey: Enemy, is: false"), []),
    holds(lane, canThrow, ["Grenades"], above),
    holds(lane, canThrow, ["Grenades", "Airborne"]),
  ]).toEqual([true, false, true, true, false, false]);
});
