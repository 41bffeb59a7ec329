import { defineOperator } from "@populace/behavior";
import { field, type TagDefinition } from "@populace/content";
import type { Entity, World } from "@populace/core";
import { Ammunition } from "../ammunition/ammunition.js";
import { Guns } from "../combat/weapons.js";
import { loadedGunEvent } from "../events.js";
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
  fields: { itemKey: field.key("entity", { default: "Item" }), seconds: timedActionSeconds(0.4) },
  uses: { carried: Carried, reaching: Reaching },
  lasts: lastsWithReaching,
  update({ itemKey, seconds, carried, reaching }, npc) {
    const { world, eid } = npc;
    const item = npc.blackboard.entity(itemKey);
    if (carried.has[item] && carried.bearerOf(item) === eid) return "done";
    if (!isUpForTaking(world, item)) return npc.fail("targetGone");
    const status = reaching.reach(npc, carried.bearerOf(item));
    if (status !== "done") return status;
    return work(npc, seconds, objectionToTaking(world, eid, item), () => take(world, eid, item));
  },
  stop: endTimedAction,
});

const rummageOperator = defineOperator({
  name: "RummageOperator",
  summary:
    "Searches a `Coffer` or a corpse within `InteractRange`, and takes its money if the NPC has a `Purse`. Fails as `locked` without the key, and as `noUse` for anything else.",
  fields: { targetKey: field.key("entity", { default: "Container" }), seconds: timedActionSeconds(1) },
  uses: { reaching: Reaching, economy: Economy },
  lasts: lastsWithReaching,
  update({ targetKey, seconds, reaching, economy }, npc) {
    const { world, eid } = npc;
    const container = npc.blackboard.entity(targetKey);
    const status = reaching.reach(npc, container);
    if (status !== "done") return status;
    if (!economy.isContainer(container)) return npc.fail("noUse");
    const objection = isLockedAgainst(world, eid, container) ? "locked" : undefined;
    return work(npc, seconds, objection, () => search(world, eid, container));
  },
  stop: endTimedAction,
});

const tradeOperator = defineOperator({
  name: "TradeOperator",
  summary:
    "Sells the item if the NPC has it, and buys it if the partner has: at a `Vendor`'s prices, or at its worth with anyone else who has a `Purse` and is neither an enemy nor a player. A better gun is equipped. Fails as `unwilling`, `noStock`, `cannotPay` or `tooHeavy`.",
  needs: ["Purse", ["Inventory", "Hands"]],
  fields: {
    partnerKey: field.key("entity", { default: "Partner" }),
    itemKey: field.key("entity", { default: "Item" }),
    seconds: timedActionSeconds(0.5),
  },
  uses: { purses: Purses, reaching: Reaching },
  lasts: lastsWithReaching,
  update({ partnerKey, itemKey, seconds, purses, reaching }, npc) {
    const { world, eid, blackboard } = npc;
    if (!purses.has[eid]) return npc.fail("noPurse", "give it a Purse component");
    const partner = blackboard.entity(partnerKey);
    const item = blackboard.entity(itemKey);
    const status = reaching.reach(npc, partner);
    if (status !== "done") return status;
    return work(npc, seconds, objectionToTrade(world, eid, partner, item), () => trade(world, eid, partner, item));
  },
  stop: endTimedAction,
});

const tossOperator = defineOperator({
  name: "TossOperator",
  summary:
    "Throws an item that the NPC carries at the coordinates, over tables and `openTop` fixtures. It lands there, or short of what stops it. A `Bomb` bursts and a `Decoy` sounds. Fails as `targetGone` without the item, `noTarget` or `outOfRange`.",
  needs: [["Inventory", "Hands"]],
  fields: {
    itemKey: field.key("entity", { default: "Item" }),
    targetKey: field.key("coordinates", { default: "TargetCoordinates" }),
    range: field.number({
      min: 0,
      max: 500,
      default: TOSS_METRES,
      summary: "The furthest that it can throw, in metres.",
    }),
    seconds: timedActionSeconds(0.4),
  },
  uses: { carried: Carried },
  lasts: ({ seconds }) => seconds,
  update({ itemKey, targetKey, range, seconds, carried }, npc) {
    const { world, eid, blackboard, transforms } = npc;
    const item = blackboard.entity(itemKey);
    const aim = blackboard.point(targetKey);
    if (carried.carrierOf(item) !== eid) return npc.fail("targetGone");
    if (!aim) return npc.fail("noTarget");
    const isInRange = transforms.distanceTo(eid, aim) <= range;
    return work(npc, seconds, isInRange ? undefined : "outOfRange", () => toss(world, eid, item, aim));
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
  world.events.emit(loadedGunEvent, entity, { target: null, amount });
}

const refillOperator = defineOperator({
  name: "RefillOperator",
  summary:
    "Loads the gun in the active hand, or else the NPC's own, from the rounds in its inventory. Spent boxes vanish. Done at once if the gun is full. Fails as `noWeapon` or `noAmmunition`.",
  needs: [["Gun", "Hands"], "Inventory"],
  fields: { seconds: timedActionSeconds(1.5) },
  uses: { reloading: Reloading, guns: Guns, ammunition: Ammunition, economy: Economy },
  lasts: ({ seconds }) => seconds,
  start: ({ reloading }, { eid }) => reloading.add(eid),
  update({ seconds, guns, ammunition, economy }, npc) {
    const { world, eid } = npc;
    const gun = guns.wieldedBy(eid);
    if (!guns.has[gun]) return npc.fail("noWeapon");
    if (ammunition.room(gun) === 0) return "done";
    const objection = economy.reserveOf(eid) === 0 ? "noAmmunition" : undefined;
    return work(npc, seconds, objection, () => refill(world, eid, gun));
  },
  stop(fields, npc) {
    fields.reloading.remove(npc.eid);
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
