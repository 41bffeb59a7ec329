import { getOrInsert } from "@populace/content";
import { type Entity, Life, Store, Vitals } from "@populace/core";
import { isRoundsFor } from "../ammunition/ammo-providers.js";
import { Ammunition } from "../ammunition/ammunition.js";
import { Guns, MeleeWeapons } from "../combat/weapons.js";
import { Doors } from "../doors/doors.js";
import { Bombs, Decoys } from "../grenades/bombs.js";
import { Inventories } from "../items/inventory.js";
import { Carried, STOWED } from "../items/items.js";
import { Traits } from "../traits.js";
import { Containers, DoorKeys, USUAL_GUESS } from "./containers.js";
import { Goods } from "./goods.js";
import { Bounties, Purses, Vendors } from "./money.js";

/** Keeps a price that should be whole from being rounded the wrong way. */
const ROUNDING = 1e-9;

export const askingPrice = (worth: number, sellsAt: number): number =>
  Math.max(0, Math.ceil(worth * sellsAt - ROUNDING));
export const offerPrice = (worth: number, buysAt: number): number => Math.floor(worth * buysAt + ROUNDING);

/** Answers questions about the true state of goods and money. It changes nothing, and takes any entity, or none. */
export class Economy extends Store {
  private readonly vitals = this.reads(Vitals);
  private readonly carried = this.reads(Carried);
  private readonly inventories = this.reads(Inventories);
  private readonly ammunition = this.reads(Ammunition);
  private readonly guns = this.reads(Guns);
  private readonly meleeWeapons = this.reads(MeleeWeapons);
  private readonly doors = this.reads(Doors);
  private readonly goods = this.reads(Goods);
  private readonly purses = this.reads(Purses);
  private readonly bounties = this.reads(Bounties);
  private readonly vendors = this.reads(Vendors);
  private readonly containers = this.reads(Containers);
  private readonly keys = this.reads(DoorKeys);
  private readonly bombs = this.reads(Bombs);
  private readonly decoys = this.reads(Decoys);
  private readonly traits = this.reads(Traits);

  /** Whether rounds fit a gun, by the prototype of the gun and then of the rounds. A reload clears it. */
  readonly calibres = new Map<string, Map<string, boolean>>();

  isGoods(item: Entity): boolean {
    return this.goods.has[item] === 1;
  }

  /** Coins, which for a part of a box of rounds need not be whole. 0 without `Goods`. */
  worthOf(item: Entity): number {
    const { goods, ammunition } = this;
    if (!goods.isLooseRounds(item)) return goods.worth[item];
    return (goods.worth[item] * ammunition.rounds(item)) / (ammunition.capacity[item] || 1);
  }

  /** With whatever is inside it. */
  weightOf(item: Entity): number {
    return this.goods.weight[item] + (this.inventories.has[item] ? this.loadOf(item) : 0);
  }

  /** The weight of its inventory. What is in its hands does not count. */
  loadOf(carrier: Entity): number {
    const { carried } = this;
    let load = 0;
    for (let item = carried.firstOf(carrier); item; item = carried.after(item))
      if (carried.place[item] === STOWED) load += this.weightOf(item);
    return load;
  }

  maxLoadOf(carrier: Entity): number {
    return this.inventories.maxWeight[carrier] || Infinity;
  }

  freeSlots(carrier: Entity): number {
    const { carried } = this;
    let free = this.inventories.capacity[carrier];
    for (let item = carried.firstOf(carrier); item; item = carried.after(item))
      if (carried.place[item] === STOWED) free--;
    return free;
  }

  /** Whether its inventory has a slot for the item, and can bear the weight. */
  canStow(carrier: Entity, item: Entity): boolean {
    const weight = this.weightOf(item);
    if (this.freeSlots(carrier) <= 0) return false;
    return weight === 0 || this.loadOf(carrier) + weight <= this.maxLoadOf(carrier) + ROUNDING;
  }

  moneyOf(entity: Entity): number {
    return this.purses.coins[entity];
  }

  /** A `Coffer`, or the corpse of anything with an inventory or a purse. */
  isContainer(entity: Entity): boolean {
    if (this.containers.has[entity]) return true;
    return this.vitals.life[entity] === Life.Dead && (this.inventories.has[entity] | this.purses.has[entity]) === 1;
  }

  /** The coins' worth that it is taken to hold until it is searched. */
  guessOf(container: Entity): number {
    if (this.containers.has[container]) return this.containers.guess[container];
    return this.isContainer(container) ? USUAL_GUESS : 0;
  }

