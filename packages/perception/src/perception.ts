import { Blackboards, Keys } from "@populace/behavior";
import { Enmity, type Entity, Factions, NO_ENTITY, Observers, placeOf, Store, Transforms } from "@populace/core";
import { Steering } from "@populace/steering";
import { Enemies } from "./enemies.js";
import { Senses } from "./senses.js";
import { Sight } from "./sight.js";
import { SIGHTINGS, Signal, SignalGroup } from "./signals.js";
import { FOODS, SCENTS, Sound } from "./sound-kinds.js";
import { Sounds } from "./sounds.js";

/** An enemy this near is kept track of even behind the NPC's back. */
const FELT_METRES = 8;
/** An enemy in view is given up only for one that is this much nearer, or the choice would flap. */
const RIVAL_SHARE = 0.7;

const OF_ENEMY = Signal.SeeEnemy | Signal.Occluded | Signal.EnemyDead | Signal.TooFar | Signal.EnemyFacingMe;
/** What each turn of the senses works out afresh. */
export const SENSED =
  OF_ENEMY | SIGHTINGS | Signal.HearSound | Signal.HearDanger | Signal.Smell | Signal.SmellFood | Signal.Moving;
const FLEETING = SignalGroup.Damage | Signal.NewEnemy | Signal.NoFire | Signal.Provoked | Signal.Landed;
/** By `Enmity`. */
const SEEING = [0, Signal.SeeDislike, Signal.SeeHate, Signal.SeeNemesis];
const EVERYTHING = -1;

/** Passes on what one NPC has found out to others, such as its squad. */
export interface EnemySharing {
  /** After a turn of the senses that the NPC began with no enemy. */
  shareEnemy(entity: Entity): void;
  /** After it has looked for its enemy. `isTracked` says whether it now knows where that is. */
  shareSighting(entity: Entity, enemy: Entity, isTracked: boolean): void;
}

/** One turn of an NPC's senses: it looks, listens, and chooses and tracks its enemy. */
export class Perception extends Store {
  sharing: EnemySharing | undefined;

  private readonly transforms = this.reads(Transforms);
  private readonly factions = this.reads(Factions);
  private readonly observers = this.reads(Observers);
  private readonly steering = this.reads(Steering);
  private readonly blackboards = this.writes(Blackboards);
  private readonly senses = this.writes(Senses);
  private readonly sight = this.reads(Sight);
  private readonly sounds = this.reads(Sounds);
  private readonly enemies = this.writes(Enemies);

  /** One turn for an NPC whose brain does not run its senses itself. */
  senseAll(entity: Entity): void {
    const { senses } = this;
    if (this.world.tick > senses.freshUntil[entity]) senses.signals[entity] &= ~FLEETING;
    const hadEnemy = senses.enemyOf(entity) !== NO_ENTITY;
    this.sense(entity, EVERYTHING, EVERYTHING);
    if (senses.signals[entity] & Signal.EnemyDead) this.replaceEnemy(entity);
    if (!hadEnemy) this.sharing?.shareEnemy(entity);
  }

  /** `heeded` masks the signals to work out; the enemy changes only if it has `NewEnemy`. `kinds` masks the sounds to listen for. */
  sense(entity: Entity, heeded: number, kinds: number): void {
    const { senses, steering } = this;
    senses.signals[entity] &= ~SENSED;
    if (steering.has[entity] && !steering.isHolding(entity)) senses.signals[entity] |= Signal.Moving;
    if (this.blackboards.read(entity, Keys.Enemy) === undefined && !this.isWatched(entity)) return;
    this.listen(entity, kinds & senses.hears[entity]);
    if (this.blackboards.read(entity, Keys.Prisoner) === true) {
      // It could never see the enemy again, nor learn of its death.
      this.enemies.drop(entity);
      return;
    }
    this.assessEnemy(entity);
    if ((heeded & (SIGHTINGS | Signal.NewEnemy)) === 0) return;
    const best = this.look(entity, heeded);
    if (!(heeded & Signal.NewEnemy) || !best || best === senses.enemyOf(entity)) return;
    this.enemies.take(entity, best);
    this.assessEnemy(entity);
  }

  /** Gives up its enemy for the best in view, or else for one that it remembers. Returns whether it has one now. */
  replaceEnemy(entity: Entity): boolean {
    const { enemies, senses } = this;
    enemies.drop(entity);
    senses.signals[entity] &= ~Signal.SeeEnemy;
    const best = this.look(entity, 0);
    if (best) enemies.take(entity, best);
    else if (!enemies.recall(entity)) return false;
    this.assessEnemy(entity);
    return true;
  }

  /** False while it has a wake radius, and no observer is within it. */
  isWatched(entity: Entity): boolean {
    const radius = this.senses.wakeRadius[entity];
    return (
      radius === 0 || this.observers.members().some((observer) => this.transforms.distance(entity, observer) <= radius)
    );
  }

