import { Blackboards, Keys, subjectOf, Trails } from "@populace/behavior";
import {
  Attention,
  Detail,
  defineSystem,
  type Entity,
  Factions,
  type Place,
  SpatialIndex,
  Store,
  separationOf,
  Transforms,
  Vitals,
} from "@populace/core";
import { Fixtures, Rays, Rooms } from "@populace/navigation";
import { Perception, SENSE_SECONDS, Senses, Sight, Signal, Sound, Sounds } from "@populace/perception";
import { Beliefs, FADE_SECONDS } from "./beliefs.js";
import type { Fact } from "./facts.js";
import { Reports } from "./reports.js";
import type { Team } from "./team.js";
import { TeamMembers, Teams } from "./teams.js";

/** A member looks for further enemies (a sweep), and round for things (a survey), once in so many turns of its senses. */
const TURNS_PER_SWEEP = 3;
const TURNS_PER_SURVEY = 5;
/** While it has a threat, it looks for things this many times less often. */
const BUSY_FACTOR = 2;
const SURVEY_METRES = 14;
/** From here it can see into a container. */
const CLOSE_METRES = 1.8;
/** An enemy that the team placed this lately is not worth another ray. */
const FRESH_SECONDS = 0.15;
/** And one that it saw this lately is not made doubtful by being heard. */
const RECENT_SECONDS = 10;
const HEARD = 0.5;
/** An enemy that has been out of sight counts as this much further off, for each second, in the choice of the main threat. */
const METRES_PER_SECOND_UNSEEN = 3;
const LOYALTY_METRES = 2;
const PINNED_METRES = 2;

/** Feeds each team's knowledge from its members' senses. Only what differs from what is known costs a ray. */
export class Scouting extends Store {
  private readonly members = this.writes(TeamMembers);
  private readonly teams = this.writes(Teams);
  private readonly reports = this.writes(Reports);
  private readonly beliefs = this.reads(Beliefs);
  private readonly transforms = this.reads(Transforms);
  private readonly trails = this.reads(Trails);
  private readonly vitals = this.reads(Vitals);
  private readonly senses = this.reads(Senses);
  private readonly sight = this.reads(Sight);
  private readonly rays = this.reads(Rays);
  private readonly blackboards = this.writes(Blackboards);
  private readonly rooms = this.reads(Rooms);
  private readonly factions = this.reads(Factions);
  private readonly spatialIndex = this.reads(SpatialIndex);
  private readonly fixtures = this.reads(Fixtures);
  private readonly sounds = this.reads(Sounds);
  private readonly perception = this.reads(Perception);

  /** One member's turn. `beat` counts ticks, from a start that differs for each so that their work is spread out. */
  look(entity: Entity, beat: number, period: number): void {
    const { members, beliefs } = this;
    const isNew = members.hasLooked[entity] === 0;
    members.hasLooked[entity] = 1;
    const sweeps = isNew || beat % (period * TURNS_PER_SWEEP) === 0;
    this.watch(entity, this.teams.of(entity), sweeps);
    const turns = TURNS_PER_SURVEY * (members.threats[0][entity] ? BUSY_FACTOR : 1);
    if (isNew || beat % (period * turns) === 0) this.survey(entity);
    // What team-mates have reported can wait for a sweep. Its own new enemy, or being shot at, cannot.
    const isUrgent =
      (this.senses.signals[entity] & Signal.NewEnemy) !== 0 || this.world.tick - members.shotAt[entity] <= period;
    this.chooseThreat(entity, sweeps || isUrgent ? beliefs.pickThreats(entity) : beliefs.threatsTo(entity));
  }

  /** A hit gives its source away, and makes the room one to be wary of. */
  hurt(entity: Entity, amount: number, source: Entity): void {
    if (this.members.has[entity] === 0) return;
    const room = this.rooms.at(this.transforms.placeOf(entity));
    if (room) this.members.noteHarm(entity, room.key, amount);
    if (!source || !this.factions.isEnemy(entity, source)) return;
    this.members.shotAt[entity] = this.world.tick;
    this.reports.enemy(entity, source, 1);
  }

