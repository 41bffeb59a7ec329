import { Circle, type Entity, Factions, findSlots, PointSet, SpatialIndex, Store, Transforms } from "@populace/core";

const CELL_METRES = 12;
const SIDE_BITS = 6;
/** Listing a side's enemies costs about as much as this many searches without the list, and one more for so many slots. */
const SEARCHES_PER_LIST = 16;
const SLOTS_PER_SEARCH = 100;

const FEW = 32;

/** Sorting a few by insertion takes less time than calling the built-in sort does. */
function sortFirst(values: Int32Array, count: number): void {
  if (count > FEW) return void values.subarray(0, count).sort();
  for (let i = 1; i < count; i++) {
    const value = values[i];
    let at = i;
    for (; at > 0 && values[at - 1] > value; at--) values[at] = values[at - 1];
    values[at] = value;
  }
}

/** The awake enemies of one side, as slots of the `SpatialIndex`. */
class Enemies {
  readonly points = new PointSet(CELL_METRES, SIDE_BITS);
  isListed = false;
  /** The side's searches since the lists were dropped, and in the spell before that. */
  searches = 0;
  searchesBefore = 0;
}

/**
 * Finds the entities near an NPC to which its factions are hostile. A side that searches a lot gets a spatial hash of
 * only its enemies, so that a search among friends costs next to nothing. That is a cache: the answers are the same.
 */
export class HostileIndex extends Store {
  private readonly index = this.reads(SpatialIndex);
  private readonly factions = this.reads(Factions);
  private readonly transforms = this.reads(Transforms);

  /** The entities that the last search found, in the order of their slots. */
  readonly found: Int32Array = new Int32Array(this.index.found.length);
  private readonly circle = new Circle();
  private readonly bySide: (Enemies | undefined)[] = [];
  /** The revisions of the index and of the factions that the lists were made for. */
  private indexSeen = -1;
  private factionsSeen = -1;

  /** Fills `found` with those within `range` of an entity, and returns their number. */
  around(entity: Entity, range: number): number {
    const { found, index, circle, transforms } = this;
    const { points, isListed } = this.enemiesOf(entity);
    circle.x = transforms.x[entity];
    circle.y = transforms.y[entity];
    circle.range = range;
    const listed = isListed ? findSlots(points.hash, circle, found) : 0;
    for (let i = 0; i < listed; i++) found[i] = points.hash.item[found[i]];
    const awake = isListed ? listed : findSlots(index.awakeTier, circle, found);
    const slots = this.keepHostile(entity, listed, findSlots(index.dormantTier, circle, found, awake));
    sortFirst(found, slots);
    const isOnePlane = transforms.overlaps.count === 0 && !transforms.overlaps.hasHeights;
    let count = 0;
    for (let i = 0; i < slots; i++) {
      const other = index.entity[found[i]];
      if (other !== entity && (isOnePlane || this.isWithinHeight(entity, other, range))) found[count++] = other;
    }
    return count;
  }

  private isWithinHeight(entity: Entity, other: Entity, range: number): boolean {
    const { transforms } = this;
    return Math.abs(transforms.z[other] - transforms.z[entity]) <= range && !transforms.areSeparated(entity, other);
  }

  /** Of the slots in `found` between two positions, drops those of friends. Returns the new end. */
  private keepHostile(entity: Entity, from: number, to: number): number {
    const { found, index, factions } = this;
    const hostility = factions.hostilityOf(entity);
    let end = from;
    for (let i = from; i < to; i++) if (hostility[factions.side[index.entity[found[i]]]] !== 0) found[end++] = found[i];
    return end;
  }

  /** Counts a search, and makes the list if the side searches enough to pay for it. */
  private enemiesOf(entity: Entity): Enemies {
    const { index, factions, bySide } = this;
    if (this.indexSeen !== index.rebuilds || this.factionsSeen !== factions.sideRevision) this.dropLists();
    const side = factions.side[entity];
    bySide[side] ??= new Enemies();
    const enemies = bySide[side];
    const demand = Math.max(++enemies.searches, enemies.searchesBefore);
    if (!enemies.isListed && demand > SEARCHES_PER_LIST + index.count / SLOTS_PER_SEARCH)
      this.list(enemies, factions.hostilityOf(entity));
    return enemies;
  }

  private list(enemies: Enemies, hostility: Uint8Array): void {
    const { found: slots, index } = this;
    const { entity: entityIn, count: awake } = index;
    const { side } = this.factions;
    let count = 0;
    for (let slot = 0; slot < awake; slot++) {
      slots[count] = slot;
      // 1 for any enmity, without a branch that the CPU could not predict.
      count += (0 - hostility[side[entityIn[slot]]]) >>> 31;
    }
    enemies.points.fill(slots.subarray(0, count), index);
    enemies.isListed = true;
  }

  private dropLists(): void {
    this.indexSeen = this.index.rebuilds;
    this.factionsSeen = this.factions.sideRevision;
    for (const enemies of this.bySide) {
      if (!enemies) continue;
      enemies.isListed = false;
      enemies.searchesBefore = enemies.searches;
      enemies.searches = 0;
    }
  }
}
