import type { SpawnDefinition } from "@populace/content";
import { type Area, NO_ENTITY, type Place, placeAt, Store } from "@populace/core";
import { encloses } from "@populace/maps";
import { type Surface, Surfaces } from "@populace/navigation";
import { mainFloorAmong, onMainFloor } from "./main-floor.js";

/** How far apart, at most, bodies that must share a spot are set down. They then push each other clear. */
const SHARING_METRES = 0.2;
/** About as far as an NPC strays. */
const BAND_METRES = 16;
const LEAST_SAMPLED_SQUARE_METRES = 128 * 128;
/** A try costs about as much as listing this much floor, so giving up at worst doubles the time. */
const SQUARE_METRES_A_TRY = 4;
/** The main floor of a large area on a mesh is judged from those of so many spots that lie in it. */
const MESH_SAMPLES = 2048;
const TRIES_ALONG = 7;

function intersection(a: Area, b: Area): Area | undefined {
  const [left, top] = [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
  const [right, bottom] = [Math.min(a[0] + a[2], b[0] + b[2]), Math.min(a[1] + a[3], b[1] + b[3])];
  return right > left && bottom > top ? [left, top, right - left, bottom - top] : undefined;
}

/** A mesh has no tiles, so where an area lies between its spots, points all over the area are tried. */
function spotsOf(surface: Surface, area: Area, radius: number): Place[] {
  const spots = surface.spotsIn(area, radius);
  const box = surface.level === undefined && spots.length === 0 && intersection(surface.bounds, area);
  if (!box) return spots;
  for (let index = 0; index < TRIES_ALONG * TRIES_ALONG; index++) {
    const x = box[0] + (box[2] * ((index % TRIES_ALONG) + 0.5)) / TRIES_ALONG;
    const y = box[1] + (box[3] * (Math.floor(index / TRIES_ALONG) + 0.5)) / TRIES_ALONG;
    for (const z of surface.heightsAt({ x, y })) spots.push(placeAt(surface.index, x, y, z));
  }
  return spots.filter((spot) => surface.isBare(spot) && surface.collision.fits(spot, radius));
}

/** Finds random free floor for spawns, giving each a patch of its own for as long as there are any. */
export class Scatter extends Store {
  private readonly surfaces = this.reads(Surfaces);
  /** By surface: the patches where someone has been put. */
  private readonly taken: Set<number>[] = [];

  claim(place: Place): void {
    this.taken[place.surface] ??= new Set();
    this.taken[place.surface].add(this.patchOf(place));
  }

  /** Empty if nothing of that radius fits in the area, off the avoided kinds of ground. */
  spots(
    area: Area,
    count: number,
    radius: number,
    { outline, z: height }: Pick<SpawnDefinition, "outline" | "z"> = {},
    avoided = 0,
  ): Place[] {
    const { random } = this.world;
    const isInside = (spot: Place): boolean =>
      this.surfaces.isOffAvoided(spot, radius, avoided) &&
      (!outline || encloses(outline, spot.x, spot.y)) &&
      (height === undefined || this.surfaces.isAtHeight(spot, height));
    const spots = this.sample(area, count, radius, isInside);
    if (spots.length === count) return spots;
    const all = this.surfaces.all.flatMap((surface) =>
      surface ? onMainFloor(this.world, surface, spotsOf(surface, area, radius).filter(isInside), radius) : [],
    );
    const free = all.filter((spot) => this.isFree(spot));
    while (spots.length < count && free.length > 0) {
      const pick = Math.floor(random.next(NO_ENTITY) * free.length);
      const spot = free[pick];
      free[pick] = free[free.length - 1];
      free.pop();
      this.claim(spot);
      spots.push(spot);
    }
    for (let turn = 0; spots.length < count && all.length > 0; turn++) {
      const { surface, x, y, z } = all[turn % all.length];
      const shift = (): number => random.between(NO_ENTITY, -SHARING_METRES, SHARING_METRES);
      spots.push(placeAt(surface, x + shift(), y + shift(), z));
    }
    return spots;
  }

  /** Tries random points of a large area, whose floor would take long to list. It gives up where few of them are free. */
  private sample(area: Area, count: number, radius: number, isInside: (spot: Place) => boolean): Place[] {
    const { random } = this.world;
    const parts = this.surfaces.all.flatMap((surface) => {
      const box = surface && intersection(surface.bounds, area);
      return box ? [{ surface, box, size: box[2] * box[3] }] : [];
    });
    const total = parts.reduce((sum, { size }) => sum + size, 0);
    const spots: Place[] = [];
    if (total < LEAST_SAMPLED_SQUARE_METRES) return spots;
    const isMain = parts.map(({ surface, box: [left, top, width, height] }) => {
      const samples = surface.level === undefined ? surface.sampleSpots(MESH_SAMPLES, radius, 0) : [];
      const isInBox = ({ x, y }: Place): boolean => x >= left && y >= top && x <= left + width && y <= top + height;
      return mainFloorAmong(this.world, surface, samples.filter(isInBox).filter(isInside), radius);
    });
    for (let tries = total / SQUARE_METRES_A_TRY; tries > 0 && spots.length < count; tries--) {
      let roll = random.next(NO_ENTITY) * total;
      let part = 0;
      for (; part < parts.length - 1 && roll >= parts[part].size; part++) roll -= parts[part].size;
      const { surface, box } = parts[part];
      const x = random.between(NO_ENTITY, box[0], box[0] + box[2]);
      const y = random.between(NO_ENTITY, box[1], box[1] + box[3]);
      const around = intersection([x - 0.5, y - 0.5, 1, 1], area);
      const stacked = around ? surface.spotsIn(around, radius) : [];
      const spot = stacked[surface.level === undefined ? Math.floor(random.next(NO_ENTITY) * stacked.length) : 0];
      if (!spot || !isInside(spot) || !this.isFree(spot) || !isMain[part](spot)) continue;
      this.claim(spot);
      spots.push(spot);
    }
    return spots;
  }

  private isFree(spot: Place): boolean {
    return !this.taken[spot.surface]?.has(this.patchOf(spot));
  }

  private patchOf(place: Place): number {
    return this.surfaces.of(place)?.patchAt(place) ?? -1;
  }
}

/** Sorts places so that most of those near each other in the list are near on the map: by bands, and along each band. */
export function sortByNearness(places: Place[]): void {
  const bandOf = ({ y }: Place): number => Math.floor(y / BAND_METRES);
  places.sort((a, b) => a.surface - b.surface || bandOf(a) - bandOf(b) || a.x - b.x || a.y - b.y);
}
