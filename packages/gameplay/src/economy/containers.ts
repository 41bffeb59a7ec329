import { defineComponent } from "@populace/content";
import { asIs, Component, type Entity, type World } from "@populace/core";
import { z } from "zod";
import { lockName } from "../doors/doors.js";
import { MOST_COINS } from "./goods.js";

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

function fitCoffer(world: World, entity: Entity, { lock, guess }: { lock?: string; guess: number }): void {
  const coffers = world.use(Containers);
  coffers.add(entity);
  coffers.lock[entity] = lock;
  coffers.guess[entity] = guess;
}

function cutKey(world: World, item: Entity, { opens }: { opens: string }): void {
  const keys = world.use(DoorKeys);
  keys.add(item);
  keys.opens[item] = opens;
}

export const cofferComponent = defineComponent({
  name: "Coffer",
  summary: "A container, whose `Inventory` and `Purse` are hidden until it is searched.",
  implies: ["Inventory"],
  fields: {
    lock: lockName
      .optional()
      .describe("Only the bearer of a `DoorKey` that `opens` this may search it or take from it."),
    guess: z
      .number()
      .min(0)
      .max(MOST_COINS)
      .default(USUAL_GUESS)
      .describe("The coins' worth that an unopened one is taken to hold."),
  },
  add: fitCoffer,
  update: fitCoffer,
});

export const doorKeyComponent = defineComponent({
  name: "DoorKey",
  summary: "An `Item` that works every `Door` and `Coffer` whose `lock` it `opens`, from a hand or the inventory.",
  implies: ["Item"],
  fields: { opens: lockName },
  add: cutKey,
  update: cutKey,
});
