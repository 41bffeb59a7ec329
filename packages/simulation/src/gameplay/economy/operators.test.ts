import { Sound, Sounds } from "@populace/perception";
import { describe, expect, test } from "vitest";
import { manualPage } from "../../../../../scripts/manual.fixture.js";
import { act, entity, failures, schedule, tag } from "../../authoring.fixture.js";
import { simulate } from "../../simulate.fixture.js";
import { expectToSurviveSaving } from "../acts.fixture.js";
import { carriedBy, errand, inHand, outcome, PROPS, packOf } from "./market.fixture.js";

const choose = (story, owner, proto) => story.run(`set N Item #${carriedBy(story, owner, proto)}`);

describe("taking", () => {
  const taking = (proto, options, picture = "NK") =>
    errand(picture, [act("Take")], { cast: { K: proto }, keys: { Item: "K" }, ...options });

  test("stows the item when its time is up", () => {
    const sim = taking("Goblet").after(0.3);
    expect(packOf(sim)).toEqual([]);
    expect([outcome(sim), sim.inspect("N")]).toMatchObject(["done", { inventory: ["K"], load: 2, wealth: 30 }]);
  });

  test.each([
    ["tooHeavy", "Goblet", { pack: "maxWeight: 2, items: [Trinket]" }, "NK"],
    ["tooHeavy", "BrassKey", { pack: "capacity: 1, items: [Trinket]" }, "NK"],
    ["done", "BrassKey", { pack: "maxWeight: 1, items: [Trinket]" }, "NK"],
    ["outOfReach", "Jewel", {}, "N..K"],
    ["noUse", "Chest", {}, "NK"],
  ])("ends as %s for a %s, given %j in %s", (reason, proto, options, picture) => {
    expect(outcome(taking(proto, options, picture))).toBe(reason);
  });

  test("fails if another gets there first", () => {
    const sim = taking("Jewel", { cast: { K: "Jewel", P: "Porter" } }, "NKP").after(0.2);
    expect([outcome(sim.run("take P K")), packOf(sim, "P")]).toEqual(["targetGone", ["Jewel"]]);
  });

  test.each([
    ["", "", "Carbine", "Carbine", []],
    ["Carbine", "", "HeavyCarbine", "HeavyCarbine", ["Carbine"]],
    ["HeavyCarbine", "", "Carbine", "HeavyCarbine", ["Carbine"]],
    ["Carbine", "", "DryHeavyCarbine", "Carbine", ["DryHeavyCarbine"]],
    ["Carbine", "CarbineRounds", "DryHeavyCarbine", "DryHeavyCarbine", ["CarbineRounds", "Carbine"]],
    ["DryHeavyCarbine", "", "Carbine", "Carbine", ["DryHeavyCarbine"]],
  ])("with [%s] in hand and [%s] stowed, a %s leaves it holding the %s", (holding, items, found, held, pack) => {
    const sim = taking(found, { holding, pack: `items: [${items}]` });
    expect([outcome(sim), inHand(sim), packOf(sim)]).toEqual(["done", held, pack]);
  });

  test("drops the old gun if there is no room for it", () => {
    const sim = taking("HeavyCarbine", { holding: "Carbine", pack: "capacity: 0" });
    expect([outcome(sim), inHand(sim), sim.events("dropped").length]).toEqual(["done", "HeavyCarbine", 1]);
  });
});

describe("a container", () => {
  const looting = (proto, loot, options, tasks = [act("Rummage"), act("Take")]) =>
    choose(errand("NC", tasks, { cast: { C: proto }, keys: { Container: "C" }, ...options }), "C", loot);

  test("gives up its coins to a search, and its goods one by one", () => {
    const sim = looting("Hoard", "Goblet");
    expect([outcome(sim), packOf(sim), packOf(sim, "C")]).toEqual(["done", ["Goblet"], ["Jewel"]]);
    expect([sim.inspect("N").money, sim.inspect("C").money, sim.events("searched")[0].amount]).toEqual([25, 0, 25]);
  });

  test.each([
    ["Rummage", "", "locked"],
    ["Take", "IronKey", "locked"],
    ["Rummage", "BrassKey", "done"],
    ["Take", "BrassKey", "done"],
  ])("that is locked answers %s with [%s] as %s", (operator, key, reason) => {
    expect(outcome(looting("Strongbox", "Jewel", { pack: `items: [${key}]` }, [act(operator)]))).toBe(reason);
  });

  test("may be a corpse, but not the living", () => {
    expect(outcome(looting("Outlaw", "Trinket"))).toBe("noUse");
    expect(outcome(looting("Outlaw", "Trinket", {}, [act("Take")]))).toBe("targetGone");
    const sim = looting("Outlaw", "Trinket").run("damage C 10");
    expect([outcome(sim), sim.inspect("N").wealth]).toEqual(["done", 17]);
  });
});

