import type { Feature } from "@populace/content";
import { Airborne, Bodies, defineSystem, NO_ENTITY, Vitals } from "@populace/core";
import { AgentProfiles, GroundKinds } from "@populace/navigation";
import { z } from "zod";
import { defineTrait, Traits } from "../traits.js";
import { HealthRules } from "./health.js";

/** Damage comes in steps this far apart. A runner takes about two of them to cross a tile. */
const PULSE_SECONDS = 0.1;

export const groundImmunity = defineTrait({
  name: "GroundImmunity",
  summary:
    "Takes no damage from these kinds of ground. It still keeps off them, unless its `GroundCosts` give them a cost.",
  fields: { to: z.array(z.string()).default([]).describe("The ids of kinds of ground.") },
});

const groundDamageSystem = defineSystem({
  name: "groundDamage",
  phase: "rules",
  reads: { kinds: GroundKinds, bodies: Bodies, airborne: Airborne, traits: Traits },
  writes: { profiles: AgentProfiles, vitals: Vitals, rules: HealthRules },
  update({ kinds, profiles, bodies, vitals, airborne, traits, rules }, world) {
    const pulse = Math.max(1, world.ticks(PULSE_SECONDS));
    if (world.tick % pulse !== 0 || !kinds.all.some(({ damage }) => damage > 0)) return;
    // A copy, since a game's damage rule may remove any of them.
    for (const entity of bodies.members().slice()) {
      const { id, damage } = kinds.all[profiles.groundUnder(entity)];
      if (damage === 0 || !vitals.has[entity] || airborne.has[entity]) continue;
      if (!traits.of(groundImmunity, entity)?.to.includes(id))
        rules.damage(entity, (damage * pulse) / world.tickRate, NO_ENTITY, id);
    }
  },
});

export const groundDamageFeature: Feature = {
  name: "groundDamage",
  components: [groundImmunity],
  systems: [groundDamageSystem],
};
