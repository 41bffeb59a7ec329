import {
  type Area,
  CommandError,
  NO_SURFACE,
  Overlaps,
  offsetFrom,
  type Place,
  type Point3,
  placeAt,
  placeOf,
  pointText,
  Store,
} from "@populace/core";
import { Ground } from "./ground.js";
import { FLIES, hasKind } from "./grounds/ground-kind.js";
import { GroundKinds } from "./grounds/ground-kinds.js";
import { FLOOR_REACH_METRES, type Surface } from "./surface.js";

/** The diagonal of a tile. */
export const SOLID_METRES = Math.SQRT2;
/** Two ways of finding one floor's height may differ by this. */
const SAME_FLOOR_METRES = 0.01;
/** With more than this at once, it is as quick to look at every body. */
const MOST_NEW_SOLIDS = 256;

/** The world's surfaces. It keeps `Overlaps` up to date with them, and turns bare points into places. */
export class Surfaces extends Store {
  readonly overlaps = this.writes(Overlaps);
  private readonly kinds = this.reads(GroundKinds);

  /** By index. A removed surface leaves a hole, so that an index never comes to mean another. */
  readonly all: (Surface | undefined)[] = [];
  /** Counts the surfaces added and removed. */
  revision = 0;
  /** Where something solid has appeared, to within `SOLID_METRES`, since bodies last made room. */
  newSolids: Place[] | "anywhere" = [];

  /** `metres` is how far across it is. */
  noteSolid(place: Place, metres = 1): void {
    if (metres > SOLID_METRES) this.newSolids = "anywhere";
    if (this.newSolids !== "anywhere" && this.newSolids.push(placeOf(place)) > MOST_NEW_SOLIDS)
      this.newSolids = "anywhere";
  }

  add(surface: Surface): void {
    this.all[surface.index] = surface;
    this.revision++;
    if (surface.level !== 0) this.overlaps.hasHeights = true;
    this.groundChanged(surface, surface.bounds);
  }

  remove({ index }: Surface): void {
    this.all[index] = undefined;
    this.revision++;
    for (let other = 0; other < this.all.length; other++) this.overlaps.set(index, other, false);
  }

