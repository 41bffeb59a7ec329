import { columnComponent } from "@populace/content";
import { asIs, Component } from "@populace/core";
import { coins, lockName } from "../fields.js";

/** Coins that an unopened container is taken to hold, unless it says otherwise. */
export const USUAL_GUESS = 20;

export class Containers extends Component {
  readonly savedAs = "coffers";
  readonly guess: Float64Array = this.floats("guess");
  readonly lock: (string | undefined)[] = this.objects("lock", asIs<string>());
}

export class DoorKeys extends Component {
  readonly savedAs = "doorKeys";
  readonly opens: (string | undefined)[] = this.objects("opens", asIs<string>());
}

export const cofferComponent = columnComponent(Containers, {
  name: "Coffer",
  summary: "A container, whose `Inventory` and `Purse` are hidden until it is searched.",
  implies: ["Inventory"],
  fields: {
    lock: lockName
      .optional()
      .describe("Only the bearer of a `DoorKey` that `opens` this may search it or take from it."),
    guess: coins.default(USUAL_GUESS).describe("The coins' worth that an unopened one is taken to hold."),
  },
});

export const doorKeyComponent = columnComponent(DoorKeys, {
  name: "DoorKey",
  summary: "An `Item` that works every `Door` and `Coffer` whose `lock` it `opens`, from a hand or the inventory.",
  implies: ["Item"],
  fields: { opens: lockName },
});
