import { defineCondition, defineOperator, Keys, type Npc, type Status } from "@populace/behavior";
import { defineMigrationCodec, type Feature, field, type Key } from "@populace/content";
import { Component, type Entity, type World } from "@populace/core";
import { z } from "zod";
import { Interactions } from "../interaction/interaction.js";
import { defineTrait } from "../prototypes.js";
import { expectedItem } from "./handling.js";
import { Hands } from "./hands.js";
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

/** The items that have been switched, and how each was left. Any other is as its prototype says. */
class Toggles extends Component {
  readonly savedAs = "toggles";
  private readonly activated = this.bytes("activated");

  /** Undefined for an item that use does not switch. */
  stateOf(item: Entity): boolean | undefined {
    const toggle = item ? itemToggle.of(this.world, this.world.prototypes[item]) : undefined;
    if (!toggle?.onUse) return undefined;
    return this.has[item] ? this.activated[item] === 1 : toggle.activated;
  }

  set(item: Entity, activated: boolean): void {
    this.add(item);
    this.activated[item] = +activated;
  }
}

/** Undefined for an item that cannot be wielded. */
function wieldStateOf(world: World, item: Entity): boolean | undefined {
  return item && wieldable.of(world, world.prototypes[item]) ? world.use(Carried).wielded[item] === 1 : undefined;
}

/** A state of the held item, or in a plan what it will be by then. */
function expected({ blackboard }: Npc, key: Key, actual: boolean | undefined): boolean | undefined {
  return actual !== undefined && blackboard.has(key) ? blackboard.get(key) === true : actual;
}

function isWielded(npc: Npc): boolean | undefined {
  return expected(npc, Keys.ActiveItemWielded, wieldStateOf(npc.world, expectedItem(npc)));
}

function isActivated(npc: Npc): boolean | undefined {
  return expected(npc, Keys.ActiveItemActivated, npc.world.use(Toggles).stateOf(expectedItem(npc)));
}

function canSetWielded(npc: Npc, wield: boolean): boolean {
  return isWielded(npc) === !wield && (!wield || npc.blackboard.number(Keys.FreeHands) > 0);
}

function predictWielding(npc: Npc, wield: boolean): void {
  if (!canSetWielded(npc, wield)) return;
  npc.blackboard.set(Keys.ActiveItemWielded, wield);
  npc.blackboard.set(Keys.FreeHands, npc.blackboard.number(Keys.FreeHands) + (wield ? -1 : 1));
}

function setWielded(npc: Npc, wield: boolean): Status {
  if (!canSetWielded(npc, wield)) return npc.fail(wield && isWielded(npc) === false ? "handFull" : "noUse");
  npc.world.use(Carried).wielded[expectedItem(npc)] = +wield;
  return "done";
}

const wieldOperator = defineOperator({
  name: "WieldOperator",
  summary:
    "Takes the `Wieldable` item in the active hand in both hands, or with `wield: false` lets go with one. Fails as `handFull` with no free hand, and as `noUse` for another item or if that is so already.",
  needs: ["Hands"],
  fields: { wield: field.boolean({ default: true }) },
  alwaysPlans: () => true,
  predictsOnly: true,
  plan({ wield }, npc) {
    predictWielding(npc, wield);
    return true;
  },
  lasts: () => 0,
  update: ({ wield }, npc) => setWielded(npc, wield),
});

const useItemInHand = defineOperator({
  name: "UseItemInHandOperator",
  summary:
    "Uses the item in the active hand: switches an `ItemToggle`, or else wields or lets go of a `Wieldable`, or else eats or drinks a portion. Fails as `noUse` for anything else.",
  uses: { hands: Hands, toggles: Toggles, interactions: Interactions },
  needs: ["Hands"],
  alwaysPlans: () => true,
  predictsOnly: true,
  plan(_, npc) {
    const activated = isActivated(npc);
    if (activated === undefined) predictWielding(npc, !isWielded(npc));
    else npc.blackboard.set(Keys.ActiveItemActivated, !activated);
    return true;
  },
  lasts: () => 0,
  update({ hands, toggles, interactions }, npc) {
    const { eid } = npc;
    const item = hands.activeItem(eid);
    const [activated, wielded] = [isActivated(npc), isWielded(npc)];
    if (activated !== undefined) {
      toggles.set(item, !activated);
      return "done";
    }
    if (wielded !== undefined) return setWielded(npc, !wielded);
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
    test: ({ wielded }, npc) => (wielded ? isWielded(npc) === true : canSetWielded(npc, true)),
  }),
  defineCondition({
    name: "ItemTogglePrecondition",
    summary:
      "The active hand holds an `ItemToggle` that use switches, and whether it is on equals `activated`. False either way with no such item.",
    detects: ["Hands"],
    fields: { activated: field.boolean({ default: true }) },
    test: ({ activated }, npc) => isActivated(npc) === activated,
  }),
];

export const itemUseFeature: Feature = {
  name: "itemUse",
  stores: [Toggles],
  components: [wieldable, itemToggle],
  tags: [wieldOperator, useItemInHand, ...conditions],
  migrationCodecs: [
    defineMigrationCodec({
      name: "activated",
      component: Toggles,
      schema: z.boolean(),
      pack: (world, item) => world.use(Toggles).stateOf(item) === true,
      unpack: (world, item, activated) => world.use(Toggles).set(item, activated),
    }),
  ],
  inspect(world, entity) {
    const [wielded, activated] = [wieldStateOf(world, entity), world.use(Toggles).stateOf(entity)];
    return { ...(wielded !== undefined && { wielded }), ...(activated !== undefined && { activated }) };
  },
};
