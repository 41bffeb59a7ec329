import { defineMeasure, FAR, Keys, type Measure, measureWith, NEEDS_TEAM, type Npc } from "@populace/behavior";
import type { Key } from "@populace/content";
import { Beliefs, type Fact } from "@populace/tactics";
import { Guns } from "../combat/weapons.js";
import { Economy } from "../economy/economy.js";
import { Kit } from "./kit.js";
import { load, Valuation } from "./valuation.js";

/** How wide a body is to a shot. */
const TARGET_METRES = 0.8;

function ofThing(
  signature: string,
  summary: string,
  read: (fact: Fact, npc: Npc, second: Key) => number | boolean,
): Measure {
  return defineMeasure(signature, summary, (npc, key, second) => {
    const fact = npc.world.use(Valuation).about(npc, key);
    return fact ? +read(fact, npc, second) : 0;
  });
}

/** As the team knows it or, for a door that it has not found locked, as anyone beside it can see. */
export function lockUnder(npc: Npc, key: Key): string | undefined {
  return npc.world.use(Beliefs).about(npc, key)?.lock || npc.world.use(Economy).lockOf(npc.blackboard.entity(key));
}

function lootIn(npc: Npc, key: Key): Fact[] {
  const room = npc.world.use(Beliefs).room(npc, key);
  return room ? npc.world.use(Valuation).lootIn(npc, room) : [];
}

const ofSelf = [
  load,
  measureWith(
    { detects: ["Purse"] },
    defineMeasure("money", "The coins in its purse.", ({ world, entity }) => world.use(Economy).moneyOf(entity)),
  ),
  measureWith(
    { detects: ["Gun"] },
    defineMeasure("rounds", "Those in its gun.", ({ world, entity }) => Math.min(FAR, world.use(Kit).roundsOf(entity))),
  ),
  measureWith(
    { detects: ["Gun"] },
    defineMeasure("magazine", "Those that its gun holds, or 0 if it never runs out.", ({ world, entity }) =>
      world.use(Kit).magazineOf(entity),
    ),
  ),
  measureWith(
    { detects: ["Gun", "Inventory"] },
    defineMeasure("reserve", "The rounds in its inventory that fit its gun.", ({ world, entity }) =>
      world.use(Economy).reserveOf(entity),
    ),
  ),
  measureWith(
    { detects: ["Gun", "MeleeWeapon"] },
    defineMeasure(
      "firepower",
      "Its damage a second: with its gun if it has rounds for that, and else in melee.",
      ({ world, entity }) => world.use(Kit).firepowerOf(entity),
    ),
  ),
  measureWith(
    { detects: ["MeleeWeapon"] },
    defineMeasure("meleePower", "Its damage a second in melee.", ({ world, entity }) =>
      world.use(Kit).meleePowerOf(entity),
    ),
  ),
  defineMeasure(
    "range",
    "How far it attacks from: `RangedRange` if it has rounds, and else its melee reach.",
    ({ world, entity, blackboard }) => {
      const kit = world.use(Kit);
      return kit.canShoot(entity) ? blackboard.number(Keys.RangedRange) : kit.reachOf(entity);
    },
  ),
  defineMeasure(
    "accuracy(Enemy)",
    "The share of its shots that would hit someone standing there, by its gun's spread.",
    (npc, key) => {
      const { world, entity } = npc;
      const place = world.use(Beliefs).place(npc, key);
      if (!place || !world.use(Kit).canShoot(entity)) return +(place !== undefined);
      const width = world.use(Valuation).distanceTo(npc, place) * world.use(Guns).spread[world.use(Kit).gunOf(entity)];
      return width > TARGET_METRES ? TARGET_METRES / width : 1;
    },
  ),
  measureWith(
    { detects: ["Inventory"] },
    defineMeasure(
      "spares",
      "The worth of the goods that it could do without: all but its weapon, keys, 4 magazines and 2 missiles.",
      ({ world, entity }) =>
        world
          .use(Kit)
          .sparesOf(entity)
          .reduce((sum, item) => sum + world.use(Economy).worthOf(item), 0),
    ),
  ),
  defineMeasure("holdsKey(Lock)", "1 if it has the key to that door or container.", (npc, key) => {
    const lock = lockUnder(npc, key);
    return +(lock !== undefined && npc.world.use(Economy).holdsKey(npc.entity, lock));
  }),
];

