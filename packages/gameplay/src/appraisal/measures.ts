import { defineMeasure, FAR, Keys, type Measure, type Npc } from "@populace/behavior";
import { field, type Key } from "@populace/content";
import type { Fact } from "@populace/tactics";
import { Guns } from "../combat/weapons.js";
import { load, ofTeam, type Stores, uses } from "./valuation.js";

/** How wide a body is to a shot. */
const TARGET_METRES = 0.8;

/** A measure of the NPC's own belongings. */
function ofOwn(
  name: string,
  summary: string,
  detects: string[],
  measure: (stores: Stores, npc: Npc) => number,
): Measure {
  return defineMeasure({ name, summary, detects, uses, measure });
}

/** A measure of what the team believes of a thing, which is 0 if it knows of none. `signature` is as in `price(Item, Partner)`. */
function ofThing(
  signature: string,
  summary: string,
  read: (fact: Fact, npc: Npc, stores: Stores, second: Key) => number | boolean,
  marks: { needs?: string[]; detects?: string[] } = {},
): Measure {
  const [name, ...parameters] = signature.split(/\W+/).filter(Boolean);
  const fields = Object.fromEntries(parameters.map((parameter) => [parameter, field.key("any")]));
  return defineMeasure({
    name,
    summary,
    ...marks,
    fields,
    uses,
    measure(given, npc) {
      const fact = given.valuation.about(npc, given[parameters[0]]);
      return fact ? +read(fact, npc, given, given[parameters[1]]) : 0;
    },
  });
}