  /** False while it is critical or dead. */
  isVendor(entity: Entity): boolean {
    return this.vendors.has[entity] === 1 && this.vitals.canAct(entity);
  }

  /** The whole coins that the vendor asks for the item. Anyone else asks its worth. */
  priceToBuy(vendor: Entity, item: Entity): number {
    const { has, sellsAt } = this.vendors;
    return has[vendor] ? askingPrice(this.worthOf(item), sellsAt[vendor]) : Math.round(this.worthOf(item));
  }

  /** The whole coins that the vendor pays for the item. Anyone else pays its worth. */
  priceToSell(vendor: Entity, item: Entity): number {
    const { has, buysAt } = this.vendors;
    return has[vendor] ? offerPrice(this.worthOf(item), buysAt[vendor]) : Math.round(this.worthOf(item));
  }

  /** The name of its lock. A door has that whether or not it is locked just now. */
  lockOf(doorOrCoffer: Entity): string | undefined {
    return this.doors.lock[doorOrCoffer] ?? this.containers.lock[doorOrCoffer];
  }

  opens(item: Entity): string | undefined {
    return this.keys.opens[item];
  }

  holdsKey(entity: Entity, lock: string | undefined): boolean {
    const { carried } = this;
    if (lock === undefined) return false;
    for (let item = carried.firstOf(entity); item; item = carried.after(item))
      if (this.keys.opens[item] === lock) return true;
    return false;
  }

  isLockedAgainst(entity: Entity, container: Entity): boolean {
    const lock = this.lockOf(container);
    return lock !== undefined && !this.holdsKey(entity, lock);
  }

  /** The rounds in its inventory that fit a gun: the one that it wields, unless another is given. */
  reserveOf(entity: Entity, gun: Entity = this.guns.wieldedBy(entity)): number {
    const { carried } = this;
    let rounds = 0;
    for (let item = carried.firstOf(entity); item; item = carried.after(item))
      if (carried.place[item] === STOWED && this.feeds(item, gun)) rounds += this.ammunition.rounds(item);
    return rounds;
  }

  /** Whether the item is loose rounds for the gun. */
  feeds(item: Entity, gun: Entity): boolean {
    return this.goods.isLooseRounds(item) && this.calibreFits(gun, this.world.prototypes[item]);
  }

  /** False for a gun that never runs out, and for a prototype that is not loose rounds. */
  calibreFits(gun: Entity, ammoPrototypeId: string): boolean {
    if (!this.guns.has[gun] || !this.ammunition.has[gun]) return false;
    const gunId = this.world.prototypes[gun];
    const fits = this.calibres.get(gunId)?.get(ammoPrototypeId);
    return fits ?? this.learnCalibre(gunId, ammoPrototypeId);
  }

  private learnCalibre(gunId: string, ammoPrototypeId: string): boolean {
    const known = getOrInsert(this.calibres, gunId, () => new Map<string, boolean>());
    return getOrInsert(known, ammoPrototypeId, () => isRoundsFor(this.traits, gunId, ammoPrototypeId));
  }

  /** Damage a second: as a gun, loaded or not, or else as a melee weapon. */
  firepowerOf(item: Entity): number {
    const { guns, meleeWeapons } = this;
    if (guns.has[item]) return (guns.damage[item] * (1 + guns.extraPellets[item])) / guns.cooldown[item];
    return meleeWeapons.damagePerSecond(item);
  }

  bombOf(item: Entity): { readonly damage: number; readonly radius: number } | undefined {
    const { has, damage, radius } = this.bombs;
    return has[item] ? { damage: damage[item], radius: radius[item] } : undefined;
  }

  isDecoy(item: Entity): boolean {
    return this.decoys.has[item] === 1;
  }

  /** What killing it would pay, which for the dead is nothing. */
  bountyOf(entity: Entity): number {
    return this.vitals.life[entity] === Life.Dead ? 0 : this.bounties.coins[entity];
  }

  /** A new array of what is in its hands and its inventory, oldest first. */
  belongingsOf(entity: Entity): Entity[] {
    return this.carried.loadOf(entity);
  }

  /** Its money, and the worth of its belongings. */
  wealthOf(entity: Entity): number {
    return this.belongingsOf(entity).reduce((wealth, item) => wealth + this.worthOf(item), this.moneyOf(entity));
  }
}
