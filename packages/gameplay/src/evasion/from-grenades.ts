import { Npc } from "@populace/behavior";
import {
  type Entity,
  gap,
  length,
  NO_ENTITY,
  type Place,
  placeAt,
  placeOf,
  SpatialIndex,
  Store,
  separationOf,
} from "@populace/core";
import type { SpotWalk } from "@populace/navigation";
import { Senses, Sound } from "@populace/perception";
import { Motion } from "@populace/steering";
import { SpotSearch } from "@populace/tactics";
import type { Blast } from "../grenades/missiles.js";
import { Blasts } from "./blasts.js";
import { Evading } from "./evading.js";

/** For this long on each side of a grenade's warning, an NPC that hears such warnings is left to act by itself. */
const GRACE_SECONDS = 0.3;
/** A refuge is this far beyond the blast, and as far behind a corner. */
const MARGIN_METRES = 0.6;
/** How far beyond the largest blast it looks for a refuge. */
const EXTRA_WALK_METRES = 8;
/** A heading counts as away from a blast if it is within 60° of straight away. */
const AWAY_COSINE = 0.5;
/** Two do not run to spots nearer each other than this. */
const SPACING_METRES = 0.9;
/** A runner looks again after this long. If it is held up, it wants a refuge this far from the last. */
const RETRY_SECONDS = 0.5;
const FAILED_METRES = 4;
const BLOCKING_METRES = 3;

/** Sends the NPCs that a grenade would hurt to the nearest spot that no blast will reach. */
export class GrenadeEvasion extends Store {
  private readonly npc = this.writes(Npc);
  private readonly evading = this.writes(Evading);
  private readonly search = this.writes(SpotSearch);
  private readonly blasts = this.reads(Blasts);
  private readonly senses = this.reads(Senses);
  private readonly motion = this.reads(Motion);
  private readonly index = this.reads(SpatialIndex);

  run(): void {
    const { blasts, index, world } = this;
    const endangered = new Set<Entity>();
    for (const blast of blasts.all) {
      for (let i = index.near(blast.centre, blast.radius) - 1; i >= 0; i--) {
        const entity = index.entity[index.found[i]];
        if (this.hasJustSetOff(entity) || !blasts.isHeeded(blast, entity)) continue;
        if (blasts.reaches(blast, this.npc.transforms.placeOf(entity), 0)) endangered.add(entity);
      }
    }
    for (const entity of [...endangered].sort((a, b) => world.serial[a] - world.serial[b])) this.flee(entity);
  }

  private hasJustSetOff(entity: Entity): boolean {
    const { world } = this;
    const isRunning = this.evading.isFromGrenade[entity] === 1;
    return isRunning && world.tick - this.npc.steering.startedAt[entity] < world.ticks(RETRY_SECONDS);
  }

  private flee(entity: Entity): void {
    const { blasts, evading } = this;
    const npc = this.npc.focus(entity);
    if (!evading.isAble(npc)) return;
    const here = npc.transforms.placeOf(entity);
    const known = blasts.near(entity, here, EXTRA_WALK_METRES);
    if (this.isBeingWarned(entity, known)) return;
    const walk = Math.max(...known.map(({ radius }) => radius)) * 2 + EXTRA_WALK_METRES;
    const seconds = (Math.min(...known.map(({ burstsAt }) => burstsAt)) - this.world.tick) * this.world.dt;
    const inTime = Math.min(walk, seconds * npc.bodies.speed[entity]);
    const isRunning = this.isGettingAway(npc, here, known);
    const isTooLate = ({ centre, radius }: Blast): boolean =>
      separationOf(centre, here) + inTime < radius + MARGIN_METRES;
    if (isRunning && (evading.has[entity] || !known.some(isTooLate))) return;
    const taken = this.refugesNear(entity, here, walk);
    // A way on which it is held up is not taken again.
    const failed = this.motion.stalled[entity] && npc.steering.has[entity] ? npc.steering.goalOf(entity) : undefined;
    const isFree = (spot: Place): boolean =>
      taken.every((other) => separationOf(other, spot) >= SPACING_METRES) &&
      !(failed && separationOf(failed, spot) < FAILED_METRES);
    const accepts = (candidate: SpotWalk): boolean =>
      this.isSafe(candidate.spot, known) && isFree(candidate.spot) && !candidate.isRivalNearer();
    // An enemy will not make room, so a refuge beyond one is a last resort, and beyond one close by none at all.
    const [enemy, closeEnemy] = [this.nearestEnemy(npc, walk / 2), this.nearestEnemy(npc, BLOCKING_METRES)];
    // One that is running already is turned only to a refuge that it will reach in time.
    const spot =
      (enemy && this.search.nearest(npc, here, inTime, { accepts }, enemy)) ??
      this.search.nearest(npc, here, failed || isRunning ? inTime : walk, { accepts }, closeEnemy) ??
      (isRunning ? undefined : this.furthestSpot(npc, here, known, walk, closeEnemy));
    if (spot) evading.runTo(entity, spot, "grenade");
  }

