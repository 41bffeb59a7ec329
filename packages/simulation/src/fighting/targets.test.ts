import { Factions } from "@populace/core";
import { expect, test } from "vitest";
import { act, compound, entity } from "../authoring.fixture.js";
import { arena, BRAWLERS, FIGHTERS, hall, hitsOn, SHOOTERS, timesOf } from "./arena.fixture.js";

const join = (story, name, factions) => story.world.use(Factions).join(story.id(name), factions);
const TRUCES = {
  NoTarget: (story, isOn) => story.run(`set P NoTarget ${isOn}`),
  InContainer: (story, isOn) => story.run(`set P InContainer ${isOn}`),
  "a change of faction": (story, isOn) => join(story, "P", isOn ? [] : ["Passive"]),
};

test.each(FIGHTERS.flatMap((proto) => Object.keys(TRUCES).map((truce) => [proto, truce])))(
  "a %s's fight ends at once with %s, and not for good",
  (proto, truce) => {
    const story = arena(hall("N...P..."), { N: proto, P: "Tough" }).after(3.5);
    const attacks = () =>
      timesOf(story, "N", "shot", "missed", "threw").length +
      (BRAWLERS.includes(proto) ? hitsOn(story, "P").length : 0);
    const before = attacks();
    TRUCES[truce](story, true);
    story.after(3);
    expect([before > 0, attacks()]).toEqual([true, before]);
    expect(story.events("task").filter(({ task }) => /Victory/.test(task))).toEqual([]);
    TRUCES[truce](story, false);
    story.run("attack P N").after(4);
    expect(attacks()).toBeGreaterThan(before);
  },
);

test("a game may still set an NPC on one that was never its enemy", () => {
  const story = arena("N...C", { N: { proto: "Shambler", blackboard: { Enemy: "C" } }, C: "Walker" }).after(4);
  expect(hitsOn(story, "C").length).toBeGreaterThan(0);
});

test.each(["Turret", "Grunt"])("a %s keeps its target while two step back and forth", (proto) => {
  const story = arena("......A..../N........../......B....", { N: { proto, speed: 0 }, A: "Tough", B: "Tough" });
  story.after(12, () => {
    const way = Math.floor(story.world.tick / 20) % 2 ? 0.25 : -0.25;
    story.run(`drive A ${way} 0`).run(`drive B ${-way} 0`);
  });
  const targets = story.events("shot", "N").flatMap(({ target }) => target ?? []);
  expect([targets.length > 10, new Set(targets).size]).toEqual([true, 1]);
});

test.each([...SHOOTERS, "Turret", "Shambler"])("a %s leaves one behind armoured glass for one in the open", (proto) => {
  const rows = ["N...g.P", ...Array(4).fill("....g.."), "....ggg", ".......", ".......", ".....D."];
  const cast = { N: { proto, facing: 20 }, P: "Dummy", D: "Tough" };
  const story = arena(rows.join("/"), cast).after(20);
  const wasted = story.events("shot", "N").filter(({ target }) => target === story.entity("P").id);
  expect(hitsOn(story, "D")[0]).toBeLessThan(15);
  expect(wasted).toEqual([]);
});

test("a turret shoots its way through a window, and fires again once armoured glass is gone", () => {
  expect(hitsOn(arena("N.w.D", { N: "Turret", D: "Dummy" }).after(5), "D").length).toBeGreaterThan(0);
  const story = arena("N.g.D", { N: "Turret", D: "Dummy" }).after(10);
  expect([story.events("shot"), story.events("flagged")]).toEqual([[], []]);
  expect(hitsOn(story.run("tile 2 0 .").after(3), "D").length).toBeGreaterThan(0);
});

test.each(["Gunman", "Grunt"])("a %s walks round armoured glass to get a shot", (proto) => {
  const story = arena(["N..g..P", ...Array(5).fill("...g..."), "......."].join("/"), { N: proto, P: "Tough" });
  expect(hitsOn(story.after(10), "P").length).toBeGreaterThan(0);
});

test.each(["Grunt", "Guard"])("a %s shoots through a window when there is no way round", (proto) => {
  const story = arena("....w..../N...w...P/....w....", { N: proto, P: "Tough" }).after(10);
  expect([story.events("destroyed").length > 0, hitsOn(story, "P").length > 0]).toEqual([true, true]);
});

test("the legacy dialect picks a target across a gap for a gun, and not for a blow", () => {
  const picks = (kind) => {
    const yaml = compound("Pick", [act(`Pick${kind}Target`)]) + entity("Picker", "Xeno", "HTN, rootTask: Pick");
    return arena("N.~~.P", { N: "Picker", P: "Tough" }, { yaml }).after(1).events("plan", "N").length > 0;
  };
  expect([picks("Ranged"), picks("Melee")]).toEqual([true, false]);
});
