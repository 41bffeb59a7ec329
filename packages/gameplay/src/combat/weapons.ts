import type { Npc } from "@populace/behavior";
import { columnComponent, field, variants } from "@populace/content";
import { Airborne, atan2, Bodies, Component, clamp, DEGREE, type Entity, NO_ENTITY, Transforms } from "@populace/core";
import { Rays } from "@populace/navigation";
import { z } from "zod";
import { Ammunition } from "../ammunition/ammunition.js";
import { metres } from "../fields.js";
import { expectedItem, Hands } from "../items/hands.js";
import { intercept } from "./leading.js";
import { USUAL_LOUDNESS } from "./noises.js";

/** The lowest rate of attack that counts, so that a rate of 0 still gives a finite cooldown. */
const MIN_RATE = 0.01;

abstract class Weapons extends Component {
  protected readonly transforms = this.reads(Transforms);
  protected readonly bodies = this.reads(Bodies);
  protected readonly hands = this.reads(Hands);

  readonly damage: Float64Array = this.floats("damage");
  /** Seconds between attacks. */
  readonly cooldown: Float64Array = this.floats("cooldown");
  /** The time at which it can next be used. Not a whole tick, so that the rate is the same at any tick rate. */
  private readonly readyAt = this.floats("readyAt");

  /** The weapon of this kind in the entity's active hand, or else the entity itself if it is one, or else `NO_ENTITY`. */
  wieldedBy(entity: Entity): Entity {
    return this.hands.toolOf(entity, this);
  }

  isReady(weapon: Entity): boolean {
    return this.world.time >= this.readyAt[weapon] - 1e-9;
  }

  /** Starts the weapon's cooldown, or returns false if the last one is not over. */
  tryUse(weapon: Entity): boolean {
    const { time, dt } = this.world;
    if (!this.isReady(weapon)) return false;
    this.readyAt[weapon] = (time - this.readyAt[weapon] < dt ? this.readyAt[weapon] : time) + this.cooldown[weapon];
    return true;
  }
}

export class MeleeWeapons extends Weapons {
  readonly savedAs = "meleeWeapons";
  private readonly airborne = this.reads(Airborne);
  private readonly rays = this.reads(Rays);

  /** Extra damage to anchored things. */
  readonly structural: Float64Array = this.floats("structural");
  /** From centre to centre, for bodies of ordinary size. */
  readonly range: Float64Array = this.floats("range");
  readonly shove: Float64Array = this.floats("shove");

  damagePerSecond(weapon: Entity): number {
    return this.has[weapon] ? this.damage[weapon] / this.cooldown[weapon] : 0;
  }

  /** Large bodies reach further, or they could never get near enough. */
  reachOf(entity: Entity, target: Entity, weapon: Entity): number {
    const { bodies } = this;
    const touching = bodies.radius[entity] + bodies.radius[target];
    return Math.max(touching + 0.35, this.range[weapon] + bodies.extraReach(entity, target));
  }

  /** Whether the entity has a weapon, and a blow with it would land. */
  canStrike(entity: Entity, target: Entity, weapon: Entity = this.wieldedBy(entity)): boolean {
    if (!weapon || this.transforms.distance(entity, target) > this.reachOf(entity, target, weapon)) return false;
    return this.isUnobstructed(entity, target);
  }

  /** Whether both are on the ground, with nothing between them. */
  isUnobstructed(entity: Entity, target: Entity): boolean {
    return !this.airborne.has[entity] && !this.airborne.has[target] && this.rays.reaches(entity, target);
  }

  /** Radians. */
  aimAt(entity: Entity, target: Entity): number {
    const { x, y } = this.transforms;
    return atan2(y[target] - y[entity], x[target] - x[entity]);
  }
}

export class Guns extends Weapons {
  readonly savedAs = "guns";
  readonly ammunition = this.writes(Ammunition);

  readonly projectileSpeed: Float64Array = this.floats("projectileSpeed");
  /** The whole cone, in radians. */
  readonly spread: Float64Array = this.floats("spread");
  /** The pellets in a round besides the first. */
  readonly extraPellets: Uint8Array = this.bytes("extraPellets");
  /** Metres, or `USUAL_LOUDNESS`. */
  readonly loudness: Float64Array = this.floats("loudness");

