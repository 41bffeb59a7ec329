import { type Entity, Store } from "@populace/core";
import { Ammunition } from "../ammunition/ammunition.js";
import { Guns, MeleeWeapons } from "../combat/weapons.js";
import { Economy } from "../economy/economy.js";
import { Carried, STOWED } from "../items/items.js";

/** An NPC keeps so many magazines' worth of rounds, and so many things to throw. The rest are spares. */
const MAGAZINES_KEPT = 4;
const MISSILES_KEPT = 2;

/** What a creature has to fight with, and what it could do without. */
export class Kit extends Store {
  private readonly economy = this.reads(Economy);
  private readonly guns = this.reads(Guns);
  private readonly meleeWeapons = this.reads(MeleeWeapons);
  private readonly ammunition = this.reads(Ammunition);
  private readonly carried = this.reads(Carried);

  gunOf(entity: Entity): Entity {
    return this.guns.wieldedBy(entity);
  }

  /** 0 for a gun that never runs out. */
  magazineOf(entity: Entity): number {
    return this.ammunition.capacity[this.gunOf(entity)];
  }

  /** Infinity for a gun that never runs out. */
  roundsOf(entity: Entity): number {
    const gun = this.gunOf(entity);
    return this.ammunition.has[gun] ? this.ammunition.rounds(gun) : gun ? Infinity : 0;
  }

  canShoot(entity: Entity): boolean {
    return this.roundsOf(entity) > 0 || this.economy.reserveOf(entity) > 0;
  }

  isShortOfRounds(entity: Entity): boolean {
    return this.economy.reserveOf(entity) < this.magazineOf(entity);
  }

  meleePowerOf(entity: Entity): number {
    return this.meleeWeapons.damagePerSecond(this.meleeWeapons.wieldedBy(entity));
  }

  reachOf(entity: Entity): number {
    return this.meleeWeapons.range[this.meleeWeapons.wieldedBy(entity)];
  }

  firepowerOf(entity: Entity): number {
    return this.canShoot(entity) ? this.economy.firepowerOf(this.gunOf(entity)) : this.meleePowerOf(entity);
  }

  /** From 0 to 1, by slots or by weight. */
  fullnessOf(entity: Entity, slots: number): number {
    const { economy } = this;
    return slots === 0
      ? 1
      : Math.max(1 - economy.freeSlots(entity) / slots, economy.loadOf(entity) / economy.maxLoadOf(entity));
  }

  /** Its stowed goods, but for keys, and for the rounds and the missiles that it keeps. */
  sparesOf(entity: Entity): Entity[] {
    const { economy, carried } = this;
    const gun = this.gunOf(entity);
    let rounds = MAGAZINES_KEPT * this.magazineOf(entity);
    let missiles = MISSILES_KEPT;
    return carried.loadOf(entity).filter((item) => {
      if (carried.place[item] !== STOWED || economy.worthOf(item) === 0 || economy.opens(item) !== undefined)
        return false;
      if (economy.bombOf(item) || economy.isDecoy(item)) return missiles-- <= 0;
      if (!economy.feeds(item, gun) || rounds <= 0) return true;
      rounds -= this.ammunition.rounds(item);
      return false;
    });
  }
}
