import { gameplayFeatures, Interactions } from "@populace/gameplay";
import { describe, expect, test } from "vitest";
import { manualPage } from "../../../../scripts/manual.fixture.js";
import { act, brain, compound, entity, failures, probe, when } from "../authoring.fixture.js";
import { room, simulate } from "../simulate.fixture.js";

const refusal = (sim, line) => sim.simulation.execute(line).text;

describe("hunger and thirst", () => {
  test.each([10, 144])("fall at their rates through the states, at %i ticks a second", (tickRate) => {
    const yaml = entity(
      "Pet",
      "Walker",
      "Hunger, startingHunger: 30, baseDecayRate: 10, thresholds: { Overfed: 35, Okay: 25, Peckish: 15, Starving: 10 }",
      "Thirst, startingThirst: 9999, baseDecayRate: 150",
    );
    const sim = simulate("P", { yaml, cast: { P: "Pet" }, world: { tickRate } });
    const states = [0, 1, 0.5, 0.5, 2].map((seconds) => {
      const { hunger, thirst } = sim.after(seconds).inspect("P");
      return `${hunger.level} ${hunger.state}, ${thirst.level} ${thirst.state}`;
    });
    expect(states).toEqual([
      "30 Overfed, 600 OverHydrated",
      "20 Okay, 450 Okay",
      "15 Peckish, 375 Okay",
      "10 Starving, 300 Thirsty",
      "0 Dead, 0 Dead",
    ]);
  });

  test("are false as conditions for one that has neither", () => {
    const branch = (condition) => ({ when: [condition], tasks: [probe("yes")] });
    const yaml = compound(
      "Root",
      branch(when("Hungry", "minHungerState: Overfed")),
      branch(when("Thirsty", "minThirstState: Okay")),
    );
    const calls = (...components) => brain("N", yaml, { components }).after(0.1).calls;
    expect([calls(), calls("Hunger"), calls("Thirst")]).toEqual([[], ["+yes"], ["+yes"]]);
  });

  test("the commands name what is wrong", () => {
    const sim = simulate("MW", { cast: { M: "Mouse", W: "Walker" } });
    expect([refusal(sim, "thirst W 5"), refusal(sim, "hunger M full"), refusal(sim, "hunger M peckish")]).toEqual([
      "W feels no thirst",
      'LEVEL must be a number or one of Dead, Starving, Peckish, Okay, Overfed, not "full"',
      "M: hunger 100, Peckish",
    ]);
  });
});

describe("food and drink", () => {
  const fed = (...components) =>
    simulate("M..F", { yaml: entity("Dish", "", ...components), cast: { M: "Mouse", F: "Dish" } })
      .run("hunger M 0")
      .run("thirst M 0");

  test("food goes a portion at a time, each taking its delay", () => {
    const sim = fed("Food, portions: 3, nutrition: 10, delay: 2").after(8);
    const bites = sim.events("ate");
    expect([bites.map(({ left }) => left), bites[0].level, sim.id("F")]).toEqual([[2, 1, 0], 10, 0]);
    expect((bites[2].tick - bites[1].tick) / 30).toBeCloseTo(2.5, 1);
  });

  test("a drink leaves its vessel, which is then left alone", () => {
    const sim = fed("Drink, hydration: 10").after(8);
    expect([sim.events("drank").length, sim.inspect("F").drink.portions, failures(sim, "M")]).toEqual([1, 0, []]);
  });

  test.each([
    [["Food", "BadFood"], 0],
    [["Food, requiresSpecialDigestion: true"], 0],
    [["Food", "Health"], 0],
    [["Food", "Health, current: 0"], 1],
    [["Drink", "Openable"], 0],
    [["Drink", "Openable, opened: true"], 1],
    [["Food", "Drink"], 2],
  ])("of %j a starving mouse takes %i", (components, count) => {
    const sim = fed(...components).after(3);
    expect([sim.events("ate").length + sim.events("drank").length, failures(sim, "M")]).toEqual([count, []]);
  });

  test.each([
    ["Food", "ate"],
    ["Drink", "drank"],
  ])("an Edible %s is taken as one", (kind, type) => {
    const options = { components: ["Hunger", "Thirst"], blackboard: { Target: "F" }, cast: { F: "Dish" } };
    const sim = brain(
      "NF",
      compound("Root", [act("AltInteract"), probe("end")]) + entity("Dish", "", `Edible, edible: ${kind}`),
      options,
    );
    expect([sim.after(0.2).events(type).length, sim.inspect("N").blackboard.IdleTime]).toEqual([1, 1.5]);
  });

  test("of two mice at the last bite, one eats and the other is told that it has gone", () => {
    const sim = simulate("A..F..B", {
      yaml: entity("Crumb", "", "Food"),
      cast: { A: "Mouse", B: "Mouse", F: "Crumb" },
    });
    sim.run("hunger A 0").run("hunger B 0").after(2);
    expect([sim.events("ate").length, sim.events("taskFailed").map(({ reason }) => reason)]).toEqual([
      1,
      ["targetGone"],
    ]);
  });
});

