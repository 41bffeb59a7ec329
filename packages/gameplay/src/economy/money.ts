import { defineComponent } from "@populace/content";
import { Component, type Entity } from "@populace/core";
import { z } from "zod";
import { Ammunition } from "../ammunition/ammunition.js";
import { rewardedEvent } from "../events.js";
import { MOST_COINS } from "./goods.js";
import { Ledger } from "./ledger.js";

/** Whole coins, which come into the world only by `mint` and leave it only with their holder. */
abstract class Money extends Component {
  readonly coins: Float64Array = this.floats("coins");

  private readonly ledger = this.writes(Ledger);
  private readonly ammunition = this.writes(Ammunition);

  mint(entity: Entity, coins: number): void {
    this.ammunition.openLedger();
    this.add(entity);
    this.coins[entity] += coins;
    this.ledger.money.broughtIn += coins;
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

  /** With no one else's purse to go to, it stays unpaid. */
  award(victim: Entity, killer: Entity): void {
    if (!this.has[victim] || killer === victim) return;
    const { world } = this;
    if (!this.purses.has[killer]) return;
    const amount = this.coins[victim];
    this.coins[victim] = 0;
    this.purses.coins[killer] += amount;
    world.events.emit(rewardedEvent, killer, { target: world.serial[victim], amount });
  }
}

const coins = z.number().int().min(0).max(MOST_COINS);

export const purseComponent = defineComponent({
  name: "Purse",
  summary: "Holds whole coins. They stay on a corpse, for whoever searches it.",
  fields: { money: coins.default(0).describe("What it is spawned with.") },
  add: (world, entity, { money }) => world.use(Purses).mint(entity, money),
});

export const bountyComponent = defineComponent({
  name: "Bounty",
  summary: "Is paid once, into the `Purse` of whoever kills it.",
  fields: { amount: coins.describe("Coins.") },
  add: (world, entity, { amount }) => world.use(Bounties).mint(entity, amount),
});
