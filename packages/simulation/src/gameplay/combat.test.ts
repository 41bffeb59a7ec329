import { describe, expect, test } from "vitest";
import { act, brain, compound, entity, failures, probe, when } from "../authoring.fixture.js";
import { simulate } from "../simulate.fixture.js";

const health = (sim, name) => sim.entity(name).health;
const GUN = "Gun, damage: 10, fireRate: 2";

function attacker(picture, operator, fields, components, { cast, yaml = "", ...options } = {}) {
  const root = compound("Root", [act(operator, `targetKey: Target, ${fields}`), probe("end")]);
  return brain(picture, root + yaml, {
    ...options,
    components,
    blackboard: { Target: "D" },
    cast: { D: "Dummy", ...cast },
  });
}

describe("melee", () => {
  test("a xeno closes in, bites once a second, backs off in between, and leaves the dead", () => {
    const sim = simulate("............/..X......D../............", { cast: { X: "Xeno", D: "Dummy" } });
    let furthest = 0;
    sim
      .until(() => health(sim, "D") === 60)
      .after(0.9, () => {
        furthest = Math.max(furthest, sim.distance("X", "D"));
      });
    expect(furthest).toBeGreaterThan(1.6);
    const blows = sim.after(8).events("damaged", "D");
    expect(blows.map((blow) => blow.health)).toEqual([80, 60, 40, 20, 0]);
    expect(Math.min(...blows.slice(1).map(({ tick }, at) => tick - blows[at].tick))).toBeGreaterThanOrEqual(30);
    expect(sim.events("died")).toMatchObject([{ name: "D", by: 1 }]);
    expect(sim.simulation.glyphOf(sim.id("D"))).toBe("%");
  });

  test.each([
    ["Alive", 40],
    ["Critical", 0],
  ])("it stops once the target is past %s", (state, left) => {
    const weapon = "MeleeWeapon, attackRate: 4, damage: { types: { Slash: 15 }, groups: { Brute: 5 } }";
    const sim = attacker("N.D", "Melee", `targetState: ${state}`, [weapon], {
      yaml: entity("Frail", "Dummy", "Health, critical: 50"),
      cast: { D: "Frail" },
    });
    expect(health(sim.after(3), "D")).toBe(left);
    expect(sim.events("critical")).toHaveLength(1);
    expect(sim.calls).toEqual(["+end"]);
  });

  test("only a moving target can be missed", () => {
    const sim = attacker(`ND${".".repeat(30)}`, "Melee", "", ["MeleeWeapon, damage: 1"], {
      cast: { D: { proto: "Dummy", speed: 2 } },
    });
    expect(sim.run("set N MeleeMissChance 1").after(2).events("missed")).toEqual([]);
    const before = health(sim.run("goto D 31 0.5").after(0.3), "D");
    expect(sim.after(4).events("missed").length).toBeGreaterThan(1);
    expect(health(sim, "D")).toBe(before);
  });

  test.each([
    ["noWeapon", "N.D", []],
    ["outOfRange", `N${".".repeat(15)}D`, ["MeleeWeapon"]],
    ["unreachable", "N.#..D", ["MeleeWeapon"]],
    ["outOfReach", "N..D", ["MeleeWeapon", "Body, speed: 0"]],
  ])("it fails as %s", (reason, picture, components) => {
    const sim = attacker(picture, "Melee", "", components);
    expect(failures(sim.until(() => failures(sim).length > 0))).toEqual([reason]);
  });

  test("a target that cannot be struck is given up for another", () => {
    const yaml = compound("Root", [act("Utility", "proto: EnemiesInSight"), act("Melee", "targetKey: Target")]);
    const components = ["MeleeWeapon, range: 4", "Body, speed: 0", "NpcFactionMember, factions: [Xeno]"];
    const sim = brain("AwN..B", yaml, { components, cast: { A: "Dummy", B: "Dummy" } }).after(8);
    expect([health(sim, "A"), health(sim, "B") < 100]).toEqual([100, true]);
  });

  test("a grudge against a distant sniper does not root it to the spot", () => {
    const yaml =
      entity("Touchy", "Xeno", "NPCRetaliation") +
      entity("Sniper", "Turret", "Gun, ammunition: 1", "HTN, blackboard: { VisionRadius: 50, RangedRange: 50 }");
    const sim = simulate(`X${".".repeat(40)}S`, { yaml, cast: { X: { proto: "Touchy", speed: 0.1 }, S: "Sniper" } });
    sim.until(() => failures(sim, "X").includes("outOfRange")).after(2);
    expect(sim.inspect("X").htn.traversal).toEqual([1, 0, 0]);
  });

  test("a range below zero counts as zero", () => {
    const sim = attacker("N.../###./D...", "Melee", "", ["MeleeWeapon"]).run("set N MeleeRange -1");
    expect(health(sim.after(4), "D")).toBeLessThan(100);
  });

  const stages = {
    planning: (sim) => sim.inspect("X").htn.planning,
    pathing: (sim) => sim.entity("X").x > 2,
    striking: (sim) => sim.distance("X", "D") < 1.7,
    dodging: (sim) => health(sim, "D") < 100,
  };
  test.each(Object.keys(stages))(
    "a target removed during %s is gone, and the ally with its id is left alone",
    (stage) => {
      const sim = simulate("X.......D..", {
        cast: { X: "Xeno", D: "Dummy" },
        yaml: entity("Ally", "Dummy", "NpcFactionMember, factions: [Xeno]"),
      });
      const id = sim.until(stages[stage]).id("D");
      sim.run("despawn D").run("spawn Ally @D A").after(3);
      expect(sim.id("A")).toBe(id);
      expect(health(sim, "A")).toBe(100);
      expect(failures(sim, "X")).toEqual(stage === "planning" ? [] : ["targetGone"]);
      expect(sim.events("plan", "X").at(-1).traversal).toBe("1,0,0");
    },
  );
});

