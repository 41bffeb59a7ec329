import { describe, expect, test } from "vitest";
import { entity } from "../../authoring.fixture.js";
import { simulate } from "../../simulate.fixture.js";
import { inHand, PROPS, packOf } from "./market.fixture.js";

const yaml = PROPS + entity("Anvil", "", "Goods, worth: 1, weight: 9");
const scene = (picture, cast) => simulate(picture, { yaml, cast: { P: "Porter", ...cast } });

function refusal(sim, line) {
  const hash = sim.simulation.hash();
  const { ok, text } = sim.simulation.execute(line);
  expect([ok, sim.simulation.hash()]).toEqual([false, hash]);
  return text;
}

describe("take", () => {
  test("searches a container, and takes from it by prototype", () => {
    const sim = scene("PC", { C: "Hoard" });
    expect(sim.run("take P C").reply.text).toMatch(/^P took 25 coins from C, which holds Jewel \d+, Goblet \d+$/);
    expect([packOf(sim.run("take P Goblet"), "P"), sim.inspect("P").money]).toEqual([["Goblet"], 75]);
  });

  test("passes over one that is locked away for one that is not", () => {
    const sim = scene("CP.", { C: "Strongbox" }).run("spawn Jewel 2.5 0.5 loose").run("take P Jewel");
    expect(sim.inspect("P").inventory).toEqual(["loose"]);
  });

  test.each([
    ["P..K", "Jewel", "K", "K is out of P's reach"],
    ["P..K", "Jewel", "Jewel", `nothing within P's reach is called "Jewel"`],
    ["P#/#K", "Jewel", "K", "K is out of P's reach"],
    ["PK", "Anvil", "K", "P has no room for K"],
    ["PK", "Dummy", "K", "K is no item that can be carried"],
    ["PK", "Dummy", "P", "P is no item that can be carried"],
    ["PK", "Outlaw", "#3", "K has Trinket 3"],
    ["PK", "Strongbox", "K", "K is locked, and P has no key to it"],
    ["PK", "Strongbox", "Jewel", "K is locked, and P has no key to it"],
  ])("in %s, with a %s, refuses %s", (picture, proto, word, text) => {
    expect(refusal(scene(picture, { K: proto }), `take P ${word}`)).toBe(text);
  });
});

describe("gift", () => {
  const pair = (picture = "P.Q", proto = "Porter") => scene(picture, { Q: proto }).run("give P Carbine");

  test("hands over coins, and a gun that is then held", () => {
    const sim = pair().run("gift P Q 20").run("gift P Q Carbine");
    expect([sim.inspect("P").wealth, sim.inspect("Q").money, inHand(sim, "Q")]).toEqual([30, 70, "Carbine"]);
    expect(sim.events("gifted", "P")).toMatchObject([
      { item: null, amount: 20 },
      { item: "Carbine", amount: 0 },
    ]);
  });

  test.each([
    ["P.Q", "Porter", "Q 51", "P has only 50 coins; for an item's id, write #51"],
    ["P.Q", "Porter", "Q -1", "COINS must be a whole number above 0, not -1"],
    ["P.Q", "Porter", "Q 0.5", "COINS must be a whole number above 0, not 0.5"],
    ["P.Q", "Porter", "Q Jewel", 'P carries nothing called "Jewel"'],
    ["P.Q", "Porter", "P 1", "P cannot give to itself"],
    ["P...Q", "Porter", "Q 1", "Q is more than 3 m from P"],
    ["P+Q", "Porter", "Q 1", "something is between P and Q"],
    ["P.Q", "Walker", "Q 1", "Q has no Purse"],
    ["P.Q", "Walker", "Q Carbine", "Q has no room for Carbine 3"],
  ])("in %s, to a %s, refuses %s", (picture, proto, words, text) => {
    expect(refusal(pair(picture, proto), `gift P ${words}`)).toBe(text);
  });
});

describe("ledger", () => {
  test("says so of a world with nothing to count", () => {
    expect(simulate("W", { cast: { W: "Scavenger" } }).run("ledger").reply.data).toEqual({});
  });

  test("counts the rounds that were there before the first coin, and what a despawn loses", () => {
    const sim = simulate("K..", { yaml, cast: { K: "Pistol" } }).run("spawn Outlaw 1.5 0.5 O");
    const { rounds } = sim.inspect("K").ammunition;
    expect(sim.run("despawn O").run("despawn K").run("ledger").reply.data).toMatchObject({
      money: { held: 0, broughtIn: 42, lost: 42 },
      rounds: { held: 0, broughtIn: rounds, lost: rounds },
      goods: { Trinket: { held: 1, lost: 0 } },
    });
  });
});

describe("buy and sell", () => {
  test("go at the vendor's prices", () => {
    const sim = scene("PV", { V: "Merchant" }).run("give P Jewel");
    expect(sim.run("sell P V Jewel").reply.text).toMatch(/^P sold Jewel \d+ to V for 30 coins$/);
    const { price } = sim.run("buy P V HandGrenade").reply.data;
    expect([packOf(sim, "P"), sim.inspect("P").money, price >= 15]).toEqual([["HandGrenade"], 80 - price, true]);
  });

  test.each([
    ["P...V", "Merchant", "buy P V HandGrenade", /^V is out of P's reach$/],
    ["PV", "Merchant", "buy P V HeavyCarbine", /^P cannot pay \d+ coins for HeavyCarbine/],
    ["PV", "Merchant", "buy P V Jewel", /^V carries nothing called "Jewel"$/],
    ["PV", "Merchant", "sell P V HandGrenade", /^P carries nothing called "HandGrenade"$/],
    ["PV", "Hoard", "buy P V Jewel", /^V will not trade Jewel \d+ with P$/],
    ["PV", "Walker", "buy V P Jewel", /^V has no Purse$/],
  ])("in %s, with a %s, refuse %s", (picture, proto, line, text) => {
    expect(refusal(scene(picture, { V: proto }), line)).toMatch(text);
  });
});

test("toss throws what is carried, no further than 12 m, and a bomb bursts", () => {
  const sim = scene("P.......D", { D: "Dummy" }).run("give P HandGrenade").run("give P Jewel");
  expect(refusal(sim, "toss P Jewel 13 0.5")).toBe("P cannot throw further than 12 m");
  sim.run("toss P Jewel 3.5 0.5").run("toss P HandGrenade @D").after(3);
  expect([packOf(sim, "P"), sim.events("landed").length, sim.entity("D").health < 50]).toEqual([[], 1, true]);
});

test("a key unlocks its door from beside it, and locks it again once the doorway is clear", () => {
  const sim = scene("P..BD..G", { D: "BrassDoor" });
  expect(refusal(sim, "unlock P 4.5 0.5")).toBe("P has no key to D");
  expect(refusal(sim.run("give P BrassKey"), "unlock P 4.5 0.5")).toBe("D is out of P's reach");
  sim.run("goto P @B").after(2).run("unlock P @D").run("goto P @D").after(2);
  expect(refusal(sim, "lock P 4.5 0.5")).toBe("someone is in the way of D");
  sim.run("goto P 5.5 0.5").after(1).run("lock P @D");
  const deeds = sim.after(0.1).log.filter(({ name }) => name === "D");
  expect(deeds.map(({ type }) => type).slice(-4)).toEqual(["unlocked", "opened", "shut", "locked"]);
});
