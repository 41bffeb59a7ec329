import { Hits } from "@populace/behavior";
import {
  Airborne,
  Bodies,
  clamp,
  type Entity,
  Factions,
  gap,
  type Handle,
  type Loading,
  length,
  type Place,
  type Point3,
  placeAt,
  SpatialIndex,
  Store,
  serialOf,
  Transforms,
  Vitals,
} from "@populace/core";
import { BODY_METRES, Rays } from "@populace/navigation";
import { HealthRules } from "../health/health.js";

/** Added to searches, because the spatial index holds where bodies stood before this tick's movement. */
export const INDEX_SLACK_METRES = 0.5;
/** A body is this far clear of its floor and its ceiling, so that those stop a shot first. */
const CLEARANCE_METRES = 0.01;

/** Something that flies. The names of its fields, and of those added to them, are part of the save format. */
export interface Flight {
  /** The surfaces of its source and of its aim. It meets nothing on a surface that overlaps either. */
  readonly surface: number;
  aimSurface: number;
  x: number;
  y: number;
  /** On the line from the floor at its source to the floor at its aim. It flies `height` above that. */
  z: number;
  readonly height: number;
  metresLeft: number;
  readonly directionX: number;
  readonly directionY: number;
  directionZ: number;
  readonly speed: number;
}

/** The point so many metres straight ahead of a flight. */
export function ahead({ aimSurface, x, y, z, directionX, directionY, directionZ }: Flight, metres: number): Place {
  return placeAt(aimSurface, x + directionX * metres, y + directionY * metres, z + directionZ * metres);
}

/** The length of the straight line between two points. */
export function straightMetres(from: Point3, to: Point3): number {
  return from.z === to.z ? gap(from, to) : length(gap(from, to), to.z - from.z);
}

/** What shots and thrown things have in common. They are plain records, and not entities. */
export abstract class Flights<F extends Flight> extends Store {
  protected readonly transforms = this.reads(Transforms);
  protected readonly bodies = this.reads(Bodies);
  protected readonly vitals = this.reads(Vitals);
  protected readonly airborne = this.reads(Airborne);
  protected readonly factions = this.reads(Factions);
  protected readonly index = this.reads(SpatialIndex);
  protected readonly rays = this.reads(Rays);
  protected readonly hits = this.writes(Hits);
  protected readonly health = this.writes(HealthRules);

  readonly flights: F[] = [];
  /** The fields that hold handles, which are saved as public ids. */
  protected abstract readonly handleFields: readonly (keyof F)[];

  update(): void {
    const { flights } = this;
    let kept = 0;
    for (const flight of flights) if (this.advance(flight)) flights[kept++] = flight;
    flights.length = kept;
  }

  override save(): F[] | undefined {
    return this.flights.length > 0 ? this.flights.map((flight) => this.convert(flight, serialOf)) : undefined;
  }

  override restore(stored: readonly F[], loading: Loading): void {
    for (const flight of stored) this.flights.push(this.convert(flight, (id) => loading.handle(id)));
  }

  /** Moves it on by one tick, and returns whether to keep it. */
  protected abstract advance(flight: F): boolean;

  /** How far from a point of a flight the feet of a body that it meets may be, if it is this near in the plane. */
  protected reachFor(metres: number): number {
    const { largestRadius } = this.bodies;
    return metres + largestRadius + INDEX_SLACK_METRES + (this.transforms.overlaps.hasHeights ? BODY_METRES : 0);
  }

  /** The metres along the next `step` at which it is nearest to the body's centre, or Infinity if it misses the body. */
  protected hitDistance(
    { x, y, z, height, directionX, directionY, directionZ }: F,
    step: number,
    body: Entity,
  ): number {
    const dx = this.transforms.x[body] - x;
    const dy = this.transforms.y[body] - y;
    let along = dx * directionX + dy * directionY;
    let first = 0;
    let last = step;
    if (this.transforms.overlaps.hasHeights) {
      const feet = this.transforms.z[body] + CLEARANCE_METRES - z - height;
      const head = feet + this.rays.bodyHeight(this.transforms.placeOf(body)) - 2 * CLEARANCE_METRES;
      if (directionZ !== 0) {
        first = Math.max(0, (directionZ > 0 ? feet : head) / directionZ);
        last = Math.min(step, (directionZ > 0 ? head : feet) / directionZ);
        along /= directionX * directionX + directionY * directionY || 1;
      }
      if (directionZ === 0 ? feet > 0 || head < 0 : first > last) return Infinity;
    }
    along = clamp(along, first, last);
    return length(directionX * along - dx, directionY * along - dy) < this.bodies.radius[body] ? along : Infinity;
  }

  private convert(flight: F, change: (handle: Handle) => number): F {
    const copy = { ...flight };
    for (const name of this.handleFields) copy[name] = change(flight[name] as Handle) as F[keyof F];
    return copy;
  }
}
