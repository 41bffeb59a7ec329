import { columnComponent, type Feature } from "@populace/content";
import { defineSystem, HostHealth, Life, NO_ENTITY, queryOf, Vitals } from "@populace/core";
import { z } from "zod";
import { secondsUpToADay } from "../fields.js";
import { HealthRules, Recoveries } from "./health.js";

/** Health returns in steps this far apart, so most ticks cost nothing and clients get few updates. */
const PULSE_SECONDS = 0.5;

/** A game that owns an entity's health also owns its recovery. */
const Recovering = queryOf([Recoveries], [HostHealth]);

const recoverySystem = defineSystem({
  name: "recovery",
  phase: "rules",
  reads: { recovering: Recovering },
  writes: { recoveries: Recoveries, vitals: Vitals, rules: HealthRules },
  update({ recovering, recoveries, vitals: { health, maxHealth, criticalHealth, life }, rules }, world) {
    const pulse = Math.max(1, world.ticks(PULSE_SECONDS));
    if (world.tick % pulse !== 0) return;
    for (const entity of recovering.entities()) {
      if (health[entity] >= maxHealth[entity] || life[entity] === Life.Dead) continue;
      const ticks = Math.min(pulse, world.tick - recoveries.hurtAt[entity] - world.ticks(recoveries.after[entity]));
      const amount = (recoveries.perSecond[entity] * ticks) / world.tickRate;
      if (amount <= 0) continue;
      const next = Math.min(maxHealth[entity], health[entity] + amount);
      // Only the step that revives the entity emits events.
      if (life[entity] === Life.Critical && next > criticalHealth[entity]) rules.heal(entity, amount, NO_ENTITY);
      else health[entity] = next;
      world.touch(entity);
    }
  },
});

const recovery = columnComponent(Recoveries, {
  name: "Recovery",
  summary: "Regains health once it has gone unhurt for a while. The critical come round, and the dead stay dead.",
  fields: {
    perSecond: z.number().min(0).max(1e9).default(1).describe("Health."),
    after: secondsUpToADay.default(5).describe("Seconds since it was last hurt."),
  },
});

export const recoveryFeature: Feature = {
  name: "recovery",
  stores: [Recoveries],
  components: [recovery],
  systems: [recoverySystem],
};
