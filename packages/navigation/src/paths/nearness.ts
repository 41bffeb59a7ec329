import {
  Bodies,
  type Entity,
  Factions,
  NO_ENTITY,
  Overlaps,
  type Place,
  placeOf,
  SpatialIndex,
  Store,
} from "@populace/core";
import { Rays } from "../rays.js";
import { LONGEST_WALK_METRES } from "../surface.js";
import { Surfaces } from "../surfaces.js";
import { AgentProfiles } from "./agent-profiles.js";
import { PathQueue } from "./path-queue.js";

/** A search counts from tile to tile, and adds a little for a door, so a walk may cost this much more than the range. */
const SLACK_METRES = 1.5;
/** A point this near an enemy stands for that enemy. */
const ENEMY_METRES = 1;
const LINE_RADIUS = 0.01;

/** Answers whether a place is near on foot, and not just on the other side of a wall, a window or a gap. */
export class Nearness extends Store {
  private readonly bodies = this.reads(Bodies);
  private readonly factions = this.reads(Factions);
  private readonly index = this.reads(SpatialIndex);
  private readonly overlaps = this.reads(Overlaps);
  private readonly surfaces = this.reads(Surfaces);
  private readonly rays = this.reads(Rays);
  private readonly agentProfiles = this.reads(AgentProfiles);
  private readonly queue = this.reads(PathQueue);

  /** One that cannot walk measures in a straight line. So does anyone to an enemy, since that is a weapon's range. */
  measuresOnFoot(walker: Entity, target: Entity): boolean {
    return this.bodies.speed[walker] > 0 && !(target !== NO_ENTITY && this.factions.isEnemy(walker, target));
  }

  /**
   * Whether the goal is within range of `from`, and there is no way to it that the walker should take first. `target` is
   * the entity at the goal, if there is one. It searches only if something is in between, and no further than the range.
   */
  isNear(walker: Entity, from: Place, goal: Place, range: number, target: Entity): boolean {
    if (!(this.overlaps.distance(from, goal) <= range)) return false;
    if (range > LONGEST_WALK_METRES || !this.measuresOnFoot(walker, target)) return true;
    if (this.isOpen(walker, from, goal, target) || (!target && this.hasEnemyAt(walker, goal))) return true;
    const query = { ...this.agentProfiles.queryTo(walker, goal, range), from: placeOf(from) };
    const end = this.queue.endOf(query);
    // With no way round, this is as near as it can be.
    if (!end || !this.isOpen(walker, end, goal, target)) return true;
    return this.queue.preview({ ...query, mostCost: range + SLACK_METRES }).status === "found";
  }

  hasEnemyAt(walker: Entity, place: Place): boolean {
    const { index } = this;
    for (let i = index.near(place, ENEMY_METRES) - 1; i >= 0; i--) {
      const other = index.entity[index.found[i]];
      if (other !== walker && this.bodies.has[other] && this.factions.isEnemy(walker, other)) return true;
    }
    return false;
  }

  /** Whether there is floor all the way that the walker does not keep off, with nothing on it higher than a table. */
  private isOpen(walker: Entity, from: Place, to: Place, target: Entity): boolean {
    const avoided = this.agentProfiles.avoidedBy(walker);
    const hasFloor =
      this.surfaces.of(from)?.collision.isClear(from, to.x, to.y, to.z, LINE_RADIUS, true, avoided) === true;
    return hasFloor && this.rays.trace(from, to, target) > 1;
  }
}
