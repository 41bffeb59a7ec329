import { Crouching } from "@populace/core";
import { describe, expect, test } from "vitest";
import { act, entity, probe } from "../authoring.fixture.js";
import { doing, expectToSurviveSaving } from "./acts.fixture.js";

const GUN = "Gun, damage: 1, fireRate: 5";
const burst = (fields) => act("Burst", `targetKey: Enemy, ${fields}`);
const isDone = ({ calls }) => calls.includes("+done");
const secondsTaken = (sim) => sim.until(isDone).world.time;

describe("BurstOperator", () => {
  test("it fires over a barricade at the gun's rate for its time, across a save", () => {
    const sim = doing("N.._..D", [burst("seconds: 2")], [GUN]).after(1);
    expectToSurviveSaving(sim, 2);
    expect(isDone(sim)).toBe(true);
    expect(sim.events("shot").length).toBeGreaterThanOrEqual(8);
    expect(sim.events("shot").length).toBeLessThanOrEqual(10);
    expect(sim.entity("D").health).toBe(100 - sim.events("shot").length);
  });

  test("an empty gun ends it, unless it holds", () => {
    const seconds = (hold) =>
      secondsTaken(doing("N...D", [burst(`seconds: 3, hold: ${hold}`)], [`${GUN}, ammunition: 2`]));
    expect(seconds(false)).toBeLessThan(1.5);
    expect(seconds(true)).toBeGreaterThanOrEqual(3);
  });

  test("with no gun it strikes what is in reach", () => {
    const sim = doing("ND", [burst("seconds: 1")], ["MeleeWeapon, damage: 5"]).until(isDone);
    expect(sim.entity("D").health).toBeLessThan(100);
  });

  test("it fires at an empty place only when blind", () => {
    const options = { blackboard: { Place: [5.5, 0.5] } };
    const shots = (blind) =>
      doing("N......", [act("Burst", `targetKey: Place, blind: ${blind}`)], [GUN], options)
        .until(isDone)
        .events("shot");
    expect(shots(false)).toEqual([]);
    expect(shots(true).length).toBeGreaterThan(4);
  });

  test("it is done once the target comes within the distance given", () => {
    const sim = doing("NB......D", [burst("seconds: 20, hold: true, within: 4")], [GUN]).after(1);
    expect(isDone(sim)).toBe(false);
    sim.run("goto D @B").until(isDone, 5);
    expect(sim.distance("N", "D")).toBeLessThanOrEqual(4);
    expect(sim.distance("N", "D")).toBeGreaterThan(2.5);
  });
});

describe("crouching", () => {
  const yaml = entity("Sentry", "Turret", "Gun, damage: 1");
  const side = "NpcFactionMember, factions: [Xeno]";
  const facing = (picture, tasks) =>
    doing(picture, [...tasks, probe("stay")], [side, "Health, max: 100"], { yaml, cast: { T: "Sentry" } });

  test.each([
    ["behind a barricade", "N_....T", true],
    ["behind a table", "Nt....T", true],
    ["in the open", "N.....T", false],
    ["far from the barricade", "N..._.T", false],
    ["with the barricade at its back", "_N....T", false],
  ])("%s (%s), it is safe from a turret: %s", (_, picture, isSafe) => {
    const sim = facing(picture, [act("Crouch")]).after(4);
    expect(sim.entity("N").health === 100).toBe(isSafe);
  });

  test("standing up again exposes it", () => {
    const sim = facing("N_....T", [act("Crouch"), act("Pause", "seconds: 2"), act("Crouch", "down: false")]).after(1.9);
    expect(sim.events("shot")).toEqual([]);
    expectToSurviveSaving(sim, 3);
    expect(sim.entity("N").health).toBeLessThan(100);
  });

  test("it takes no shot across its own cover", () => {
    expect(
      doing("N_...D", [act("Crouch"), burst("seconds: 1")], [GUN])
        .until(isDone)
        .events("shot"),
    ).toEqual([]);
  });

  test("walking off stands it up", () => {
    const sim = doing("B...N_", [act("Crouch"), probe("stay")], []).after(1);
    const isDown = () => sim.world.use(Crouching).has[sim.id("N")];
    expect(isDown()).toBe(1);
    sim.run("goto N @B").after(1);
    expect(isDown()).toBe(0);
  });
});

describe("FindRetreatOperator", () => {
  const retreat = (picture) =>
    doing(picture, [act("FindRetreat", "threatKey: Enemy"), act("Travel", "targetKey: Retreat")], []);

  test("it backs away from the threat", () => {
    expect(retreat("D.N.......").until(isDone).distance("N", "D")).toBeGreaterThan(4);
  });

  test("with a wall at its back it cannot be planned, as it would be cornered", () => {
    const story = retreat("D.N#......").after(1);
    expect(story.calls[0]).toBe("+refused");
    expect(story.run("why N").reply.text).toContain("it would fail as cornered");
  });
});
