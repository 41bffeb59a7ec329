import { Attacking, Blackboards, Keys } from "@populace/behavior";
import { columnComponent } from "@populace/content";
import { type Codec, cos, DEGREE, type Entity, type Handle, type Place, serialOf, Transforms } from "@populace/core";
import { z } from "zod";
import { Signal } from "./signals.js";
import { soundMask } from "./sound-kinds.js";

export const SENSE_SECONDS = 0.1;
/** Where no brain drives the senses, a hit or a new enemy is felt for this long, which outlasts a plan's cooldown. */
export const FRESH_SECONDS = 0.6;

export interface OldEnemy {
  readonly who: Handle;
  readonly where: Place | undefined;
}

const OLD_ENEMIES: Codec<readonly OldEnemy[], { who: number; where?: Place }[]> = {
  save: (enemies) => enemies.map(({ who, where }) => ({ who: serialOf(who), where })),
  load: (stored, loading) => stored.map(({ who, where }) => ({ who: loading.handle(who), where })),
};

/** What an NPC can sense, and has sensed. Its enemy, and the places that it has noticed, are on its blackboard. */
export class Senses extends Attacking {
  readonly savedAs = "senses";
  /** The cosine of the angle from straight ahead to the edge of its view. */
  readonly coneCosine: Float64Array = this.floats("coneCosine");
  readonly viewRange: Float64Array = this.floats("viewRange");
  readonly farRange: Float64Array = this.floats("farRange");
  readonly hears: Uint8Array = this.bytes("hears");
  readonly sensitivity: Float64Array = this.floats("sensitivity");
  readonly heavyDamage: Float64Array = this.floats("heavyDamage");
  /** Each is 0 for never. */
  readonly wakeRadius: Float64Array = this.floats("wakeRadius");
  readonly forgetAfter: Float64Array = this.floats("forgetAfter");

  /** `Signal` bits. */
  readonly signals: Int32Array = this.integers("conditions");
  /** The kind of the best sound, as its bit. */
  readonly heard: Uint8Array = this.bytes("heard");
  readonly enemySeenAt: Int32Array = this.integers("enemySeenAt");
  readonly enemyTakenAt: Int32Array = this.integers("enemyTakenAt");
  readonly hungryFrom: Float64Array = this.floats("hungryFrom");
  /** Those that a newer enemy displaced, oldest first. */
  readonly oldEnemies = this.objects("oldEnemies", OLD_ENEMIES);
  /** 1 while a brain calls on its senses itself, and clears their signals. */
  readonly driven: Uint8Array = this.bytes("driven");
  readonly freshUntil: Int32Array = this.integers("freshUntil");

  protected override readonly blackboards = this.writes(Blackboards);
  private readonly transforms = this.reads(Transforms);

  protected override added(entity: Entity): void {
    this.blackboards.add(entity);
  }

  /** Does nothing for an entity without senses. */
  raise(entity: Entity, signals: number): void {
    if (this.has[entity] === 0) return;
    this.signals[entity] |= signals;
    if (this.driven[entity] === 0) this.freshUntil[entity] = this.world.tick + this.world.ticks(FRESH_SECONDS);
  }

  /** A hit draws its attention to the source. Its next look may then make an enemy of that. */
  hurt(entity: Entity, amount: number, source: Entity): void {
    if (this.has[entity] === 0) return;
    const { blackboards } = this;
    this.raise(entity, Signal.LightDamage | (amount >= this.heavyDamage[entity] ? Signal.HeavyDamage : 0));
    const from = source ? this.transforms.placeOf(source) : undefined;
    blackboards.write(entity, Keys.Disturbance, from);
    const enemy = this.enemyOf(entity);
    if (from && enemy && (source === enemy || (this.signals[entity] & Signal.SeeEnemy) === 0)) {
      blackboards.write(entity, Keys.LastKnownPosition, from);
    }
  }

  /** Of any NPC, in focus or not. */
  enemyOf(entity: Entity): Entity {
    const value = this.blackboards.read(entity, Keys.Enemy);
    if (typeof value === "object") return "entity" in value ? this.world.resolve(value.entity) : 0;
    return typeof value === "string" ? this.world.find(value) : 0;
  }
}

const fields = {
  viewCone: z.number().min(0).max(180).default(60).describe("Degrees to each side."),
  viewRange: z.number().min(0).max(500).default(64),
  farRange: z.number().min(0).default(32).describe("From here on, its enemy is `TooFar`."),
  hears: soundMask(["World", "Combat", "Player"]).describe("The kinds of sound and scent that it can notice."),
  sensitivity: z.number().min(0).max(10).default(1).describe("Multiplies the radius of each sound."),
  heavyDamage: z.number().min(0).default(20),
  wakeRadius: z
    .number()
    .min(0)
    .default(0)
    .describe("If above 0, it senses nothing outside combat unless an `Observer` is this near."),
  forgetEnemyAfter: z
    .number()
    .min(0)
    .default(0)
    .describe("If above 0, the seconds without sight after which it forgets its enemy."),
};

export const sensesComponent = columnComponent(Senses, {
  name: "Senses",
  summary:
    "Looks and listens ten times a second, for any brain. It chooses an `Enemy`, keeps its `LastKnownPosition`, and raises the conditions that `SensedPrecondition` reads.",
  fields,
  toColumns: ({ viewCone, forgetEnemyAfter, ...rest }) => ({
    ...rest,
    coneCosine: cos(viewCone * DEGREE),
    forgetAfter: forgetEnemyAfter,
  }),
});
