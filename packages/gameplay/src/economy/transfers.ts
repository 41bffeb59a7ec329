import { type Entity, Factions, Vitals, type World } from "@populace/core";
import { Ammunition } from "../ammunition/ammunition.js";
import { Guns, MeleeWeapons } from "../combat/weapons.js";
import { equippedEvent, pickedUpEvent, searchedEvent, tradedEvent } from "../events.js";
import { Missiles } from "../grenades/missiles.js";
import { Hands } from "../items/hands.js";
import { Carried, Items, STOWED } from "../items/items.js";
import { Controlled } from "../players/control.js";
import { Economy } from "./economy.js";
import { Purses } from "./money.js";
import { Vendors } from "./vendors.js";

// How things change hands, for operators and commands alike. Each act has a test that changes nothing, and gives the
// reason against it if there is one. Reach is for the caller to see to.

/** Nothing, for a gun that the bearer has no rounds for. */
function usableFirepower(world: World, bearer: Entity, item: Entity): number {
  const economy = world.use(Economy);
  const isDry = world.use(Ammunition).isSpent(item) && economy.reserveOf(bearer, item) === 0;
  return isDry ? 0 : economy.firepowerOf(item);
}

/** What a vendor gets is stock, however good a weapon it is. */
function wouldEquip(world: World, taker: Entity, item: Entity): boolean {
  const hands = world.use(Hands);
  if (!hands.has[taker] || world.use(Vendors).has[taker]) return false;
  const isGun = world.use(Guns).has[item] === 1;
  const held = hands.activeItem(taker);
  if (!held) return isGun || world.use(MeleeWeapons).has[item] === 1;
  return isGun && usableFirepower(world, taker, item) > usableFirepower(world, taker, held);
}

export function canReceive(world: World, taker: Entity, item: Entity): boolean {
  return wouldEquip(world, taker, item) || world.use(Economy).canStow(taker, item);
}

export function receive(world: World, taker: Entity, item: Entity): void {
  const carried = world.use(Carried);
  if (!wouldEquip(world, taker, item)) {
    carried.put(item, taker, STOWED);
    return;
  }
  const hands = world.use(Hands);
  const old = hands.activeItem(taker);
  if (old && world.use(Economy).canStow(taker, old)) carried.put(old, taker, STOWED);
  else if (old) carried.drop(old, "chosen");
  carried.put(item, taker, hands.active[taker]);
  world.events.emit(equippedEvent, taker, { target: world.serial[item] });
}

export function isLockedAgainst(world: World, entity: Entity, container: Entity): boolean {
  const economy = world.use(Economy);
  const lock = economy.lockOf(container);
  return lock !== undefined && !economy.holdsKey(entity, lock);
}

/** Whether it is on the floor or in a container, as against in someone's keeping. */
export function isUpForTaking(world: World, item: Entity): boolean {
  const carried = world.use(Carried);
  return !carried.has[item] || world.use(Economy).isContainer(carried.bearerOf(item));
}

type TakeObjection = "noUse" | "locked" | "tooHeavy";

export function objectionToTaking(world: World, taker: Entity, item: Entity): TakeObjection | undefined {
  const carried = world.use(Carried);
  if (item === taker || !world.use(Items).isPortable(item)) return "noUse";
  for (let outer = carried.carrierOf(item); outer; outer = carried.carrierOf(outer)) {
    if (isLockedAgainst(world, taker, outer)) return "locked";
  }
  return canReceive(world, taker, item) ? undefined : "tooHeavy";
}

export function take(world: World, taker: Entity, item: Entity): void {
  world.use(Missiles).stop(item);
  world.events.emit(pickedUpEvent, taker, { target: world.serial[item] });
  receive(world, taker, item);
}

/** Returns the coins that it found, and kept. */
export function search(world: World, searcher: Entity, container: Entity): number {
  const purses = world.use(Purses);
  const amount = purses.has[searcher] ? purses.coins[container] : 0;
  purses.pay(container, searcher, amount);
  world.events.emit(searchedEvent, searcher, { target: world.serial[container], amount });
  return amount;
}

function isAtOdds(world: World, entity: Entity, other: Entity): boolean {
  const factions = world.use(Factions);
  const handle = world.handle(other);
  return factions.isHostile(entity, other) || factions.grudgesOf(entity).some(({ against }) => against === handle);
}

function willTrade(world: World, partner: Entity, trader: Entity): boolean {
  if (partner === trader || !world.use(Purses).has[partner] || !world.use(Vitals).canAct(partner)) return false;
  if (world.use(Economy).isContainer(partner) || isAtOdds(world, partner, trader)) return false;
  if (world.use(Vendors).has[partner]) return true;
  // A player has no way to say no.
  return !world.use(Controlled).has[partner] && !isAtOdds(world, trader, partner);
}

export interface Deal {
  readonly seller: Entity;
  readonly buyer: Entity;
  readonly price: number;
}

export function dealOver(world: World, trader: Entity, partner: Entity, item: Entity): Deal {
  const economy = world.use(Economy);
  return world.use(Carried).carrierOf(item) === trader
    ? { seller: trader, buyer: partner, price: economy.priceToSell(partner, item) }
    : { seller: partner, buyer: trader, price: economy.priceToBuy(partner, item) };
}

export function objectionToTrade(world: World, trader: Entity, partner: Entity, item: Entity): string | undefined {
  const economy = world.use(Economy);
  const carried = world.use(Carried);
  if (!willTrade(world, partner, trader)) return "unwilling";
  const { seller, buyer, price } = dealOver(world, trader, partner, item);
  if (carried.carrierOf(item) !== seller) return "noStock";
  if (!economy.isGoods(item) || (seller === partner && carried.place[item] !== STOWED)) return "unwilling";
  if (economy.moneyOf(buyer) < price) return "cannotPay";
  return canReceive(world, buyer, item) ? undefined : "tooHeavy";
}

/** The trader must have a purse. */
export function trade(world: World, trader: Entity, partner: Entity, item: Entity): void {
  const { seller, buyer, price } = dealOver(world, trader, partner, item);
  world.use(Purses).pay(buyer, seller, price);
  const amount = seller === trader ? price : 0 - price;
  world.events.emit(tradedEvent, trader, { target: world.serial[partner], item: world.prototypes[item], amount });
  receive(world, buyer, item);
}
