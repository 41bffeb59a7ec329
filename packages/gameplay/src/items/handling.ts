import {
  ComponentNames,
  componentList,
  defineCondition,
  defineOperator,
  Keys,
  Npc,
  type Status,
} from "@populace/behavior";
import { type Feature, field, inspecting } from "@populace/content";
import { type Entity, NO_ENTITY, type StoresOf, type World } from "@populace/core";
import { equippedEvent, pickedUpEvent } from "../events.js";
import { Interactions, type Use } from "../interaction/interaction.js";
import { Reaching } from "../interaction/reaching.js";
import { amountCodec } from "../migration-codecs.js";
import { expectedItem, Hands, handsComponent } from "./hands.js";
import { Carried, Items, STOWED } from "./items.js";

// What a brain does with its hands. Conditions read the computed keys, so they see what a plan expects.

const uses = { hands: Hands, carried: Carried, items: Items };
const HAND_KEYS = [Keys.ActiveHand, Keys.ActiveHandFree, Keys.ActiveItem, Keys.FreeHands, Keys.Inventory];

/** A task's effects are stored as it starts. These must be deleted, or they would hide the computed values for ever. */
function forgetEffects({ blackboard }: Npc): void {
  for (const key of HAND_KEYS) blackboard.delete(key);
}

function predictTaking(carried: Carried, { blackboard, eid }: Npc, item: Entity): void {
  if (!item || blackboard.get(Keys.ActiveHandFree) !== true) return;
  const isOwn = carried.carrierOf(item) === eid;
  const isStowed = carried.place[item] === STOWED;
  blackboard.set(Keys.ActiveHandFree, false);
  blackboard.setEntity(Keys.ActiveItem, item);
  if (!isOwn || isStowed) blackboard.set(Keys.FreeHands, blackboard.number(Keys.FreeHands) - 1);
  if (isOwn && isStowed) blackboard.set(Keys.Inventory, blackboard.number(Keys.Inventory) - 1);
}

function take({ hands, carried }: StoresOf<typeof uses>, npc: Npc, item: Entity): Status {
  const { world, eid } = npc;
  if (!hands.has[eid]) return npc.fail("noHands", "give it a Hands component");
  if (hands.activeItem(eid) === item) return "done";
  if (hands.activeItem(eid)) return npc.fail("handFull");
  const type = carried.has[item] ? equippedEvent : pickedUpEvent;
  carried.put(item, eid, hands.active[eid]);
  world.events.emit(type, eid, { target: world.serial[item] });
  return "done";
}

function pickingUp(stores: StoresOf<typeof uses>): Use {
  return {
    name: "pickUp",
    suits: ({ eid }, target) => target !== eid && stores.items.isPortable(target),
    predict: (npc, item) => predictTaking(stores.carried, npc, item),
    forget: forgetEffects,
    perform: (npc, item) => take(stores, npc, item),
  };
}

/** What the operators that change the hands have in common. */
const handOperator = { needs: ["Hands"], uses, start: (_: unknown, npc: Npc) => forgetEffects(npc), lasts: () => 0 };

const equip = defineOperator({
  name: "EquipOperator",
  summary:
    "Takes the item under `target` into the active hand: from the NPC's inventory or another hand, or from the floor within `InteractRange`. Fails if the hand is full. Later tasks are planned as holding it.",
  ...handOperator,
  fields: { target: field.key("entity", { default: "Target" }) },
  uses: { ...uses, reaching: Reaching },
  plan({ target, carried }, npc) {
    predictTaking(carried, npc, npc.blackboard.entity(target));
    return true;
  },
  update(given, npc) {
    const item = npc.blackboard.entity(given.target);
    const status = given.reaching.reach(npc, item);
    if (status !== "done") return status;
    return item !== npc.eid && given.items.isPortable(item) ? take(given, npc, item) : npc.fail("noUse");
  },
  stop: ({ reaching }, { eid }) => reaching.remove(eid),
});

const drop = defineOperator({
  name: "DropOperator",
  summary: "Drops what is in the active hand, and fails if that is empty. Later tasks are planned with the hand free.",
  ...handOperator,
  plan(_, { blackboard }) {
    if (blackboard.get(Keys.ActiveHandFree) === false) {
      blackboard.set(Keys.ActiveHandFree, true);
      blackboard.set(Keys.FreeHands, blackboard.number(Keys.FreeHands) + 1);
    }
    return true;
  },
  update({ hands, carried }, npc) {
    const item = hands.activeItem(npc.eid);
    if (item) carried.drop(item, "chosen");
    return item || !hands.has[npc.eid] ? "done" : npc.fail("handEmpty");
  },
});

