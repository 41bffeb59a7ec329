import { Economy } from "@populace/gameplay";
import { describe, expect, test } from "vitest";
import { entity } from "../../authoring.fixture.js";
import { simulate } from "../../simulate.fixture.js";
import { PROPS } from "./market.fixture.js";

function appraised(cast, yaml = "") {
  const sim = simulate(Object.keys(cast).join(""), { yaml: PROPS + yaml, cast });
  const ids = Object.fromEntries(Object.keys(cast).map((name) => [name, sim.id(name)]));
  return { sim, economy: sim.world.use(Economy), ...ids };
}

describe("the economy", () => {
  test("weighs what is stowed, and not what is in hand", () => {
    const { sim, economy, P, G, J, H } = appraised({ P: "Porter", G: "Goblet", J: "Jewel", H: "Goblet", C: "Carbine" });
    sim.run("give P C").run("take P G").run("give P Trinket").run("give P Trinket").run("give P BrassKey");
    expect([economy.loadOf(P), economy.maxLoadOf(P), economy.freeSlots(P), economy.wealthOf(P)]).toEqual([
      3, 4, 0, 140,
    ]);
    sim.run(`drop P #${sim.world.serial[economy.belongingsOf(P).at(-1)]}`);
    expect([economy.canStow(P, J), economy.canStow(P, H), economy.weightOf(G)]).toEqual([true, false, 2]);
  });

  test("rounds a vendor's prices in its favour", () => {
    const { sim, economy, V, G } = appraised({ V: "Merchant", G: "HandGrenade" });
    expect([economy.priceToBuy(V, G), economy.priceToSell(V, G), economy.isVendor(V)]).toEqual([23, 7, true]);
    sim.run("damage V 100");
    expect([economy.isVendor(V), economy.isContainer(V), economy.guessOf(V)]).toEqual([false, true, 20]);
  });

  test("knows locks, bombs, decoys and bounties", () => {
    const cast = { C: "Strongbox", X: "IronDoor", K: "IronKey", G: "HandGrenade", R: "Rattle", O: "Outlaw" };
    const { economy, C, X, K, G, R, O } = appraised(cast);
    expect([economy.lockOf(C), economy.guessOf(C), economy.lockOf(X), economy.opens(K)]).toEqual([
      "brass",
      70,
      "iron",
      "iron",
    ]);
    expect([economy.bombOf(G), economy.bombOf(R)]).toEqual([{ damage: 60, radius: 4 }, undefined]);
    expect([economy.isDecoy(R), economy.isDecoy(G), economy.bountyOf(O)]).toEqual([true, false, 35]);
  });

  test("knows which rounds fit, also after a reload", () => {
    const musket = (tags) => entity("Musket", "Carbine", `BallisticAmmoProvider, whitelist: { tags: [${tags}] }`);
    const { sim, economy, M, B } = appraised({ M: "Musket", B: "CarbineRounds" }, musket("CarbineRounds"));
    const fitting = () =>
      ["CarbineRounds", "PistolRounds", "Jewel", "Nothing"].filter((id) => economy.calibreFits(M, id));
    expect([fitting(), economy.feeds(B, M), economy.firepowerOf(M)]).toEqual([["CarbineRounds"], true, 32]);
    sim.edit(PROPS + musket("Shot")).run("reload");
    expect(fitting()).toEqual([]);
  });

  test("answers for no entity at all", () => {
    const { economy } = appraised({ P: "Porter" });
    const numbers = ["worthOf", "weightOf", "loadOf", "moneyOf", "guessOf", "reserveOf", "firepowerOf", "wealthOf"];
    expect(numbers.filter((name) => economy[name](0) !== 0)).toEqual([]);
  });
});

describe("recovery", () => {
  const yaml = entity("Troll", "Walker", "Health, critical: 20", "Recovery, perSecond: 10, after: 2");
  const hurt = (amount) => simulate("T", { yaml, cast: { T: "Troll" } }).run(`damage T ${amount}`);
  const health = (sim) => sim.entity("T").health;

  test("waits after each hurt, and stops at full health", () => {
    const sim = hurt(30).after(1.9).run("damage T 10");
    expect(health(sim.after(1.9))).toBe(60);
    expect(health(sim.after(1.25))).toBeCloseTo(71, 0);
    expect(health(sim.after(9))).toBe(100);
  });

  test("brings the critical round, and not the dead", () => {
    expect(hurt(90).after(4).events("revived")).toHaveLength(1);
    expect(health(hurt(100).after(4))).toBe(0);
  });
});
