import { Hits } from "@populace/behavior";
import {
  Airborne,
  Bodies,
  clamp,
  type Entity,
  Factions,
  type Handle,
  type Loading,
  length,
  type Place,
  placeAt,
  SpatialIndex,
  Store,
  serialOf,
  Transforms,
  Vitals,
} from "@populace/core";
import { Rays } from "@populace/navigation";
import { HealthRules } from "../health/health.js";

/** Added to searches, because the spatial index holds where bodies stood before this tick's movement. */
export const INDEX_SLACK_METRES = 0.5;

/** Something that flies in a straight line. The names of its fields, and of those added to them, are part of the save format. */
export interface Flight {
  /** The surfaces of its source and of its aim. It meets nothing on a surface that overlaps either. */
  readonly surface: number;
  readonly aimSurface: number;
  x: number;
  y: number;
  z: number;
  metresLeft: number;
  readonly directionX: number;
  readonly directionY: number;
  readonly speed: number;
}

/** The point so many metres further along a flight. */
export function ahead({ aimSurface, x, y, z, directionX, directionY }: Flight, metres: number): Place {
  return placeAt(aimSurface, x + directionX * metres, y + directionY * metres, z);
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

  /** The metres along the next `step` at which it is nearest to the body's centre, or Infinity if it misses the body. */
  protected hitDistance({ x, y, directionX, directionY }: F, step: number, body: Entity): number {
    const dx = this.transforms.x[body] - x;
    const dy = this.transforms.y[body] - y;
    const along = clamp(dx * directionX + dy * directionY, 0, step);
    return length(directionX * along - dx, directionY * along - dy) < this.bodies.radius[body] ? along : Infinity;
  }

  private convert(flight: F, change: (handle: Handle) => number): F {
    const copy = { ...flight };
    for (const name of this.handleFields) copy[name] = change(flight[name] as Handle) as F[keyof F];
    return copy;
  }
}
