import { defineComponent } from "@populace/content";
import { Component, type Entity, type World } from "@populace/core";
import { z } from "zod";

/** Both columns are shares of an item's worth. */
export class Vendors extends Component {
  readonly savedAs = "vendors";
  readonly buysAt: Float64Array = this.floats("buysAt");
  readonly sellsAt: Float64Array = this.floats("sellsAt");
}

function setPrices(world: World, entity: Entity, { buysAt, sellsAt }: { buysAt: number; sellsAt: number }): void {
  const vendors = world.use(Vendors);
  vendors.add(entity);
  vendors.buysAt[entity] = buysAt;
  vendors.sellsAt[entity] = sellsAt;
}

const share = z.number().min(0).max(1000);

export const vendorComponent = defineComponent({
  name: "Vendor",
  summary: "Sells the `Goods` in its inventory, and buys any that it can pay for and hold.",
  implies: ["Purse", "Inventory"],
  fields: {
    buysAt: share.default(0.5).describe("The share of an item's worth that it pays, rounded down."),
    sellsAt: share.default(1.5).describe("The share of an item's worth that it asks, rounded up."),
  },
  add: setPrices,
  update: setPrices,
});
