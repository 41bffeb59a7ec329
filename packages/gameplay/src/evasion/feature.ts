import { Brains, Hits } from "@populace/behavior";
import type { Feature } from "@populace/content";
import { defineSystem, Transforms } from "@populace/core";
import { Waiting } from "@populace/steering";
import { Blasts } from "./blasts.js";
import { Evading } from "./evading.js";
import { AttackerEvasion } from "./from-attackers.js";
import { GrenadeEvasion } from "./from-grenades.js";
import { GroundEvasion } from "./from-ground.js";
import { KeepingOut } from "./keeping-out.js";

/** The reflexes that every brain has: keeping away from grenades and from attackers that it cannot answer, and getting off bad ground. */
export const evasionFeature: Feature = {
  name: "evasion",
  stores: [Blasts, Evading, GrenadeEvasion, AttackerEvasion, GroundEvasion, Waiting, KeepingOut],
  systems: [
    defineSystem({
      name: "evade",
      phase: "senses",
      writes: {
        blasts: Blasts,
        hits: Hits,
        evading: Evading,
        grenades: GrenadeEvasion,
        attackers: AttackerEvasion,
        ground: GroundEvasion,
      },
      update({ blasts, hits, evading, grenades, attackers, ground }, world) {
        if (world.tick % world.ticks(1) === 0) hits.forgetOld();
        evading.finish();
        ground.run();
        if (!blasts.isLookDue) return;
        blasts.look();
        grenades.run();
        attackers.run(blasts.lookTicks);
      },
    }),
    defineSystem({
      name: "keepOut",
      phase: "steering",
      writes: { keepingOut: KeepingOut },
      update: ({ keepingOut }) => keepingOut.run(),
    }),
  ],
  why(world, entity) {
    const sniper = world.use(AttackerEvasion).sniperOf(entity);
    const place = world.use(Transforms).placeOf(entity);
    const blasts = world.use(Blasts);
    const isNearGrenade = blasts
      .upcoming()
      .some((blast) => blasts.isHeeded(blast, entity) && blasts.reaches(blast, place, 2));
    if (!world.use(Brains).has[entity] || !(sniper || isNearGrenade)) return undefined;
    const lines = [
      ...(isNearGrenade ? ["It keeps out of the blast of a live grenade."] : []),
      ...(sniper ? [`It keeps out of the line of fire of ${world.label(sniper)}, which it cannot get at.`] : []),
    ];
    return { lines, data: { avoids: { grenade: isNearGrenade, attacker: world.serial[sniper] || null } } };
  },
};