describe("a trade", () => {
  const yaml = [
    entity("Mate", "Walker", "Hands, holding: [Carbine]", "Inventory, capacity: 1, items: [Goblet]", "Purse, money: 9"),
    entity("Foe", "Mate", "NpcFactionMember, factions: [Xeno]"),
  ].join("");
  const more = ["NpcFactionMember, factions: [Crew]"];
  const trading = (partner, owner, proto, options) =>
    choose(
      errand("NV", [act("Trade")], { cast: { V: partner }, keys: { Partner: "V" }, yaml, more, ...options }),
      owner,
      proto,
    );
  const holdings = (sim) => ["N", "V"].map((name) => [sim.inspect(name).money, packOf(sim, name)]);

  test("sells to a vendor at half", () => {
    const sim = trading("Merchant", "N", "Jewel", { pack: "items: [Jewel]" });
    expect([outcome(sim), ...holdings(sim)]).toEqual(["done", [30, []], [4970, expect.arrayContaining(["Jewel"])]]);
    expect(sim.events("traded")).toMatchObject([{ name: "N", item: "Jewel", amount: 30 }]);
  });

  test("buys an upgrade, and equips it", () => {
    const sim = trading("Merchant", "V", "HeavyCarbine", { holding: "Carbine", money: 135 });
    expect([outcome(sim), inHand(sim), holdings(sim)[0]]).toEqual(["done", "HeavyCarbine", [0, ["Carbine"]]]);
    expect(sim.events("traded")[0].amount).toBe(-135);
  });

  test("with a mate is at plain worth", () => {
    const sim = trading("Mate", "V", "Goblet", { money: 31 });
    expect([outcome(sim), ...holdings(sim)]).toEqual(["done", [1, ["Goblet"]], [39, []]]);
  });

  test.each([
    ["cannotPay", "Merchant", "V", "HeavyCarbine", { money: 134 }],
    ["tooHeavy", "Merchant", "V", "HandGrenade", { money: 99, pack: "capacity: 0" }],
    ["cannotPay", "Mate", "N", "Trinket", { pack: "items: [Trinket]" }],
    ["tooHeavy", "Mate", "N", "Rattle", { pack: "items: [Rattle]" }],
    ["unwilling", "Mate", "V", "Carbine", { money: 99 }],
    ["unwilling", "Foe", "V", "Goblet", { money: 99 }],
    ["unwilling", "Merchant", "N", "Knife", { pack: "items: [Knife]" }],
  ])("that fails as %s with a %s, over %s's %s, changes nothing", (reason, ...deal) => {
    const sim = trading(...deal);
    const before = holdings(sim);
    expect([outcome(sim), holdings(sim)]).toEqual([reason, before]);
  });

  test.each([
    ["damage V 100", "unwilling"],
    ["halt V", "unwilling"],
    ["drop V #ITEM", "noStock"],
    ["despawn V", "targetGone"],
  ])("is broken off by `%s`", (line, reason) => {
    const sim = trading("Mate", "V", "Goblet", { money: 99 }).after(0.3);
    sim.run(line.replace("ITEM", carriedBy(sim, "V", "Goblet")));
    expect([outcome(sim), sim.inspect("N").money]).toEqual([reason, 99]);
  });
});

