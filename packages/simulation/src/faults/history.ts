import { type Entity, type Handle, NO_ENTITY, type Place, separationOf, type WorldEvent } from "@populace/core";
import type { Scene } from "./scene.js";

/** No detector looks further back than this. */
const KEPT_SECONDS = 20;
/** A step that is slower than this is too small to be seen as a change of direction. */
const VISIBLE_SPEED = 0.5;

interface Timed {
  readonly time: number;
}

export interface Pose extends Timed {
  readonly place: Place;
  readonly facing: number;
  readonly isFreeToAct: boolean;
}

export interface Attack extends Timed {
  /** A `blow` has landed, and a `miss` is one that has not. */
  readonly kind: "shot" | "blow" | "miss" | "throw";
  /** `NO_HANDLE` for an attack on a place. */
  readonly target: Handle;
}

export interface Hit extends Timed {
  readonly by: Handle;
  readonly amount: number;
  readonly isBlast: boolean;
}

export interface Blast {
  readonly centre: Place;
  readonly radius: number;
  /** When the grenade stopped moving. */
  readonly landedAt: number;
}

/** The entries that are no older than `time`. */
export function since<T extends Timed>(entries: readonly T[], time: number): T[] {
  return entries.slice(entries.findLastIndex((entry) => entry.time < time - 1e-9) + 1);
}

/** What one body has been seen to do lately, and what has been done to it. Times are in seconds. */
export class History {
  poses: Pose[] = [];
  attacks: Attack[] = [];
  hits: Hit[] = [];
  /** The times at which it turned straight back from one tick to the next. */
  reversals: Timed[] = [];
  /** When it last damaged anyone or anything. */
  dealtDamageAt = -Infinity;
  /** When it last opened, pried or climbed something. */
  passedObstacleAt = -Infinity;
  /** These three hold only what has happened in the last tick. */
  newAttacks: Attack[] = [];
  newEvents: WorldEvent[] = [];
  newBlast: Blast | undefined;

  private vx = 0;
  private vy = 0;

  constructor(
    readonly entity: Entity,
    private readonly scene: Scene,
  ) {}

  get lastAttackAt(): number {
    return this.attacks.at(-1)?.time ?? -Infinity;
  }

  /** Whom it last aimed at, if that one is still there. */
  get lastTarget(): Entity {
    const attack = this.attacks.findLast(({ target }) => target);
    return attack ? this.scene.world.resolve(attack.target) : NO_ENTITY;
  }

  /** How far it has been, since that time, from where it is now. */
  strayedSince(time: number): number {
    const here = this.scene.placeOf(this.entity);
    return since(this.poses, time).reduce((most, { place }) => Math.max(most, separationOf(place, here)), 0);
  }

  walkedSince(time: number): number {
    const poses = since(this.poses, time);
    return poses.slice(1).reduce((sum, { place }, index) => sum + separationOf(poses[index].place, place), 0);
  }

  wasFreeSince(time: number): boolean {
    return since(this.poses, time).every(({ isFreeToAct }) => isFreeToAct);
  }

  startTick(): void {
    const { entity, scene } = this;
    const [vx, vy] = [scene.bodies.vx[entity], scene.bodies.vy[entity]];
    if (vx * vx + vy * vy >= VISIBLE_SPEED ** 2) {
      if (vx * this.vx + vy * this.vy < 0) this.reversals.push({ time: scene.world.time });
      this.vx = vx;
      this.vy = vy;
    }
    if (this.newAttacks.length > 0) this.newAttacks = [];
    if (this.newEvents.length > 0) this.newEvents = [];
    this.newBlast = undefined;
  }

  addAttack(kind: Attack["kind"], target: Entity): void {
    const { world } = this.scene;
    const attack = { time: world.time, kind, target: world.handle(target) };
    this.attacks.push(attack);
    this.newAttacks.push(attack);
  }

  addPose(): void {
    const { entity, scene } = this;
    const { time } = scene.world;
    const facing = scene.transforms.facing[entity];
    this.poses.push({ time, place: scene.placeOf(entity), facing, isFreeToAct: scene.isFreeToAct(entity) });
    if (this.poses[0].time > time - 2 * KEPT_SECONDS) return;
    this.poses = since(this.poses, time - KEPT_SECONDS);
    this.attacks = since(this.attacks, time - KEPT_SECONDS);
    this.hits = since(this.hits, time - KEPT_SECONDS);
    this.reversals = since(this.reversals, time - KEPT_SECONDS);
  }
}
