import { defineCondition, defineConsideration, type Npc } from "@populace/behavior";
import type { TagDefinition } from "@populace/content";
import { field } from "@populace/content";
import { type Entity, NO_ENTITY, type World } from "@populace/core";
import { Guns, MeleeWeapons } from "../combat/weapons.js";
import { loadedGunEvent } from "../events.js";
import type { Use } from "../interaction/interaction.js";
import { expectedItem } from "../items/handling.js";
import { Hands } from "../items/hands.js";
import { Items } from "../items/items.js";
import { fits } from "./ammo-providers.js";
import { Ammunition } from "./ammunition.js";

// How an NPC chooses its weapons, and keeps them loaded.

/** Damage a second that scores 1. */
const BEST_DAMAGE_RATE = 100;

/** The gun that it has, or in a plan will have by then; or `NO_ENTITY`. */
export function expectedGun(npc: Npc): Entity {
  const { world, eid } = npc;
  const { has } = world.use(Guns);
  const item = world.use(Hands).has[eid] ? expectedItem(npc) : NO_ENTITY;
  return has[item] ? item : has[eid] ? eid : NO_ENTITY;
}

/** A game may call a mouse an item, and give it teeth. It is no weapon for all that. */
function isFalseItem(world: World, target: Entity): boolean {
  const items = world.use(Items);
  return items.has[target] === 1 && !items.isPortable(target);
}

function canLoadFrom(npc: Npc, source: Entity): boolean {
  const { world } = npc;
  const ammunition = world.use(Ammunition);
  const gun = expectedGun(npc);
  const hasRounds = ammunition.rounds(source) > 0 && !world.use(Guns).has[source];
  return hasRounds && ammunition.room(gun) > 0 && fits(world, gun, source);
}

export const reloading: Use = {
  name: "reload",
  suits: canLoadFrom,
  perform({ world, eid }, source) {
    const ammunition = world.use(Ammunition);
    const amount = ammunition.transfer(source, world.use(Guns).wieldedBy(eid));
    world.events.emit(loadedGunEvent, eid, { target: world.serial[source], amount });
    if (ammunition.isSpent(source)) world.destroy(source);
    return "done";
  },
};

export const targetMeleeCon = defineConsideration({
  name: "TargetMeleeCon",
  summary:
    "The target's worth as a melee weapon: its damage a second, divided by 100. It is 0 for an empty gun, which would be dropped again, and for an `Item` that cannot be carried.",
  uses: { meleeWeapons: MeleeWeapons, ammunition: Ammunition },
  score({ meleeWeapons, ammunition }, { world, candidate }) {
    const { has, damage, cooldown } = meleeWeapons;
    if (!has[candidate] || isFalseItem(world, candidate) || ammunition.fullness(candidate) === 0) return 0;
    return Math.min(1, damage[candidate] / cooldown[candidate] / BEST_DAMAGE_RATE);
  },
});

export const ammunitionTags: readonly TagDefinition[] = [
  defineCondition({
    name: "GunAmmoPrecondition",
    summary:
      "The NPC has a gun, in its active hand or else its own, and the share of its rounds that is left (0 to 1) is within the bounds, inclusive.",
    detects: ["Gun"],
    fields: { minPercent: field.number({ default: 0 }), maxPercent: field.number({ default: 1 }) },
    uses: { ammunition: Ammunition },
    test({ minPercent, maxPercent, ammunition }, npc) {
      const gun = expectedGun(npc);
      const fullness = ammunition.fullness(gun);
      npc.dryRun?.remark(gun ? `its gun is ${Math.round(100 * fullness)}% full` : "it has no gun");
      return gun !== NO_ENTITY && fullness >= minPercent && fullness <= maxPercent;
    },
  }),
  defineConsideration({
    name: "TargetAmmoCon",
    summary:
      "The share of its rounds that the target has left; 1 for a gun that never runs out. It is 0 for anything else, and for an `Item` that cannot be carried.",
    uses: { ammunition: Ammunition, guns: Guns },
    score({ ammunition, guns }, { world, candidate }) {
      const counts = (ammunition.has[candidate] || guns.has[candidate]) && !isFalseItem(world, candidate);
      return counts ? ammunition.fullness(candidate) : 0;
    },
  }),
  defineConsideration({
    name: "TargetAmmoMatchesCon",
    summary: "1 if the target holds rounds that the NPC's gun accepts and has room for, else 0.",
    needs: [["Gun", "Hands"]],
    score: (_, npc) => +canLoadFrom(npc, npc.candidate),
  }),
];
