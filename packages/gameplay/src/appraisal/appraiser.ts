import type { Feature } from "@populace/content";
import { type Entity, Store, Vitals } from "@populace/core";
import type { Appraiser, Fact, FactKind } from "@populace/tactics";
import { Reports } from "@populace/tactics";
import { Ammunition } from "../ammunition/ammunition.js";
import { Economy } from "../economy/economy.js";
import { Vendors } from "../economy/money.js";
import { Reloading } from "../economy/operators.js";
import { Inventories } from "../items/inventory.js";
import { Carried } from "../items/items.js";
import { goodsFinders } from "./finders.js";
import { Kit } from "./kit.js";
import { goodsMeasures } from "./measures.js";
import { standoffMeasures } from "./standoff.js";
import { Valuation } from "./valuation.js";

/** What an enemy with an inventory is assumed to carry, in coins. */
const LIKELY_DROPS = 20;

/** Describes things as someone who looks at them would. */
export class GoodsAppraiser extends Store implements Appraiser {
  private readonly economy = this.reads(Economy);
  private readonly kit = this.reads(Kit);
  private readonly carried = this.reads(Carried);
  private readonly inventories = this.reads(Inventories);
  private readonly reloading = this.reads(Reloading);
  private readonly vitals = this.reads(Vitals);
  private readonly vendors = this.reads(Vendors);
  private readonly ammunition = this.reads(Ammunition);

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
      fact.buysAt = this.vendors.buysAt[entity];
      fact.sellsAt = this.vendors.sellsAt[entity];
    } else {
      fact.lock = economy.lockOf(entity) ?? "";
      fact.worth = economy.guessOf(entity);
    }
  }

  contentsOf(holder: Entity, viewer: Entity): readonly Entity[] | undefined {
    if (this.economy.isLockedAgainst(viewer, holder)) return undefined;
    return this.inventories.contents(holder).filter((item) => this.economy.isGoods(item));
  }

  coinsIn(container: Entity): number {
    return this.economy.moneyOf(container);
  }

  firepowerOf(creature: Entity): number {
    return this.kit.firepowerOf(creature);
  }

  private describeEnemy(enemy: Entity, fact: Fact): void {
    const { kit } = this;
    // Whether a gun has rounds left cannot be seen.
    const gun = kit.gunOf(enemy);
    fact.firepower = gun ? this.economy.firepowerOf(gun) : kit.meleePowerOf(enemy);
    if (!gun) fact.range = kit.reachOf(enemy);
    fact.reloading = this.reloading.has[enemy];
    const hasPockets = this.inventories.has[enemy] === 1 && this.vitals.canAct(enemy);
    fact.worth = this.economy.bountyOf(enemy) + (hasPockets ? LIKELY_DROPS : 0);
  }

  private describeItem(item: Entity, fact: Fact): void {
    const { economy } = this;
    fact.worth = economy.worthOf(item);
    fact.weight = economy.weightOf(item);
    fact.rounds = this.ammunition.rounds(item);
    fact.firepower = economy.firepowerOf(item);
    fact.blast = economy.bombOf(item)?.damage ?? 0;
    fact.range = economy.bombOf(item)?.radius ?? 0;
    fact.noisy = +economy.isDecoy(item);
    fact.lock = economy.opens(item) ?? "";
  }
}

/** Lets teams know of goods and weapons, and formulas ask about them. */
export const appraisalFeature: Feature = {
  name: "appraisal",
  stores: [Kit, Valuation, GoodsAppraiser],
  tags: [...goodsMeasures, ...goodsFinders, ...standoffMeasures],
  setUp(world) {
    world.use(Reports).appraiser = world.use(GoodsAppraiser);
  },
};