describe("guns", () => {
  test("a turret spins until it sees an enemy, shoots past a friend, and spins again", () => {
    const sim = simulate("T.W.+..D", { cast: { T: "Turret", W: "Walker", D: "Dummy" } }).after(4);
    expect(sim.events("shot")).toEqual([]);
    expect(sim.inspect("T").facing).not.toBe(0);
    sim.run("door 4 0 open").after(7);
    expect([health(sim, "W"), health(sim, "D")]).toEqual([100, 0]);
    expect(sim.inspect("T")).toMatchObject({ x: 0.5, htn: { traversal: [1, 0, 0] } });
  });

  test("one gun's cooldown holds up no other", () => {
    const yaml = entity("Slow", "Turret", "Gun, fireRate: 0.1") + entity("Tough", "Dummy", "Health, max: 9999");
    const sim = simulate("S../T.D", { yaml, cast: { S: "Slow", T: "Turret", D: "Tough" } }).after(5.2);
    expect([sim.events("shot", "S").length, sim.events("shot", "T").length]).toEqual([1, 15]);
  });

  test("glass blocks its sight, so it holds its fire, or goes round", () => {
    expect(attacker("N.w.D", "Gun", "", [GUN]).after(3.2).events("shot")).toEqual([]);
    const sim = attacker("N.w.D/.....", "Gun", "", [GUN]).after(3.2);
    expect([sim.events("damaged").every(({ name }) => name === "D"), health(sim, "D") < 100]).toEqual([true, true]);
  });

  test("with opaqueKey, shots break the window in their way first", () => {
    const sim = attacker("N.w.D", "Gun", "opaqueKey: true", [GUN]).after(3.2);
    expect(sim.events("destroyed")).toHaveLength(1);
    expect(health(sim, "D")).toBe(90);
  });

  test("it leads a target that crosses its line", () => {
    const picture = `D${".".repeat(12)}/${".............\n".repeat(6)}......N......`;
    expect(health(attacker(picture, "Gun", "", [GUN]).run("goto D 12.5 0.5").after(2.2), "D")).toBeLessThanOrEqual(70);
  });

  test.each([
    ["near", "N..../####./D...."],
    ["far", `N${".".repeat(20)}D`],
  ])("out of sight of a %s target, it walks until it has a shot", (_, picture) => {
    const sim = attacker(picture, "Gun", "", [GUN]).after(10);
    expect(health(sim, "D")).toBe(0);
  });

  test.each([
    ["noWeapon", "Gun", "", [], "N.D"],
    ["noSight", "Gun", "requireLOS: true", [GUN], "N#D/..."],
    ["noSight", "Ranged", "", [GUN], "N#D/..."],
    ["noAmmunition", "Gun", "", [`${GUN}, ammunition: 2`], "N.D"],
    ["noSight", "Gun", "", [GUN], "N.#.D"],
    ["unreachable", "Gun", "", [GUN], "N.#..........D"],
  ])("it fails as %s (%s %s)", (reason, operator, fields, components, picture) => {
    const sim = attacker(picture, operator, fields, components);
    expect(failures(sim.until(() => failures(sim).length > 0))).toEqual([reason]);
  });

  test("GunAmmoPrecondition reads the share that is left, and is false without a gun", () => {
    const low = { when: [when("GunAmmo", "maxPercent: 0.5")], tasks: [probe("reload")] };
    const yaml = compound("Root", low, [act("Gun", "targetKey: Target")]);
    const story = (components) =>
      brain("N.D", yaml, { components, blackboard: { Target: "D" }, cast: { D: "Dummy" } }).after(4);
    expect(story(["Gun, ammunition: 4, fireRate: 1"]).events("shot")).toHaveLength(2);
    expect(story([]).calls).toEqual([]);
  });
});

