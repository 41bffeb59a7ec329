import { Npc } from "@populace/behavior";
import { field } from "@populace/content";
import {
  Arguments,
  type Command,
  CommandError,
  type Entity,
  NO_ENTITY,
  pointText,
  type StoresOf,
  separation,
  Transforms,
  type Visibility,
  type World,
} from "@populace/core";
import { Rays, Surfaces } from "@populace/navigation";
import { giftedEvent } from "../events.js";
import { Reaching } from "../interaction/reaching.js";
import { Carried, Items } from "../items/items.js";
import { bodyCommand, withPartyInSight } from "../players/body-command.js";
import { Controlled } from "../players/control.js";
import { Economy } from "./economy.js";
import { Purses } from "./money.js";
import { TOSS_METRES, Transfers } from "./transfers.js";

const GIFT_METRES = 3;

const uses = {
  transfers: Transfers,
  economy: Economy,
  purses: Purses,
  carried: Carried,
  items: Items,
  reaching: Reaching,
  npc: Npc,
};
type Stores = StoresOf<typeof uses>;

const coinsInWords = (amount: number): string => (amount === 1 ? "1 coin" : `${amount} coins`);

/** By name, id or prototype. Of a prototype it is the newest, so that a spare goes before the one in hand. */
function findBelonging(carried: Carried, owner: Entity, word: string): Entity | undefined {
  const { world } = carried;
  const [belongings, named] = [carried.loadOf(owner), world.find(word)];
  return belongings.includes(named) ? named : belongings.findLast((each) => world.prototypes[each] === word);
}

function belongingCalled(carried: Carried, owner: Entity, word: string): Entity {
  const item = findBelonging(carried, owner, word);
  if (!item) throw new CommandError(`${carried.world.label(owner)} carries nothing called "${word}"`);
  return item;
}

function isInReach({ reaching, npc, carried }: Stores, taker: Entity, thing: Entity): boolean {
  return reaching.isInReach(npc.focus(taker), carried.bearerOf(thing));
}

function needInReach(stores: Stores, world: World, taker: Entity, thing: Entity): void {
  if (!isInReach(stores, taker, thing))
    throw new CommandError(`${world.label(thing)} is out of ${world.label(taker)}'s reach`);
}

const gift = bodyCommand({
  name: "gift",
  summary: `Hands coins, or a carried item by name, #id or prototype, to someone within ${GIFT_METRES} m`,
  parameters: "RECEIVER ITEM|COINS",
  fields: { receiver: field.text(), word: field.text() },
  uses: { ...uses, transforms: Transforms, rays: Rays },
  forPlayer: withPartyInSight,
  run(given, world) {
    const { entity: giver, word, controlled, purses, transfers } = given;
    const receiver = controlled.ableBody(controlled.otherParty(given.receiver));
    const [from, to] = [world.label(giver), world.label(receiver)];
    if (giver === receiver) throw new CommandError(`${from} cannot give to itself`);
    if (given.transforms.distance(giver, receiver) > GIFT_METRES)
      throw new CommandError(`${to} is more than ${GIFT_METRES} m from ${from}`);
    if (!given.rays.reaches(giver, receiver)) throw new CommandError(`something is between ${from} and ${to}`);
    const item = Arguments.isNumber(word) ? NO_ENTITY : belongingCalled(given.carried, giver, word);
    const amount = item ? 0 : Number(word);
    const what = item ? world.label(item) : coinsInWords(amount);
    if (item) {
      if (!transfers.canReceive(receiver, item)) throw new CommandError(`${to} has no room for ${what}`);
      transfers.receive(receiver, item);
    } else {
      if (!Number.isInteger(amount) || amount <= 0)
        throw new CommandError(`COINS must be a whole number above 0, not ${word}`);
      if (purses.coins[giver] < amount)
        throw new CommandError(`${from} has only ${purses.coins[giver]} coins; for an item's id, write #${amount}`);
      if (!purses.has[receiver]) throw new CommandError(`${to} has no Purse`);
      purses.pay(giver, receiver, amount);
    }
    const data = { target: world.serial[receiver], item: item ? world.prototypes[item] : null, amount };
    world.events.emit(giftedEvent, giver, data);
    return { text: `${from} gave ${what} to ${to}`, data };
  },
});

/**
 * A prototype's id means the oldest such item within reach, and one that can be taken before one that cannot. For a player,
 * only what it perceives exists, and what is in a container within reach that it can open.
 */
function thingCalled(stores: Stores, taker: Entity, word: string, visibility?: Visibility): Entity {
  const { transfers, carried, items } = stores;
  const { world } = items;
  const isAtHand = (thing: Entity): boolean => transfers.isUnowned(thing) && isInReach(stores, taker, thing);
  const isKnown = (thing: Entity): boolean =>
    !visibility ||
    visibility.perceives(thing) ||
    (visibility.perceives(carried.bearerOf(thing)) &&
      isAtHand(thing) &&
      transfers.whyNotTake(taker, thing) !== "locked");
  const named = world.find(word);
  if (named && isKnown(named)) return named;
  const found = items.members().filter((item) => world.prototypes[item] === word && isAtHand(item) && isKnown(item));
  if (found.length === 0) throw new CommandError(`nothing within ${world.label(taker)}'s reach is called "${word}"`);
  return found.find((item) => !transfers.whyNotTake(taker, item)) ?? found[0];
}