describe("cleaning", () => {
  test("a puddle that dries by itself is left to", () => {
    const yaml = entity("Splash", "Spill", "Puddle, driesAfter: 6");
    const sim = simulate("CW....S", { yaml, cast: { C: "Cleanbot", W: "Splash", S: "Spill" } }).after(7);
    expect(sim.events("cleaned").map(({ target }) => target)).toEqual([3, 3]);
    expect(sim.events("removed").map(({ name }) => name)).toEqual(["S", "W"]);
  });

  test("a mop in the hand does as well as one built in", () => {
    const yaml =
      entity("Mop", "", "Item", "Absorbent, pickupAmount: 15") +
      entity("Janitor", "Walker", "Hands, holding: [Mop]", "HTN, rootTask: MopOrRoam");
    const sim = simulate("J..S", { yaml, cast: { J: "Janitor", S: "Spill" } }).after(3);
    expect(sim.events("cleaned").map(({ left }) => left)).toEqual([5, 0]);
  });
});

describe("medicine", () => {
  const treatments =
    "{ Alive: { reagent: Salve, quantity: 20, minDamage: 10, maxDamage: 50 }, Critical: { quantity: 15 } }";
  test.each([
    [95, 95],
    [70, 90],
    [40, 40],
    [20, 35],
    [0, 0],
  ])("a patient at %i is left at %i", (before, after) => {
    const yaml =
      entity("Bot", "Medibot", `Medibot, cooldown: 1m, treatments: ${treatments}`) +
      entity("Patient", "Dummy", `Health, current: ${before}, critical: 25`);
    const sim = simulate("M...P", { yaml, cast: { M: "Bot", P: "Patient" } }).after(5);
    expect([sim.entity("P").health, sim.events("revived").length]).toEqual([after, +(before === 20)]);
  });

  test("two medibots do not both inject one patient, and neither treats a window", () => {
    const sim = simulate("wA..P..B", { cast: { A: "Medibot", B: "Medibot", P: "Dummy" } });
    sim.run("damage P 80").run("damage 4 10").after(4);
    expect([sim.events("healed").length, sim.events("taskFailed")]).toMatchObject([1, [{ reason: "untreatable" }]]);
  });

  test("a patient that cannot be got to after all is shunned for a while, and another is treated", () => {
    const yaml = entity("Post", "Dummy", "Body, speed: 0, radius: 0.45");
    const sim = simulate("P.O.M......Q", { yaml, cast: { P: "Dummy", O: "Post", M: "Medibot", Q: "Dummy" } });
    sim
      .run("damage P 10")
      .run("damage Q 10")
      .until(() => sim.entity("Q").health === 100);
    expect([failures(sim, "M"), sim.events("said").length, sim.entity("P").health]).toEqual([["outOfReach"], 1, 90]);
  });

  test("heal gives some health or all, gets the critical up again, and refuses the dead", () => {
    const sim = simulate("W", {
      yaml: entity("Frail", "Wanderer", "Health, current: 5, critical: 20"),
      cast: { W: "Frail" },
    });
    expect([sim.run("heal W 10").after(1).entity("W"), sim.run("heal W").after(1).entity("W").health]).toMatchObject([
      { health: 15, task: null },
      100,
    ]);
    expect(sim.events("task")).not.toEqual([]);
    expect(refusal(sim.run("damage W 100"), "heal W")).toBe("W is dead, and past healing");
  });
});

