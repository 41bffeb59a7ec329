import { Blackboards, Hits, Keys, Trails } from "@populace/behavior";
import {
  Crossings,
  Enmity,
  type Entity,
  Factions,
  NO_ENTITY,
  Observers,
  placeOf,
  Store,
  Transforms,
} from "@populace/core";
import { Steering } from "@populace/steering";
import { Enemies } from "./enemies.js";
import { Senses } from "./senses.js";
import { Sight } from "./sight.js";
import { SIGHTINGS, Signal, SignalGroup } from "./signals.js";
import { FOODS, SCENTS, Sound } from "./sound-kinds.js";
import { Sounds } from "./sounds.js";

/** An enemy this near is kept track of even behind the NPC's back. */
const FELT_METRES = 8;
/** So that the choice does not flap, an enemy is given up only for one that is nearer by this share and by these metres. */
const RIVAL_SHARE = 0.7;
const RIVAL_METRES = 1;
/** And it is kept for this long after it was chosen, in view or not. */
const KEPT_SECONDS = 1.5;
/** For this long after a hit it may make an enemy of the attacker, which outlasts a flinch or a dash for cover. */
const REVENGE_SECONDS = 4;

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
  private readonly crossings = this.reads(Crossings);
  private readonly trails = this.reads(Trails);
  private readonly factions = this.reads(Factions);
  private readonly observers = this.reads(Observers);
  private readonly hits = this.reads(Hits);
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
    const seen = this.look(entity, heeded);
    if (!(heeded & Signal.NewEnemy)) return;
    const best = this.attackerToFight(entity, seen) || seen;
    if (!best || best === senses.enemyOf(entity)) return;
    this.enemies.take(entity, best);
    this.assessEnemy(entity);
  }

  /** Gives up its enemy for the best in view, or else for one that it remembers. Returns whether it has one now. */
  replaceEnemy(entity: Entity): boolean {
    const { enemies, senses } = this;
    // The fight is off, but there is no death to gloat over.
    if (enemies.stands(senses.enemyOf(entity))) senses.signals[entity] &= ~Signal.EnemyDead;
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
      radius === 0 ||
      this.observers.members().some((observer) => this.trails.distance(entity, observer, radius) <= radius)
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
    if ((senses.signals[entity] & SignalGroup.Damage) === 0)
      blackboards.write(entity, Keys.Disturbance, sound.entry ?? place);
  }

  private assessEnemy(entity: Entity): void {
    const { senses, sight, enemies, blackboards, world } = this;
    senses.signals[entity] &= ~OF_ENEMY;
    if (blackboards.read(entity, Keys.Enemy) === undefined) return;
    const enemy = senses.enemyOf(entity);
    if (!enemies.stands(enemy)) {
      senses.signals[entity] |= Signal.EnemyDead;
      if (enemy) blackboards.write(entity, Keys.LastKnownPosition, this.crossings.footingOf(enemy));
      return;
    }
    if (!senses.mayFight(entity, enemy)) {
      senses.signals[entity] |= Signal.EnemyDead;
      return;
    }
    senses.noteTarget(entity, enemy);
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
      blackboards.write(entity, Keys.LastKnownPosition, this.crossings.footingOf(enemy));
    }
    const exit = isTracked
      ? undefined
      : (this.trails.exitTaken(enemy, known, senses.enemySeenAt[entity]) ?? this.trails.deadEnd(entity, known));
    if (exit) blackboards.write(entity, Keys.LastKnownPosition, exit);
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
    const enemy = this.keptEnemy(entity);
    const enmities = factions.hostilityOf(entity);
    const towardsEnemy = enemy ? this.enmity(entity, enemy) : Enmity.None;
    let best = NO_ENTITY;
    for (let enmity: number = Enmity.Nemesis; enmity > Enmity.None; enmity--) {
      if (best && (heeded & SEEING[enmity]) === 0) continue;
      const kept = enmity === towardsEnemy ? enemy : NO_ENTITY;
      const within = kept ? this.rivalRange(entity, kept) : range;
      const near =
        within > 0 && enmities.includes(enmity) ? sight.nearest(entity, enmities, enmity, within) : NO_ENTITY;
      const rival = kept && near && sight.isShunned(entity, near) ? NO_ENTITY : near;
      const seen =
        this.noticed(entity, rival) || kept || (enmity === Enmity.Hate ? this.grudgeInView(entity) : NO_ENTITY);
      if (seen && (seen !== kept || senses.signals[entity] & Signal.SeeEnemy)) senses.signals[entity] |= SEEING[enmity];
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

  private isEnemyNew(entity: Entity): boolean {
    const { senses, world } = this;
    return world.tick - senses.enemyTakenAt[entity] < world.ticks(KEPT_SECONDS);
  }

  /** Its enemy, if that is in view or has only just been chosen. */
  private keptEnemy(entity: Entity): Entity {
    const signals = this.senses.signals[entity];
    const isKept = signals & Signal.SeeEnemy || (!(signals & Signal.EnemyDead) && this.isEnemyNew(entity));
    return isKept ? this.senses.enemyOf(entity) : NO_ENTITY;
  }

  /** How near another must be to take the place of the enemy that it has. */
  private rivalRange(entity: Entity, enemy: Entity): number {
    if (this.isEnemyNew(entity)) return 0;
    if (this.sight.isShunned(entity, enemy)) return this.senses.viewRange[entity];
    const distance = this.transforms.distance(entity, enemy);
    return Math.min(RIVAL_SHARE * distance, distance - RIVAL_METRES);
  }

  /** Whoever has just hurt it counts as in view, and is returned if it would then be chosen over the `best` that is. */
  private attackerToFight(entity: Entity, best: Entity): Entity {
    const { hits, world } = this;
    if (!hits.has[entity] || world.tick - hits.hitAt[entity] > world.ticks(REVENGE_SECONDS)) return NO_ENTITY;
    const attacker = hits.attackerOf(entity);
    if (attacker === best || !this.enemies.isFairGame(entity, attacker)) return NO_ENTITY;
    if (!best) return attacker;
    const isWorse = this.enmity(entity, attacker) < this.enmity(entity, best) || this.sight.isShunned(entity, attacker);
    return !isWorse && this.transforms.distance(entity, attacker) < this.rivalRange(entity, best)
      ? attacker
      : NO_ENTITY;
  }

  private enmity(entity: Entity, enemy: Entity): number {
    return this.factions.hostilityOf(entity)[this.factions.side[enemy]] || Enmity.Hate;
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