const take = bodyCommand({
  name: "take",
  summary:
    "Takes an item within reach, by name, #id or prototype; or searches a container or corpse, and takes its coins",
  parameters: "ITEM|CONTAINER",
  fields: { word: field.text() },
  uses,
  forPlayer({ words }, visibility) {
    const { world, body } = visibility;
    const thing = thingCalled(world.stores.named(uses), world.use(Controlled).ableBody(body), words[1], visibility);
    return [words[0], `#${world.serial[thing]}`];
  },
  run(given, world) {
    const { entity: taker, transfers, economy, carried, items } = given;
    const thing = thingCalled(given, taker, given.word);
    const bearer = carried.bearerOf(thing);
    const [who, what] = [world.label(taker), world.label(thing)];
    if (thing !== taker && (bearer === taker || !transfers.isUnowned(thing)))
      throw new CommandError(`${world.label(bearer)} has ${what}`);
    needInReach(given, world, taker, thing);
    const isSearch = economy.isContainer(thing) && !items.isPortable(thing);
    const refusal = isSearch ? economy.isLockedAgainst(taker, thing) && "locked" : transfers.whyNotTake(taker, thing);
    if (refusal === "noUse") throw new CommandError(`${what} is no item that can be carried`);
    if (refusal === "locked") throw new CommandError(`${world.label(bearer)} is locked, and ${who} has no key to it`);
    if (refusal === "tooHeavy") throw new CommandError(`${who} has no room for ${what}`);
    if (!isSearch) {
      transfers.take(taker, thing);
      return { text: `${who} took ${what}`, data: { item: world.serial[thing] } };
    }
    const amount = transfers.search(taker, thing);
    const contents = carried.loadOf(thing);
    const left = contents.map((item) => world.label(item)).join(", ") || "nothing";
    return {
      text: `${who} took ${coinsInWords(amount)} from ${what}, which holds ${left}`,
      data: { amount, contents: contents.map((item) => world.serial[item]) },
    };
  },
});

function needToTrade(stores: Stores, world: World, trader: Entity, partner: Entity): void {
  if (!stores.purses.has[trader]) throw new CommandError(`${world.label(trader)} has no Purse`);
  needInReach(stores, world, trader, partner);
}

function tradeCommand(name: "buy" | "sell", summary: string): Command {
  return bodyCommand({
    name,
    summary,
    fields: { partner: field.text(), item: field.text() },
    uses,
    forPlayer({ words }, visibility) {
      const { world } = visibility;
      const stores = world.stores.named(uses);
      const [body, partner] = [world.use(Controlled).ableBody(visibility.body), visibility.find(words[1])];
      needToTrade(stores, world, body, partner);
      if (name === "sell") return words;
      // One answer for what the partner lacks and for what it keeps, so that asking does not show what it carries.
      const item = findBelonging(stores.carried, partner, words[2]);
      if (item && stores.transfers.whyNotTrade(body, partner, item) !== "unwilling") return words;
      throw new CommandError(
        `${world.label(partner)} has nothing called "${words[2]}" to sell to ${world.label(body)}`,
      );
    },
    run(given, world) {
      const { entity: trader, controlled, transfers, carried } = given;
      const partner = controlled.otherParty(given.partner);
      needToTrade(given, world, trader, partner);
      const item = belongingCalled(carried, name === "buy" ? partner : trader, given.item);
      const { buyer, price } = transfers.dealFor(trader, partner, item);
      const [who, whom, payer, what] = [trader, partner, buyer, item].map((entity) => world.label(entity));
      const refusal = transfers.whyNotTrade(trader, partner, item);
      if (refusal === "cannotPay") throw new CommandError(`${payer} cannot pay ${coinsInWords(price)} for ${what}`);
      if (refusal === "tooHeavy") throw new CommandError(`${payer} has no room for ${what}`);
      if (refusal) throw new CommandError(`${whom} will not trade ${what} with ${who}`);
      transfers.trade(trader, partner, item);
      return {
        text: `${who} ${name === "buy" ? `bought ${what} from` : `sold ${what} to`} ${whom} for ${coinsInWords(price)}`,
        data: { target: world.serial[partner], item: world.serial[item], price },
      };
    },
  });
}

const toss = bodyCommand({
  name: "toss",
  summary: `Throws a carried item, by name, #id or prototype, at a point within ${TOSS_METRES} m`,
  fields: { item: field.text(), x: field.number(), y: field.number(), z: field.height() },
  uses: { ...uses, transforms: Transforms, surfaces: Surfaces },
  run({ entity, item: word, x, y, z, carried, transfers, transforms, surfaces }, world) {
    const item = belongingCalled(carried, entity, word);
    const from = transforms.placeOf(entity);
    const aim = surfaces.locate(x, y, z, transforms.surface[entity]);
    const [who, what, id] = [world.label(entity), world.label(item), world.serial[item]];
    if (separation(x - from.x, y - from.y, aim.z - from.z) > TOSS_METRES)
      throw new CommandError(`${who} cannot throw further than ${TOSS_METRES} m`);
    transfers.toss(entity, item, aim);
    return { text: `${who} threw ${what} at ${pointText(x, y, z)}`, data: { item: id } };
  },
});

export const goodsCommands: readonly Command[] = [
  gift,
  take,
  tradeCommand("buy", "Buys an item, by name, #id or prototype, from someone within reach"),
  tradeCommand("sell", "Sells a carried item, by name, #id or prototype, to someone within reach"),
  toss,
];
