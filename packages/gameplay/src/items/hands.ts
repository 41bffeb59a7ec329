import { defineComponent } from "@populace/content";
import { Component, type Entity, NO_ENTITY } from "@populace/core";
import { z } from "zod";
import { Carried, STOWED } from "./items.js";
import { itemList, outfit } from "./outfitting.js";

const MOST_HANDS = 32;

/** Each hand holds one item, and one hand is active: what it holds is what is used. They are numbered from 1. */
export class Hands extends Component {
  readonly savedAs = "hands";
  readonly handCount: Uint8Array = this.bytes("handCount");
  readonly active: Uint8Array = this.bytes("active");

  private readonly carried = this.writes(Carried);

  /** `NO_ENTITY` if the hand is empty, or it has none. */
  activeItem(entity: Entity): Entity {
    return this.has[entity] ? this.carried.itemIn(entity, this.active[entity]) : NO_ENTITY;
  }

  /** The item in its active hand if that has the component, or else the entity itself. */
  toolOf(entity: Entity, kind: Component): Entity {
    if (this.has[entity] === 0) return entity;
    const item = this.activeItem(entity);
    return kind.has[item] ? item : entity;
  }

  /** The active one first, if it is among them. */
  freeHands(entity: Entity): number[] {
    const free: number[] = [];
    for (let hand = 1; hand <= this.handCount[entity]; hand++) {
      if (this.carried.itemIn(entity, hand)) continue;
      if (hand === this.active[entity]) free.unshift(hand);
      else free.push(hand);
    }
    // The second hand on a wielded item holds nothing of its own.
    if (this.carried.wielded[this.activeItem(entity)]) free.pop();
    return free;
  }

  protected override removed(entity: Entity): void {
    const { carried } = this;
    for (const item of carried.loadOf(entity)) if (carried.place[item] !== STOWED) carried.drop(item, "removed");
  }
}

export const handsComponent = defineComponent({
  name: "Hands",
  summary:
    "Holds one `Item` in each hand, and uses the one in its active hand. It drops them when it goes down or is removed.",
  fields: {
    count: z.number().int().min(1).max(MOST_HANDS).default(2),
    hands: z
      .record(z.string(), z.unknown())
      .optional()
      .describe("Hands by name, which are counted in place of `count`."),
    holding: itemList.describe("The items that it is spawned with. The first is in the active hand."),
  },
  add(world, entity, { count, hands: named = {}, holding }) {
    const hands = world.use(Hands);
    hands.add(entity);
    hands.handCount[entity] = Math.min(Object.keys(named).length || count, MOST_HANDS);
    hands.active[entity] = 1;
    outfit(world, entity, holding, () => hands.freeHands(entity).at(0));
  },
});
