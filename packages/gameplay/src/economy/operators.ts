import { defineOperator } from "@populace/behavior";
import { field } from "@populace/content";
import { Component } from "@populace/core";
import { Ammunition } from "../ammunition/ammunition.js";
import { Guns } from "../combat/weapons.js";
import { loadedGunEvent } from "../events.js";
import { Reaching } from "../interaction/reaching.js";
import { endTimedAction, TimedActions, timedActionSeconds } from "../interaction/timed-actions.js";
import { Inventories } from "../items/inventory.js";
import { Carried } from "../items/items.js";
import { Economy } from "./economy.js";
import { Purses } from "./money.js";
import { TOSS_METRES, Transfers } from "./transfers.js";

/** The time that a brain allows for getting within reach, besides that of the action itself. */
const REACHING_SECONDS = 1;

/** NPCs that are refilling a gun, which their enemies can see. */
export class Reloading extends Component {
  readonly savedAs = "reloading";
}

const uses = {
  timedActions: TimedActions,
  reaching: Reaching,
  transfers: Transfers,
  economy: Economy,
  carried: Carried,
};
/** For the operators that first get within reach of their target. */
const atTarget = {
  uses,
  lasts: ({ seconds }: { seconds: number }) => seconds + REACHING_SECONDS,
  stop: endTimedAction,
};

const takeOperator = defineOperator({
  name: "TakeOperator",
  summary:
    "Puts an item in the inventory, from the floor or from a container or corpse within `InteractRange`. A weapon goes to an empty active hand, and a gun with rounds takes the place of anything there with less firepower. Fails as `targetGone`, `locked` or `tooHeavy`.",
  needs: [["Inventory", "Hands"]],
  fields: { itemKey: field.key("entity", { default: "Item" }), seconds: timedActionSeconds(0.4) },
  ...atTarget,
  update({ itemKey, seconds, carried, reaching, timedActions, transfers }, npc) {
    const { eid } = npc;
    const item = npc.blackboard.entity(itemKey);
    if (carried.has[item] && carried.bearerOf(item) === eid) return "done";
    if (!transfers.isUnowned(item)) return npc.fail("targetGone");
    const status = reaching.reach(npc, carried.bearerOf(item));
    if (status !== "done") return status;
    return timedActions.perform(npc, seconds, transfers.whyNotTake(eid, item), () => transfers.take(eid, item));
  },
});

const rummageOperator = defineOperator({
  name: "RummageOperator",
  summary:
    "Searches a `Coffer` or a corpse within `InteractRange`, and takes its money if the NPC has a `Purse`. Fails as `locked` without the key, and as `noUse` for anything else.",
  fields: { targetKey: field.key("entity", { default: "Container" }), seconds: timedActionSeconds(1) },
  ...atTarget,
  update({ targetKey, seconds, reaching, economy, timedActions, transfers }, npc) {
    const { eid } = npc;
    const container = npc.blackboard.entity(targetKey);
    const status = reaching.reach(npc, container);
    if (status !== "done") return status;
    if (!economy.isContainer(container)) return npc.fail("noUse");
    const failure = economy.isLockedAgainst(eid, container) ? "locked" : undefined;
    return timedActions.perform(npc, seconds, failure, () => transfers.search(eid, container));
  },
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
  ...atTarget,
  uses: { ...uses, purses: Purses },
  update({ partnerKey, itemKey, seconds, purses, reaching, timedActions, transfers }, npc) {
    const { eid, blackboard } = npc;
    if (!purses.has[eid]) return npc.fail("noPurse", "give it a Purse component");
    const partner = blackboard.entity(partnerKey);
    const item = blackboard.entity(itemKey);
    const status = reaching.reach(npc, partner);
    if (status !== "done") return status;
    const failure = transfers.whyNotTrade(eid, partner, item);
    return timedActions.perform(npc, seconds, failure, () => transfers.trade(eid, partner, item));
  },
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
  uses,
  lasts: ({ seconds }) => seconds,
  update({ itemKey, targetKey, range, seconds, carried, timedActions, transfers }, npc) {
    const { eid, blackboard, transforms } = npc;
    const item = blackboard.entity(itemKey);
    const aim = blackboard.point(targetKey);
    if (carried.carrierOf(item) !== eid) return npc.fail("targetGone");
    if (!aim) return npc.fail("noTarget");
    const isInRange = transforms.distanceTo(eid, aim) <= range;
    return timedActions.perform(npc, seconds, isInRange ? undefined : "outOfRange", () =>
      transfers.toss(eid, item, aim),
    );
  },
  stop: endTimedAction,
});

const refillOperator = defineOperator({
  name: "RefillOperator",
  summary:
    "Loads the gun in the active hand, or else the NPC's own, from the rounds in its inventory. Spent boxes vanish. Done at once if the gun is full. Fails as `noWeapon` or `noAmmunition`.",
  needs: [["Gun", "Hands"], "Inventory"],
  fields: { seconds: timedActionSeconds(1.5) },
  uses: { ...uses, reloading: Reloading, guns: Guns, ammunition: Ammunition, inventories: Inventories },
  lasts: ({ seconds }) => seconds,
  start: ({ reloading }, { eid }) => reloading.add(eid),
  update({ seconds, guns, ammunition, economy, inventories, timedActions }, npc) {
    const { world, eid } = npc;
    const gun = guns.wieldedBy(eid);
    if (!gun) return npc.fail("noWeapon");
    if (ammunition.room(gun) === 0) return "done";
    const failure = economy.reserveOf(eid) === 0 ? "noAmmunition" : undefined;
    return timedActions.perform(npc, seconds, failure, () => {
      let amount = 0;
      for (const box of inventories.contents(eid).filter((item) => economy.feeds(item, gun))) {
        amount += ammunition.transfer(box, gun);
        if (ammunition.isSpent(box)) world.destroy(box);
      }
      world.events.emit(loadedGunEvent, eid, { target: null, amount });
    });
  },
  stop(fields, npc) {
    fields.reloading.remove(npc.eid);
    endTimedAction(fields, npc);
  },
});

export const goodsOperators = [takeOperator, rummageOperator, tradeOperator, tossOperator, refillOperator];
