import { describe, expect, test } from "vitest";
import { act, brain, compound, entity, failures, probe, when } from "../authoring.fixture.js";
import { dice, room, simulate } from "../simulate.fixture.js";

const USE = act("InteractWith", "targetKey: Target");
const holding = (sim, name = "N") => sim.inspect(name).hands.holding;
const refusal = (sim, line) => sim.simulation.execute(line).text;
const PORTER = entity("Porter", "Walker", "Hands", "Inventory, capacity: 1", "Health, critical: 20");
const BAG = entity("Bag", "", "Item", "Inventory");

/** N has hands, and does the tasks with K as its target. */
function handler(picture, tasks, { components = ["Hands"], yaml = "", cast, ...options } = {}) {
  return brain(picture, compound("Root", [...tasks, probe("end")]) + yaml, {
    components,
    blackboard: { Target: "K" },
    cast: { K: "Knife", ...cast },
    ...options,
  });
}

describe("a carried item", () => {
  const laden = () =>
    simulate("N.KC....G", { yaml: PORTER, cast: { N: "Porter", K: "Knife", C: "Cheese" } })
      .run("give N K")
      .run("give N Pistol")
      .run("give N C");

  test("goes where its holder goes", () => {
    const sim = simulate("N.K.....G", { yaml: PORTER, cast: { N: "Porter", K: "Knife" } });
    sim.run("give N K").run("goto N @G").after(3);
    expect([sim.distance("N", "K"), sim.inspect("K").carriedBy]).toEqual([0, 1]);
  });

  test("is not found by others", () => {
    const sim = laden().run("spawn Scavenger 1.5 0.5 S").run("spawn Mouse 2.5 0.5 M").run("hunger M 0").after(3);
    expect([holding(sim, "S"), sim.events("ate"), sim.events("taskFailed")]).toEqual([[null, null], [], []]);
  });

  test.each([85, 100])(
    "falls from the hand at %i damage, while the pockets keep theirs until the body goes",
    (amount) => {
      const sim = laden().run(`damage N ${amount}`).after(0.1);
      expect(sim.inspect("N")).toMatchObject({ hands: { holding: [null, null] }, inventory: ["C"] });
      sim.run("despawn N");
      expect(sim.events("dropped").map(({ target, reason }) => `${target} ${reason}`)).toEqual([
        "2 down",
        "4 down",
        "3 removed",
      ]);
      expect([sim.entity("K").x, sim.entity("C").x]).toEqual([0.5, 0.5]);
    },
  );

  test("that is removed leaves the hand empty, whatever takes its id", () => {
    const sim = laden().run("despawn K").run("spawn Knife 5.5 0.5").after(0.1);
    expect(holding(sim)).toEqual([null, "Pistol 4"]);
  });

  test("is always in exactly one place, through any giving, dropping and dying", () => {
    const random = dice(3);
    const sim = simulate(room(6, 6), { yaml: PORTER + BAG });
    const carriers = new Map();
    sim.world.events.listen(({ type, entity: id, target }) => {
      if (type === "pickedUp") carriers.set(target, id);
      if (type === "dropped") carriers.delete(target);
      if (type === "removed") carriers.delete(id);
    });
    for (let turn = 0; turn < 600; turn++) {
      const all = sim.simulation.summary();
      const [a, b] = [0, 1].map(() => random.pick(all)?.id);
      const spawn = `spawn ${random.pick(["Porter", "Bag", "Knife"])} ${1.5 + random.below(6)} 3.5`;
      const give = `give ${a} ${b}`;
      sim.simulation.execute(
        all.length < 12
          ? spawn
          : random.pick([give, give, give, give, `drop ${a} ${b}`, `despawn ${a}`, `damage ${a} 50`]),
      );
      sim.after(1 / 30);
      for (const { id } of sim.simulation.summary()) {
        const { hands, inventory = [], carriedBy } = sim.inspect(id);
        const listed = [...(hands?.holding ?? []), ...inventory].flatMap((label) =>
          label ? +label.split(" ")[1] : [],
        );
        const expected = [...carriers].flatMap(([item, carrier]) => (carrier === id ? item : []));
        expect([carriedBy, listed.sort()]).toEqual([carriers.get(id), expected.sort()]);
      }
    }
    expect(sim.events("pickedUp").length).toBeGreaterThan(50);
  });
});

test.each([
  ["give N W", "W is no item that can be carried"],
  ["give W K", "W has no Hands and no Inventory"],
  ["give N Walker", "Walker has no Item component"],
  ["give N Pistl", 'no entity or prototype is called "Pistl"; did you mean "Pistol"?'],
  ["give B B", "B cannot be put inside itself"],
  ["drop N", "N has nothing in its active hand"],
  ["drop N K", "N does not carry K"],
])("%s is refused, and changes nothing", (line, text) => {
  const sim = simulate("NWKB", { yaml: PORTER + BAG, cast: { N: "Porter", W: "Walker", K: "Knife", B: "Bag" } });
  const before = sim.simulation.hash();
  expect([refusal(sim, line), sim.simulation.hash()]).toEqual([text, before]);
});

