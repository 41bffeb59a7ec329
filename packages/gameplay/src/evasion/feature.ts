import { Hits } from "@populace/behavior";
import type { Feature } from "@populace/content";
import { defineSystem } from "@populace/core";
import { Waiting } from "@populace/steering";
import { Blasts } from "./blasts.js";
import { Evading } from "./evading.js";
import { AttackerEvasion } from "./from-attackers.js";
import { GrenadeEvasion } from "./from-grenades.js";
import { KeepingOut } from "./keeping-out.js";

/** The reflexes that every brain has: keeping away from grenades, and from attackers that it cannot answer. */
export const evasionFeature: Feature = {
  name: "evasion",
  stores: [Blasts, Evading, GrenadeEvasion, AttackerEvasion, Waiting, KeepingOut],
  systems: [
    defineSystem({
      name: "evade",
      phase: "senses",
      writes: { blasts: Blasts, hits: Hits, evading: Evading, grenades: GrenadeEvasion, attackers: AttackerEvasion },
      update({ blasts, hits, evading, grenades, attackers }, world) {
        if (world.tick % world.ticks(1) === 0) hits.forgetOld();
        evading.finish();
        blasts.refresh();
        grenades.run();
        attackers.run();
      },
    }),
    defineSystem({
      name: "keepOut",
      phase: "steering",
      writes: { keepingOut: KeepingOut },
      update: ({ keepingOut }) => keepingOut.run(),
    }),
  ],
};