export const goodsMeasures: readonly Measure[] = [
  load,
  ofOwn("money", "The coins in its purse.", ["Purse"], ({ economy }, { eid }) => economy.moneyOf(eid)),
  ofOwn("rounds", "Those in its gun.", ["Gun"], ({ kit }, { eid }) => Math.min(FAR, kit.roundsOf(eid))),
  ofOwn("magazine", "Those that its gun holds, or 0 if it never runs out.", ["Gun"], ({ kit }, { eid }) =>
    kit.magazineOf(eid),
  ),
  ofOwn("reserve", "The rounds in its inventory that fit its gun.", ["Gun", "Inventory"], ({ economy }, { eid }) =>
    economy.reserveOf(eid),
  ),
  ofOwn(
    "firepower",
    "Its damage a second: with its gun if it has rounds for that, and else in melee.",
    ["Gun", "MeleeWeapon"],
    ({ kit }, { eid }) => kit.firepowerOf(eid),
  ),
  ofOwn("meleePower", "Its damage a second in melee.", ["MeleeWeapon"], ({ kit }, { eid }) => kit.meleePowerOf(eid)),
  defineMeasure({
    name: "range",
    summary: "How far it attacks from: `RangedRange` if it has rounds, and else its melee reach.",
    uses,
    measure: ({ kit }, { eid, blackboard }) =>
      kit.canShoot(eid) ? blackboard.number(Keys.RangedRange) : kit.reachOf(eid),
  }),
  defineMeasure({
    name: "accuracy",
    summary: "The share of its shots that would hit someone standing there, by its gun's spread.",
    fields: { enemyKey: field.key("any") },
    uses: { ...uses, guns: Guns },
    measure({ enemyKey, beliefs, kit, valuation, guns }, npc) {
      const { eid } = npc;
      const place = beliefs.place(npc, enemyKey);
      if (!place || !kit.canShoot(eid)) return +(place !== undefined);
      const width = valuation.distanceTo(npc, place) * guns.spread[kit.gunOf(eid)];
      return width > TARGET_METRES ? TARGET_METRES / width : 1;
    },
  }),
  ofOwn(
    "spares",
    "The worth of the goods that it could do without: all but its weapon, keys, 4 magazines and 2 missiles.",
    ["Inventory"],
    ({ kit, economy }, { eid }) => kit.sparesOf(eid).reduce((sum, item) => sum + economy.worthOf(item), 0),
  ),
  defineMeasure({
    name: "holdsKey",
    summary: "1 if it has the key to that door or container.",
    fields: { lockKey: field.key("any") },
    uses,
    measure: ({ lockKey, economy, valuation }, npc) => +economy.holdsKey(npc.eid, valuation.lockUnder(npc, lockKey)),
  }),
  ofThing(
    "worth(Thing)",
    "Coins: an item's worth, what a container is known or guessed to hold, or an enemy's bounty and likely drops.",
    (fact, npc, { valuation }) => valuation.worth(npc, fact),
  ),
  ofThing("sought(Item)", "1 if it is of the sort that `Seeking` names, `Loot` apart.", (fact, npc, { valuation }) => {
    const sort = npc.blackboard.get(Keys.Seeking);
    return sort !== "Loot" && valuation.isOfSort(npc, fact, sort);
  }),
  ofThing("known(Thing)", "1 if the team believes in it, or a team-mate has it.", () => 1),
  ofThing("mine(Item)", "1 if it has the item.", ({ holder }, { world, eid }) => holder === world.serial[eid]),
  ofThing(
    "fits(Item)",
    "1 if it has room for it. A prediction of `load` is heeded.",
    (fact, npc, { valuation }) => valuation.fits(npc, fact),
    { detects: ["Inventory"] },
  ),
  ofThing("roundsIn(Item)", "The rounds in it that fit its gun.", (fact, npc, { valuation }) =>
    valuation.roundsIn(npc, fact),
  ),
  ofThing("upgrade(Item)", "The damage a second that it would gain by wielding it.", (fact, npc, { valuation }) =>
    valuation.upgrade(npc, fact),
  ),
  ofThing("blast(Item)", "A bomb's damage.", ({ blast }) => blast),
  ofThing("blastRadius(Item)", "How far a bomb hurts.", ({ blast, range }) => blast && range),
  ofThing("opened(Container)", "1 if a team-mate has looked into it.", ({ opened }) => opened, {
    needs: ["TeamMember"],
  }),
  ofThing("hasLock(Container)", "1 if it needs a key.", ({ lock }) => lock !== ""),
  ofThing(
    "moneyOf(Holder)",
    "The coins that a vendor, or an opened container, was seen to have.",
    ({ money }) => money,
  ),
  ofThing("buysAt(Vendor)", "The share of an item's worth that it pays.", ({ buysAt }) => buysAt),
  ofThing("firepowerOf(Enemy)", "Its damage a second.", ({ firepower }) => firepower),
  ofThing("price(Item, Partner)", "The coins that would change hands.", (fact, npc, { valuation, beliefs }, partner) =>
    valuation.price(npc, fact, beliefs.about(npc, partner)),
  ),
  defineMeasure({
    name: "vendors",
    summary: "The vendors that the team knows of.",
    ...ofTeam,
    measure: ({ beliefs }, npc) => beliefs.team(npc).vendors.size,
  }),
  defineMeasure({
    name: "needyMates",
    summary: "How many `NeedyMates` there are.",
    ...ofTeam,
    measure: ({ valuation }, npc) => valuation.needyMates(npc).length,
  }),
  defineMeasure({
    name: "lootIn",
    summary:
      "The worth of what it is known that the NPC may take from that room, with a guess for each unopened container.",
    ...ofTeam,
    fields: { placeKey: field.key("any") },
    measure: ({ placeKey, valuation }, npc) =>
      valuation.lootIn(npc, placeKey).reduce((sum, fact) => sum + valuation.worth(npc, fact), 0),
  }),
  defineMeasure({
    name: "soughtIn",
    summary: "The known items there of the sort that `Seeking` names, `Loot` apart.",
    ...ofTeam,
    fields: { placeKey: field.key("any") },
    measure({ placeKey, valuation }, npc) {
      const sort = npc.blackboard.get(Keys.Seeking);
      if (sort === "Loot" || sort === undefined) return 0;
      const loot = valuation.withContents(npc, valuation.lootIn(npc, placeKey));
      return loot.filter((fact) => valuation.isOfSort(npc, fact, sort)).length;
    },
  }),
];
