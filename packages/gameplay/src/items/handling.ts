import {
  ComponentNames,
  componentList,
  defineOperator,
  definePrecondition,
  Keys,
  Npc,
  Status,
  Verdict,
} from "@populace/behavior";
import { blackboardKey, type Feature } from "@populace/content";
import { type Entity, NO_ENTITY, type World } from "@populace/core";
import { z } from "zod";
import { amountCodec } from "../amount-codec.js";
import { Interactions, type Use } from "../interaction/interaction.js";
import { Reaching } from "../interaction/reaching.js";
import { Hands, handsComponent } from "./hands.js";
import { Carried, Items, STOWED } from "./items.js";

// What a brain does with its hands. Conditions read the computed keys, so they see what a plan expects.

const HAND_KEYS = [Keys.ActiveHand, Keys.ActiveHandFree, Keys.ActiveItem, Keys.FreeHands, Keys.Inventory];

/** What is in the active hand, or in a plan will be by then. */
export function expectedItem({ blackboard }: Npc): Entity {
  return blackboard.get(Keys.ActiveHandFree) === true ? NO_ENTITY : blackboard.entity(Keys.ActiveItem);
}

/** A task's effects are stored as it starts. These must not stay, or they would hide the real hands for ever. */
function forgetEffects({ blackboard }: Npc): void {
  for (const key of HAND_KEYS) blackboard.delete(key);
}

function predictTaking(npc: Npc, item: Entity): void {
  const { blackboard, world, entity } = npc;
  if (!item || blackboard.get(Keys.ActiveHandFree) !== true) return;
  const carried = world.use(Carried);
  const isOwn = carried.carrierOf(item) === entity;
  const isStowed = carried.place[item] === STOWED;
  blackboard.set(Keys.ActiveHandFree, false);
  blackboard.setEntity(Keys.ActiveItem, item);
  if (!isOwn || isStowed) blackboard.set(Keys.FreeHands, blackboard.number(Keys.FreeHands) - 1);
  if (isOwn && isStowed) blackboard.set(Keys.Inventory, blackboard.number(Keys.Inventory) - 1);
}

function take(npc: Npc, item: Entity): Status {
  const { world, entity } = npc;
  const hands = world.use(Hands);
  const carried = world.use(Carried);
  if (!hands.has[entity]) return npc.fail("noHands", "give it a Hands component");
  if (hands.activeItem(entity) === item) return Status.Done;
  if (hands.activeItem(entity)) return npc.fail("handFull");
  const type = carried.has[item] ? "equipped" : "pickedUp";
  carried.put(item, entity, hands.active[entity]);
  world.events.emit(type, entity, { target: world.serial[item] });
  return Status.Done;
}

const pickingUp: Use = {
  name: "pickUp",
  suits: ({ world, entity }, target) => target !== entity && world.use(Items).isPortable(target),
  predict: predictTaking,
  forget: forgetEffects,
  perform: take,
};

const equip = defineOperator({
  name: "EquipOperator",
  summary:
    "Takes the item under `target` into the active hand: from the NPC's inventory or another hand, or from the floor within `InteractRange`. Fails if the hand is full. Later tasks are planned as holding it.",
  needs: ["Hands"],
  fields: { target: blackboardKey("entity", "Target") },
  plan({ target }, npc) {
    predictTaking(npc, npc.blackboard.entity(target));
    return Verdict.Valid;
  },
  start: (_, npc) => forgetEffects(npc),
  update({ target }, npc) {
    const item = npc.blackboard.entity(target);
    const status = npc.world.use(Reaching).reach(npc, item);
    if (status !== Status.Done) return status;
    return pickingUp.suits(npc, item) ? take(npc, item) : npc.fail("noUse");
  },
  stop: (_, { world, entity }) => world.use(Reaching).remove(entity),
});

const drop = defineOperator({
  name: "DropOperator",
  summary: "Drops what is in the active hand, and fails if that is empty. Later tasks are planned with the hand free.",
  needs: ["Hands"],
  fields: {},
  plan(_, { blackboard }) {
    if (blackboard.get(Keys.ActiveHandFree) === false) {
      blackboard.set(Keys.ActiveHandFree, true);
      blackboard.set(Keys.FreeHands, blackboard.number(Keys.FreeHands) + 1);
    }
    return Verdict.Valid;
  },
  start: (_, npc) => forgetEffects(npc),
  update(_, npc) {
    const hands = npc.world.use(Hands);
    const item = hands.activeItem(npc.entity);
    if (item) npc.world.use(Carried).drop(item, "chosen");
    return item || !hands.has[npc.entity] ? Status.Done : npc.fail("handEmpty");
  },
});

const swapToFreeHand = defineOperator({
  name: "SwapToFreeHandOperator",
  summary: "Makes an empty hand the active one. Invalid if none is empty. Later tasks are planned with the hand free.",
  needs: ["Hands"],
  fields: {},
  plan(_, { blackboard, world, entity }) {
    if (!(blackboard.number(Keys.FreeHands) > 0)) return Verdict.Invalid;
    if (blackboard.get(Keys.ActiveHandFree) === true) return Verdict.Valid;
    const active = blackboard.number(Keys.ActiveHand);
    const other = world
      .use(Hands)
      .freeHands(entity)
      .find((hand) => hand !== active);
    blackboard.set(Keys.ActiveHand, other);
    blackboard.set(Keys.ActiveHandFree, true);
    return Verdict.Valid;
  },
  start: (_, npc) => forgetEffects(npc),
  update(_, npc) {
    const hands = npc.world.use(Hands);
    const [free] = hands.freeHands(npc.entity);
    if (!free) return npc.fail("handFull");
    npc.world.use(Carried).wielded[hands.activeItem(npc.entity)] = 0;
    hands.active[npc.entity] = free;
    return Status.Done;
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
  definePrecondition({
    name: "ActiveHandFreePrecondition",
    summary: "The active hand is empty. False without hands.",
    detects: ["Hands"],
    fields: {},
    test: (_, npc) => isHandFree(npc) === true,
  }),
  definePrecondition({
    name: "ActiveHandEntityPrecondition",
    summary: "The active hand holds something. False without hands.",
    detects: ["Hands"],
    fields: {},
    test: (_, npc) => isHandFree(npc) === false,
  }),
  definePrecondition({
    name: "ActiveHandComponentPrecondition",
    summary: "The active hand holds something that has all the `components`.",
    detects: ["Hands"],
    fields: {
      components: componentList,
      invert: z
        .boolean()
        .default(false)
        .describe("Gives the opposite: true for any other item, an empty hand, or no hands."),
    },
    test({ components, invert }, npc) {
      const item = isHandFree(npc) === false ? expectedItem(npc) : NO_ENTITY;
      return (item !== NO_ENTITY && npc.world.use(ComponentNames).hasAll(item, components)) !== invert;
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
    world.use(Interactions).offer(pickingUp);
  },
  inspect(world, entity) {
    const { has, handCount, active } = world.use(Hands);
    if (!has[entity]) return undefined;
    const items = Array.from({ length: handCount[entity] }, (_, at) => world.use(Carried).itemIn(entity, at + 1));
    return { hands: { active: active[entity], holding: items.map((item) => (item ? world.label(item) : null)) } };
  },
};
