import { defineComponent } from "@populace/content";
import { Component, type Entity, type World } from "@populace/core";
import { z } from "zod";
import { Ammunition } from "../ammunition/ammunition.js";
import { Guns } from "../combat/weapons.js";
import { Ledger } from "./ledger.js";

/** Small enough that the sum over a full world is still exact. */
export const MOST_COINS = 1e9;

/** Worth and weight. */
export class Goods extends Component {
  readonly savedAs = "goods";
  readonly worth: Float64Array = this.floats("worth");
  readonly weight: Float64Array = this.floats("weight");

  private readonly ledger = this.reads(Ledger);
  private readonly ammunition = this.writes(Ammunition);
  private readonly guns = this.reads(Guns);

  /** A box or a magazine, as against a gun. */
  isLooseRounds(item: Entity): boolean {
    return this.ammunition.has[item] === 1 && this.guns.has[item] === 0;
  }

  /** Removes an item that has done what it was for. */
  useUp(item: Entity): void {
    if (this.has[item] && !this.isEmptyBox(item)) {
      const flows = this.ledger.flowsOf(this.world.prototypes[item]);
      flows.usedUp++;
      // Its removal is about to count it as lost.
      flows.lost--;
    }
    this.world.destroy(item);
  }

  protected override added(item: Entity): void {
    this.ammunition.openLedger();
    this.ledger.flowsOf(this.world.prototypes[item]).broughtIn++;
  }

  protected override removed(item: Entity): void {
    this.ledger.flowsOf(this.world.prototypes[item])[this.isEmptyBox(item) ? "usedUp" : "lost"]++;
  }

  private isEmptyBox(item: Entity): boolean {
    return this.isLooseRounds(item) && this.ammunition.isSpent(item);
  }
}

function appraise(world: World, item: Entity, { worth, weight }: { worth: number; weight: number }): void {
  const goods = world.use(Goods);
  goods.add(item);
  goods.worth[item] = worth;
  goods.weight[item] = weight;
}

export const goodsComponent = defineComponent({
  name: "Goods",
  summary: "An `Item` that can be traded, and that counts against an inventory's `maxWeight`.",
  implies: ["Item"],
  fields: {
    worth: z
      .number()
      .min(0)
      .max(MOST_COINS)
      .describe("Coins. For loose `Ammo` it is that of the full count, and falls with the rounds left."),
    weight: z.number().min(0).max(1e9).default(1),
  },
  add: appraise,
  update: appraise,
});