test.each([
  ["Buckled", "Unbuckle"],
  ["Pulled", "UnPull"],
  ["InContainer", "Escape"],
])("no one is %s until a flag says so, and %s clears it", (flag, operator) => {
  const yaml = compound(
    "Root",
    { when: [when(flag)], tasks: [act(operator), act("No", "", `preconditions: [${when(flag, `is${flag}: false`)}]`)] },
    [probe("idle")],
  );
  const sim = brain("N", yaml).after(1);
  expect([sim.warnings, sim.calls]).toEqual([[], ["+idle"]]);
  expect(sim.run(`set N ${flag} true`).after(2).events("freed")).toMatchObject([{ from: flag }]);
  expect(sim.calls).toEqual(["+idle", "-idle betterPlan", "+idle"]);
});

test("components as a game writes them are no error, and mean what they do there", () => {
  const yaml =
    entity(
      "Beast",
      "",
      "MobThresholds, thresholds: { 0: Alive, 40: Critical, 60: Dead }",
      "MovementSpeedModifier, baseWalkSpeed: 2, baseSprintSpeed: 3",
      "Hands, hands: { left: { location: Left } }, sortedHands: [left]",
      "Inventory, templateId: pet",
      "MeleeWeapon, range: 0, attackRate: 0, damage: { types: { Blunt: 0 } }",
      "Gun, fireRate: 0, projectileSpeed: 0.5, availableModes: [SemiAuto]",
      "NPCRetaliation, attackMemoryLength: 10s",
      "Thirst, startingThirst: -1",
    ) + entity("Shutter", "", "Door, pryTime: -1, openSound: { path: /a.ogg }");
  const sim = simulate("B.S", { yaml, cast: { B: "Beast", S: "Shutter" } });
  expect(sim.run("damage B 40").inspect("B")).toMatchObject({
    health: 20,
    life: "critical",
    speed: 3,
    hands: { holding: [null] },
    thirst: { state: "Okay" },
  });
  expect(sim.inspect("S").barrier.pryTime).toBe(0);
});

test("a host's own use of a thing goes before ours", () => {
  const admired = [];
  const use = { name: "admire", suits: () => true, perform: (_, target) => admired.push(target) && "done" };
  const sim = brain("NK", compound("Root", [act("InteractWith"), probe("end")]), {
    components: ["Hands"],
    blackboard: { Target: "K" },
    cast: { K: "Knife" },
    features: [{ name: "admiring", setUp: (world) => world.use(Interactions).offer(use) }],
  }).after(0.2);
  expect([admired, sim.events("pickedUp")]).toEqual([[sim.id("K")], []]);
});

test("a busy world repeats, and asking about it changes nothing", () => {
  const protos = [
    "Scavenger",
    "Xeno",
    "Mouse",
    "Cleanbot",
    "Medibot",
    "Pistol",
    "PistolRounds",
    "Knife",
    "Cheese",
    "WaterBowl",
    "Spill",
  ];
  const spawn = protos.map((proto) => ({ proto, count: 3, in: [1, 1, 16, 16] }));
  const [quiet, asked] = [0, 1].map(() => simulate(room(16, 16), { world: { spawn } }));
  asked.after(20, ({ world, simulation }) => {
    for (const verb of ["why", "inspect"]) simulation.execute(`${verb} ${1 + (world.tick % 33)}`);
  });
  expect(quiet.after(20).simulation.hash()).toBe(asked.simulation.hash());
  expect(
    ["pickedUp", "shot", "ate", "drank", "cleaned", "healed", "error"].filter(
      (type) => quiet.events(type).length === 0,
    ),
  ).toEqual(["error"]);
});

describe("the gameplay page", () => {
  const page = manualPage("gameplay");

  test("has an example that does what it says", () => {
    const yaml = page.match(/^```yaml\n(.*?)^```/ms)[1];
    const sim = simulate("R..B..../.......D", { yaml, cast: { R: "Ranger", B: "Bolts", D: "Dummy" } }).after(15);
    expect([sim.warnings, sim.problems]).toEqual([[], []]);
    expect([sim.events("loadedGun").length, sim.events("shot").length, sim.entity("D").health]).toEqual([2, 2, 0]);
  });

  test("names every feature", () => {
    expect(gameplayFeatures.filter(({ name }) => !page.includes(`| \`${name}\` |`))).toEqual([]);
  });
});