const ofThings = [
  ofThing(
    "worth(Thing)",
    "Coins: an item's worth, what a container is known or guessed to hold, or an enemy's bounty and likely drops.",
    (fact, npc) => npc.world.use(Valuation).worth(npc, fact),
  ),
  ofThing("sought(Item)", "1 if it is of the sort that `Seeking` names, `Loot` apart.", (fact, npc) => {
    const sort = npc.blackboard.get(Keys.Seeking);
    return sort !== "Loot" && npc.world.use(Valuation).isOfSort(npc, fact, sort);
  }),
  ofThing("known(Thing)", "1 if the team believes in it, or a team-mate has it.", () => 1),
  ofThing("mine(Item)", "1 if it has the item.", ({ holder }, { world, entity }) => holder === world.serial[entity]),
  measureWith(
    { detects: ["Inventory"] },
    ofThing("fits(Item)", "1 if it has room for it. A prediction of `load` is heeded.", (fact, npc) =>
      npc.world.use(Valuation).fits(npc, fact),
    ),
  ),
  ofThing("roundsIn(Item)", "The rounds in it that fit its gun.", (fact, npc) =>
    npc.world.use(Valuation).roundsIn(npc, fact),
  ),
  ofThing("upgrade(Item)", "The damage a second that it would gain by wielding it.", (fact, npc) =>
    npc.world.use(Valuation).upgrade(npc, fact),
  ),
  ofThing("blast(Item)", "A bomb's damage.", ({ blast }) => blast),
  ofThing("blastRadius(Item)", "How far a bomb hurts.", ({ blast, range }) => blast && range),
  measureWith(
    NEEDS_TEAM,
    ofThing("opened(Container)", "1 if a team-mate has looked into it.", ({ opened }) => opened),
  ),
  ofThing("hasLock(Container)", "1 if it needs a key.", ({ lock }) => lock !== ""),
  ofThing(
    "moneyOf(Holder)",
    "The coins that a vendor, or an opened container, was seen to have.",
    ({ money }) => money,
  ),
  ofThing("buysAt(Vendor)", "The share of an item's worth that it pays.", ({ buysAt }) => buysAt),
  ofThing("firepowerOf(Enemy)", "Its damage a second.", ({ firepower }) => firepower),
  ofThing("price(Item, Partner)", "The coins that would change hands.", (fact, npc, partner) =>
    npc.world.use(Valuation).price(npc, fact, npc.world.use(Beliefs).about(npc, partner)),
  ),
  measureWith(
    NEEDS_TEAM,
    defineMeasure(
      "vendors",
      "The vendors that the team knows of.",
      (npc) => npc.world.use(Beliefs).team(npc).vendors.all.length,
    ),
  ),
  measureWith(
    NEEDS_TEAM,
    defineMeasure(
      "needyMates",
      "How many `NeedyMates` there are.",
      (npc) => npc.world.use(Valuation).needyMates(npc).length,
    ),
  ),
  measureWith(
    NEEDS_TEAM,
    defineMeasure(
      "lootIn(Place)",
      "The worth of what it is known that the NPC may take from that room, with a guess for each unopened container.",
      (npc, key) => lootIn(npc, key).reduce((sum, fact) => sum + npc.world.use(Valuation).worth(npc, fact), 0),
    ),
  ),
  measureWith(
    NEEDS_TEAM,
    defineMeasure(
      "soughtIn(Place)",
      "The known items there of the sort that `Seeking` names, `Loot` apart.",
      (npc, key) => {
        const [valuation, sort] = [npc.world.use(Valuation), npc.blackboard.get(Keys.Seeking)];
        if (sort === "Loot" || sort === undefined) return 0;
        return valuation.withContents(npc, lootIn(npc, key)).filter((fact) => valuation.isOfSort(npc, fact, sort))
          .length;
      },
    ),
  ),
];

export const goodsMeasures: readonly Measure[] = [...ofSelf, ...ofThings];
