import { DEFAULTS, Hits, Keys, Npc } from "@populace/behavior";
import { Component, type Entity, length, type Place, separationOf } from "@populace/core";
import { Rays } from "@populace/navigation";
import { CoverFinder, coverRules } from "@populace/tactics";
import { CLOSING_SHARE } from "../combat/ranged.js";
import { Guns, MeleeWeapons } from "../combat/weapons.js";
import { Evading } from "./evading.js";

/** How long its brain has to answer a hit, beyond its gun's cooldown. It is enough for a reload. */
const PATIENCE_SECONDS = 3;
/** For this long after the last hit it keeps out of the line of fire of an attacker that it cannot get at. */
const WARY_SECONDS = 60;
/** After a search for cover, it makes no other for this long. */
const RETRY_SECONDS = 1;
/** In one round. Those that are passed over try again at their next hit. */
const MAX_SEARCHES = 12;
const ROUNDS_PER_REVIEW = 5;
/** A move that ends this near to where it could attack from counts as closing in. */
const SLACK_METRES = 3;
const MOVING_SPEED = 0.3;
const SPACING_METRES = 0.8;
const COVER = coverRules.parse({ mode: "Shielded", spacing: SPACING_METRES, margin: 0.45, sidestep: false });

/**
 * NPCs that have been hurt by an enemy which they do not answer. Such an NPC runs for cover, and if it has no way to
 * get at that enemy, it then keeps out of its line of fire.
 */
export class AttackerEvasion extends Component {
  readonly savedAs = "wary";
  /** The attacker that it cannot get at, until the tick `waryUntil`. */
  private readonly sniper = this.handles("sniper");
  private readonly waryUntil = this.integers("waryUntil");
  /** The metres within which that attacker is known to be dangerous. */
  readonly dangerRange: Float64Array = this.floats("dangerRange");
  private readonly searchedAt = this.integers("searchedAt");

  private readonly npc = this.writes(Npc);
  private readonly hits = this.writes(Hits);
  private readonly evading = this.writes(Evading);
  private readonly coverFinder = this.writes(CoverFinder);
  private readonly guns = this.reads(Guns);
  private readonly weapons = this.reads(MeleeWeapons);
  private readonly rays = this.reads(Rays);

  sniperOf(entity: Entity): Entity {
    return this.world.resolve(this.sniper[entity]);
  }

  /** Runs once in so many ticks. */
  run(period: number): void {
    const { hits, world } = this;
    const round = world.tick / period;
    const isDue = (entity: Entity): boolean => (round + world.serial[entity]) % ROUNDS_PER_REVIEW === 0;
    const settled = world.tick - world.ticks(RETRY_SECONDS);
    let searches = 0;
    for (const entity of hits.members()) {
      const since = hits.unansweredSince[entity];
      if (since === 0) continue;
      const isJustHit = hits.hitAt[entity] >= world.tick - period;
      if (isJustHit && searches < MAX_SEARCHES && this.mayNeedCover(entity))
        searches += +this.react(this.npc.focus(entity));
      if (since <= settled && isDue(entity) && this.isResponding(this.npc.focus(entity))) hits.answer(entity);
    }
    for (const entity of this.members()) if (isDue(entity)) this.review(this.npc.focus(entity));
  }

  /** One with a gun first gets time to fire back from where it is. */
  private mayNeedCover(entity: Entity): boolean {
    const { world } = this;
    if (this.has[entity]) return world.tick - this.searchedAt[entity] >= world.ticks(RETRY_SECONDS);
    return !this.guns.wieldedBy(entity) || this.isOverdue(entity);
  }

  /** Returns whether it searched for cover. */
  private react(npc: Npc): boolean {
    const { hits, world } = this;
    const { eid, transforms } = npc;
    const attacker = hits.attackerOf(eid);
    if (!this.isThreat(npc, attacker) || this.evading.has[eid] || !this.evading.isAble(npc)) return false;
    // A grenade may have hurt it round a corner.
    if (!this.rays.reaches(attacker, eid)) return false;
    // However slow its blows, one that has its attacker in reach stands and fights.
    if (this.weapons.canStrike(eid, attacker) && !npc.blackboards.isUntargetable(attacker, npc.eid)) return false;
    const canAnswer = this.canGetAt(npc, attacker);
    if (canAnswer && (!this.isOverdue(eid) || this.isResponding(npc))) return false;
    this.add(eid);
    this.searchedAt[eid] = world.tick;
    const range = Number(npc.blackboards.read(attacker, Keys.RangedRange) ?? DEFAULTS[Keys.RangedRange]) || 0;
    this.dangerRange[eid] = Math.max(range, transforms.distance(eid, attacker)) + 1;
    const spot = this.findCover(npc, attacker);
    if (!spot) return true;
    this.sniper[eid] = world.handle(canAnswer ? 0 : attacker);
    this.waryUntil[eid] = world.tick + world.ticks(WARY_SECONDS);
    this.evading.runTo(eid, spot, "attacker");
    return true;
  }