  /** Puts the shooter's enemies near that place under fire. */
  firedAt(shooter: Entity, aim: Place): void {
    const { world, members } = this;
    if (members.count === 0) return;
    for (let i = this.spatialIndex.near(aim, PINNED_METRES) - 1; i >= 0; i--) {
      const other = this.spatialIndex.entity[this.spatialIndex.found[i]];
      if (members.has[other] && this.factions.isHostile(shooter, other)) members.shotAt[other] = world.tick;
    }
  }

  /** Looks all round: for things, for what is no longer where it was, and for team-mates. */
  survey(entity: Entity): void {
    const { world, reports, members, transforms } = this;
    const team = this.teams.of(entity);
    const here = transforms.placeOf(entity);
    const room = this.rooms.at(here);
    if (room) team.noteOn(room.key).visitedAt = world.tick;
    this.correct(entity, team);
    let strength = 0;
    for (let i = 0, count = this.spatialIndex.allNear(here, SURVEY_METRES); i < count; i++) {
      const other = this.spatialIndex.entity[this.spatialIndex.found[i]];
      const kind = transforms.has[other] ? reports.appraiser.kindOf(other) : undefined;
      if (kind) {
        const isClose = kind !== "Item" && transforms.distance(entity, other) <= CLOSE_METRES;
        const known = team.about(world.serial[other]);
        const isNews = isClose || known?.kind !== kind || known.holder !== 0 || !reports.holds(team, known);
        if (isNews && this.seesPlace(entity, transforms.placeOf(other), other))
          reports.thing(entity, other, kind, isClose);
      } else if (members.has[other] && this.vitals.canAct(other) && this.teams.of(other) === team) {
        strength += this.vitals.health[other] * reports.appraiser.firepowerOf(other);
      }
    }
    members.strength[entity] = strength;
  }

  private correct(entity: Entity, team: Team): void {
    const { world } = this;
    const here = this.transforms.placeOf(entity);
    for (const index of [team.things, team.vendors]) {
      for (const fact of index.near(here, SURVEY_METRES)) {
        const isWrong =
          !this.reports.holds(team, fact) ||
          (fact.kind === "Vendor" && !this.vitals.canAct(world.resolve(fact.subject)));
        if (isWrong && this.seesPlace(entity, fact, 0)) team.erase(fact.id);
      }
    }
    for (const fact of team.doors.near(here, SURVEY_METRES)) {
      const door = world.resolve(fact.subject);
      if (!(door && this.fixtures.isSolid(door)) && this.seesPlace(entity, fact, door)) team.erase(fact.id);
    }
  }

  private watch(entity: Entity, team: Team, sweeps: boolean): void {
    const { senses, reports, world } = this;
    if (!senses.has[entity]) return;
    const enemy = senses.signals[entity] & Signal.SeeEnemy ? senses.enemyOf(entity) : 0;
    if (enemy) reports.enemy(entity, enemy, 1);
    for (const threat of this.beliefs.threatsTo(entity)) this.checkOn(entity, team, threat);
    if (!sweeps) return;
    const isStale = (other: Entity, seconds: number): boolean => {
      const known = team.about(world.serial[other]);
      return !known || known.certainty < 1 || this.beliefs.age(known) > seconds;
    };
    if (enemy || this.looksForItself(entity))
      for (const other of this.sight.several(entity, (each) => isStale(each, FRESH_SECONDS)))
        reports.enemy(entity, other, 1);
    const kinds = senses.hears[entity] & (Sound.Combat | Sound.Player);
    if (enemy || (senses.signals[entity] & Signal.HearSound) === 0) return;
    const noise = this.sounds.best(kinds, entity);
    const source = world.withId(noise?.source ?? 0);
    if (!source || !this.vitals.canAct(source) || !this.factions.isHostile(entity, source)) return;
    reports.enemy(entity, source, isStale(source, RECENT_SECONDS) ? HEARD : 1);
  }