describe.each([
  ["Melee", "MeleeWeapon"],
  ["Gun", "Gun"],
])("a %s attack ends", (operator, weapon) => {
  test("at once on a target with no health", () => {
    const sim = attacker("ND", operator, "", [weapon], { yaml: entity("Statue", "", "Body"), cast: { D: "Statue" } });
    expect(failures(sim.after(0.2))).toEqual(["invulnerable"]);
  });

  test.each([
    [0, ["futile"]],
    [0.1, []],
  ])("after a minute only if it does no harm (%f damage)", (damage, reasons) => {
    const sim = attacker("ND", operator, "", [`${weapon}, damage: ${damage}`]);
    expect([failures(sim.after(59)), failures(sim.after(2))]).toEqual([[], reasons]);
  });
});

describe("factions", () => {
  const yaml =
    "- { type: npcFaction, id: Cat, hostile: [Mouse] }\n- { type: faction, id: Mouse }\n" +
    entity("Cat", "Wanderer", "NpcFactionMember, factions: [Cat]") +
    entity("Mouse", "Wanderer", "Faction, factions: [Mouse]") +
    entity("Badger", "Mouse", "NPCRetaliation, attackMemoryLength: 3");

  test.each([
    ["hostility is one-way", "Mouse", false],
    ["one that retaliates strikes back", "Badger", true],
  ])("%s", (_, prey, strikesBack) => {
    const sim = simulate("C..M", { yaml, cast: { C: "Cat", M: prey } }).after(5);
    expect([health(sim, "M") < 100, health(sim, "C") < 100]).toEqual([true, strikesBack]);
  });

  test.each([
    ["a grudge is forgotten in time", "[]", true],
    ["a friend's blow is forgiven", "[Mouse]", false],
  ])("%s", (_, factions, strikesBack) => {
    const components = ["Gun, ammunition: 1", `NpcFactionMember, factions: ${factions}`];
    const sim = attacker("N.D", "Gun", "", components, { yaml, cast: { D: "Badger" } }).after(6);
    const left = health(sim, "N");
    expect([health(sim, "D"), left < 100]).toEqual([90, strikesBack]);
    expect(health(sim.after(4), "N")).toBe(left);
  });
});

test("speech is an event, from a line or from a key", () => {
  const tasks = [
    act("Speak", "speech: !type:SingleSpeakOperatorSpeech { line: hello }, hidden: true"),
    ...["Owner", "OwnerCoordinates", "MeleeRange"].map((key) => act("SayKey", `key: ${key}`)),
  ];
  expect(brain("N", compound("Root", tasks)).after(0.1).events("said")).toMatchObject([
    { text: "hello", hidden: true },
    { text: "N", hidden: false },
    { text: "0.5, 0.5" },
    { text: "1" },
  ]);
});

test("an author who forgets the weapon is told so once, with the place of the task", () => {
  const yaml =
    "- { type: entity, id: Toothless, components: [{ type: HTN, rootTask: HuntOrRoam }, { type: NpcFactionMember, factions: [Xeno] }] }";
  const sim = simulate("N..D", { yaml, cast: { N: "Toothless", D: "Dummy" } }).after(3);
  expect(sim.problems).toMatchObject([
    { severity: "warning", at: { file: "fighting.yml" }, hint: "give it a MeleeWeapon component" },
  ]);
});

test("structural damage breaks windows, and does nothing to the living", () => {
  const yaml =
    "- { type: entity, id: Borer, parent: Xeno, components: [{ type: MeleeWeapon, damage: { types: { Piercing: 1, Structural: 40 } } }] }";
  const sim = simulate("X.w.D", { yaml, cast: { X: "Borer", D: "Dummy" } }).until(
    (story) => story.events("damaged", "D").length > 0,
  );
  expect([sim.events("damaged")[0].amount, sim.events("damaged", "D")[0].amount]).toEqual([41, 1]);
});
