import { defineComponent, variants } from "@populace/content";
import { Component, clamp, DEGREE, type Entity, type World } from "@populace/core";
import { z } from "zod";
import { Ammunition } from "../ammunition/ammunition.js";
import { Hands } from "../items/hands.js";
import { USUAL_LOUDNESS } from "./noises.js";

/** A weapon that is said never to strike or fire does so this often, which keeps every time finite. */
const LEAST_RATE = 0.01;

abstract class Weapons extends Component {
  readonly damage: Float64Array = this.floats("damage");
  /** Seconds between attacks. */
  readonly cooldown: Float64Array = this.floats("cooldown");
  /** The time at which it can next be used. Not a whole tick, so that the rate is the same at any tick rate. */
  private readonly readyAt = this.floats("readyAt");

  private readonly hands = this.reads(Hands);

  /** The weapon of this kind in its active hand, or else the entity itself, which may or may not be one. */
  wieldedBy(entity: Entity): Entity {
    return this.hands.toolOf(entity, this);
  }

  isReady(entity: Entity): boolean {
    return this.world.time >= this.readyAt[entity] - 1e-9;
  }

  use(entity: Entity): void {
    const { time, dt } = this.world;
    this.readyAt[entity] = (time - this.readyAt[entity] < dt ? this.readyAt[entity] : time) + this.cooldown[entity];
  }
}

export class MeleeWeapons extends Weapons {
  readonly savedAs = "meleeWeapons";
  /** What a blow does besides to anchored things. */
  readonly structural: Float64Array = this.floats("structural");
  /** From centre to centre, for bodies of ordinary size. */
  readonly range: Float64Array = this.floats("range");
  readonly shove: Float64Array = this.floats("shove");
}

export class Guns extends Weapons {
  readonly savedAs = "guns";
  readonly projectileSpeed: Float64Array = this.floats("projectileSpeed");
  /** The whole cone, in radians. */
  readonly spread: Float64Array = this.floats("spread");
  /** Those in a round besides the first. */
  readonly extraPellets: Uint8Array = this.bytes("extraPellets");
  /** Metres, or `USUAL_LOUDNESS`. */
  readonly loudness: Float64Array = this.floats("loudness");
}

const amounts = z.record(z.string(), z.number()).default({});

interface Damage {
  readonly harm: number;
  /** What it does besides to anchored things. */
  readonly structural: number;
}

const damageField = variants<Damage>({
  noun: "damage",
  scalar: z
    .number()
    .min(0)
    .transform((harm) => ({ harm, structural: 0 })),
  mapping: z
    .object({ types: amounts, groups: amounts })
    .transform(({ types: { Structural = 0, ...types }, groups }) => ({
      harm: [...Object.values(types), ...Object.values(groups)].reduce((a, b) => a + Math.max(0, b), 0),
      structural: Math.max(0, Structural),
    })),
})
  .prefault(10 as never)
  .describe(
    "Of one blow or shot: a number, or amounts under `types` and `groups`, which are added up. The type `Structural` counts only for smashing.",
  );

function fitMeleeWeapon(
  world: World,
  entity: Entity,
  { damage, range, attackRate, shove }: { damage: Damage; range: number; attackRate: number; shove: number },
): void {
  const weapons = world.use(MeleeWeapons);
  weapons.add(entity);
  weapons.damage[entity] = damage.harm;
  weapons.structural[entity] = damage.structural;
  weapons.range[entity] = range;
  weapons.shove[entity] = shove;
  weapons.cooldown[entity] = 1 / Math.max(attackRate, LEAST_RATE);
}

interface GunFields {
  readonly damage: Damage;
  readonly fireRate: number;
  readonly projectileSpeed: number;
  readonly spread: number;
  readonly pellets: number;
  readonly loudness?: number;
}

function fitGun(
  world: World,
  entity: Entity,
  { damage, fireRate, projectileSpeed, spread, pellets, loudness = USUAL_LOUDNESS }: GunFields,
): void {
  const guns = world.use(Guns);
  guns.add(entity);
  guns.damage[entity] = damage.harm;
  guns.cooldown[entity] = 1 / Math.max(fireRate, LEAST_RATE);
  guns.projectileSpeed[entity] = clamp(projectileSpeed, 1, 1000);
  guns.spread[entity] = spread * DEGREE;
  guns.extraPellets[entity] = pellets - 1;
  guns.loudness[entity] = loudness;
}

export const meleeWeaponComponent = defineComponent({
  name: "MeleeWeapon",
  summary:
    "Strikes, for `MeleeOperator`, for `StrikeOperator` and for smashing. On a creature it is teeth, claws or fists; on an `Item` it takes their place while it is in the active hand.",
  fields: {
    damage: damageField,
    range: z
      .number()
      .min(0)
      .default(1.5)
      .describe("Metres from centre to centre. Bodies that touch are always in range."),
    attackRate: z.number().min(0).default(1).describe("Blows a second."),
    shove: z
      .number()
      .min(0)
      .max(20)
      .default(0)
      .describe("Metres that a blow knocks a body back, if nothing solid stops it."),
  },
  add: fitMeleeWeapon,
  update: fitMeleeWeapon,
});

export const gunComponent = defineComponent({
  name: "Gun",
  summary:
    "Shoots, for `GunOperator` and `FireOperator`: as part of a creature or turret, or as an `Item` in the active hand. With neither `ammunition` nor an ammo provider it never runs out.",
  fields: {
    damage: damageField,
    fireRate: z.number().min(0).default(2).describe("Shots a second."),
    projectileSpeed: z.number().min(0).default(20).describe("Metres a second, taken as at least 1 and at most 1000."),
    ammunition: z.number().int().min(1).optional().describe("The rounds that it holds, and starts with."),
    spread: z.number().min(0).max(360).default(0).describe("Degrees across the whole cone in which its shots scatter."),
    pellets: z
      .number()
      .int()
      .min(1)
      .max(100)
      .default(1)
      .describe("The shots in one round. Each does the whole `damage`."),
    loudness: z
      .number()
      .min(0)
      .max(500)
      .optional()
      .describe("Metres that its `Combat` sound carries. Unless given, 12, or 19 when an `Observer` fires it."),
  },
  add(world, entity, fields) {
    fitGun(world, entity, fields);
    if (fields.ammunition !== undefined) world.use(Ammunition).install(entity, fields.ammunition, fields.ammunition);
  },
  update(world, entity, fields, before) {
    const ammunition = world.use(Ammunition);
    fitGun(world, entity, fields);
    if (fields.ammunition === before.ammunition) return;
    if (fields.ammunition === undefined) ammunition.remove(entity);
    else ammunition.install(entity, fields.ammunition, fields.ammunition, ammunition.rate[entity]);
  },
});
