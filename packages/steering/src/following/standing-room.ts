import {
  Airborne,
  atan2,
  Bodies,
  Crossings,
  cos,
  type Entity,
  gap,
  length,
  type Place,
  placeAt,
  placeBetween,
  SpatialIndex,
  Store,
  sin,
  TAU,
  Transforms,
  Vitals,
} from "@populace/core";
import {
  AgentProfiles,
  ANY_FLOOR,
  Collider,
  hasKind,
  LEVEL_METRES,
  LINE_RADIUS,
  type Path,
  POINT_FIELDS,
  POINT_PORTAL,
  placeAlong,
  Rays,
  Surfaces,
} from "@populace/navigation";
import { Motion } from "../motion.js";
import { Steering } from "../steering.js";
import { findBottleneck, widthAt } from "./bottleneck.js";
import { isWayOut } from "./shores.js";

/** Bodies that have settled cover about this share of the floor or more. */
const PACKED_SHARE = 0.55;
/** A place is worth looking for if it is nearer the goal by this many of the walker's radii. */
const NEARER_RADII = 1.6;
/** A doorway is at most this wide, in the steps of `widthAt`. Free floor inside it is looked for this far from the goal. */
const DOORWAY_STEPS = 4;
const INSIDE_METRES = 6;
/** A free spot is sought on rings this far apart. */
const RING_METRES = 0.25;
const RINGS = 16;
/** No body gets further from where the index has it. */
const STRAY_METRES = 1;
/** The floor round a goal is measured in so many directions. It is a power of 2. */
const SECTORS = 16;
const DIRECTIONS = Array.from({ length: SECTORS }, (_, at) => [cos((at * TAU) / SECTORS), sin((at * TAU) / SECTORS)]);

/** Answers where there is room to stand, among the bodies that are not going anywhere. */
export class StandingRoom extends Store {
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly vitals = this.reads(Vitals);
  private readonly airborne = this.reads(Airborne);
  private readonly crossings = this.reads(Crossings);
  private readonly agentProfiles = this.reads(AgentProfiles);
  private readonly rays = this.reads(Rays);
  private readonly index = this.reads(SpatialIndex);
  private readonly motion = this.reads(Motion);
  private readonly steering = this.reads(Steering);
  private readonly collider = this.reads(Collider);
  private readonly surfaces = this.reads(Surfaces);

  /** By sector: how far from the goal the floor goes. */
  private readonly sectorReach = new Float64Array(SECTORS);

  /** Whether the entity, grown by `margin`, would overlap a standing body at a point. */
  isOccupied(entity: Entity, place: Place, margin: number): boolean {
    const { x, y } = place;
    const { index, bodies } = this;
    const reach = bodies.radius[entity] + margin;
    for (let i = index.near(place, reach + bodies.largestRadius) - 1; i >= 0; i--) {
      const slot = index.found[i];
      const other = index.entity[slot];
      if (this.stays(other, entity) && length(index.x[slot] - x, index.y[slot] - y) < reach + bodies.radius[other])
        return true;
    }
    return false;
  }

  /** Whether the entity would overlap anyone at a place, whether they stand or walk. */
  isTaken(entity: Entity, place: Place): boolean {
    return this.overlapsAny(entity, place, this.solidNear(entity, place, 0));
  }

  /** The nearest spot to a place, within a few straight steps, where a body would overlap no one. */
  freeSpotNear(entity: Entity, place: Place): Place | undefined {
    const surface = this.surfaces.of(place);
    const others = this.solidNear(entity, place, RINGS * RING_METRES);
    if (!this.overlapsAny(entity, place, others)) return place;
    for (let ring = 1; surface && ring <= RINGS; ring++) {
      for (const [dx, dy] of DIRECTIONS) {
        const spot = surface.beside(place, place.x + dx * ring * RING_METRES, place.y + dy * ring * RING_METRES);
        if (this.overlapsAny(entity, spot, others) || !surface.collision.fits(spot, this.bodies.radius[entity]))
          continue;
        if (hasKind(this.agentProfiles.avoidedBy(entity), this.surfaces.groundKindAt(spot))) continue;
        const hasFloor = surface.collision.isClear(place, spot.x, spot.y, spot.z, LINE_RADIUS, true);
        if (hasFloor && this.rays.trace(place, spot) > 1) return spot;
      }
    }
    return undefined;
  }

  /** Whether a body that is near to a place is on its floor, and not on one above or below. */
  sharesFloor(entity: Entity, place: Place): boolean {
    const own = this.transforms.placeOf(entity);
    if (Math.abs(own.z - place.z) <= LEVEL_METRES) return true;
    return own.surface === place.surface && !this.collider.isWalledOff(entity, place.x, place.y, place.z);
  }

  /** Whether it is a body that others bump into. */
  isSolid(entity: Entity): boolean {
    const isAloft = this.airborne.has[entity] === 1 || this.crossings.has[entity] === 1;
    return this.bodies.has[entity] === 1 && this.vitals.canAct(entity) && !isAloft;
  }