test("what cannot be carried from the start is left out, with the reason", () => {
  const yaml =
    entity("Doll", "", "Item", "Inventory, items: [Doll]") +
    entity("Greedy", "Walker", "Hands, count: 1, holding: [Dummy, Doll, Knife]");
  const sim = simulate("N", { yaml, cast: { N: "Greedy" } });
  expect(holding(sim)).toEqual(["Doll 2"]);
  expect(sim.problems.map(({ hint }) => hint)).toEqual([
    "Dummy has no Item component",
    "Doll would be inside another Doll",
    "there is no room for it",
  ]);
});

describe("planning with hands", () => {
  const say = (...keys) => keys.map((key) => act("SayKey", `key: ${key}`));
  const KEYS = say("ActiveHand", "ActiveHandFree", "FreeHands", "Inventory");
  const needs = (...conditions) => act("No", "", `preconditions: [${conditions.join(", ")}]`);
  const held = (type, more = "") => when("ActiveHandComponent", `components: [{ type: ${type} }], ${more}`);

  test("later tasks are planned with the hands as they will be, and the keys then tell the truth again", () => {
    const tasks = [
      act("SwapToFreeHand"),
      needs(when("ActiveHandFree")),
      USE,
      needs(held("MeleeWeapon"), when("KeyFloatEquals", "key: FreeHands, value: 0")),
      ...KEYS,
      act("Drop"),
      needs(when("ActiveHandFree"), held("MeleeWeapon", "invert: true")),
      ...KEYS,
    ];
    const sim = handler("NK", tasks, { components: ["Hands, holding: [Pistol]", "Inventory, items: [Cheese]"] }).after(
      0.2,
    );
    expect(
      sim
        .events("said")
        .map(({ text }) => text)
        .join(" "),
    ).toBe("2 false 0 1 2 true 1 1");
    expect(Object.keys(sim.inspect("N").blackboard)).toEqual(["NavInteract", "Owner", "Target"]);
  });

  test("a plan that is not adopted picks up and drops nothing", () => {
    const sim = handler("NK", [act("Drop"), USE, needs(when("KeyExists", "key: Never"))], {
      components: ["Hands, holding: [Pistol]"],
    });
    expect([holding(sim.after(2)), sim.events("task")]).toEqual([["Pistol 3", null], []]);
  });

  test.each([
    ["Hands, holding: [Pistol]", [false, true, true, false]],
    ["Hands, holding: [Knife]", [false, true, false, true]],
    ["Hands", [true, false, false, true]],
    ["Inventory", [false, false, false, true]],
  ])("with %s: free, holding, a gun, no gun are %j", (component, answers) => {
    const conditions = [when("ActiveHandFree"), when("ActiveHandEntity"), held("Gun"), held("Gun", "invert: true")];
    const holds = (condition) =>
      handler("NK", [needs(condition)], { components: [component] }).after(0.1).calls.length > 0;
    expect(conditions.map(holds)).toEqual(answers);
  });

  test("it finds a gun in a bag in its inventory, takes it out, and fires it", () => {
    const yaml = `${entity("Holster", "", "Item", "Inventory, items: [Knife, Pistol]")}
- type: utilityQuery
  id: OwnGuns
  query: [!type:InventoryQuery {}]
  considerations:
    - !type:TargetAmmoCon { curve: !type:BoolCurve {} }
    - !type:TargetAccessibleCon { curve: !type:BoolCurve {} }
`;
    const tasks = [
      act("Utility", "proto: OwnGuns, key: Weapon"),
      act("Equip", "target: Weapon"),
      act("Gun", "targetKey: Target", `preconditions: [${when("GunAmmo", "minPercent: 1")}]`),
    ];
    const sim = handler("N..K", tasks, {
      yaml,
      components: ["Hands", "Inventory, items: [Holster]"],
      cast: { K: "Dummy" },
    }).after(4);
    expect([sim.events("equipped").length, sim.entity("K").health, failures(sim)]).toEqual([1, 40, ["noAmmunition"]]);
  });
});

