import { Keys, type Npc } from "@populace/behavior";
import { defineComponent } from "@populace/content";
import { Component, type Entity, NO_ENTITY } from "@populace/core";
import { z } from "zod";
import { Carried, STOWED } from "./items.js";
import { itemList, Outfitter } from "./outfitting.js";

const MAX_HANDS = 32;

/** Each hand holds one item, and one hand is active: what it holds is what is used. They are numbered from 1. */
export class Hands extends Component {
  readonly savedAs = "hands";
  readonly carried = this.writes(Carried);

  readonly handCount: Uint8Array = this.bytes("handCount");
  readonly active: Uint8Array = this.bytes("active");

  /** `NO_ENTITY` if the hand is empty, or it has none. */
  activeItem(entity: Entity): Entity {
    return this.has[entity] ? this.carried.itemIn(entity, this.active[entity]) : NO_ENTITY;
  }

  /** The item in its active hand if that has the component, or else the entity itself if it has, or else `NO_ENTITY`. */
  toolOf(entity: Entity, kind: Component): Entity {
    const item = this.activeItem(entity);
    return kind.has[item] ? item : kind.has[entity] ? entity : NO_ENTITY;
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

/** What is in the active hand, or in a plan will be by then. */
export function expectedItem({ blackboard }: Npc): Entity {
  return blackboard.get(Keys.ActiveHandFree) === true ? NO_ENTITY : blackboard.entity(Keys.ActiveItem);
}

export const handsComponent = defineComponent({
  name: "Hands",
  summary:
    "Holds one `Item` in each hand, and uses the one in its active hand. It drops them when it goes down or is removed.",
  fields: {
    count: z.number().int().min(1).max(MAX_HANDS).default(2),
    hands: z
      .record(z.string(), z.unknown())
      .optional()
      .describe("Hands by name, which are counted in place of `count`."),
    holding: itemList.describe("The items that it is spawned with. The first is in the active hand."),
  },
  uses: { store: Hands, outfitter: Outfitter },
  add(_, entity, { count, hands: named = {}, holding, store: hands, outfitter }) {
    hands.add(entity);
    hands.handCount[entity] = Math.min(Object.keys(named).length || count, MAX_HANDS);
    hands.active[entity] = 1;
    outfitter.outfit(entity, holding, () => hands.freeHands(entity).at(0));
  },
});