  /** As `wieldedBy`, but `NO_ENTITY` for a gun that is empty and does not recharge. */
  loadedGunOf(entity: Entity): Entity {
    const gun = this.wieldedBy(entity);
    return this.ammunition.isSpent(gun) ? NO_ENTITY : gun;
  }

  /** As `wieldedBy`, but in a plan it is the gun that the NPC will have by then. */
  expectedFor(npc: Npc): Entity {
    const item = this.hands.has[npc.eid] ? expectedItem(npc) : NO_ENTITY;
    return this.has[item] ? item : this.has[npc.eid] ? npc.eid : NO_ENTITY;
  }

  /** Also spends a round, or returns false if there is none. */
  override tryUse(gun: Entity): boolean {
    return this.isReady(gun) && this.ammunition.spendRound(gun) && super.tryUse(gun);
  }

  /** The direction in which a shot would meet the target, if that keeps its velocity. */
  aimAt(shooter: Entity, gun: Entity, target: Entity): number {
    const { vx, vy } = this.bodies;
    const from = this.transforms.placeOf(shooter);
    const to = intercept(from, this.transforms.placeOf(target), vx[target], vy[target], this.projectileSpeed[gun]);
    return atan2(to.y - from.y, to.x - from.x);
  }
}

const amounts = z.record(z.string(), z.number()).default({});

const damageField = variants<{ harm: number; structural: number }>({
  noun: "damage",
  scalar: field.number({ min: 0 }).transform((harm) => ({ harm, structural: 0 })),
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

export const meleeWeaponComponent = columnComponent(MeleeWeapons, {
  name: "MeleeWeapon",
  summary:
    "Strikes, for `MeleeOperator`, for `StrikeOperator` and for smashing. On a creature it is teeth, claws or fists; on an `Item` it takes their place while it is in the active hand.",
  fields: {
    damage: damageField,
    range: field.number({
      min: 0,
      default: 1.5,
      summary: "Metres from centre to centre. Bodies that touch are always in range.",
    }),
    attackRate: field.number({ min: 0, default: 1, summary: "Blows a second." }),
    shove: field.number({
      min: 0,
      max: 20,
      default: 0,
      summary: "Metres that a blow knocks a body back, if nothing solid stops it.",
    }),
  },
  toColumns: ({ damage: { harm, structural }, range, attackRate, shove }) => ({
    damage: harm,
    structural,
    range,
    shove,
    cooldown: 1 / Math.max(attackRate, MIN_RATE),
  }),
});

export const gunComponent = columnComponent(Guns, {
  name: "Gun",
  summary:
    "Shoots, for `GunOperator` and `FireOperator`: as part of a creature or turret, or as an `Item` in the active hand. With neither `ammunition` nor an ammo provider it never runs out.",
  fields: {
    damage: damageField,
    fireRate: z.number().min(0).default(2).describe("Shots a second."),
    projectileSpeed: z.number().min(0).default(20).describe("Metres a second, taken as at least 1 and at most 1000."),
    ammunition: z.number().int().min(1).optional().describe("The rounds that it holds, and starts with."),
    spread: z.number().min(0).max(360).default(0).describe("Degrees across the whole cone in which its shots scatter."),
    pellets: field.number({
      whole: true,
      min: 1,
      max: 100,
      default: 1,
      summary: "The shots in one round. Each does the whole `damage`.",
    }),
    loudness: metres
      .optional()
      .describe("Metres that its `Combat` sound carries. Unless given, 12, or 19 when an `Observer` fires it."),
  },
  toColumns: ({ damage, fireRate, projectileSpeed, spread, pellets, loudness = USUAL_LOUDNESS }) => ({
    damage: damage.harm,
    cooldown: 1 / Math.max(fireRate, MIN_RATE),
    projectileSpeed: clamp(projectileSpeed, 1, 1000),
    spread: spread * DEGREE,
    extraPellets: pellets - 1,
    loudness,
  }),
  setState({ ammunition }, gun, { ammunition: rounds }, before) {
    if (rounds === before?.ammunition) return;
    if (rounds === undefined) ammunition.remove(gun);
    else ammunition.install(gun, rounds, rounds, ammunition.rate[gun]);
  },
});
