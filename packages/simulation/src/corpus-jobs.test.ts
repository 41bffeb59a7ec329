import { describe, expect, test } from "vitest";
import { entity, failures } from "./authoring.fixture.js";
import { corpusNote, hasCorpus, simulate } from "./simulate.fixture.js";

const HOSTILE = "NpcFactionMember, factions: [Syndicate]";
const CAST =
  entity("Officer", "Dummy", "Health, max: 200", "NpcFactionMember, factions: [NanoTrasen]") +
  entity("Hurt", "Dummy", "Health, current: 60");

/** N is a Walker with these components, rooted at one of the game's compounds. */
function rooted(picture, root, components, cast = {}, blackboard = {}) {
  return simulate(picture, {
    corpus: "ss14/current",
    yaml: CAST + entity("Npc", "Walker", `HTN, rootTask: { task: ${root} }`, ...components),
    cast: { N: { proto: "Npc", blackboard }, ...cast },
  });
}

/** What N did, of these types, with repeats run together. */
function deeds(sim, ...types) {
  const own = sim.log.filter(({ type, name }) => name === "N" && types.includes(type));
  const told = own.map(({ type, target }) => `${type} ${sim.world.names[sim.id(target)] ?? "it"}`);
  return told.filter((deed, at) => deed !== told[at - 1]);
}

const health = (sim, name) => sim.entity(name).health;
const holding = (sim) => sim.inspect("N").hands.holding;

