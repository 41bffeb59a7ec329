import type { Npc } from "@populace/behavior";
import { Blackboards, DEFAULTS, FAR, Hits, Keys, subjectOf } from "@populace/behavior";
import type { Key } from "@populace/content";
import {
  Bodies,
  type Entity,
  Factions,
  length,
  type Place,
  placeAt,
  SpatialIndex,
  Store,
  separationOf,
  Transforms,
  Vitals,
} from "@populace/core";
import {
  AgentProfiles,
  type CoverSpot,
  Fixtures,
  LONGEST_WALK_METRES,
  type Outlet,
  Portals,
  type Room,
  Rooms,
} from "@populace/navigation";
import { Senses, Sight } from "@populace/perception";
import type { FactIndex } from "./fact-index.js";
import type { Fact } from "./facts.js";
import { Reports } from "./reports.js";
import type { Team } from "./team.js";
import { MAX_THREATS, TeamMembers, Teams } from "./teams.js";

/** An enemy this near, that was seen or felt this lately, is a threat. */
export const THREAT_METRES = 30;
const THREAT_SECONDS = 10;
const NO_FACTS: readonly Fact[] = [];
/** By then nothing is left of the belief that an enemy is where it was. */
export const FADE_SECONDS = 30;

/**
 * Reads a team's knowledge on behalf of one of its NPCs. One that is no `TeamMember` gathers none, so it takes the
 * world as it is: an entity under a key as it stands now, and the enemies in its sight as its threats.
 */
export class Beliefs extends Store {
  private readonly teams = this.reads(Teams);
  private readonly transforms = this.reads(Transforms);
  private readonly members = this.reads(TeamMembers);
  private readonly portals = this.reads(Portals);
  private readonly agentProfiles = this.reads(AgentProfiles);
  private readonly rooms = this.reads(Rooms);
  private readonly reports = this.reads(Reports);
  private readonly bodies = this.reads(Bodies);
  private readonly fixtures = this.reads(Fixtures);
  private readonly spatialIndex = this.reads(SpatialIndex);
  private readonly sight = this.reads(Sight);
  private readonly factions = this.reads(Factions);
  private readonly senses = this.reads(Senses);
  private readonly blackboards = this.reads(Blackboards);
  private readonly hits = this.reads(Hits);
  private readonly vitals = this.reads(Vitals);

  team({ eid }: Npc): Team {
    return this.teams.of(eid);
  }

  about(npc: Npc, key: Key): Fact | undefined {
    return this.recorded(npc, key) ?? (this.members.has[npc.eid] ? undefined : this.asItIs(npc, key));
  }

  /** As `about`, but only what the team has learnt. */
  recorded(npc: Npc, key: Key): Fact | undefined {
    const id = subjectOf(npc.blackboard.target(key));
    return id > 0 ? this.teams.of(npc.eid).about(id) : undefined;
  }

  /** Where the key says or, for an enemy, where the team has last placed it. */
  place(npc: Npc, key: Key): Place | undefined {
    const fact = this.recorded(npc, key);
    return fact?.kind === "Enemy" ? fact : npc.blackboard.point(key);
  }

  /** Where the NPC is or, in a plan, will be by then. */
  here({ blackboard }: Npc): Place {
    return blackboard.point(Keys.OwnerCoordinates) as Place;
  }

  /** From where the NPC will be. What is far off in a straight line may be near by a portal. */
  distanceTo(npc: Npc, place: Place): number {
    const agent = this.portals.hasShortCuts ? this.agentProfiles.of(npc.eid) : undefined;
    return this.portals.distance(this.here(npc), place, LONGEST_WALK_METRES, agent);
  }

  room(npc: Npc, key: Key): Room | undefined {
    const place = this.place(npc, key);
    return place && this.rooms.at(place);
  }

  /** The living enemies that the team believes to be within range, also by way of the portals and links that the NPC may take. */
  enemiesNear(npc: Npc, range: number): Fact[] {
    const facts = this.enemiesWithin(npc.eid, this.here(npc), range);
    return facts.filter((fact) => fact.health > 0 && this.mayFight(npc.eid, fact));
  }

  knowsOfLocks(npc: Npc): boolean {
    return this.team(npc).doors.size > 0;
  }

  secondsSinceVisit(npc: Npc, room: Room | undefined): number {
    const tick = room && this.team(npc).rooms.get(room.key)?.visitedAt;
    return tick ? (this.world.tick - tick) * this.world.dt : FAR;
  }

  areMates(one: Entity, other: Entity): boolean {
    return this.teams.of(one) === this.teams.of(other);
  }

  factsIn(room: Room, index: FactIndex): Fact[] {
    const { surface, left, top, right, bottom } = room;
    const near = index.near(
      placeAt(surface, (left + right) / 2, (top + bottom) / 2, room.z),
      length(right - left, bottom - top) / 2,
    );
    return near.filter((fact) => this.rooms.at(fact) === room);
  }

  /** In the room of that place, and in those beside it. */
  coverNear(place: Place, metres: number): CoverSpot[] {
    const own = this.rooms.at(place);
    const near = new Set(
      own && [own, ...own.exits.flatMap((exit) => (separationOf(place, exit) < metres ? exit.to : []))],
    );
    const spots: CoverSpot[] = [];
    for (const room of near)
      for (const spot of this.rooms.coverIn(room))
        if (this.transforms.overlaps.distance(place, spot) <= metres) spots.push(spot);
    return spots;
  }

