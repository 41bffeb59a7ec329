import type { SpawnDefinition } from "@populace/content";
import { type Area, NO_ENTITY, type Place, placeAt, Store } from "@populace/core";
import { encloses } from "@populace/maps";
import { Surfaces } from "@populace/navigation";

/** How far apart, at most, bodies that must share a spot are set down. They then push each other clear. */
const SHARING_METRES = 0.2;
/** About as far as an NPC strays. */
const BAND_METRES = 16;

/** Finds random free floor for spawns, giving each a patch of its own for as long as there are any. */
export class Scatter extends Store {
  private readonly surfaces = this.reads(Surfaces);
  /** By surface: the patches where someone has been put. */
  private readonly taken: Set<number>[] = [];

  claim(place: Place): void {
    this.taken[place.surface] ??= new Set();
    this.taken[place.surface].add(this.patchOf(place));
  }

  /** Empty if nothing of that radius fits in the area. */
  spots(area: Area, count: number, radius: number, outline?: SpawnDefinition["outline"]): Place[] {
    const { random } = this.world;
    const all = this.surfaces.all
      .flatMap((surface) => surface?.spotsIn(area, radius) ?? [])
      .filter(({ x, y }) => !outline || encloses(outline, x, y));
    const free = all.filter((spot) => !this.taken[spot.surface]?.has(this.patchOf(spot)));
    const spots: Place[] = [];
    while (spots.length < count && free.length > 0) {
      const pick = Math.floor(random.next(NO_ENTITY) * free.length);
      const spot = free[pick];
      free[pick] = free[free.length - 1];
      free.pop();
      this.claim(spot);
      spots.push(spot);
    }
    for (let turn = 0; spots.length < count && all.length > 0; turn++) {
      const { surface, x, y } = all[turn % all.length];
      const shift = (): number => random.between(NO_ENTITY, -SHARING_METRES, SHARING_METRES);
      spots.push(placeAt(surface, x + shift(), y + shift()));
    }
    return spots;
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
