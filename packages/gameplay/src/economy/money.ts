import { columnComponent, defineComponent } from "@populace/content";
import { Component, type Entity } from "@populace/core";
import { z } from "zod";
import { Ammunition } from "../ammunition/ammunition.js";
import { rewardedEvent } from "../events.js";
import { coins } from "../fields.js";
import { Ledger } from "./ledger.js";

/** Whole coins, which come into the world only by `mint` and leave it only with their holder. */
abstract class Money extends Component {
  private readonly ledger = this.writes(Ledger);
  private readonly ammunition = this.writes(Ammunition);

  readonly coins: Float64Array = this.floats("coins");

  mint(entity: Entity, coins: number): void {
    this.ammunition.openLedger();
    this.add(entity);
    this.coins[entity] += coins;
    this.ledger.money.broughtIn += coins;
  }

  /** For a game, which may also take coins out of the world. */
  setTo(entity: Entity, coins: number): void {
    const gain = coins - this.coins[entity];
    this.mint(entity, Math.max(0, gain));
    this.ledger.money.lost += Math.max(0, -gain);
    this.coins[entity] = coins;
  }

  total(): number {
    return this.members().reduce((sum, entity) => sum + this.coins[entity], 0);
  }

  protected override removed(entity: Entity): void {
    this.ledger.money.lost += this.coins[entity];
  }
}

export class Purses extends Money {
  readonly savedAs = "purses";

  /** The payer must have that much, and unless it is nothing the payee must have a purse. */
  pay(payer: Entity, payee: Entity, coins: number): void {
    this.coins[payer] -= coins;
    this.coins[payee] += coins;
  }
}

export class Bounties extends Money {
  readonly savedAs = "bounties";
  private readonly purses = this.writes(Purses);

  /** The bounty stays unpaid after a suicide, or if the killer has no purse. */
  award(victim: Entity, killer: Entity): void {
    if (!this.has[victim] || killer === victim || !this.purses.has[killer]) return;
    const { world } = this;
    const amount = this.coins[victim];
    this.coins[victim] = 0;
    this.purses.coins[killer] += amount;
    world.events.emit(rewardedEvent, killer, { target: world.serial[victim], amount });
  }
}

export const purseComponent = defineComponent({
  name: "Purse",
  summary: "Holds whole coins. They stay on a corpse, for whoever searches it.",
  fields: { money: coins.int().default(0).describe("What it is spawned with.") },
  uses: { purses: Purses },
  add: (_, entity, { money, purses }) => purses.mint(entity, money),
});

export const bountyComponent = defineComponent({
  name: "Bounty",
  summary: "Is paid once, into the `Purse` of whoever kills it.",
  fields: { amount: coins.int().describe("Coins.") },
  uses: { bounties: Bounties },
  add: (_, entity, { amount, bounties }) => bounties.mint(entity, amount),
});

/** Both columns are shares of an item's worth. */
export class Vendors extends Component {
  readonly savedAs = "vendors";
  readonly buysAt: Float64Array = this.floats("buysAt");
  readonly sellsAt: Float64Array = this.floats("sellsAt");
}

const share = z.number().min(0).max(1000);

export const vendorComponent = columnComponent(Vendors, {
  name: "Vendor",
  summary: "Sells the `Goods` in its inventory, and buys any that it can pay for and hold.",
  implies: ["Purse", "Inventory"],
  fields: {
    buysAt: share.default(0.5).describe("The share of an item's worth that it pays, rounded down."),
    sellsAt: share.default(1.5).describe("The share of an item's worth that it asks, rounded up."),
  },
});