  age({ tick }: Fact): number {
    return (this.world.tick - tick) * this.world.dt;
  }

  confidence(fact: Fact): number {
    return fact.kind === "Enemy" ? fact.certainty * Math.max(0, 1 - this.age(fact) / FADE_SECONDS) : fact.certainty;
  }

  isThreatening(fact: Fact): boolean {
    return fact.health > 0 && fact.certainty === 1 && this.age(fact) <= THREAT_SECONDS;
  }

  /** The nearest few as of its last look, nearest first. */
  threatsTo(entity: Entity): readonly Fact[] {
    const { threats } = this.members;
    if (threats[0][entity] === 0) return this.members.has[entity] ? NO_FACTS : this.enemiesInSight(entity);
    const team = this.teams.of(entity);
    const facts: Fact[] = [];
    for (let rank = 0; rank < MAX_THREATS && threats[rank][entity] !== 0; rank++) {
      const fact = team.about(threats[rank][entity]);
      if (fact?.kind === "Enemy" && this.isThreatening(fact)) facts.push(fact);
    }
    return facts;
  }

  /** Picks its threats afresh from all that the team knows. */
  pickThreats(entity: Entity): readonly Fact[] {
    const facts = this.nearestThreats(entity);
    for (let rank = 0; rank < MAX_THREATS; rank++)
      this.members.threats[rank][entity] = rank < facts.length ? facts[rank].id : 0;
    return facts;
  }

  private asItIs(npc: Npc, key: Key): Fact | undefined {
    const subject = npc.blackboard.entity(key);
    if (!subject) return undefined;
    const otherwise = this.bodies.has[subject] ? "Enemy" : this.fixtures.has[subject] ? "Door" : "Item";
    return this.reports.draft(subject, this.reports.appraiser.kindOf(subject) ?? otherwise, npc.eid);
  }

  /** By its senses or, with none, all round within `VisionRadius`. */
  private enemiesInSight(entity: Entity): Fact[] {
    const { world, transforms, spatialIndex: index, sight, factions } = this;
    const hasSenses = this.senses.has[entity] === 1;
    const vision = Number(this.blackboards.read(entity, Keys.VisionRadius) ?? DEFAULTS[Keys.VisionRadius]) || 0;
    const count = index.around(entity, Math.min(THREAT_METRES, hasSenses ? Infinity : vision));
    const enemies = Array.from({ length: count }, (_, at) => index.entity[index.found[at]])
      .filter((other) => other !== entity && this.vitals.canAct(other) && factions.isHostile(entity, other))
      .filter((other) => !this.blackboards.isUntargetable(other, entity))
      .sort(
        (a, b) => transforms.distance(entity, a) - transforms.distance(entity, b) || world.serial[a] - world.serial[b],
      );
    const facts: Fact[] = [];
    for (const enemy of enemies) {
      if (facts.length === MAX_THREATS) break;
      if (hasSenses ? sight.sees(entity, enemy) : sight.hasLine(entity, enemy))
        facts.push(this.reports.draft(enemy, "Enemy", entity));
    }
    return facts;
  }

  /** False once the enemy may not be attacked, or is one no longer. A game may give it an `Enemy` that never was. */
  mayFight(entity: Entity, { subject }: Fact): boolean {
    const enemy = this.world.resolve(subject);
    if (!enemy) return true;
    const isEnemy = this.factions.isEnemy(entity, enemy) || this.senses.enemyOf(entity) === enemy;
    return isEnemy && this.senses.mayFight(entity, enemy);
  }

  private enemiesWithin(entity: Entity, here: Place, range: number): Fact[] {
    const { enemies } = this.teams.of(entity);
    let facts = enemies.near(here, range);
    if (facts.length < enemies.size)
      for (const { place, metres } of this.outletsFor(entity, here, range))
        facts = [...new Set([...facts, ...enemies.near(place, range - metres)])];
    return facts;
  }

  private outletsFor(entity: Entity, here: Place, range: number): readonly Outlet[] {
    return this.portals.hasShortCuts ? this.portals.outletsFrom(here, range, this.agentProfiles.of(entity)) : [];
  }

  /** Whoever has lately hurt it is a threat from any distance. */
  private nearestThreats(entity: Entity): Fact[] {
    const team = this.teams.of(entity);
    const here = this.transforms.placeOf(entity);
    const attacker = this.hits.has[entity] ? team.about(this.world.serial[this.hits.attackerOf(entity)]) : undefined;
    const near = this.enemiesWithin(entity, here, THREAT_METRES);
    const threats: Fact[] = [];
    const distances: number[] = [];
    for (const fact of attacker?.kind === "Enemy" && !near.includes(attacker) ? [...near, attacker] : near) {
      if (!this.isThreatening(fact)) continue;
      const distance = separationOf(here, fact);
      if (distance >= distances[MAX_THREATS - 1] || !this.mayFight(entity, fact)) continue;
      let at = threats.length;
      for (; at > 0 && distances[at - 1] > distance; at--) {
        threats[at] = threats[at - 1];
        distances[at] = distances[at - 1];
      }
      threats[at] = fact;
      distances[at] = distance;
      if (threats.length > MAX_THREATS) threats.pop();
    }
    return threats;
  }
}
