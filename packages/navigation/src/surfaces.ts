import { type Area, CommandError, NO_SURFACE, Overlaps, type Place, placeAt, placeOf, Store } from "@populace/core";
import { Ground } from "./ground.js";
import type { Surface } from "./surface.js";

/** The diagonal of a tile. */
export const SOLID_METRES = Math.SQRT2;
/** With more than this at once, it is as quick to look at every body. */
const MOST_NEW_SOLIDS = 256;

/** The world's surfaces. It keeps `Overlaps` up to date with them, and turns bare points into places. */
export class Surfaces extends Store {
  private readonly overlaps = this.writes(Overlaps);

  /** By index. A removed surface leaves a hole, so that an index never comes to mean another. */
  readonly all: (Surface | undefined)[] = [];
  /** Counts the surfaces added and removed. */
  revision = 0;
  /** Where something solid has appeared, to within `SOLID_METRES`, since bodies last made room. */
  newSolids: Place[] | "anywhere" = [];

  noteSolid(place: Place): void {
    if (this.newSolids !== "anywhere" && this.newSolids.push(placeOf(place)) > MOST_NEW_SOLIDS)
      this.newSolids = "anywhere";
  }

  add(surface: Surface): void {
    this.all[surface.index] = surface;
    this.revision++;
    this.groundChanged(surface, surface.bounds);
  }

  remove({ index }: Surface): void {
    this.all[index] = undefined;
    this.revision++;
    for (let other = 0; other < this.all.length; other++) this.overlaps.set(index, other, false);
  }

  /** Two surfaces overlap if one has floor where the other has floor or wall. Sharing a wall is standing side by side. */
  groundChanged(surface: Surface, changed: Area): void {
    for (const other of this.all) {
      if (!other || other === surface) continue;
      // Only the change can have begun an overlap, but any part may keep one going.
      const scope = this.overlaps.separates(surface.index, other.index) ? surface.bounds : changed;
      const area = intersection(scope, other.bounds);
      const overlap = area !== undefined && (hasFloorOver(surface, other, area) || hasFloorOver(other, surface, area));
      this.overlaps.set(surface.index, other.index, overlap);
    }
  }

  of({ surface }: Place): Surface | undefined {
    return this.all[surface];
  }

  isBare(place: Place): boolean {
    return this.of(place)?.isBare(place) === true;
  }

  fits(place: Place, radius: number): boolean {
    return this.of(place)?.collision.fits(place, radius) === true;
  }

  /**
   * The place that a point from outside the simulation means: from a file, a command, the wire or the library. Where
   * surfaces overlap it is on `preferred`, or else on the first that is not void there.
   */
  locate(x: number, y: number, preferred: number = NO_SURFACE): Place {
    return this.choose(x, y, preferred, undefined);
  }

  /**
   * The place at a point that was worked out from another. It is on `preferred` or, past the edge of that, on a surface
   * that overlaps neither it nor the other place's.
   */
  beside(from: Place, x: number, y: number, preferred: number = from.surface): Place {
    const found = this.choose(x, y, preferred, from.surface);
    return found.surface === NO_SURFACE ? placeAt(preferred, x, y) : found;
  }

  /** The place itself, unless it has no surface: one given before its grid was laid, or whose grid has been replaced. */
  resolve(place: Place, preferred: number = NO_SURFACE): Place {
    return this.of(place) ? place : this.locate(place.x, place.y, preferred);
  }

  /** Returns a place that is floor, and throws a `CommandError` for any other. */
  needFloor(place: Place): Place {
    const ground = this.of(place)?.groundAt(place);
    if (ground === Ground.Floor) return place;
    const where = ground === undefined ? "on no grid" : ground === Ground.Wall ? "in a wall" : "in the void";
    throw new CommandError(`(${place.x}, ${place.y}) is ${where}`);
  }

  private choose(x: number, y: number, preferred: number, from: number | undefined): Place {
    const { overlaps } = this;
    const place = placeAt(preferred, x, y);
    const own = this.of(place)?.groundAt(place);
    if (isSolidGround(own)) return place;
    let voidThere = own === undefined ? NO_SURFACE : preferred;
    for (const surface of this.all) {
      const ground = surface?.groundAt(place);
      if (!surface || ground === undefined) continue;
      if (
        from !== undefined &&
        (overlaps.separates(from, surface.index) || overlaps.separates(preferred, surface.index))
      )
        continue;
      if (ground !== Ground.Void) return placeAt(surface.index, x, y);
      if (voidThere === NO_SURFACE) voidThere = surface.index;
    }
    return placeAt(voidThere, x, y);
  }
}

function isSolidGround(ground: Ground | undefined): boolean {
  return ground === Ground.Floor || ground === Ground.Wall;
}

function hasFloorOver(surface: Surface, other: Surface, area: Area): boolean {
  return surface.someFloor(area, (point) => isSolidGround(other.groundAt(point)));
}

function intersection(a: Area, b: Area): Area | undefined {
  const [left, top] = [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
  const [right, bottom] = [Math.min(a[0] + a[2], b[0] + b[2]), Math.min(a[1] + a[3], b[1] + b[3])];
  return left < right && top < bottom ? [left, top, right - left, bottom - top] : undefined;
}
