import { type Entity, Factions, Overlaps, type Place, Store, Vitals } from "@populace/core";
import { Guns, MeleeWeapons } from "../combat/weapons.js";
import { equippedEvent, pickedUpEvent, searchedEvent, threwEvent, tradedEvent } from "../events.js";
import { Bombs, Decoys } from "../grenades/bombs.js";
import { HAND_SPEED } from "../grenades/grenades.js";
import { Missiles } from "../grenades/missiles.js";
import { Hands } from "../items/hands.js";
import { Carried, Items, STOWED } from "../items/items.js";
import { Controlled } from "../players/control.js";
import { Economy } from "./economy.js";
import { Goods } from "./goods.js";
import { Purses, Vendors } from "./money.js";

export const TOSS_METRES = 12;
/** A bomb's `Danger` sound carries this multiple of its radius, and starts so long before it bursts. */
const DANGER_SHARE = 1.6;
const DANGER_SECONDS = 1.5;
const BLAST_LOUDNESS_METRES = 32;

/**
 * Moves items and coins between entities, for operators and commands alike. The `whyNot` methods change nothing, and give
 * the reason that an operator fails with. The caller checks reach.
 */
export class Transfers extends Store {
  private readonly overlaps = this.reads(Overlaps);
  private readonly economy = this.reads(Economy);
  private readonly vitals = this.reads(Vitals);
  private readonly factions = this.reads(Factions);
  private readonly controlled = this.reads(Controlled);
  private readonly items = this.reads(Items);
  private readonly hands = this.reads(Hands);
  private readonly guns = this.reads(Guns);
  private readonly meleeWeapons = this.reads(MeleeWeapons);
  private readonly vendors = this.reads(Vendors);
  private readonly bombs = this.reads(Bombs);
  private readonly decoys = this.reads(Decoys);
  private readonly carried = this.writes(Carried);
  private readonly purses = this.writes(Purses);
  private readonly goods = this.writes(Goods);
  private readonly missiles = this.writes(Missiles);

  canReceive(taker: Entity, item: Entity): boolean {
    return this.wouldEquip(taker, item) || this.economy.canStow(taker, item);
  }

  receive(taker: Entity, item: Entity): void {
    const { world, carried, hands } = this;
    if (!this.wouldEquip(taker, item)) {
      carried.put(item, taker, STOWED);
      return;
    }
    const old = hands.activeItem(taker);
    if (old && this.economy.canStow(taker, old)) carried.put(old, taker, STOWED);
    else if (old) carried.drop(old, "chosen");
    carried.put(item, taker, hands.active[taker]);
    world.events.emit(equippedEvent, taker, { target: world.serial[item] });
  }

  /** Whether the item is on the floor or in a container, and not carried by a living creature. */
  isUnowned(item: Entity): boolean {
    return !this.carried.has[item] || this.economy.isContainer(this.carried.bearerOf(item));
  }

  whyNotTake(taker: Entity, item: Entity): "noUse" | "locked" | "tooHeavy" | undefined {
    if (item === taker || !this.items.isPortable(item)) return "noUse";
    for (let outer = this.carried.carrierOf(item); outer; outer = this.carried.carrierOf(outer))
      if (this.economy.isLockedAgainst(taker, outer)) return "locked";
    return this.canReceive(taker, item) ? undefined : "tooHeavy";
  }

  take(taker: Entity, item: Entity): void {
    this.missiles.stop(item);
    this.world.events.emit(pickedUpEvent, taker, { target: this.world.serial[item] });
    this.receive(taker, item);
  }

  /** Returns the coins that the searcher took. */
  search(searcher: Entity, container: Entity): number {
    const { world, purses } = this;
    const amount = purses.has[searcher] ? purses.coins[container] : 0;
    purses.pay(container, searcher, amount);
    world.events.emit(searchedEvent, searcher, { target: world.serial[container], amount });
    return amount;
  }

  /** The trader sells the item if it carries it, and otherwise buys it. */
  dealFor(trader: Entity, partner: Entity, item: Entity): { seller: Entity; buyer: Entity; price: number } {
    return this.carried.carrierOf(item) === trader
      ? { seller: trader, buyer: partner, price: this.economy.priceToSell(partner, item) }
      : { seller: partner, buyer: trader, price: this.economy.priceToBuy(partner, item) };
  }

  whyNotTrade(trader: Entity, partner: Entity, item: Entity): string | undefined {
    const { economy, carried } = this;
    if (!this.willTrade(partner, trader)) return "unwilling";
    const { seller, buyer, price } = this.dealFor(trader, partner, item);
    if (carried.carrierOf(item) !== seller) return "noStock";
    if (!economy.isGoods(item) || (seller === partner && carried.place[item] !== STOWED)) return "unwilling";
    if (economy.moneyOf(buyer) < price) return "cannotPay";
    return this.canReceive(buyer, item) ? undefined : "tooHeavy";
  }

  /** The trader must have a purse. */
  trade(trader: Entity, partner: Entity, item: Entity): void {
    const { world } = this;
    const { seller, buyer, price } = this.dealFor(trader, partner, item);
    this.purses.pay(buyer, seller, price);
    const amount = seller === trader ? price : 0 - price;
    world.events.emit(tradedEvent, trader, { target: world.serial[partner], item: world.prototypes[item], amount });
    this.receive(buyer, item);
  }

  /** Throws an item that the thrower carries. A bomb is used up, and a live grenade flies in its place. */
  toss(thrower: Entity, item: Entity, aim: Place): void {
    const { world, missiles, bombs } = this;
    const height = this.overlaps.heightField(aim.z);
    world.events.emit(threwEvent, thrower, { x: aim.x, y: aim.y, ...height, item: world.prototypes[item] });
    if (bombs.has[item]) {
      missiles.throwGrenade(thrower, aim, {
        damage: bombs.damage[item],
        radius: bombs.radius[item],
        fuse: bombs.fuse[item],
        speed: HAND_SPEED,
        onContact: false,
        dangerRadius: bombs.radius[item] * DANGER_SHARE,
        dangerSeconds: DANGER_SECONDS,
        loudness: BLAST_LOUDNESS_METRES,
      });
      this.goods.useUp(item);
    } else {
      this.carried.letGo(item);
      missiles.throwItem(thrower, item, aim, this.decoys.loudness[item]);
    }
  }

  /** A vendor never does: all that it gets is stock. */
  private wouldEquip(taker: Entity, item: Entity): boolean {
    if (!this.hands.has[taker] || this.vendors.has[taker]) return false;
    const isGun = this.guns.has[item] === 1;
    const held = this.hands.activeItem(taker);
    if (!held) return isGun || this.meleeWeapons.has[item] === 1;
    return isGun && this.usableFirepower(taker, item) > this.usableFirepower(taker, held);
  }

  /** 0 for a gun that the bearer has no rounds for. */
  private usableFirepower(bearer: Entity, item: Entity): number {
    const isEmpty = this.guns.ammunition.isSpent(item) && this.economy.reserveOf(bearer, item) === 0;
    return isEmpty ? 0 : this.economy.firepowerOf(item);
  }

  private willTrade(partner: Entity, trader: Entity): boolean {
    if (partner === trader || !this.purses.has[partner] || !this.vitals.canAct(partner)) return false;
    if (this.economy.isContainer(partner) || this.factions.isEnemy(partner, trader)) return false;
    // A player has no way to refuse, and so is never the partner.
    return (
      this.vendors.has[partner] === 1 || (!this.controlled.has[partner] && !this.factions.isEnemy(trader, partner))
    );
  }
}