  private review(npc: Npc): void {
    const { eid } = npc;
    const { world } = this;
    const sniper = this.sniperOf(eid);
    const isWary = world.tick < this.waryUntil[eid] && this.isThreat(npc, sniper) && !this.canGetAt(npc, sniper);
    // Another enemy that has come to it must be fought, wherever that leads.
    const attacker = this.hits.attackerOf(eid);
    const isBeset = attacker && attacker !== sniper;
    if ((!isWary || isBeset) && world.tick - this.searchedAt[eid] >= world.ticks(RETRY_SECONDS)) this.remove(eid);
  }

  private isThreat({ eid, blackboard, blackboards, factions, transforms, vitals }: Npc, other: Entity): boolean {
    if (!transforms.has[other] || !vitals.canAct(other) || !factions.isEnemy(eid, other)) return false;
    return blackboard.get(Keys.AvoidsSnipers) === true && blackboards.read(other, Keys.NoTarget) !== true;
  }

  /** How near it must come to attack, beyond touching. */
  private attackRange({ eid, blackboard }: Npc): number {
    return this.guns.wieldedBy(eid) ? CLOSING_SHARE * blackboard.number(Keys.RangedRange) : 0;
  }

  /** Whether it could walk to where it can attack. */
  private canGetAt(npc: Npc, attacker: Entity): boolean {
    const { eid, unreachableTargets } = npc;
    if (npc.blackboards.isUntargetable(attacker, npc.eid)) return false;
    return unreachableTargets.hasWayTo(eid, attacker, this.attackRange(npc) || undefined);
  }

  private isOverdue(entity: Entity): boolean {
    const { guns, hits, world } = this;
    const since = hits.unansweredSince[entity];
    return since > 0 && (world.tick - since) * world.dt > PATIENCE_SECONDS + guns.cooldown[guns.wieldedBy(entity)];
  }

  /** Whether it is out of the line of fire, or on its way out of it or to the attacker. */
  private isResponding(npc: Npc): boolean {
    const { eid, steering, transforms, bodies } = npc;
    const attacker = this.hits.attackerOf(eid);
    if (!transforms.has[attacker] || this.evading.has[eid] || !this.rays.reaches(attacker, eid)) return true;
    if (!steering.has[eid] || length(bodies.vx[eid], bodies.vy[eid]) < MOVING_SPEED) return false;
    const [goal, from] = [steering.goalOf(eid), transforms.placeOf(attacker)];
    return separationOf(goal, from) <= this.attackRange(npc) + SLACK_METRES || this.rays.trace(from, goal) <= 1;
  }

  /** Behind something that stops shots, if need be past the attacker; or else beyond the attacker's range. */
  private findCover(npc: Npc, attacker: Entity): Place | undefined {
    const { eid, index, bodies, steering, transforms } = npc;
    const { evading } = this;
    const isTaken = (spot: Place): boolean => {
      // Whatever a ray from here says, this is where it has just been hit.
      if (transforms.distanceTo(eid, spot) < SPACING_METRES) return true;
      for (let i = index.near(spot, SPACING_METRES) - 1; i >= 0; i--) {
        const other = index.entity[index.found[i]];
        if (other !== eid && bodies.has[other] && npc.vitals.canAct(other)) return true;
      }
      return evading.members().some((other) => separationOf(steering.goalOf(other), spot) < SPACING_METRES);
    };
    const threat = { ...transforms.placeOf(attacker), entity: attacker, radius: 0, isTaken };
    const radius = this.dangerRange[eid] + SLACK_METRES;
    const find = (more: object): Place | undefined => this.coverFinder.find(npc, { ...threat, ...more }, COVER);
    return find({}) ?? find({ mayBePassed: true }) ?? find({ radius });
  }
}