  private listen(entity: Entity, kinds: number): void {
    const { senses, sounds, blackboards } = this;
    senses.heard[entity] = 0;
    if (kinds === 0) return;
    const isHungry = this.world.tick >= senses.hungryFrom[entity];
    const sound = sounds.best(kinds & ~SCENTS, entity);
    const scent = sounds.best(kinds & SCENTS & (isHungry ? EVERYTHING : ~FOODS), entity);
    if (scent) {
      senses.signals[entity] |= Signal.Smell | (scent.kind & FOODS ? Signal.SmellFood : 0);
      blackboards.write(entity, Keys.BestScent, placeOf(scent));
    }
    if (!sound) return;
    const place = placeOf(sound);
    senses.heard[entity] = sound.kind;
    senses.signals[entity] |= Signal.HearSound | (sound.kind === Sound.Danger ? Signal.HearDanger : 0);
    blackboards.write(entity, Keys.BestSound, place);
    blackboards.write(entity, Keys.BestSoundRadius, sound.radius);
    // A hit outranks a sound as what to turn to.
    if ((senses.signals[entity] & SignalGroup.Damage) === 0) blackboards.write(entity, Keys.Disturbance, place);
  }

  private assessEnemy(entity: Entity): void {
    const { senses, sight, enemies, blackboards, world } = this;
    senses.signals[entity] &= ~OF_ENEMY;
    if (blackboards.read(entity, Keys.Enemy) === undefined) return;
    const enemy = senses.enemyOf(entity);
    if (!enemies.stands(enemy)) {
      senses.signals[entity] |= Signal.EnemyDead;
      if (enemy) blackboards.write(entity, Keys.LastKnownPosition, this.transforms.placeOf(enemy));
      return;
    }
    const distance = this.transforms.distance(entity, enemy);
    const hasLine = sight.hasLine(entity, enemy);
    const sees = hasLine && sight.mayNotice(entity, enemy);
    senses.signals[entity] |=
      (hasLine ? 0 : Signal.Occluded) |
      (sees ? Signal.SeeEnemy : 0) |
      (sees && sight.isInCone(enemy, entity) ? Signal.EnemyFacingMe : 0) |
      (distance >= senses.farRange[entity] ? Signal.TooFar : 0);
    const known = enemies.lastKnown(entity);
    const isTracked = sees || (hasLine && distance <= FELT_METRES) || !known;
    if (isTracked) senses.enemySeenAt[entity] = world.tick;
    if (isTracked && (!known || this.transforms.distanceTo(enemy, known) > 0)) {
      blackboards.write(entity, Keys.LastKnownPosition, this.transforms.placeOf(enemy));
    }
    this.sharing?.shareSighting(entity, enemy, isTracked);
    const patience = senses.forgetAfter[entity];
    if (patience > 0 && (world.tick - senses.enemySeenAt[entity]) * world.dt > patience) {
      enemies.drop(entity);
      senses.signals[entity] &= ~OF_ENEMY;
    }
  }

  /** Raises the `See…` signals, and returns the nearest enemy in view among those of the strongest enmity. */
  private look(entity: Entity, heeded: number): Entity {
    const { senses, sight, factions } = this;
    const range = senses.viewRange[entity];
    const enemy = senses.signals[entity] & Signal.SeeEnemy ? senses.enemyOf(entity) : NO_ENTITY;
    const enmities = factions.hostilityOf(entity);
    const towardsEnemy = enemy ? enmities[factions.side[enemy]] || Enmity.Hate : Enmity.None;
    let best = NO_ENTITY;
    for (let enmity: number = Enmity.Nemesis; enmity > Enmity.None; enmity--) {
      if (best && (heeded & SEEING[enmity]) === 0) continue;
      const kept = enmity === towardsEnemy ? enemy : NO_ENTITY;
      const within = kept ? RIVAL_SHARE * this.transforms.distance(entity, kept) : range;
      const rival = enmities.includes(enmity) ? sight.nearest(entity, enmities, enmity, within) : NO_ENTITY;
      const seen =
        this.noticed(entity, rival) || kept || (enmity === Enmity.Hate ? this.grudgeInView(entity) : NO_ENTITY);
      if (seen) senses.signals[entity] |= SEEING[enmity];
      best ||= seen;
    }
    const fears = factions.fearsOf(entity);
    if (heeded & Signal.SeeFear && fears.includes(1) && sight.nearest(entity, fears, 1, range))
      senses.signals[entity] |= Signal.SeeFear;
    if (
      heeded & Signal.SeePlayer &&
      this.observers
        .members()
        .some((other) => other !== entity && sight.sees(entity, other) && this.noticed(entity, other))
    ) {
      senses.signals[entity] |= Signal.SeePlayer;
    }
    return best;
  }

  /** Returns `other`, unless that is a player who has yet to face an NPC with `WaitTillSeen`. */
  private noticed(entity: Entity, other: Entity): Entity {
    if (!other || !this.observers.has[other] || this.blackboards.read(entity, Keys.WaitTillSeen) !== true) return other;
    if (!this.sight.isInCone(other, entity)) return NO_ENTITY;
    this.blackboards.write(entity, Keys.WaitTillSeen, undefined);
    return other;
  }

  private grudgeInView(entity: Entity): Entity {
    for (const { against } of this.factions.grudgesOf(entity)) {
      const other = this.world.resolve(against);
      if (other && this.sight.sees(entity, other)) return other;
    }
    return NO_ENTITY;
  }
}