describe("using a thing", () => {
  test.each([
    ["outOfReach", "N..K", ["Hands"], "Knife"],
    ["noHands", "NK", [], "Knife"],
    ["handFull", "NK", ["Hands, holding: [Pistol]"], "Knife"],
    ["noUse", "NK", ["Hands"], "Dummy"],
    ["noUse", "NK", ["Hands"], "Pet"],
    ["noMop", "NK", ["Hands"], "Spill"],
  ])("fails as %s (%s %j %s)", (reason, picture, components, K) => {
    const sim = handler(picture, [USE], { components, cast: { K }, yaml: entity("Pet", "Dummy", "Item") });
    expect(failures(sim.after(0.2))).toEqual([reason]);
  });

  test("fails, and does not wait for ever, when the target goes during the use delay", () => {
    const sim = handler("NK", [USE, USE], { components: ["Absorbent", "UseDelay, delay: 1m"], cast: { K: "Spill" } });
    expect([failures(sim.after(1)), failures(sim.run("despawn K").after(1 / 30))]).toEqual([[], ["targetGone"]]);
  });

  test.each([
    ["steps round glass that is in the way", "N=/..", ["K", null], []],
    ["gives up if there is no way round", "N=", [null, null], ["outOfReach"]],
  ])("%s", (_, picture, items, reasons) => {
    const spawn = [{ proto: "Knife", name: "K", at: [1.9, 0.5] }];
    const sim = brain(picture, compound("Root", [USE, probe("end")]), {
      components: ["Hands"],
      blackboard: { Target: "K", NavInteract: false },
      legend: { "=": "WindoorWest" },
      world: { spawn },
    });
    sim.until(() => failures(sim).length + sim.calls.length > 0, 5);
    expect([holding(sim), failures(sim)]).toEqual([items, reasons]);
  });

  test.each([
    [1.5, "T"],
    [0.2, "K"],
  ])("with a reach of %f, of a near knife on a table and a far one it takes %s", (reach, taken) => {
    const tasks = [act("Utility", "proto: MeleeWeaponsAround"), act("MoveTo"), USE];
    const world = { spawn: [{ proto: "Knife", name: "T", at: [3.5, 0.5] }] };
    const sim = handler("N..t../....../.....K", tasks, { world, blackboard: { MovementRange: reach } }).after(4);
    expect([holding(sim)[0], sim.events("moveFailed"), sim.events("climbed")]).toEqual([taken, [], []]);
  });
});

describe("ammunition", () => {
  const ammunitionOf = (...components) =>
    simulate("G", {
      yaml: entity("Clip", "", "BallisticAmmoProvider, capacity: 12") + entity("Piece", "", "Gun", ...components),
      cast: { G: "Piece" },
    });

  test.each([
    [["BallisticAmmoProvider, proto: Cartridge, capacity: 50"], [50, 50]],
    [["RevolverAmmoProvider, proto: null, chambers: [true, null]"], [6, 6]],
    [["BasicEntityAmmoProvider, capacity: 4, count: 1"], [1, 4]],
    [["BasicEntityAmmoProvider, capacity: null"], []],
    [
      ["ChamberMagazineAmmoProvider", "ItemSlots, slots: { gun_magazine: { startingItem: Clip }, gun_chamber: {} }"],
      [12, 12],
    ],
    [["MagazineAmmoProvider"], [0, 30]],
    [
      ["HitscanBatteryAmmoProvider, fireCost: 62.5", "Battery, maxCharge: 1000, startingCharge: 500"],
      [8, 16],
    ],
    [["BatteryAmmoProvider, fireCost: 0", "Battery, maxCharge: 1000"], []],
  ])("%j gives rounds and capacity %j", (components, counts) => {
    expect(Object.values(ammunitionOf(...components).inspect("G").ammunition ?? {})).toEqual(counts);
  });

  test.each([
    [["BasicEntityAmmoProvider, capacity: 2", "RechargeBasicEntityAmmo, rechargeCooldown: 2s"]],
    [["BatteryAmmoProvider, fireCost: 50", "Battery, maxCharge: 100", "BatterySelfRecharger, autoRechargeRate: 25"]],
  ])("a gun with %j is waited for", (feed) => {
    const sim = handler("N.K", [act("Gun", "targetKey: Target")], {
      components: ["Gun, fireRate: 10", ...feed],
      cast: { K: "Dummy" },
    });
    expect([sim.after(7).events("shot").length, failures(sim)]).toEqual([2 + 3, []]);
  });

  test("a scavenger reloads from the rounds that fit, and uses them up", () => {
    const yaml = entity("Shells", "", "Item", "Ammo, count: 9") + entity("Tough", "Dummy", "Health, max: 999");
    const cast = { S: "Scavenger", H: "Shells", R: "PistolRounds", D: "Tough" };
    const sim = simulate("SH..R/....D", { yaml, cast }).run("give S Pistol");
    sim.until(() => sim.events("dropped").length > 0);
    expect(sim.events("loadedGun").map(({ amount }) => amount)).toEqual([6, 6]);
    expect([sim.events("shot").length, sim.id("R"), sim.inspect("H").ammunition.rounds]).toEqual([18, 0, 9]);
  });

  test("an empty gun that could be a club, and an item with teeth, are not taken for weapons", () => {
    const yaml =
      entity("Club", "Pistol", "MeleeWeapon", "BallisticAmmoProvider, count: 0") +
      entity("Roach", "Walker", "Item", "Gun", "MeleeWeapon");
    const sim = simulate("SCR", { yaml, cast: { S: "Scavenger", C: "Club", R: "Roach" } }).after(3);
    expect(sim.events("task").filter(({ task }) => task === "InteractWithOperator")).toEqual([]);
  });
});
