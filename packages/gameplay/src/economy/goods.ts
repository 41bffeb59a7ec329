import { columnComponent } from "@populace/content";
import { Component, type Entity } from "@populace/core";
import { z } from "zod";
import { Ammunition } from "../ammunition/ammunition.js";
import { Guns } from "../combat/weapons.js";
import { coins } from "../fields.js";
import { Ledger } from "./ledger.js";

/** Worth and weight. */
export class Goods extends Component {
  readonly savedAs = "goods";
  private readonly ledger = this.writes(Ledger);
  private readonly ammunition = this.writes(Ammunition);
  private readonly guns = this.reads(Guns);

  readonly worth: Float64Array = this.floats("worth");
  readonly weight: Float64Array = this.floats("weight");

  /** A box or a magazine, as against a gun. */
  isLooseRounds(item: Entity): boolean {
    return this.ammunition.has[item] === 1 && this.guns.has[item] === 0;
  }

  /** Removes an item, which the ledger counts as used up and not as lost. */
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

export const goodsComponent = columnComponent(Goods, {
  name: "Goods",
  summary: "An `Item` that can be traded, and that counts against an inventory's `maxWeight`.",
  implies: ["Item"],
  fields: {
    worth: coins.describe("Coins. For loose `Ammo` it is that of the full count, and falls with the rounds left."),
    weight: z.number().min(0).max(1e9).default(1),
  },
});
