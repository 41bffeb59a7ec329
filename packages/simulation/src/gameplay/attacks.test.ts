import { describe, expect, test } from "vitest";
import { act, entity, when } from "../authoring.fixture.js";
import { simulate } from "../simulate.fixture.js";
import { doing, holds } from "./acts.fixture.js";

const health = (sim, name) => sim.entity(name).health;
const fire = act("Fire", "targetKey: Enemy");
const pause = act("Wait", "key: Pause");

describe("FireOperator", () => {
  test("fires a round a call whatever the rate, until the gun is empty, and again after a reload", () => {
    const tasks = [fire, fire, fire, act("Reload"), fire];
    const sim = doing("N.....D", tasks, ["Gun, damage: 7, fireRate: 0.1, ammunition: 2"]).after(2);
    expect([sim.events("shot").length, health(sim, "D")]).toEqual([3, 79]);
    expect(sim.events("loadedGun")).toMatchObject([{ name: "N", amount: 2 }]);
    expect(sim.inspect("N").ammunition.rounds).toBe(1);
  });

  test("a shot at a place goes there and not to the enemy, and hits the enemies on its line", () => {
    const sim = doing(
      "N...X...../........../D.........",
      [act("Fire")],
      ["Gun", "NpcFactionMember, factions: [Defence]"],
      {
        blackboard: { LastKnownPosition: [8.5, 0.5] },
        cast: { X: "Stuffed" },
        yaml: entity("Stuffed", "Dummy", "NpcFactionMember, factions: [Xeno]"),
      },
    ).after(2);
    expect([health(sim, "X"), health(sim, "D")]).toEqual([90, 100]);
    expect(sim.events("shot")).toMatchObject([{ name: "N", target: null }]);
  });

  test("it leads a runner", () => {
    const picture = `.........D/${"........../".repeat(3)}N........./${"........../".repeat(6)}.........B`;
    const sim = doing(picture, [pause, fire], ["Gun"], { blackboard: { Pause: 0.5 } });
    expect(health(sim.run("goto D @B").after(2), "D")).toBe(90);
  });

  test("pellets scatter evenly over the cone", () => {
    const gun = "Gun, damage: 0.1, pellets: 100, spread: 20";
    const sim = doing(`${"........./".repeat(2)}N....D.../........./.........`, Array(5).fill(fire), [gun]).after(2);
    const share = (2 * Math.asin(0.35 / 5)) / ((20 * Math.PI) / 180);
    expect(sim.events("shot")).toHaveLength(5);
    expect(Math.abs(sim.events("damaged").length / 500 - share)).toBeLessThan(0.07);
  });

  test.each([
    ["N..D", true],
    ["N.t.D", true],
    ["N.w.D", false],
    ["N.#.D", false],
  ])("in %s a clear shot is %s, and a shot bears that out", (picture, clear) => {
    expect(holds(picture, when("ClearShot"), [])).toBe(clear);
    expect(health(doing(picture, [fire], ["Gun"]).after(1), "D") < 100).toBe(clear);
  });

  test.each([
    ["BallisticAmmoProvider, capacity: 3, count: 0", true],
    ["BallisticAmmoProvider, capacity: 3, count: 1", false],
    ["Glyph, character: n", false],
  ])("with %s, a gun is empty: %s", (component, empty) => {
    expect(holds("N", when("GunEmpty"), ["Gun", component])).toBe(empty);
  });
});

describe("StrikeOperator", () => {
  test.each([
    ["ND.....", "", 90, 3.5],
    ["ND.#...", "", 90, 2.65],
    ["NDw....", "", 90, 1.65],
    ["N..D...", "", 100, 3.5],
    ["...DN..", "", 100, 3.5],
    ["...DN..", "arc: 180", 90, 1.5],
  ])("in %s with {%s}, the dummy has %d health and ends at %d", (picture, fields, left, x) => {
    const sim = doing(picture, [act("Strike", fields)], ["MeleeWeapon, range: 2, shove: 2"]).after(1);
    expect([health(sim, "D"), sim.events("missed").length]).toEqual([left, +(left === 100)]);
    expect(sim.entity("D").x).toBeCloseTo(x, 1);
  });
});

describe("what the senses get from the rules", () => {
  const yaml =
    entity("Listener", "Dummy", "Senses, hears: [World, Combat, Carcass]") + entity("Dozer", "Dummy", "Sleeper");
  const sensed = (sim, seconds) => {
    const all = new Set();
    sim.after(seconds, () => {
      for (const condition of sim.inspect("H").conditions) all.add(condition);
    });
    return [...all].sort();
  };

  test.each([
    [11, ["Gun"], true],
    [13, ["Gun"], false],
    [18, ["Gun", "Observer"], true],
    [30, ["Gun, loudness: 31"], true],
    [3, ["Gun, loudness: 0"], false],
  ])("at %d m behind a wall, %j is heard: %s", (metres, components, heard) => {
    const sim = doing(`D.N#${".".repeat(metres - 2)}H`, [fire], components, { yaml, cast: { H: "Listener" } });
    expect(sensed(sim, 1)).toEqual(heard ? ["HearSound"] : []);
  });

  test("a shot wakes a sleeper", () => {
    const sim = doing("D.N#....H", [fire], ["Gun"], { yaml, cast: { H: "Dozer" } }).after(1);
    expect(sim.inspect("H").detail).toBe("full");
  });

  test.each([
    ["door 4 0 open", ["HearSound"]],
    ["door 9 0 open", []],
    ["damage W 50", ["HearSound"]],
    ["damage W 49", []],
    ["damage D 100", ["Smell", "SmellFood"]],
    ["damage H 5", ["LightDamage"]],
    ["damage H 20", ["HeavyDamage", "LightDamage"]],
  ])("%s gives %j", (command, conditions) => {
    const sim = simulate("H...+..D.+W", { yaml, cast: { H: "Listener", D: "Dummy", W: "Window" } });
    expect(sensed(sim.after(0.2).run(command), 0.3)).toEqual(conditions);
  });

  test("prying is heard further than opening", () => {
    const sim = simulate("X.L......#H", {
      yaml,
      cast: { X: { proto: "Walker", blackboard: { NavPry: true } }, H: "Listener" },
    });
    expect(sensed(sim.run("goto X 4.5 0.5"), 4)).toEqual(["HearSound"]);
  });
});
