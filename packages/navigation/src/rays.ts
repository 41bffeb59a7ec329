import {
  Airborne,
  Crouching,
  type Entity,
  gap,
  NO_ENTITY,
  Overlaps,
  type Place,
  type Point,
  SightRules,
  Store,
  Transforms,
  Vitals,
} from "@populace/core";
import { ShadowMap } from "./shadow-map.js";
import { Ray } from "./surface.js";
import { Surfaces } from "./surfaces.js";

/** Anyone nearer than this looks over low cover. */
const OVERLOOK_METRES = 2.3;

/**
 * Lines of sight and of fire. One may run from a surface to another beside it, and whatever it passes over can stop
 * it, except for surfaces that overlap either end's. Between two surfaces that overlap, it is stopped at once.
 */
export class Rays extends Store {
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
    return this.cast(from, to, true, isHigh, target) > 1;
  }

  /**
   * How far along, from 0 to 1, a blow or a shot is stopped; Infinity if it is not. It passes over tables, and on its
   * way to or from the airborne over what is open-topped.
   */
  trace(from: Place, to: Place, target: Entity = NO_ENTITY, shooter: Entity = NO_ENTITY): number {
    return this.cast(from, to, false, (this.aloft[target] | this.aloft[shooter]) === 1, target);
  }

  /** As `trace`, for what flies high: over tables and all that is open-topped. */
  lob(from: Place, to: Place): number {
    return this.cast(from, to, false, true, NO_ENTITY);
  }

  /** Whether the body, at that place, crouches behind a low fixture that lies towards the other point. */
  isSheltered(body: Entity, at: Place, other: Point): boolean {
    if (!this.crouched[body] || gap(at, other) < OVERLOOK_METRES) return false;
    return this.surfaces.of(at)?.occlusion.hasLowCover(at, other) === true;
  }

  private cast(from: Place, to: Place, isSight: boolean, isHigh: boolean, ignored: Entity): number {
    const { ray, overlaps } = this;
    const { all } = this.surfaces;
    const { surface: near } = from;
    const { surface: far } = to;
    ray.fromX = from.x;
    ray.fromY = from.y;
    ray.toX = to.x;
    ray.toY = to.y;
    ray.fromZ = from.z;
    ray.toZ = to.z;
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
