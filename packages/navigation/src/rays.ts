import {
  Airborne,
  Crouching,
  type Entity,
  gap,
  NO_ENTITY,
  Overlaps,
  type Place,
  type Point3,
  placeAt,
  placeBetween,
  SightRules,
  Store,
  Transforms,
  Vitals,
} from "@populace/core";
import { ShadowMap } from "./shadow-map.js";
import { BODY_METRES, type Ceilings, EYE_SHARE, Ray } from "./surface.js";
import { Surfaces } from "./surfaces.js";

/** Anyone nearer than this looks over low cover. */
const OVERLOOK_METRES = 2.3;
/** A lob rises up to this far above the higher of its ends, which clears a partition but not a wall. */
const APEX_METRES = 1;
/** The shares of the highest arc that are tried in turn, and the straight parts that an arc is tested in. */
const ARC_SHARES = [0.25, 0.5, 1];
const ARC_PARTS = 8;

/**
 * Lines of sight and of fire. One may run from a surface to another beside it, and whatever it passes over can stop
 * it, except for surfaces that overlap either end's. Between two surfaces that overlap, it is stopped at once. Its ends
 * are given as places on the floor, and it runs at eye height above them.
 */
export class Rays extends Store implements Ceilings {
  private readonly surfaces = this.reads(Surfaces);
  private readonly overlaps = this.reads(Overlaps);
  private readonly transforms = this.reads(Transforms);
  private readonly aloft = this.reads(Airborne).has;
  private readonly hasHealth = this.reads(Vitals).has;
  private readonly crouched = this.reads(Crouching).has;
  private readonly rules = this.reads(SightRules);

  private readonly ray = new Ray();

  /** The anchored entity that stopped the last line, if that is what did. */
  get struck(): Entity {
    return this.ray.struck;
  }

  /** A new one, for its owner to build. */
  createShadowMap(): ShadowMap {
    return new ShadowMap(this.surfaces, this.overlaps);
  }

  sees(viewer: Entity, target: Entity): boolean {
    return (
      this.rules.verdict?.(viewer, target) ??
      this.canSee(this.transforms.placeOf(viewer), this.transforms.placeOf(target), target, viewer)
    );
  }

  /** Whether a blow or a shot would get from one entity to the other. */
  reaches(shooter: Entity, target: Entity): boolean {
    return this.trace(this.transforms.placeOf(shooter), this.transforms.placeOf(target), target, shooter) > 1;
  }

  /** Whether a shot from one entity at the other would be stopped by something that it cannot break. */
  isShielded(shooter: Entity, target: Entity): boolean {
    return !this.reaches(shooter, target) && this.hasHealth[this.struck] === 0;
  }

  /**
   * Sight passes windows and tables. The thing looked at does not hide itself. Nothing open-topped hides the airborne,
   * or anything from them. Low cover hides the crouched, and blinds them.
   */
  canSee(from: Place, to: Place, target: Entity = NO_ENTITY, viewer: Entity = NO_ENTITY): boolean {
    const isHigh = (this.aloft[target] | this.aloft[viewer]) === 1;
    if (!isHigh && (this.isSheltered(target, to, from) || this.isSheltered(viewer, from, to))) return false;
    return this.cast(from, to, this.eyeHeight(from, to), true, isHigh, target) > 1;
  }

  /**
   * How far along, from 0 to 1, a blow or a shot is stopped; Infinity if it is not. It passes over tables, and on its
   * way to or from the airborne over what is open-topped.
   */
  trace(from: Place, to: Place, target: Entity = NO_ENTITY, shooter: Entity = NO_ENTITY): number {
    const isHigh = (this.aloft[target] | this.aloft[shooter]) === 1;
    return this.cast(from, to, this.eyeHeight(from, to), false, isHigh, target);
  }

  /** As `trace`, for what is thrown: over tables and all that is open-topped, and in an arc if that gets it there. */
  lob(from: Place, to: Place): number {
    return this.arcBetween(from, to) > 0 ? Infinity : this.fly(from, to, this.eyeHeight(from, to), true);
  }

  /** As `trace`, for a part of a flight, which runs so many metres above both places. */
  fly(from: Place, to: Place, height: number, isHigh: boolean): number {
    return this.cast(from, to, height, false, isHigh, NO_ENTITY);
  }

  /**
   * The metres by which the middle of a throw must rise above the straight line to get there. It is 0 if it need not, or if no
   * arc will do. Nothing on a storey of tiles is low enough for an arc to help, so none is tried between places on one.
   */
  arcBetween(from: Place, to: Place): number {
    if (!this.overlaps.hasHeights || (from.z === to.z && this.surfaces.of(from)?.level !== undefined)) return 0;
    const height = this.eyeHeight(from, to);
    if (this.fly(from, to, height, true) > 1) return 0;
    const root = (Math.sqrt(APEX_METRES) + Math.sqrt(APEX_METRES + Math.abs(to.z - from.z))) / 2;
    return root * root * (ARC_SHARES.find((share) => this.isClearArc(from, to, height, root * root * share)) ?? 0);
  }

  /** How far above the floor a line between two places runs. Under a low ceiling at either end, it runs lower. */
  eyeHeight(from: Place, to: Place): number {
    return EYE_SHARE * (this.overlaps.hasHeights ? Math.min(this.bodyHeight(from), this.bodyHeight(to)) : BODY_METRES);
  }

  /** How tall someone at that place stands. */
  bodyHeight(place: Place): number {
    return this.overlaps.hasHeights ? Math.min(BODY_METRES, this.headroomAt(place)) : BODY_METRES;
  }

  headroomAt(place: Place): number {
    let least = Infinity;
    for (const surface of this.surfaces.all) if (surface) least = Math.min(least, surface.occlusion.headroomAt(place));
    return least;
  }

  /** Whether the body, at that place, crouches behind something low that lies towards the other point. */
  isSheltered(body: Entity, at: Place, other: Point3): boolean {
    if (!this.crouched[body] || gap(at, other) < OVERLOOK_METRES) return false;
    return this.surfaces.of(at)?.occlusion.hasLowCover(at, other) === true;
  }

  private isClearArc(from: Place, to: Place, height: number, rise: number): boolean {
    let last = from;
    for (let part = 1; part <= ARC_PARTS; part++) {
      const share = part / ARC_PARTS;
      const { x, y, z } = placeBetween(from, to, share);
      const next = placeAt(to.surface, x, y, z + 4 * rise * share * (1 - share));
      if (this.fly(last, next, height, true) <= 1) return false;
      last = placeAt(from.surface, x, y, next.z);
    }
    return true;
  }

  private cast(from: Place, to: Place, height: number, isSight: boolean, isHigh: boolean, ignored: Entity): number {
    const { ray, overlaps } = this;
    const { all } = this.surfaces;
    const { surface: near } = from;
    const { surface: far } = to;
    ray.fromX = from.x;
    ray.fromY = from.y;
    ray.toX = to.x;
    ray.toY = to.y;
    ray.fromZ = from.z + height;
    ray.toZ = to.z + height;
    ray.ceilings = overlaps.hasHeights ? this : undefined;
    ray.isSight = isSight;
    ray.isHigh = isHigh;
    ray.ignored = ignored;
    ray.stoppedAt = Infinity;
    ray.struck = NO_ENTITY;
    if (overlaps.separates(near, far)) return 0;
    for (let index = 0; index < all.length; index++) {
      if (!overlaps.separates(near, index) && !overlaps.separates(far, index)) all[index]?.occlusion.cast(ray);
    }
    return ray.stoppedAt;
  }
}