  /** Senses that a schedule drives take no enemy unless that would interrupt it. The team is told all the same. */
  private looksForItself(entity: Entity): boolean {
    return (
      this.senses.driven[entity] === 1 &&
      this.blackboards.read(entity, Keys.Prisoner) !== true &&
      this.perception.isWatched(entity)
    );
  }

  /** Notices that a threat has fallen, may no longer be attacked, has left by a portal or a link, or has vanished from plain view. */
  private checkOn(entity: Entity, team: Team, threat: Fact): void {
    const { transforms, reports } = this;
    const enemy = this.world.resolve(threat.subject);
    if (enemy && this.vitals.canAct(enemy)) {
      const exit = this.trails.exitTaken(enemy, threat, threat.tick) ?? this.trails.deadEnd(entity, threat);
      if (!this.beliefs.mayFight(entity, threat)) team.erase(threat.id);
      else if (exit) team.moveEnemy(threat, exit);
      return;
    }
    if (!this.seesPlace(entity, enemy ? transforms.placeOf(enemy) : threat, enemy)) return;
    const kind = enemy ? reports.appraiser.kindOf(enemy) : undefined;
    if (kind) reports.thing(entity, enemy, kind, false);
    else if (enemy) reports.enemy(entity, enemy, 1);
    else team.erase(threat.id);
  }

  private chooseThreat(entity: Entity, threats: readonly Fact[]): void {
    const { blackboards, beliefs } = this;
    const before = blackboards.read(entity, Keys.Threat);
    if (threats.length === 0 && before === undefined) return;
    const here = this.transforms.placeOf(entity);
    const seen = this.senses.signals[entity] & Signal.SeeEnemy ? this.world.serial[this.senses.enemyOf(entity)] : 0;
    let main: Fact | undefined;
    let least = Infinity;
    for (const threat of threats) {
      const distance =
        threat.id === seen ? 0 : separationOf(here, threat) + METRES_PER_SECOND_UNSEEN * beliefs.age(threat);
      const rank = distance - (threat.id === subjectOf(before) ? LOYALTY_METRES : 0);
      if (rank >= least) continue;
      least = rank;
      main = threat;
    }
    blackboards.write(
      entity,
      Keys.Threat,
      main && { entity: main.subject, surface: main.surface, x: main.x, y: main.y, z: main.z },
    );
  }

  private seesPlace(entity: Entity, place: Place, thing: Entity): boolean {
    const here = this.transforms.placeOf(entity);
    return this.transforms.distanceTo(entity, place) < 1 || this.rays.canSee(here, place, thing);
  }

  /** Drops the enemies that have not been placed for too long, and the markers that have run out. */
  expire(team: Team): void {
    for (const fact of team.enemies.all.filter((each) => this.beliefs.age(each) >= FADE_SECONDS)) team.erase(fact.id);
    team.markers = team.markers.filter(({ until }) => until > this.world.tick);
  }
}

export const scoutSystem = defineSystem({
  name: "scout",
  phase: "senses",
  reads: { vitals: Vitals, attention: Attention },
  writes: { members: TeamMembers, teams: Teams, scouting: Scouting },
  update({ members, teams, vitals, attention, scouting }, world) {
    if (world.tick % world.ticks(1) === 0) for (const team of teams.all()) scouting.expire(team);
    const period = world.ticks(SENSE_SECONDS);
    for (const entity of members.members()) {
      const beat = world.tick + world.serial[entity];
      if (beat % period !== 0 && members.hasLooked[entity]) continue;
      if (vitals.canAct(entity) && attention.detail[entity] !== Detail.Asleep) scouting.look(entity, beat, period);
    }
  },
});