  private nearestEnemy({ eid, factions, transforms, vitals }: Npc, metres: number): Place | undefined {
    const { index } = this;
    let nearest: Entity = NO_ENTITY;
    for (let i = index.around(eid, metres) - 1; i >= 0; i--) {
      const other = index.entity[index.found[i]];
      if (!factions.isEnemy(eid, other) || !vitals.canAct(other)) continue;
      if (!nearest || transforms.distance(eid, other) < transforms.distance(eid, nearest)) nearest = other;
    }
    return nearest ? transforms.placeOf(nearest) : undefined;
  }

  private isBeingWarned(entity: Entity, known: readonly Blast[]): boolean {
    const { world } = this;
    const isFresh = ({ warnsAt }: Blast): boolean => Math.abs(world.tick - warnsAt) <= world.ticks(GRACE_SECONDS);
    return (this.senses.hears[entity] & Sound.Danger) !== 0 && known.every(isFresh);
  }

  /** Whether it is already running away from every blast, and to somewhere safe. */
  private isGettingAway({ eid, steering, bodies }: Npc, here: Place, known: readonly Blast[]): boolean {
    const { blasts, motion } = this;
    if (!steering.has[eid] || steering.target[eid]) return false;
    const goal = steering.goalOf(eid);
    if (known.some((blast) => blasts.reaches(blast, goal, 0))) return false;
    if (this.evading.has[eid]) return !motion.stalled[eid];
    if ((motion.pace[eid] || Infinity) < bodies.speed[eid] || motion.stalled[eid]) return false;
    const leadsAway = ({ centre }: Blast): boolean =>
      (here.x - centre.x) * motion.desiredX[eid] + (here.y - centre.y) * motion.desiredY[eid] >=
      AWAY_COSINE * gap(centre, here);
    return known.every((blast) => !blasts.reaches(blast, here, 0) || leadsAway(blast));
  }

  private isSafe(spot: Place, known: readonly Blast[]): boolean {
    const { surface, x, y, z } = spot;
    for (const blast of known) {
      const distance = separationOf(blast.centre, spot);
      if (distance >= blast.radius + MARGIN_METRES) continue;
      const scale = MARGIN_METRES / 2 / (distance || 1);
      const [asideX, asideY] = [(blast.centre.y - y) * scale, (x - blast.centre.x) * scale];
      if (this.blasts.reaches(blast, placeAt(surface, x + asideX, y + asideY, z), Infinity)) return false;
      if (this.blasts.reaches(blast, placeAt(surface, x - asideX, y - asideY, z), Infinity)) return false;
    }
    return true;
  }

  /** In a room that the blast fills, the spot where it is weakest. Undefined if that is where the NPC stands or is going. */
  private furthestSpot(npc: Npc, here: Place, known: readonly Blast[], walk: number, enemy?: Place): Place | undefined {
    if (this.evading.has[npc.eid]) return undefined;
    const clearance = (spot: Place): number =>
      Math.min(...known.map(({ centre, radius }) => separationOf(centre, spot) / radius));
    let best: Place | undefined;
    let most = clearance(here) + MARGIN_METRES / known[0].radius;
    const accepts = (candidate: SpotWalk): boolean => {
      if (clearance(candidate.spot) > most && candidate.isStandingRoom() && !candidate.isRivalNearer()) {
        best = placeOf(candidate.spot);
        most = clearance(best);
      }
      return false;
    };
    this.search.nearest(npc, here, walk, { accepts }, enemy);
    return best;
  }

  private refugesNear(entity: Entity, here: Place, metres: number): Place[] {
    const { steering } = this.npc;
    const { goalX, goalY } = steering;
    const goals: Place[] = [];
    for (const other of this.evading.members())
      if (other !== entity && length(goalX[other] - here.x, goalY[other] - here.y) <= metres)
        goals.push(steering.goalOf(other));
    return goals;
  }
}
