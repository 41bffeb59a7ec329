import { Economy } from "@populace/gameplay";
import { expect, test } from "vitest";
import { act, compound, entity, when } from "../../authoring.fixture.js";
import { dice, room, simulate } from "../../simulate.fixture.js";
import { expectToSurviveSaving } from "../acts.fixture.js";
import { PROPS } from "./market.fixture.js";

const DEEDS = [
  act("Take", "seconds: 0.1"),
  act("Rummage", "seconds: 0.1"),
  act("Trade", "seconds: 0.1"),
  act("Toss", "seconds: 0.1"),
  act("Refill", "seconds: 0.1"),
  act("Fire", "targetKey: TargetCoordinates"),
];
const GOODS = ["Carbine", "HeavyCarbine", "FewRounds", "Trinket", "Goblet", "Jewel", "Squib", "Rattle", "BrassKey"];

const yaml = [
  PROPS,
  compound(
    "Obey",
    ...DEEDS.map((deed, number) => ({
      when: [when("KeyFloatEquals", `key: Deed, value: ${number}`)],
      tasks: [act("SetFloat", "targetKey: Deed, amount: -1"), deed],
    })),
    [act("SetFloat", "targetKey: Rest, amount: 0.05"), act("Wait", "key: Rest")],
  ),
  entity("FewRounds", "CarbineRounds", "Ammo, count: 3"),
  entity("Squib", "HandGrenade", "Bomb, damage: 15, fuse: 0.5"),
  entity(
    "Hustler",
    "Porter",
    "Hands, holding: [DryCarbine]",
    "Inventory, capacity: 5, maxWeight: 6, items: [FewRounds, Squib]",
    "Health, critical: 20",
    "Bounty, amount: 11",
    "Recovery, after: 1",
    "HTN, rootTask: Obey, blackboard: { InteractRange: 6 }",
  ),
].join("");

/** Hustlers who do at random whatever can be done with goods. */
function bazaar(seed) {
  const { below, pick, next } = dice(seed);
  const counts = { Hustler: 8, Merchant: 1, Hoard: 1, Strongbox: 1, Outlaw: 3 };
  const spawn = [...Object.entries(counts), ...GOODS.map((proto) => [proto, 2])];
  const world = { seed, spawn: spawn.map(([proto, count]) => ({ proto, count, in: [1, 1, 5, 5] })) };
  const sim = simulate(room(5, 5), { yaml, world });
  const economy = sim.world.use(Economy);
  const all = (suits) => Array.from(sim.world.entities()).filter(suits);
  const any = (entities) => `#${sim.world.serial[pick(entities)] ?? 0}`;
  const point = () => [1 + 5 * next(), 1 + 5 * next()];

  function stir() {
    const folk = all((each) => economy.freeSlots(each) > 0 || economy.belongingsOf(each).length > 0);
    const hustler = pick(folk.filter((each) => sim.world.prototypes[each] === "Hustler" && !economy.isContainer(each)));
    const other = pick(folk);
    const [who, whom] = [any([hustler]), any([other])];
    const [own, theirs] = [any(economy.belongingsOf(hustler ?? 0)), any(economy.belongingsOf(other))];
    const anything = any(all((each) => economy.isGoods(each)));
    const order = (deed, item) => [
      `set ${who} Item ${item}`,
      `set ${who} Partner ${whom}`,
      `set ${who} Container ${whom}`,
      `set ${who} TargetCoordinates ${point()}`,
      `set ${who} Deed ${deed}`,
    ];
    const lines = pick([
      ...DEEDS.map((_, deed) => order(deed, deed === 0 ? anything : own)),
      order(2, theirs),
      [`take ${who} ${pick([anything, whom])}`],
      [`gift ${who} ${whom} ${pick([own, 1 + below(30)])}`],
      [pick([`drop ${who} ${own}`, `damage ${whom} ${below(40)}`])],
    ]);
    for (const line of lines) sim.simulation.execute(line);
  }
  const churn = () =>
    sim.simulation.execute(pick([`despawn ${any(all(() => true))}`, `spawn Hustler ${point().join(" ")}`]));
  return Object.assign(sim, { stir, churn, books: () => sim.run("ledger").reply.data });
}

const accountsIn = ({ money, rounds, goods }) => Object.entries({ money, rounds, ...goods });
const unbalanced = (books) => accountsIn(books).filter(([, it]) => it.held !== it.broughtIn - it.usedUp - it.lost);

test.each([1, 2, 3, 4])("takes, trades, gifts, deaths and tosses make and lose nothing (seed %i)", (seed) => {
  const sim = bazaar(seed);
  const start = sim.books();
  sim.after(40, () => {
    sim.stir();
    expect(unbalanced(sim.books())).toEqual([]);
  });
  const { money, rounds, goods } = sim.books();
  const thrown = (proto) => sim.events("threw").filter(({ item }) => item === proto).length;
  expect([money.held, rounds.held + sim.events("shot").length]).toEqual([start.money.held, start.rounds.held]);
  for (const [proto, { held, usedUp }] of Object.entries(goods)) {
    const spent = proto.endsWith("Rounds") ? usedUp : ["Squib", "HandGrenade"].includes(proto) ? thrown(proto) : 0;
    expect(held + spent, proto).toBe(start.goods[proto].held);
  }
  const seen = ["pickedUp", "searched", "traded", "gifted", "died", "landed", "exploded", "loadedGun", "shot"];
  expect([seen.filter((type) => sim.events(type).length === 0), sim.events("error")]).toEqual([[], []]);
});

test.each([5, 6])("the books balance while things come and go, and across saves (seed %i)", (seed) => {
  const sim = bazaar(seed);
  for (let round = 0; round < 10; round++) {
    sim.after(1, () => {
      sim.stir();
      if (sim.world.tick % 8 === 0) sim.churn();
      expect(unbalanced(sim.books())).toEqual([]);
    });
    expectToSurviveSaving(sim, 0.3);
  }
  expect(accountsIn(sim.books()).some(([, { lost }]) => lost > 0)).toBe(true);
  expect(sim.events("error")).toEqual([]);
});