const swapToFreeHand = defineOperator({
  name: "SwapToFreeHandOperator",
  summary: "Makes an empty hand the active one. Invalid if none is empty. Later tasks are planned with the hand free.",
  ...handOperator,
  plan({ hands }, { blackboard, eid }) {
    if (!(blackboard.number(Keys.FreeHands) > 0)) return false;
    if (blackboard.get(Keys.ActiveHandFree) === true) return true;
    const active = blackboard.number(Keys.ActiveHand);
    const other = hands.freeHands(eid).find((hand) => hand !== active);
    blackboard.set(Keys.ActiveHand, other);
    blackboard.set(Keys.ActiveHandFree, true);
    return true;
  },
  update({ hands, carried }, npc) {
    const [free] = hands.freeHands(npc.eid);
    if (!free) return npc.fail("handFull");
    carried.wielded[hands.activeItem(npc.eid)] = 0;
    hands.active[npc.eid] = free;
    return "done";
  },
});

/** Undefined without hands. */
function isHandFree(npc: Npc): unknown {
  const isFree = npc.blackboard.get(Keys.ActiveHandFree);
  npc.dryRun?.remark(
    isFree === undefined
      ? "it has no hands"
      : `it holds ${expectedItem(npc) ? npc.world.label(expectedItem(npc)) : "nothing"}`,
  );
  return isFree;
}

const conditions = [
  defineCondition({
    name: "ActiveHandFreePrecondition",
    summary: "The active hand is empty. False without hands.",
    detects: ["Hands"],
    test: (_, npc) => isHandFree(npc) === true,
  }),
  defineCondition({
    name: "ActiveHandEntityPrecondition",
    summary: "The active hand holds something. False without hands.",
    detects: ["Hands"],
    test: (_, npc) => isHandFree(npc) === false,
  }),
  defineCondition({
    name: "ActiveHandComponentPrecondition",
    summary: "The active hand holds something that has all the `components`.",
    detects: ["Hands"],
    fields: {
      components: componentList,
      invert: field.boolean({
        default: false,
        summary: "Gives the opposite: true for any other item, an empty hand, or no hands.",
      }),
    },
    uses: { componentNames: ComponentNames },
    test({ components, invert, componentNames }, npc) {
      const item = isHandFree(npc) === false ? expectedItem(npc) : NO_ENTITY;
      return (item !== NO_ENTITY && componentNames.hasAll(item, components)) !== invert;
    },
  }),
];

function computeKeys(world: World): void {
  const { blackboard } = world.use(Npc);
  const hands = world.use(Hands);
  blackboard.compute(Keys.ActiveHand, (entity) => hands.active[entity] || undefined);
  blackboard.compute(Keys.ActiveHandFree, (entity) => (hands.has[entity] ? !hands.activeItem(entity) : undefined));
  blackboard.compute(Keys.FreeHands, (entity) => (hands.has[entity] ? hands.freeHands(entity).length : undefined));
  blackboard.compute(Keys.ActiveItem, (entity) => {
    const item = hands.activeItem(entity);
    return item ? { entity: world.handle(item) } : undefined;
  });
}

export const handsFeature: Feature = {
  name: "hands",
  stores: [Hands],
  components: [handsComponent],
  migrationCodecs: [
    amountCodec(
      "activeHand",
      Hands,
      ({ active }, entity) => active[entity],
      ({ active, handCount }, entity, hand) => {
        active[entity] = hand >= 1 && hand <= handCount[entity] ? hand : 1;
      },
    ),
  ],
  tags: [equip, drop, swapToFreeHand, ...conditions],
  setUp(world) {
    computeKeys(world);
    world.use(Interactions).offer(pickingUp(world.stores.named(uses)));
  },
  inspect: inspecting(Hands, ({ world, carried, handCount, active }, entity) => {
    const items = Array.from({ length: handCount[entity] }, (_, at) => carried.itemIn(entity, at + 1));
    return { hands: { active: active[entity], holding: items.map((item) => (item ? world.label(item) : null)) } };
  }),
};
