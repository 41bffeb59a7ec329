import { type Blackboard, Brains, Keys, Npc } from "@populace/behavior";
import {
  Airborne,
  Attention,
  atan2,
  Bodies,
  Crossings,
  Detail,
  type Entity,
  Factions,
  Life,
  NO_ENTITY,
  Observers,
  type Place,
  Possessed,
  SpatialIndex,
  Transforms,
  Vitals,
  type World,
  wrapAngle,
} from "@populace/core";
import { Grenades, Guns, MeleeWeapons } from "@populace/gameplay";
import { Collider } from "@populace/navigation";
import { LinkQueues, Steering } from "@populace/steering";
import { Floor } from "./floor.js";

/** What anyone who watched the world could tell of its bodies now. It never looks into a brain. */
export class Scene {
  readonly floor: Floor;
  readonly transforms: Transforms;
  readonly bodies: Bodies;
  readonly vitals: Vitals;
  readonly factions: Factions;
  readonly guns: Guns;
  readonly melee: MeleeWeapons;
  readonly grenades: Grenades;
  /** Players, and whatever else keeps the world awake. */
  readonly observers: Observers;
  readonly brains: Brains;
  private readonly airborne: Airborne;
  private readonly crossings: Crossings;
  private readonly linkQueues: LinkQueues;
  private readonly attention: Attention;
  private readonly possessed: Possessed;
  readonly steering: Steering;
  private readonly collider: Collider;
  private readonly index: SpatialIndex;
  private readonly npc: Npc;

  constructor(readonly world: World) {
    this.floor = new Floor(world);
    this.transforms = world.use(Transforms);
    this.bodies = world.use(Bodies);
    this.vitals = world.use(Vitals);
    this.factions = world.use(Factions);
    this.guns = world.use(Guns);
    this.melee = world.use(MeleeWeapons);
    this.grenades = world.use(Grenades);
    this.observers = world.use(Observers);
    this.brains = world.use(Brains);
    this.airborne = world.use(Airborne);
    this.crossings = world.use(Crossings);
    this.linkQueues = world.use(LinkQueues);
    this.attention = world.use(Attention);
    this.possessed = world.use(Possessed);
    this.steering = world.use(Steering);
    this.collider = world.use(Collider);
    this.index = world.use(SpatialIndex);
    this.npc = world.use(Npc);
  }

  placeOf(entity: Entity): Place {
    return this.transforms.placeOf(entity);
  }

  /** It is good until the next call. */
  blackboardOf(entity: Entity): Blackboard {
    return this.npc.focus(entity).blackboard;
  }

  isAlive(entity: Entity): boolean {
    return this.bodies.has[entity] === 1 && this.vitals.life[entity] === Life.Alive;
  }

  /** Whether it is an NPC that is awake, takes no orders from outside, and is not kept from acting. */
  isFreeToAct(entity: Entity): boolean {
    if (!this.brains.has[entity] || this.brains.disabled[entity] || !this.vitals.canAct(entity)) return false;
    if (this.possessed.has[entity] || this.steering.ordered[entity] || this.airborne.has[entity]) return false;
    if (this.crossings.has[entity] || this.linkQueues.waits(entity)) return false;
    if (this.attention.detail[entity] === Detail.Asleep) return false;
    const blackboard = this.blackboardOf(entity);
    return !blackboard.isSet(Keys.Prisoner) && !blackboard.isSet(Keys.InContainer);
  }

  canMove(entity: Entity): boolean {
    return this.bodies.speed[entity] > 0 && !this.blackboardOf(entity).isSet(Keys.Buckled);
  }

  /** Whether it rests against a door, a window or the like, which it may be busy getting past. */
  isAtObstacle(entity: Entity): boolean {
    return this.collider.fixtureTouched(entity) !== NO_ENTITY;
  }

  hasGunOrMeleeWeapon(entity: Entity): boolean {
    return Boolean(this.melee.wieldedBy(entity) || this.guns.loadedGunOf(entity));
  }

  isArmed(entity: Entity): boolean {
    return this.hasGunOrMeleeWeapon(entity) || this.grenades.hasOne(entity);
  }

  /** By its factions, or by a grudge. */
  isHostile(entity: Entity, other: Entity): boolean {
    return this.factions.isEnemy(entity, other);
  }

  areEnemies(one: Entity, other: Entity): boolean {
    return this.isHostile(one, other) || this.isHostile(other, one);
  }

  /** The flag that forbids attacks on it, if one is set. */
  protectionOf(entity: Entity): "InContainer" | "NoTarget" | undefined {
    const blackboard = this.blackboardOf(entity);
    if (blackboard.isSet(Keys.InContainer)) return "InContainer";
    return blackboard.isSet(Keys.NoTarget) ? "NoTarget" : undefined;
  }

  isLegalTarget(entity: Entity, target: Entity): boolean {
    if (target === entity || !this.isAlive(target) || !this.isHostile(entity, target)) return false;
    return !this.protectionOf(target) && !this.blackboardOf(target).isSet(Keys.Prisoner);
  }

  /** The other living bodies whose centres are within so many metres. */
  bodiesNear(entity: Entity, metres: number): Entity[] {
    const { index } = this;
    if (index.isOutOfDate) index.rebuild();
    const found: Entity[] = [];
    for (let i = index.near(this.placeOf(entity), metres) - 1; i >= 0; i--) {
      const other = index.entity[index.found[i]];
      if (other !== entity && this.isAlive(other)) found.push(other);
    }
    return found.sort((a, b) => this.world.serial[a] - this.world.serial[b]);
  }

  /** The other living bodies whose edges are within so many metres of its own. */
  bodiesBeside(entity: Entity, metres: number): Entity[] {
    const furthest = this.bodies.radius[entity] + this.bodies.largestRadius + metres;
    return this.bodiesNear(entity, furthest).filter((other) => this.gapBetween(entity, other) <= metres);
  }

  /** From edge to edge. */
  gapBetween(entity: Entity, other: Entity): number {
    return this.transforms.distance(entity, other) - this.bodies.radius[entity] - this.bodies.radius[other];
  }

  /** The radians by which it faces away from the other. */
  angleTo(entity: Entity, other: Entity): number {
    const { x, y, facing } = this.transforms;
    return Math.abs(wrapAngle(atan2(y[other] - y[entity], x[other] - x[entity]) - facing[entity]));
  }

  /** Whether a shot would get there, and the other is not crouched behind low cover. */
  hasLineOfFire(entity: Entity, other: Entity): boolean {
    const { rays } = this.floor;
    return rays.reaches(entity, other) && !rays.isSheltered(other, this.placeOf(other), this.placeOf(entity));
  }
}
