import { defineOperator, Status } from "@populace/behavior";
import { blackboardKey, type TagDefinition } from "@populace/content";
import { type Entity, length, type World } from "@populace/core";
import { z } from "zod";
import { Ammunition } from "../ammunition/ammunition.js";
import { Guns } from "../combat/weapons.js";
import { Reaching } from "../interaction/reaching.js";
import { endTimedAction, lastsWithReaching, timedActionSeconds, work } from "../interaction/timed-actions.js";
import { Inventories } from "../items/inventory.js";
import { Carried } from "../items/items.js";
import { Economy } from "./economy.js";
import { Purses } from "./money.js";
import { Reloading } from "./reloading.js";
import { TOSS_METRES, toss } from "./toss.js";
import {
  isLockedAgainst,
  isUpForTaking,
  objectionToTaking,
  objectionToTrade,
  search,
  take,
  trade,
} from "./transfers.js";

const takeOperator = defineOperator({
  name: "TakeOperator",
  summary:
    "Puts an item in the inventory, from the floor or from a container or corpse within `InteractRange`. A weapon goes to an empty active hand, and a gun with rounds takes the place of anything there with less firepower. Fails as `targetGone`, `locked` or `tooHeavy`.",
  needs: [["Inventory", "Hands"]],
  fields: { itemKey: blackboardKey("entity", "Item"), seconds: timedActionSeconds(0.4) },
  lasts: lastsWithReaching,
  update({ itemKey, seconds }, npc) {
    const { world, entity } = npc;
    const carried = world.use(Carried);
    const item = npc.blackboard.entity(itemKey);
    if (carried.has[item] && carried.bearerOf(item) === entity) return Status.Done;
    if (!isUpForTaking(world, item)) return npc.fail("targetGone");
    const status = world.use(Reaching).reach(npc, carried.bearerOf(item));
    if (status !== Status.Done) return status;
    return work(npc, seconds, objectionToTaking(world, entity, item), () => take(world, entity, item));
  },
  stop: endTimedAction,
});

const rummageOperator = defineOperator({
  name: "RummageOperator",
  summary:
    "Searches a `Coffer` or a corpse within `InteractRange`, and takes its money if the NPC has a `Purse`. Fails as `locked` without the key, and as `noUse` for anything else.",
  fields: { targetKey: blackboardKey("entity", "Container"), seconds: timedActionSeconds(1) },
  lasts: lastsWithReaching,
  update({ targetKey, seconds }, npc) {
    const { world, entity } = npc;
    const container = npc.blackboard.entity(targetKey);
    const status = world.use(Reaching).reach(npc, container);
    if (status !== Status.Done) return status;
    if (!world.use(Economy).isContainer(container)) return npc.fail("noUse");
    const objection = isLockedAgainst(world, entity, container) ? "locked" : undefined;
    return work(npc, seconds, objection, () => search(world, entity, container));
  },
  stop: endTimedAction,
});

const tradeOperator = defineOperator({
  name: "TradeOperator",
  summary:
    "Sells the item if the NPC has it, and buys it if the partner has: at a `Vendor`'s prices, or at its worth with anyone else who has a `Purse` and is neither an enemy nor a player. A better gun is equipped. Fails as `unwilling`, `noStock`, `cannotPay` or `tooHeavy`.",
  needs: ["Purse", ["Inventory", "Hands"]],
  fields: {
    partnerKey: blackboardKey("entity", "Partner"),
    itemKey: blackboardKey("entity", "Item"),
    seconds: timedActionSeconds(0.5),
  },
  lasts: lastsWithReaching,
  update({ partnerKey, itemKey, seconds }, npc) {
    const { world, entity, blackboard } = npc;
    if (!world.use(Purses).has[entity]) return npc.fail("noPurse", "give it a Purse component");
    const partner = blackboard.entity(partnerKey);
    const item = blackboard.entity(itemKey);
    const status = world.use(Reaching).reach(npc, partner);
    if (status !== Status.Done) return status;
    return work(npc, seconds, objectionToTrade(world, entity, partner, item), () =>
      trade(world, entity, partner, item),
    );
  },
  stop: endTimedAction,
});

const tossOperator = defineOperator({
  name: "TossOperator",
  summary:
    "Throws an item that the NPC carries at the coordinates, over tables and `openTop` fixtures. It lands there, or short of what stops it. A `Bomb` bursts and a `Decoy` sounds. Fails as `targetGone` without the item, `noTarget` or `outOfRange`.",
  needs: [["Inventory", "Hands"]],
  fields: {
    itemKey: blackboardKey("entity", "Item"),
    targetKey: blackboardKey("coordinates", "TargetCoordinates"),
    range: z.number().min(0).max(500).default(TOSS_METRES).describe("The furthest that it can throw, in metres."),
    seconds: timedActionSeconds(0.4),
  },
  lasts: ({ seconds }) => seconds,
  update({ itemKey, targetKey, range, seconds }, npc) {
    const { world, entity, blackboard, transforms } = npc;
    const item = blackboard.entity(itemKey);
    const aim = blackboard.point(targetKey);
    if (world.use(Carried).carrierOf(item) !== entity) return npc.fail("targetGone");
    if (!aim) return npc.fail("noTarget");
    const isInRange = length(aim.x - transforms.x[entity], aim.y - transforms.y[entity]) <= range;
    return work(npc, seconds, isInRange ? undefined : "outOfRange", () => toss(world, entity, item, aim));
  },
  stop: endTimedAction,
});

function refill(world: World, entity: Entity, gun: Entity): void {
  const ammunition = world.use(Ammunition);
  let amount = 0;
  for (const box of world.use(Inventories).contents(entity)) {
    if (!world.use(Economy).feeds(box, gun)) continue;
    amount += ammunition.transfer(box, gun);
    if (ammunition.isSpent(box)) world.destroy(box);
  }
  world.events.emit("loadedGun", entity, { target: null, amount });
}

const refillOperator = defineOperator({
  name: "RefillOperator",
  summary:
    "Loads the gun in the active hand, or else the NPC's own, from the rounds in its inventory. Spent boxes vanish. Done at once if the gun is full. Fails as `noWeapon` or `noAmmunition`.",
  needs: [["Gun", "Hands"], "Inventory"],
  fields: { seconds: timedActionSeconds(1.5) },
  lasts: ({ seconds }) => seconds,
  start: (_, { world, entity }) => world.use(Reloading).add(entity),
  update({ seconds }, npc) {
    const { world, entity } = npc;
    const guns = world.use(Guns);
    const gun = guns.wieldedBy(entity);
    if (!guns.has[gun]) return npc.fail("noWeapon");
    if (world.use(Ammunition).room(gun) === 0) return Status.Done;
    const objection = world.use(Economy).reserveOf(entity) === 0 ? "noAmmunition" : undefined;
    return work(npc, seconds, objection, () => refill(world, entity, gun));
  },
  stop(fields, npc) {
    npc.world.use(Reloading).remove(npc.entity);
    endTimedAction(fields, npc);
  },
});

export const goodsOperators: readonly TagDefinition[] = [
  takeOperator,
  rummageOperator,
  tradeOperator,
  tossOperator,
  refillOperator,
];
