import { type Entity, Vitals, type World } from "@populace/core";
import type { Appraiser, Fact, FactKind } from "@populace/tactics";
import { Ammunition } from "../ammunition/ammunition.js";
import { Economy } from "../economy/economy.js";
import { Reloading } from "../economy/reloading.js";
import { isLockedAgainst } from "../economy/transfers.js";
import { Inventories } from "../items/inventory.js";
import { Carried } from "../items/items.js";
import { Kit } from "./kit.js";

/** What an enemy with pockets is taken to carry. */
const LIKELY_DROPS = 20;

/** Describes things as someone who looks at them would. */
export class GoodsAppraiser implements Appraiser {
  private readonly economy: Economy;
  private readonly kit: Kit;
  private readonly carried: Carried;

  constructor(private readonly world: World) {
    this.economy = world.use(Economy);
    this.kit = world.use(Kit);
    this.carried = world.use(Carried);
  }

  kindOf(entity: Entity): FactKind | undefined {
    const { economy } = this;
    if (economy.isGoods(entity)) return this.carried.has[entity] ? undefined : "Item";
    return economy.isContainer(entity) ? "Container" : economy.isVendor(entity) ? "Vendor" : undefined;
  }

  describe(entity: Entity, fact: Fact): void {
    const { economy } = this;
    if (fact.kind === "Enemy") this.describeEnemy(entity, fact);
    else if (fact.kind === "Item" || fact.kind === "Ware") this.describeItem(entity, fact);
    else if (fact.kind === "Vendor") {
      fact.money = economy.moneyOf(entity);
      fact.buysAt = economy.buysAt(entity);
      fact.sellsAt = economy.sellsAt(entity);
    } else {
      fact.lock = economy.lockOf(entity) ?? "";
      fact.worth = economy.guessOf(entity);
    }
  }

  contentsOf(holder: Entity, viewer: Entity): readonly Entity[] | undefined {
    if (isLockedAgainst(this.world, viewer, holder)) return undefined;
    return this.world
      .use(Inventories)
      .contents(holder)
      .filter((item) => this.economy.isGoods(item));
  }

  coinsIn(container: Entity): number {
    return this.economy.moneyOf(container);
  }

  firepowerOf(creature: Entity): number {
    return this.kit.firepowerOf(creature);
  }

  private describeEnemy(enemy: Entity, fact: Fact): void {
    const { world, kit } = this;
    // Whether a gun has rounds left cannot be seen.
    const gun = kit.gunOf(enemy);
    fact.firepower = gun ? this.economy.firepowerOf(gun) : kit.meleePowerOf(enemy);
    if (!gun) fact.range = kit.reachOf(enemy);
    fact.reloading = world.use(Reloading).has[enemy];
    const hasPockets = world.use(Inventories).has[enemy] === 1 && world.use(Vitals).canAct(enemy);
    fact.worth = this.economy.bountyOf(enemy) + (hasPockets ? LIKELY_DROPS : 0);
  }

  private describeItem(item: Entity, fact: Fact): void {
    const { economy } = this;
    const ammunition = this.world.use(Ammunition);
    fact.worth = economy.worthOf(item);
    fact.weight = economy.weightOf(item);
    fact.rounds = ammunition.has[item] ? ammunition.rounds(item) : 0;
    fact.firepower = economy.firepowerOf(item);
    fact.blast = economy.bombOf(item)?.damage ?? 0;
    fact.range = economy.bombOf(item)?.radius ?? 0;
    fact.noisy = +economy.isDecoy(item);
    fact.lock = economy.opens(item) ?? "";
  }
}