describe("a toss", () => {
  function tossing(picture, proto, options) {
    const sim = errand(picture, [act("Toss")], {
      ...options,
      cast: { K: { proto, at: [0.5, 0.5] }, ...options?.cast },
    });
    return sim.run("give N K").run(`set N TargetCoordinates ${sim.markers.T}`).run("set N Item K");
  }

  test.each([
    ["N..t...T", 7],
    ["N..|...T", 7],
    ["N...#..T", 3],
    ["N...+..T", 3],
  ])("in %s lands on tile %i", (picture, tile) => {
    const sim = tossing(picture, "Jewel", { legend: { "|": "Partition" } }).after(2);
    expect([outcome(sim), Math.floor(sim.entity("K").x), sim.events("landed", "K").length]).toEqual(["done", tile, 1]);
  });

  test("at the void falls short, where it can be fetched", () => {
    const sim = tossing("NT..~~~~", "Jewel").run("set N TargetCoordinates 6.5,0.5").after(2);
    expect(Math.floor(sim.entity("K").x)).toBe(3);
  });

  test("too far is refused, and the item kept", () => {
    const sim = tossing("N............T", "Jewel");
    expect([outcome(sim), inHand(sim)]).toEqual(["outOfRange", "Jewel"]);
  });

  test("can be caught, and then flies no further", () => {
    const sim = tossing("N...P......T", "Jewel", { cast: { P: "Porter" } });
    sim
      .until(() => sim.entity("K").x > 4)
      .run("take P K")
      .run("drop P K")
      .after(1);
    expect(sim.distance("K", "P")).toBe(0);
  });

  test("of a bomb bursts after its fuse, and earns the thrower the bounty", () => {
    const sim = tossing("N.......TO", "HandGrenade", { cast: { O: "Outlaw" } }).after(1.9);
    expect([sim.id("K"), sim.events("exploded")]).toEqual([0, []]);
    sim.after(1);
    expect([sim.entity("O").health, sim.entity("N").health, sim.inspect("N").money]).toEqual([0, 100, 35]);
    expect(sim.events("rewarded", "N")).toMatchObject([{ amount: 35 }]);
  });

  test("of a decoy draws a grunt to where it lands", () => {
    const sim = tossing("N......T....../############.#/G.............", "Rattle", { cast: { G: "Grunt" } });
    sim.until(() => sim.events("landed").length > 0);
    expect(sim.inspect("G").schedules.state).toBe("Idle");
    expect(sim.after(1).inspect("G").schedules.state).toBe("Alert");
  });

  test("survives a save in mid-air", () => {
    const sim = tossing("N..........T", "Rattle");
    expectToSurviveSaving(
      sim.until(() => sim.entity("K").x > 3),
      2,
    );
  });
});

describe("a refill", () => {
  const yaml = entity("FewRounds", "CarbineRounds", "Ammo, count: 5");
  const refilling = (holding, items) => errand("N", [act("Refill")], { holding, pack: `items: [${items}]`, yaml });

  test("empties one box before it starts on the next, and passes over what does not fit", () => {
    const sim = refilling("DryCarbine", "PistolRounds, FewRounds, CarbineRounds");
    expect([outcome(sim), packOf(sim)]).toEqual(["done", ["PistolRounds", "CarbineRounds"]]);
    expect(sim.inspect(`#${carriedBy(sim, "N", "CarbineRounds")}`).ammunition.rounds).toBe(29);
    expect(sim.run("ledger").reply.data.goods.FewRounds).toEqual({ held: 0, broughtIn: 1, usedUp: 1, lost: 0 });
  });

  test.each([
    ["", "CarbineRounds", "noWeapon"],
    ["DryCarbine", "PistolRounds", "noAmmunition"],
    ["Carbine", "", "done"],
  ])("of [%s] from [%s] ends as %s", (holding, items, reason) => {
    expect(outcome(refilling(holding, items))).toBe(reason);
  });

  test("that is cut short moves no round", () => {
    const sim = refilling("DryCarbine", "FewRounds").after(1.2).run("halt N").after(2);
    expect([sim.events("loadedGun"), packOf(sim)]).toEqual([[], ["FewRounds"]]);
  });
});

