import { defineComponent, variants } from "@populace/content";
import { Component, type Entity } from "@populace/core";
import { z } from "zod";

abstract class Weapons extends Component {
  readonly damage: Float64Array = this.floats();
  /** Seconds between attacks. */
  readonly cooldown: Float64Array = this.floats();
  /** The time at which it can next be used. Not a whole tick, so that the rate is the same at any tick rate. */
  private readonly readyAt = this.floats();

  isReady(entity: Entity): boolean {
    return this.world.time >= this.readyAt[entity] - 1e-9;
  }

  use(entity: Entity): void {
    const { time, dt } = this.world;
    this.readyAt[entity] = (time - this.readyAt[entity] < dt ? this.readyAt[entity] : time) + this.cooldown[entity];
  }
}

export class MeleeWeapons extends Weapons {
  /** From centre to centre, for bodies of ordinary size. */
  readonly range: Float64Array = this.floats();
}

export class Guns extends Weapons {
  readonly projectileSpeed: Float64Array = this.floats();
  /** Both are Infinity for a gun that never runs out. */
  readonly capacity: Float64Array = this.floats();
  readonly ammunition: Float64Array = this.floats();

  /** From 0 to 1. NaN without a gun. */
  fullness(entity: Entity): number {
    return this.capacity[entity] === Infinity ? 1 : this.ammunition[entity] / this.capacity[entity];
  }
}

const amounts = z.record(z.string(), z.number()).default({});

/** A number, or amounts by type and by group, which are added up. */
const damageField = variants<number>({
  noun: "damage",
  scalar: z.number().min(0),
  mapping: z
    .object({ types: amounts, groups: amounts })
    .transform(({ types, groups }) =>
      [...Object.values(types), ...Object.values(groups)].reduce((a, b) => a + Math.max(0, b), 0),
    ),
}).default(10);

export const meleeWeaponComponent = defineComponent({
  name: "MeleeWeapon",
  summary: "Teeth, claws or fists, for `MeleeOperator` and for smashing.",
  fields: {
    damage: damageField,
    range: z.number().positive().default(1.5),
    attackRate: z.number().positive().default(1),
  },
  add(world, entity, { damage, range, attackRate }) {
    const weapons = world.use(MeleeWeapons);
    weapons.add(entity);
    weapons.damage[entity] = damage;
    weapons.range[entity] = range;
    weapons.cooldown[entity] = 1 / attackRate;
  },
});

export const gunComponent = defineComponent({
  name: "Gun",
  summary: "A gun that is part of the entity, for `GunOperator`. Without `ammunition` it never runs out.",
  fields: {
    damage: damageField,
    fireRate: z.number().positive().default(2),
    projectileSpeed: z.number().min(1).max(1000).default(20),
    ammunition: z.number().int().min(1).optional(),
  },
  add(world, entity, { damage, fireRate, projectileSpeed, ammunition = Infinity }) {
    const guns = world.use(Guns);
    guns.add(entity);
    guns.damage[entity] = damage;
    guns.cooldown[entity] = 1 / fireRate;
    guns.projectileSpeed[entity] = projectileSpeed;
    guns.capacity[entity] = ammunition;
    guns.ammunition[entity] = ammunition;
  },
});
