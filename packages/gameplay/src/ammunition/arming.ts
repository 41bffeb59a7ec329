import { defineCondition, defineConsideration, type Npc } from "@populace/behavior";
import { type Feature, field, inspecting, type TagDefinition } from "@populace/content";
import { type Entity, NO_ENTITY, type StoresOf } from "@populace/core";
import { Guns, MeleeWeapons } from "../combat/weapons.js";
import { loadedGunEvent } from "../events.js";
import type { Use } from "../interaction/interaction.js";
import { Interactions } from "../interaction/interaction.js";
import { Items } from "../items/items.js";
import { amountCodec } from "../migration-codecs.js";
import { Traits } from "../traits.js";
import { admits, ammoProviders } from "./ammo-providers.js";
import { Ammunition } from "./ammunition.js";

// How an NPC chooses its weapons, and keeps them loaded.

/** Damage a second that scores 1. */
const BEST_DAMAGE_RATE = 100;

const uses = { guns: Guns, weapons: MeleeWeapons, ammunition: Ammunition, items: Items, traits: Traits };
type Stores = StoresOf<typeof uses>;

/** Such as a mouse, which a game may give both `Item` and `MeleeWeapon`. It cannot be picked up as a weapon. */
function isUnportableItem(items: Items, target: Entity): boolean {
  return items.has[target] === 1 && !items.isPortable(target);
}

function canLoadFrom({ guns, ammunition, traits }: Stores, npc: Npc, source: Entity): boolean {
  const { prototypes } = npc.world;
  const gun = guns.expectedFor(npc);
  const hasRounds = ammunition.rounds(source) > 0 && !guns.has[source];
  return hasRounds && ammunition.room(gun) > 0 && admits(traits, prototypes[gun], prototypes[source]);
}

function loadingGun(stores: Stores): Use {
  return {
    name: "reload",
    suits: (npc, source) => canLoadFrom(stores, npc, source),
    perform({ world, eid }, source) {
      const amount = stores.ammunition.transfer(source, stores.guns.wieldedBy(eid));
      world.events.emit(loadedGunEvent, eid, { target: world.serial[source], amount });
      if (stores.ammunition.isSpent(source)) world.destroy(source);
      return "done";
    },
  };
}

export const targetMeleeCon = defineConsideration({
  name: "TargetMeleeCon",
  summary:
    "The target's worth as a melee weapon: its damage a second, divided by 100. It is 0 for an empty gun, which would be dropped again, and for an `Item` that cannot be carried.",
  uses,
  score({ weapons, ammunition, items }, { candidate }) {
    if (isUnportableItem(items, candidate) || ammunition.fullness(candidate) === 0) return 0;
    return Math.min(1, weapons.damagePerSecond(candidate) / BEST_DAMAGE_RATE);
  },
});

const tags: readonly TagDefinition[] = [
  defineCondition({
    name: "GunAmmoPrecondition",
    summary:
      "The NPC has a gun, in its active hand or else its own, and the share of its rounds that is left (0 to 1) is within the bounds, inclusive.",
    detects: ["Gun"],
    fields: { minPercent: field.number({ default: 0 }), maxPercent: field.number({ default: 1 }) },
    uses,
    test({ minPercent, maxPercent, guns, ammunition }, npc) {
      const gun = guns.expectedFor(npc);
      const fullness = ammunition.fullness(gun);
      npc.dryRun?.remark(gun ? `its gun is ${Math.round(100 * fullness)}% full` : "it has no gun");
      return gun !== NO_ENTITY && fullness >= minPercent && fullness <= maxPercent;
    },
  }),
  defineConsideration({
    name: "TargetAmmoCon",
    summary:
      "The share of its rounds that the target has left; 1 for a gun that never runs out. It is 0 for anything else, and for an `Item` that cannot be carried.",
    uses,
    score({ ammunition, guns, items }, { candidate }) {
      const counts = (ammunition.has[candidate] || guns.has[candidate]) && !isUnportableItem(items, candidate);
      return counts ? ammunition.fullness(candidate) : 0;
    },
  }),
  defineConsideration({
    name: "TargetAmmoMatchesCon",
    summary: "1 if the target holds rounds that the NPC's gun accepts and has room for, else 0.",
    needs: [["Gun", "Hands"]],
    uses,
    score: (stores, npc) => +canLoadFrom(stores, npc, npc.candidate),
  }),
];

export const ammunitionFeature: Feature = {
  name: "ammunition",
  stores: [Ammunition],
  components: ammoProviders,
  tags,
  migrationCodecs: [
    amountCodec(
      "rounds",
      Ammunition,
      (store, item) => store.level(item),
      (store, item, rounds) => store.install(item, store.capacity[item], rounds, store.rate[item]),
    ),
  ],
  setUp: (world) => world.use(Interactions).offer(loadingGun(world.stores.named(uses))),
  inspect: inspecting(Ammunition, (store, item) => ({
    ammunition: { rounds: store.rounds(item), capacity: store.capacity[item] },
  })),
};