describe("a door", () => {
  const acts = (...list) => list.map((name) => act("Door", `act: ${name}`));
  const door = (proto, tasks, options, picture = "NX.G") =>
    errand(picture, tasks, { ...options, keys: { Door: "X" }, cast: { X: proto, ...options?.cast } });

  test("is unlocked, opened, shut and locked again by one who keeps the key", () => {
    const sim = door("BrassDoor", acts("Unlock", "Open", "Shut", "Lock"), { pack: "items: [BrassKey]" });
    expect([outcome(sim), packOf(sim)]).toEqual(["done", ["BrassKey"]]);
    const story = sim.log.filter(({ name }) => name === "X").map(({ type }) => type);
    expect(story).toEqual(["unlocked", "opened", "shut", "locked"]);
    expect(sim.run("goto N @G").after(10).outcomes("N")).toEqual(["blocked"]);
  });

  test.each([
    ["IronDoor", "Unlock", true],
    ["WoodenDoor", "Open", false],
  ])("can be walked through as soon as a %s's %s is done", (proto, deed, opensDoors) => {
    const tasks = [...acts(deed), act("MoveTo", "targetKey: Goal, pathfindInPlanning: false")];
    const sim = door(proto, tasks, { pack: "items: [IronKey]" }, "NX....G");
    sim.run(`set N Goal ${sim.markers.G}`).run(`set N NavInteract ${opensDoors}`).after(0.5);
    expectToSurviveSaving(sim, 1);
    expect([outcome(sim), sim.outcomes("N")]).toEqual(["done", ["arrived"]]);
  });

  test.each([
    ["locked", "BrassDoor", ["Open"], "NX"],
    ["noKey", "IronDoor", ["Unlock"], "NX"],
    ["noKey", "WoodenDoor", ["Lock"], "NX"],
    ["noAccess", "SecurityAirlock", ["Open"], "NX"],
    ["notShut", "BrassDoor", ["Unlock", "Open", "Lock"], "NX"],
    ["outOfReach", "WoodenDoor", ["Open"], "N.X"],
    ["noUse", "Chest", ["Open"], "NX"],
  ])("fails as %s, if it is a %s to %j", (reason, proto, list, picture) => {
    expect(outcome(door(proto, acts(...list), { pack: "items: [BrassKey]" }, picture))).toBe(reason);
  });

  test("is not shut on someone", () => {
    const sim = door("WoodenDoor", acts("Shut")).run("door @X open").run("spawn Dummy @X");
    expect([outcome(sim), sim.events("shut")]).toEqual(["obstructed", []]);
  });

  test("is shot down, loudly and for good", () => {
    const shooting = [act("Gun", "targetKey: Door")];
    const sim = door("BrassDoor", shooting, { holding: "Carbine", cast: { E: "Grunt" } }, "N..X.G/######/.....E");
    sim.until(() => sim.events("destroyed").length > 0);
    expect([sim.events("shot").length, sim.id("X")]).toEqual([8, 0]);
    expect(sim.world.use(Sounds).all()).toContainEqual(expect.objectContaining({ kind: Sound.World, radius: 12 }));
    expect(sim.after(1).run("goto N @G").after(3).outcomes("N")).toEqual(["arrived"]);
  });

  test("of iron cannot be", () => {
    expect(outcome(door("IronDoor", [act("Gun", "targetKey: Door")], { holding: "Carbine" }))).toBe("invulnerable");
  });
});

test("a schedule can use every operator", () => {
  const to = (key) => [tag("RouteOperator", `targetKey: ${key}, range: 1.2`), tag("FollowRouteOperator", "range: 1.2")];
  const tasks = [
    tag("TakeOperator", "itemKey: Key"),
    tag("RefillOperator"),
    tag("DoorOperator", "act: Unlock"),
    tag("DoorOperator", "act: Open"),
    ...to("Container"),
    tag("RummageOperator"),
    tag("TakeOperator"),
    ...to("Partner"),
    tag("TradeOperator"),
    tag("TossOperator", "itemKey: Key, targetKey: Door"),
    tag("WaitOperator", "key: Rest"),
  ];
  const yaml = [
    PROPS,
    schedule("Burgle", tasks, "indefinite: true"),
    "- { type: archetype, id: Burglar, parent: Monster, rules: [{ id: burgle, state: Idle, type: Burgle }] }\n",
    entity(
      "Burglar",
      "Porter",
      "Hands, holding: [DryCarbine]",
      "Inventory, items: [CarbineRounds]",
      "Schedules, archetype: Burglar",
    ),
  ].join("");
  const blackboard = { Key: "K", Door: "X", Container: "C", Partner: "V", Rest: 99 };
  const cast = { N: { proto: "Burglar", blackboard }, K: "BrassKey", X: "BrassDoor", C: "Strongbox", V: "Merchant" };
  const sim = choose(simulate("KNX...C...V", { yaml, cast }), "C", "Jewel").after(12);
  expect([sim.problems, failures(sim), sim.inspect("N").money]).toEqual([[], [], 50 + 25 + 30]);
  expect([sim.events("loadedGun")[0].amount, sim.distance("K", "X") < 0.1]).toEqual([12, true]);
});

test("the goods page's pedlar does what it says", () => {
  const page = manualPage("goods");
  const cast = { P: { proto: "Pedlar", blackboard: { Partner: "V" } }, J: "Jewel", G: "Goblet", V: "Merchant" };
  const sim = simulate("P...J.../.......G/V.......", { yaml: page.match(/^```yaml\n(.*?)^```/ms)[1], cast }).after(15);
  expect([sim.warnings, sim.problems, failures(sim, "P"), sim.inspect("P").money]).toEqual([[], [], [], 45]);
});