  /** Two grids at one height overlap if one has floor where the other has floor or wall. Sharing a wall is standing side by side. */
  groundChanged(surface: Surface, changed: Area): void {
    for (const other of this.all) {
      if (!other || other === surface || surface.level === undefined || other.level !== surface.level) continue;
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

  /** Whether it is floor with nothing solid on it, and of none of the avoided kinds of ground. */
  isBare(place: Place, avoided: number = this.kinds.avoidedByWalkers): boolean {
    return this.of(place)?.isBare(place) === true && (avoided === 0 || !hasKind(avoided, this.groundKindAt(place)));
  }

  /** The index in `GroundKinds` of what lies at a place. */
  groundKindAt(place: Place): number {
    return this.of(place)?.collision.groundKindAt(place.x, place.y, place.z) ?? 0;
  }

  /** Whether a body at a spot of floor would be clear of the avoided kinds of ground. */
  isOffAvoided(spot: Place, radius: number, avoided: number = this.kinds.avoidedByWalkers): boolean {
    if (avoided <= FLIES) return true;
    const { x, y, z } = spot;
    // A square that lies within the disc, so that nothing but ground can be in its way.
    return this.of(spot)?.collision.isClear(spot, x, y, z, 0.7 * radius, true, avoided) === true;
  }

  fits(place: Place, radius: number): boolean {
    return this.of(place)?.collision.fits(place, radius) === true;
  }

  /**
   * The place that a point from outside the simulation means: from a file, a command, the wire or the library. With a height,
   * it is on the floor nearest to that. Without, it is on the only floor there. It throws a `CommandError` if it cannot tell
   * which floor is meant. Among grids that overlap at one height it is on `preferred`, or else on the first that is not void there.
   */
  locate(x: number, y: number, z?: number, preferred: number = NO_SURFACE): Place {
    if (z === undefined) return this.choose(x, y, this.onlyHeightAt(x, y), preferred, undefined);
    const floors = this.floorsAt(x, y);
    const nearest = nearestTo(z, floors);
    const place = this.choose(x, y, Math.abs(nearest - z) <= FLOOR_REACH_METRES ? nearest : z, preferred, undefined);
    if (place.surface === NO_SURFACE && floors.length > 0) throw noFloorNear(place, floors);
    return place;
  }

  /** As `locate`, but undefined where that throws. For a point that was given earlier, since when the map may have changed. */
  tryLocate(x: number, y: number, z: number | undefined, preferred: number = NO_SURFACE): Place | undefined {
    try {
      return this.locate(x, y, z, preferred);
    } catch (error) {
      if (error instanceof CommandError) return undefined;
      throw error;
    }
  }

  /**
   * As `locate`, for what may be in the air, such as a game's player who jumps. With no floor near its height it is on the
   * highest one below, and with none below it keeps its height. It never throws.
   */
  beneath(x: number, y: number, z: number, preferred: number = NO_SURFACE): Place {
    const place = this.choose(x, y, z, preferred, undefined);
    const isFlat = z === 0 && !this.overlaps.hasHeights;
    if (isFlat || isSolidGround(this.of(place)?.groundAt(place))) return place;
    const below = this.floorsAt(x, y).findLast((height) => height < z);
    return below === undefined ? place : this.choose(x, y, below, preferred, undefined);
  }

  /** Whether a place is on the floor that a point there with that height would mean. */
  isAtHeight({ x, y, z }: Point3, height: number): boolean {
    const away = Math.abs(z - height);
    if (away === 0 || away > FLOOR_REACH_METRES) return away === 0;
    return this.floorsAt(x, y).every((other) => Math.abs(other - height) > away - SAME_FLOOR_METRES);
  }

  /** The heights of the floors at a point of the plane, lowest first. Grids that overlap count as one. */
  floorsAt(x: number, y: number): number[] {
    return this.heightsAt(x, y, (ground) => ground === Ground.Floor);
  }

  /**
   * The place at a point that was worked out from another. It is on `preferred` or, past the edge of that, on a surface
   * at that height that overlaps neither it nor the other place's.
   */
  beside(from: Place, x: number, y: number, preferred: number = from.surface): Place {
    const own = this.all[preferred]?.beside(from, x, y) ?? placeAt(preferred, x, y, from.z);
    const found = this.choose(x, y, own.z, preferred, from.surface);
    return found.surface === NO_SURFACE ? own : found;
  }

  /** The highest floor at or under a point in the air, on a surface that overlaps neither the point's nor `other`. */
  floorUnder(point: Place, other: number): Place | undefined {
    const { x, y, surface } = point;
    const z = this.floorsAt(x, y).findLast((floor) => floor <= point.z);
    const place = z === undefined ? undefined : this.choose(x, y, z, surface, other);
    return place && this.of(place)?.groundAt(place) === Ground.Floor ? place : undefined;
  }

  /** The place at an offset from another, on the same surface, and on the floor that a walk there would lead to. */
  step(from: Place, dx: number, dy: number): Place {
    return this.of(from)?.beside(from, from.x + dx, from.y + dy) ?? offsetFrom(from, dx, dy);
  }

  /**
   * The place itself, unless it has no surface: one given before its grid was laid, or whose grid has been replaced. If it has
   * no height either, which is NaN, it is on the floor nearest in height to `near`.
   */
  resolve(place: Place, near?: Place): Place {
    if (this.of(place)) return place;
    const { x, y } = place;
    const z = Number.isNaN(place.z) ? nearestTo(near?.z ?? 0, this.floorsAt(x, y)) : place.z;
    return this.choose(x, y, z, near?.surface ?? NO_SURFACE, undefined);
  }

  /** As `resolve`, and on the very floor. A place at an offset from another is only about there. */
  onFloor(place: Place, near?: Place): Place {
    const resolved = this.resolve(place, near);
    return this.of(resolved)?.snap(resolved) ?? placeOf(resolved);
  }

  /** Returns a place that is floor, and throws a `CommandError` for any other. */
  needFloor(place: Place): Place {
    const ground = this.of(place)?.groundAt(place);
    if (ground === Ground.Floor) return place;
    const { x, y, z } = place;
    const { hasHeights } = this.overlaps;
    const floors = this.floorsAt(x, y).filter((height) => height !== z);
    if (ground !== Ground.Wall && floors.length > 0) throw noFloorNear(place, floors);
    if (ground === undefined) throw new CommandError(`(${x}, ${y}) is ${hasHeights ? "off the floor" : "on no grid"}`);
    const where = ground === Ground.Wall ? "in a wall" : "in the void";
    throw new CommandError(`${pointText(x, y, hasHeights ? z : undefined)} is ${where}`);
  }

  private onlyHeightAt(x: number, y: number): number {
    if (!this.overlaps.hasHeights) return 0;
    // A point in a wall or in the void is on that storey, as long as it is on no floor.
    for (const counts of [(ground: Ground) => ground === Ground.Floor, isSolidGround, () => true]) {
      const heights = this.heightsAt(x, y, counts);
      if (heights.length === 1) return heights[0];
      if (heights.length > 1)
        throw new CommandError(
          `(${x}, ${y}) is ambiguous: there are floors at z = ${listHeights(heights)}; give z too`,
        );
    }
    return 0;
  }

  private heightsAt(x: number, y: number, counts: (ground: Ground) => boolean): number[] {
    const heights = this.all.flatMap((surface) =>
      (surface?.heightsAt({ x, y }) ?? []).filter((z) => counts(surface?.groundAt({ x, y, z }) as Ground)),
    );
    return [...new Set(heights)].sort((a, b) => a - b);
  }

  private choose(x: number, y: number, z: number, preferred: number, from: number | undefined): Place {
    const { overlaps } = this;
    const point = placeAt(NO_SURFACE, x, y, z);
    let [best, lowest] = [point, Infinity];
    for (const surface of this.all) {
      const ground = surface?.groundAt(point);
      if (!surface || ground === undefined) continue;
      const { index } = surface;
      if (from !== undefined && (overlaps.separates(from, index) || overlaps.separates(preferred, index))) continue;
      const place = surface.project(point);
      const away = Math.abs(place.z - z);
      if (away > FLOOR_REACH_METRES) continue;
      const rank = away + (ground === Ground.Void ? 2 * FLOOR_REACH_METRES : 0);
      if (rank < lowest || (rank === lowest && index === preferred)) [best, lowest] = [place, rank];
    }
    return best;
  }
}

function nearestTo(z: number, heights: readonly number[]): number {
  return heights.reduce((best, each) => (Math.abs(each - z) < Math.abs(best - z) ? each : best), heights[0] ?? z);
}

function noFloorNear({ x, y, z }: Place, floors: readonly number[]): CommandError {
  const there = `${floors.length > 1 ? "the floors there are" : "the floor there is"} at z = ${listHeights(floors)}`;
  return new CommandError(`(${x}, ${y}, ${z}) has no floor within ${FLOOR_REACH_METRES} m of its height: ${there}`);
}

function listHeights(heights: readonly number[]): string {
  return heights.map((z) => Number(z.toFixed(2))).join(", ");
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
