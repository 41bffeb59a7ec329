import { defineComponent } from "@populace/content";
import { Component, type Entity, HostHealth, Life, Vitals, type World } from "@populace/core";
import { z } from "zod";

/** Health comes in steps this far apart, so most ticks cost nothing and clients hear of it seldom. */
const PULSE_SECONDS = 0.5;

export class Recoveries extends Component {
  readonly savedAs = "recoveries";
  readonly perSecond: Float64Array = this.floats("perSecond");
  readonly after: Float64Array = this.floats("after");
  /** The tick at which it was last hurt, or else spawned. */
  private readonly hurtAt = this.floats("hurtAt");

  private readonly vitals = this.writes(Vitals);
  private readonly hostHealth = this.reads(HostHealth);

  noteHurt(entity: Entity): void {
    if (this.has[entity]) this.hurtAt[entity] = this.world.tick;
  }

  /** `revive` gives the step of health that brings one round, which unlike the others is an event. */
  run(revive: (world: World, entity: Entity, amount: number) => void): void {
    const { world } = this;
    const pulse = Math.max(1, world.ticks(PULSE_SECONDS));
    if (world.tick % pulse !== 0) return;
    const { health, maxHealth, criticalHealth, life } = this.vitals;
    const members = this.members();
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      if (health[entity] >= maxHealth[entity] || life[entity] === Life.Dead || this.hostHealth.has[entity]) continue;
      const ticks = Math.min(pulse, world.tick - this.hurtAt[entity] - world.ticks(this.after[entity]));
      const amount = (this.perSecond[entity] * ticks) / world.tickRate;
      if (amount <= 0) continue;
      const next = Math.min(maxHealth[entity], health[entity] + amount);
      if (life[entity] === Life.Critical && next > criticalHealth[entity]) revive(world, entity, amount);
      else health[entity] = next;
      world.touch(entity);
    }
  }

  protected override added(entity: Entity): void {
    this.noteHurt(entity);
  }
}

function fit(world: World, entity: Entity, { perSecond, after }: { perSecond: number; after: number }): void {
  const recoveries = world.use(Recoveries);
  recoveries.add(entity);
  recoveries.perSecond[entity] = perSecond;
  recoveries.after[entity] = after;
}

export const recoveryComponent = defineComponent({
  name: "Recovery",
  summary: "Regains health once it has gone unhurt for a while. The critical come round, and the dead stay dead.",
  fields: {
    perSecond: z.number().min(0).max(1e9).default(1).describe("Health."),
    after: z.number().min(0).max(86_400).default(5).describe("Seconds since it was last hurt."),
  },
  add: fit,
  update: fit,
});