  /** Whether bodies stand on all that is left of a walker's path, so that this is as near as they allow. */
  isWayTaken(entity: Entity): boolean {
    const { steering, transforms } = this;
    const path = steering.path[entity] as Path;
    // Such a path ends at a shore, which is not the goal.
    if (isWayOut(path)) return false;
    const radius = this.bodies.radius[entity];
    const first = steering.waypoint[entity];
    let to = placeAlong(path, -1);
    if (steering.onLastLeg[entity])
      to = placeAt(to.surface, steering.wayX[entity], steering.wayY[entity], steering.wayZ[entity]);
    // A tight fit will do at the goal itself, but a gap on the way there must be roomy.
    if (!this.isOccupied(entity, to, -radius / 3)) return false;
    for (let point = path.points.length / POINT_FIELDS - 1; point >= first; point--) {
      const from = point > first ? placeAlong(path, point - 1) : transforms.placeOf(entity);
      const span = path.points[point * POINT_FIELDS + POINT_PORTAL] ? 0 : gap(from, to);
      for (let along = radius; along < span - (point > first ? 0 : 2 * radius); along += radius)
        if (!this.isOccupied(entity, this.onFloor(placeBetween(to, from, along / span)), radius / 2)) return false;
      to = from;
    }
    return true;
  }

  /** Whether those round a walker's goal fill the floor that is nearer to it, and in sight of it. If not, there is a nearer place. */
  isPacked(entity: Entity): boolean {
    const { index, bodies, sectorReach } = this;
    const goal = this.steering.goalOf(entity);
    const reach = this.motion.remaining[entity] - NEARER_RADII * bodies.radius[entity];
    if (reach <= 0) return true;
    const floor = this.measureFloor(entity, goal, reach);
    let covered = 0;
    for (let i = index.near(goal, reach) - 1; i >= 0; i--) {
      const slot = index.found[i];
      const other = index.entity[slot];
      const dx = index.x[slot] - goal.x;
      const dy = index.y[slot] - goal.y;
      const sector = Math.round((atan2(dy, dx) / TAU) * SECTORS) & (SECTORS - 1);
      const isInSight = length(dx, dy) <= sectorReach[sector] + 2 * bodies.radius[other];
      if (isInSight && this.stays(other, entity) && this.sharesFloor(other, goal))
        covered += bodies.radius[other] * bodies.radius[other];
    }
    return covered >= PACKED_SHARE * floor;
  }

  /** Whether a doorway or the like lies on a walker's way, and there is free floor past its goal. Those inside should then move up. */
  hasRoomInside(entity: Entity): boolean {
    const { steering, sectorReach } = this;
    const here = this.transforms.placeOf(entity);
    const goal = steering.goalOf(entity);
    const surface = goal.surface === here.surface ? this.surfaces.of(here) : undefined;
    const avoided = this.agentProfiles.avoidedBy(entity);
    const doorway =
      surface && findBottleneck(surface, here, steering.path[entity] as Path, steering.waypoint[entity], avoided);
    if (!doorway || widthAt(surface, doorway.x, doorway.y, doorway.z, DOORWAY_STEPS, avoided) > DOORWAY_STEPS)
      return false;
    const radius = this.bodies.radius[entity];
    this.measureFloor(entity, goal, INSIDE_METRES);
    return DIRECTIONS.some(([dx, dy], sector) => {
      // The furthest spot in a direction is the likeliest to be free.
      const metres = sectorReach[sector] - radius;
      const spot = surface.beside(goal, goal.x + dx * metres, goal.y + dy * metres);
      const isInside = metres > 2 * radius && dx * (goal.x - doorway.x) + dy * (goal.y - doorway.y) > 0;
      return (
        isInside &&
        !this.isOccupied(entity, spot, radius) &&
        this.collider.isWalledOff(entity, spot.x, spot.y, ANY_FLOOR)
      );
    });
  }

  /** A straight leg of a path may go over a landing or a hump, and then its ends say little of the height in between. */
  private onFloor(place: Place): Place {
    return this.surfaces.of(place)?.project(place) ?? place;
  }

  private solidNear(entity: Entity, place: Place, metres: number): Entity[] {
    const { index, bodies } = this;
    const count = index.near(place, metres + bodies.radius[entity] + bodies.largestRadius + STRAY_METRES);
    return Array.from(index.found.subarray(0, count), (slot) => index.entity[slot]).filter(
      (other) => other !== entity && this.isSolid(other),
    );
  }

  private overlapsAny(entity: Entity, place: Place, others: readonly Entity[]): boolean {
    const { radius } = this.bodies;
    return others.some((other) => this.transforms.distanceTo(other, place) < radius[other] + radius[entity]);
  }

  /** Fills `sectorReach` with the floor that a walker may use, and returns the area of the sectors over π. */
  private measureFloor(entity: Entity, from: Place, reach: number): number {
    const [step, avoided] = [this.bodies.radius[entity], this.agentProfiles.avoidedBy(entity)];
    const surface = this.surfaces.of(from);
    let area = 0;
    for (let sector = 0; sector < SECTORS; sector++) {
      const [dx, dy] = DIRECTIONS[sector];
      // The goal itself may be on a table or in a wall.
      let metres = 2 * step;
      for (let at = from; surface && metres < reach; metres += step) {
        const [x, y] = [from.x + dx * metres, from.y + dy * metres];
        if (surface.level === undefined) at = surface.beside(at, x, y);
        if (surface.collision.isSolidAt(x, y, at.z, avoided)) break;
      }
      this.sectorReach[sector] = metres < reach ? metres - step : reach;
      area += (this.sectorReach[sector] * this.sectorReach[sector]) / SECTORS;
    }
    return area;
  }

  /** Whether the other is a solid body that is going nowhere, as the asking walker sees it. */
  stays(other: Entity, asker: Entity): boolean {
    const { steering } = this;
    if (other === asker || !this.isSolid(other)) return false;
    return !steering.has[other] || steering.isHolding(other) || other === this.motion.chaseTarget[asker];
  }
}
