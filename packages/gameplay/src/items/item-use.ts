import { defineCondition, defineOperator, Keys, type Npc, type Status } from "@populace/behavior";
import { defineMigrationCodec, type Feature, field, type Key } from "@populace/content";
import { Component, type Entity } from "@populace/core";
import { z } from "zod";
import { Interactions } from "../interaction/interaction.js";
import { defineTrait, Traits } from "../traits.js";
import { expectedItem, Hands } from "./hands.js";
import { Carried } from "./items.js";

// What a brain does with the item that it holds: takes it in both hands, switches it on and off, and uses it.

const wieldable = defineTrait({
  name: "Wieldable",
  summary: "An `Item` that can be taken in both hands. That takes up a free hand, and changes nothing else.",
  fields: {},
});

const itemToggle = defineTrait({
  name: "ItemToggle",
  summary: "An `Item` that is on or off, which changes nothing else.",
  fields: {
    activated: z.boolean().default(false).describe("Whether it starts on."),
    onUse: z.boolean().default(true).describe("Whether `UseItemInHandOperator` switches it."),
  },
});

/** Whether items are switched on, and whether they are wielded. Its members are the items that have been switched. */
class ItemStates extends Component {
  readonly savedAs = "toggles";
  private readonly traits = this.reads(Traits);
  private readonly carried = this.writes(Carried);

  private readonly activated = this.bytes("activated");

  /** Undefined for an item that use does not switch. */
  isActivated(item: Entity): boolean | undefined {
    const toggle = item ? this.traits.of(itemToggle, item) : undefined;
    if (!toggle?.onUse) return undefined;
    return this.has[item] ? this.activated[item] === 1 : toggle.activated;
  }

  setActivated(item: Entity, activated: boolean): void {
    this.add(item);
    this.activated[item] = +activated;
  }

  /** Undefined for an item that cannot be wielded. */
  isWielded(item: Entity): boolean | undefined {
    return item && this.traits.of(wieldable, item) ? this.carried.wielded[item] === 1 : undefined;
  }

  /** These two are of the item in the active hand, as a plan expects it to be by then. */
  expectsActivated(npc: Npc): boolean | undefined {
    return predicted(npc, Keys.ActiveItemActivated, this.isActivated(expectedItem(npc)));
  }

  expectsWielded(npc: Npc): boolean | undefined {
    return predicted(npc, Keys.ActiveItemWielded, this.isWielded(expectedItem(npc)));
  }

  canSetWielded(npc: Npc, wield: boolean): boolean {
    return this.expectsWielded(npc) === !wield && (!wield || npc.blackboard.number(Keys.FreeHands) > 0);
  }

  predictWielding(npc: Npc, wield: boolean): void {
    if (!this.canSetWielded(npc, wield)) return;
    npc.blackboard.set(Keys.ActiveItemWielded, wield);
    npc.blackboard.set(Keys.FreeHands, npc.blackboard.number(Keys.FreeHands) + (wield ? -1 : 1));
  }

  setWielded(npc: Npc, wield: boolean): Status {
    if (!this.canSetWielded(npc, wield))
      return npc.fail(wield && this.expectsWielded(npc) === false ? "handFull" : "noUse");
    this.carried.wielded[expectedItem(npc)] = +wield;
    return "done";
  }
}

function predicted({ blackboard }: Npc, key: Key, actual: boolean | undefined): boolean | undefined {
  return actual !== undefined && blackboard.has(key) ? blackboard.get(key) === true : actual;
}

const uses = { states: ItemStates };
const itemOperator = { needs: ["Hands"], uses, alwaysPlans: () => true, predictsOnly: true, lasts: () => 0 };

const wieldOperator = defineOperator({
  name: "WieldOperator",
  summary:
    "Takes the `Wieldable` item in the active hand in both hands, or with `wield: false` lets go with one. Fails as `handFull` with no free hand, and as `noUse` for another item or if that is so already.",
  ...itemOperator,
  fields: { wield: field.boolean({ default: true }) },
  plan({ wield, states }, npc) {
    states.predictWielding(npc, wield);
    return true;
  },
  update: ({ wield, states }, npc) => states.setWielded(npc, wield),
});

const useItemInHand = defineOperator({
  name: "UseItemInHandOperator",
  summary:
    "Uses the item in the active hand: switches an `ItemToggle`, or else wields or lets go of a `Wieldable`, or else eats or drinks a portion. Fails as `noUse` for anything else.",
  ...itemOperator,
  uses: { ...uses, hands: Hands, interactions: Interactions },
  plan({ states }, npc) {
    const activated = states.expectsActivated(npc);
    if (activated === undefined) states.predictWielding(npc, !states.expectsWielded(npc));
    else npc.blackboard.set(Keys.ActiveItemActivated, !activated);
    return true;
  },
  update({ hands, states, interactions }, npc) {
    const item = hands.activeItem(npc.eid);
    const [activated, wielded] = [states.expectsActivated(npc), states.expectsWielded(npc)];
    if (activated !== undefined) {
      states.setActivated(item, !activated);
      return "done";
    }
    if (wielded !== undefined) return states.setWielded(npc, !wielded);
    const use = item ? interactions.find(npc, item, true) : undefined;
    return use ? use.perform(npc, item) : npc.fail(item ? "noUse" : "handEmpty");
  },
});

const conditions = [
  defineCondition({
    name: "WieldedPrecondition",
    summary:
      "The active hand holds a `Wieldable` item in both hands; or with `wielded: false`, one that it could take in both. False either way with no such item.",
    detects: ["Hands"],
    fields: { wielded: field.boolean({ default: true }) },
    uses,
    test: ({ wielded, states }, npc) =>
      wielded ? states.expectsWielded(npc) === true : states.canSetWielded(npc, true),
  }),
  defineCondition({
    name: "ItemTogglePrecondition",
    summary:
      "The active hand holds an `ItemToggle` that use switches, and whether it is on equals `activated`. False either way with no such item.",
    detects: ["Hands"],
    fields: { activated: field.boolean({ default: true }) },
    uses,
    test: ({ activated, states }, npc) => states.expectsActivated(npc) === activated,
  }),
];

export const itemUseFeature: Feature = {
  name: "itemUse",
  stores: [ItemStates],
  components: [wieldable, itemToggle],
  tags: [wieldOperator, useItemInHand, ...conditions],
  migrationCodecs: [
    defineMigrationCodec({
      name: "activated",
      component: ItemStates,
      schema: z.boolean(),
      pack: (world, item) => world.use(ItemStates).isActivated(item) === true,
      unpack: (world, item, activated) => world.use(ItemStates).setActivated(item, activated),
    }),
  ],
  inspect(world, entity) {
    const [wielded, activated] = [world.use(ItemStates).isWielded(entity), world.use(ItemStates).isActivated(entity)];
    return { ...(wielded !== undefined && { wielded }), ...(activated !== undefined && { activated }) };
  },
};