describe.skipIf(!hasCorpus)(`Space Station 14's NPCs at work${corpusNote}`, () => {
  const FIELD = "N...P..../........./..K....O./.........";

  test("a humanoid takes a gun, fires it dry, drops it, takes a knife and finishes the fight", () => {
    const cast = { P: "Pistol", K: "Knife", O: "Officer" };
    const sim = rooted(FIELD, "SimpleHumanoidHostileCompound", ["Hands", "MeleeWeapon, damage: 1", HOSTILE], cast);
    sim.until(() => health(sim, "O") === 0).after(5);
    expect(deeds(sim, "pickedUp", "shot", "dropped")).toEqual(["pickedUp P", "shot O", "dropped P", "pickedUp K"]);
    expect(sim.events("damaged", "O").map(({ amount }) => amount)).toEqual([
      ...Array(6).fill(10),
      ...Array(10).fill(15),
    ]);
    expect([holding(sim), sim.problems]).toEqual([["K", null], []]);
  });

  test("with nothing to pick up, or no hands, it uses its fists", () => {
    for (const [hands, cast] of [
      [["Hands"], {}],
      [[], { P: "Pistol", K: "Knife" }],
    ]) {
      const components = [...hands, "MeleeWeapon, damage: 50", HOSTILE];
      const sim = rooted(FIELD, "SimpleHumanoidHostileCompound", components, { ...cast, O: "Officer" });
      expect(
        deeds(
          sim.until(() => health(sim, "O") === 0),
          "pickedUp",
          "shot",
        ),
      ).toEqual([]);
    }
  });

  test("of two who go for one gun, the loser takes the knife", () => {
    const cast = { M: "Npc", P: "Pistol", K: "Knife" };
    const sim = rooted("N.....P...M/.....K.....", "SimpleHumanoidHostileCompound", ["Hands"], cast).after(4);
    expect([holding(sim)[0], sim.inspect("M").hands.holding[0], failures(sim)]).toEqual(["K", "P", ["targetGone"]]);
  });

  test.each(["SimpleRangedHostileCompound", "GlockroachCompound"])("%s shoots with its own gun", (root) => {
    const components = ["Gun", "BallisticAmmoProvider, capacity: 4", "MeleeWeapon, damage: 40", HOSTILE];
    const sim = rooted(FIELD, root, components, { O: "Officer" }).after(12);
    expect([sim.events("shot").length, health(sim, "O")]).toEqual([4, root === "GlockroachCompound" ? 160 : 0]);
  });

  test("PickupAmmoCompound loads the gun in hand", () => {
    const sim = rooted("N.....A", "PickupAmmoCompound", ["Gun", "BallisticAmmoProvider, capacity: 5, count: 0"], {
      A: "PistolRounds",
    }).after(4);
    expect([sim.inspect("N").ammunition.rounds, sim.inspect("A").ammunition.rounds]).toEqual([5, 7]);
  });

  test.each([
    ["[]", 1, [null, null]],
    ["[Knife]", 2, ["Knife 2", null]],
    ["[Knife, Pistol]", 1, [null, "Pistol 3"]],
  ])("ClearActiveHandCompound frees a hand that starts with %s", (items, active, left) => {
    const sim = rooted("N", "ClearActiveHandCompound", [`Hands, holding: ${items}`]).after(2);
    expect(sim.inspect("N").hands).toEqual({ active, holding: left });
  });

  test.each(["MouseCompound", "RuminantCompound", "RuminantHostileCompound", "GlockroachCompound"])(
    "%s eats only when starving, and drinks only when parched",
    (root) => {
      const cast = { C: "Cheese", W: "WaterBowl" };
      const sim = rooted("C...N...W/.........", root, ["Hunger", "Thirst"], cast).after(5);
      expect(deeds(sim, "ate", "drank")).toEqual([]);
      expect(deeds(sim.run("hunger N Starving").after(5), "ate", "drank")).toEqual(["ate C"]);
      expect(deeds(sim.run("thirst N Parched").after(5), "ate", "drank")).toEqual(["ate C", "drank W"]);
      expect(sim.inspect("N")).toMatchObject({ hunger: { state: "Peckish" }, thirst: { state: "Thirsty" } });
    },
  );

  test("a hostile ruminant fights before it eats", () => {
    const components = ["Hunger, startingHunger: 10", "MeleeWeapon, damage: 100", HOSTILE];
    const sim = rooted("CN....O", "RuminantHostileCompound", components, { C: "Cheese", O: "Officer" }).after(8);
    expect(sim.events("ate")[0].tick).toBeGreaterThan(sim.events("died")[0].tick);
  });

  test("a rat servant leaves enemies alone until it is set on one", () => {
    const cast = { A: "Officer", B: "Officer" };
    const sim = rooted("N.A...B/.......", "RatServantTargetAttackCompound", ["MeleeWeapon, damage: 50", HOSTILE], cast);
    expect(sim.after(3).events("damaged")).toEqual([]);
    sim.run("set N CurrentOrderedTarget B").after(10);
    expect([health(sim, "A"), health(sim, "B")]).toEqual([200, 0]);
  });

  test("a cleanbot mops up every puddle, nearest first, at the pace of its delay", () => {
    const components = ["Absorbent, pickupAmount: 10", "UseDelay, delay: 2"];
    const sim = rooted("N..A....B/.........", "CleanbotCompound", components, { A: "Spill", B: "Spill" }).after(12);
    const strokes = sim.events("cleaned");
    expect(strokes.map(({ target, left }) => [target, left])).toEqual([
      [2, 10],
      [2, 0],
      [3, 10],
      [3, 0],
    ]);
    expect(Math.min(...strokes.slice(1).map(({ tick }, at) => tick - strokes[at].tick))).toBe(60);
    expect([sim.id("A"), sim.id("B"), failures(sim)]).toEqual([0, 0, []]);
  });

  describe("a medibot", () => {
    const medibot = (picture, cast) =>
      rooted(picture, "MedibotCompound", ["Medibot"], cast, { MedibotInjectRange: 8, IdleRange: 1 });
    const healed = (sim) => sim.events("healed").map(({ name, health: now }) => [name, now]);

    test("speaks, comes, and treats the hurt once a minute", () => {
      const sim = medibot("D.N...H", { D: "Dummy", H: "Hurt" }).after(60);
      expect([healed(sim), sim.events("said")]).toMatchObject([[["H", 90]], [{ text: "medibot-start-inject" }]]);
      expect(healed(sim.after(10))).toEqual([
        ["H", 90],
        ["H", 100],
      ]);
    });

    test("says nothing to a patient that it has no way to, and treats another", () => {
      const sim = medibot("HwN....J", { H: "Hurt", J: "Hurt" }).after(20);
      expect([healed(sim), sim.events("said").length]).toEqual([[["J", 90]], 1]);
    });

    test("backs off from one that is shut away while it comes, and treats another", () => {
      const sim = medibot("H..L.N......J", { H: "Hurt", J: "Hurt" });
      sim.run("despawn J").run("heal H").run("door 3 0 open").after(1);
      sim.run("spawn Hurt 11.5 0.5 J").run("damage H 5").run("set N MedibotInjectRange 9");
      sim
        .until(() => sim.events("said").length > 0)
        .run("door 3 0 shut")
        .after(20);
      expect(failures(sim)[0]).toMatch(/blocked|unreachable/);
      expect([healed(sim).slice(1), sim.events("said").length]).toEqual([[["J", 90]], 2]);
    });
  });
});
