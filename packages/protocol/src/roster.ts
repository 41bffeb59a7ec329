import type { Area } from "./client-messages.js";
import { RADIANS_PER_FACING, STEPS_PER_METRE } from "./constants.js";
import type { ChangeFeed, EntityColumns } from "./entity-columns.js";
import type { EntityChange, EntityMove, SentEntity } from "./entity-state.js";
import { heightInSteps, packHeights, unpackHeights } from "./heights.js";
import { packMoves, takePose, unpackMoves } from "./moves.js";
import { PlaceSet } from "./place-set.js";
import { SentStatuses } from "./sent-statuses.js";
import type { EntityChanges } from "./server-messages.js";

/** With a greater share than this on the move, reading every pose is quicker than listing those that may have changed. */
const MOST_MOVING = 0.8;

/** What was last sent about each entity, by place in the roster. */
class Sent {
  readonly slot: Int32Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;
  readonly facing: Uint8Array;
  readonly statusRevision: Int32Array;
  /** In `SentStatuses`. */
  readonly row: Int32Array;
  /** 0, 1, 2 and so on. */
  readonly everyPlace: Int32Array;
  private readonly columns: readonly (Int32Array | Float64Array | Uint8Array)[];

  constructor(readonly capacity: number) {
    this.row = new Int32Array(capacity);
    this.slot = new Int32Array(capacity);
    this.x = new Float64Array(capacity);
    this.y = new Float64Array(capacity);
    this.z = new Float64Array(capacity);
    this.facing = new Uint8Array(capacity);
    this.statusRevision = new Int32Array(capacity);
    this.everyPlace = new Int32Array(capacity).map((_, place) => place);
    this.columns = [this.slot, this.x, this.y, this.z, this.facing, this.statusRevision, this.row];
  }

  copy(capacity: number): Sent {
    const copy = new Sent(capacity);
    for (const [index, column] of this.columns.entries()) copy.columns[index].set(column);
    return copy;
  }

  /** Moves the places from `start` up to `end` down by `gap`. */
  close(start: number, end: number, gap: number): void {
    if (start === end) return;
    for (const column of this.columns) column.copyWithin(start - gap, start, end);
  }
}

/** What a roster of the whole world needs in order to follow a `ChangeFeed`. It is too large for each view to have. */
interface Tracking {
  readonly changes: ChangeFeed;
  /** By slot, for those that the roster holds. */
  readonly placeOf: Int32Array;
  readonly places: PlaceSet;
  touchCount: number;
}

/**
 * The server's copy of what the clients of one view hold. Changes are found by comparing it with the world, so
 * rounding errors never add up. Entities keep the order in which they joined.
 */
export class Roster {
  private sent = new Sent(64);
  private statuses: SentStatuses;
  private count = 0;
  /** A copy of the view in a typed array. V8 gives plain arrays varying element kinds, which slows the hot loop. */
  private readonly bounds = new Float64Array(4);
  /** One bit for each slot that the roster holds. A byte each would not fit the cache with hundreds of rosters. */
  private readonly listed: Int32Array;
  /** Set while the latest update was of the whole world. */
  private tracking: Tracking | undefined;

  /** A change to `view` takes effect in the next update. */
  constructor(
    private readonly world: EntityColumns,
    public view: Area | null = null,
  ) {
    this.statuses = new SentStatuses(world);
    this.listed = new Int32Array((world.present.length >> 5) + 1);
  }

  clone(): Roster {
    const copy = new Roster(this.world, this.view);
    copy.sent = this.sent.copy(this.sent.capacity);
    copy.statuses = this.statuses.clone();
    copy.count = this.count;
    copy.listed.set(this.listed);
    return copy;
  }

  /** Catches up with the world, and returns the changes that the clients must apply. */
  update(): EntityChanges {
    if (this.view) {
      this.bounds.set(this.view);
      this.tracking = undefined;
    }
    const touched = this.tracking?.changes.touchedSince(this.tracking.touchCount);
    const left: number[] = [];
    const changed: EntityChange[] = [];
    const removed = this.review(touched ? this.placesOf(touched) : this.findSuspects(), changed, left);
    const { world, sent } = this;
    const movers = this.findMovers(touched);
    const moves = packMoves(movers, sent.slot, world, sent);
    const heights = world.hasHeights() ? packHeights(movers, sent.slot, world.z, sent.z) : undefined;
    const added = this.addArrivals(touched);
    if (!this.view) this.track();
    const changes: { -readonly [Field in keyof EntityChanges]: EntityChanges[Field] } = {};
    if (removed.length > 0) changes.removed = removed;
    if (left.length > 0) changes.left = left;
    if (moves.length > 0) changes.moves = moves;
    if (heights?.length) changes.heights = heights;
    if (changed.length > 0) changes.changed = changed;
    if (added.length > 0) changes.added = added;
    return changes;
  }

  /** The entities, for a snapshot. Call it straight after `update`. */
  entities(): SentEntity[] {
    return Array.from({ length: this.count }, (_, place) => this.stateAt(place));
  }

  /** Whether the entity in this slot was in the latest update. */
  holds(slot: number): boolean {
    return (this.listed[slot >> 5] & (1 << slot)) !== 0;
  }

  /** Converts the packed `moves` and `heights` of the latest update to objects, for JSON clients. */
  readable({ moves, heights }: EntityChanges): EntityMove[] | undefined {
    if (!moves && !heights) return undefined;
    const { row, x, y, z, facing } = this.sent;
    let places: number[] = [];
    // Only the places are wanted, so the moves themselves go to one scratch entity.
    if (moves) unpackMoves(moves, new Array(this.count).fill({ id: 0, x: 0, y: 0, facing: 0 }), places);
    const risen = new Set<number>();
    if (heights) {
      unpackHeights(heights, (place) => risen.add(place));
      places = [...new Set([...places, ...risen])];
    }
    return places.map((place) => ({
      id: this.statuses.idOf(row[place]),
      x: x[place] / STEPS_PER_METRE,
      y: y[place] / STEPS_PER_METRE,
      z: heights && risen.has(place) ? z[place] / STEPS_PER_METRE : undefined,
      facing: facing[place] * RADIANS_PER_FACING,
    }));
  }

  private sees(slot: number): boolean {
    const { world, bounds } = this;
    if (this.view === null) return true;
    const x = world.x[slot] - bounds[0];
    const y = world.y[slot] - bounds[1];
    return x >= 0 && y >= 0 && x < bounds[2] && y < bounds[3];
  }

  /** Starts to follow the world's changes from now, if it has a feed of them. */
  private track(): void {
    const { changes, present } = this.world;
    if (!changes) return;
    if (!this.tracking) {
      const [placeOf, places] = [new Int32Array(present.length), new PlaceSet(present.length)];
      this.tracking = { changes, placeOf, places, touchCount: 0 };
      this.notePlacesFrom(0);
    }
    this.tracking.touchCount = changes.touchCount();
  }

  private notePlacesFrom(first: number): void {
    if (!this.tracking) return;
    const { count } = this;
    const { placeOf } = this.tracking;
    const { slot } = this.sent;
    for (let place = first; place < count; place++) placeOf[slot[place]] = place;
  }

  /** The places, in rising order, of the slots in these lists that it holds. */
  private placesOf(...lists: Int32Array[]): Int32Array {
    const { placeOf, places } = this.tracking as Tracking;
    for (const slots of lists)
      for (let i = 0; i < slots.length; i++) if (this.holds(slots[i])) places.add(placeOf[slots[i]]);
    return places.take(this.count);
  }

  /** The places of all but the entities that are still in view and have at most moved, which is nearly all of them. */
  private findSuspects(): number[] {
    const { count } = this;
    const { statusRevision, present } = this.world;
    const { slot: slots, statusRevision: seen } = this.sent;
    const seesAll = this.view === null;
    const places: number[] = [];
    for (let place = 0; place < count; place++) {
      const slot = slots[place];
      if (statusRevision[slot] !== seen[place] || present[slot] === 0 || !(seesAll || this.sees(slot)))
        places.push(place);
    }
    return places;
  }

  private findMovers(touched: Int32Array | undefined): Int32Array {
    const moving = touched && this.tracking?.changes.moving();
    return touched && moving && moving.length < MOST_MOVING * this.count
      ? this.placesOf(moving, touched)
      : this.sent.everyPlace.subarray(0, this.count);
  }

  /**
   * Looks at the entities in some places, in rising order. Returns the ids of those that leave the roster, and adds to
   * `left` the ones that still exist. The changes of those that stay are added to `changed`.
   */
  private review(places: ArrayLike<number>, changed: EntityChange[], left: number[]): number[] {
    const { sent, statuses, world, count } = this;
    const removed: number[] = [];
    let firstGap = count;
    let kept = 0;
    // A task lies several pointers deep. In a tight loop, the CPU can wait for those of several entities at once.
    const tasks: (string | null)[] = [];
    for (let i = 0; i < places.length; i++) {
      const slot = sent.slot[places[i]];
      tasks.push(world.present[slot] === 1 ? world.task(slot) : null);
    }
    for (let i = 0; i < places.length; i++) {
      const place = places[i];
      const slot = sent.slot[place];
      const row = sent.row[place];
      const id = statuses.idOf(row);
      if (world.id[slot] === id && world.present[slot] === 1 && this.sees(slot)) {
        sent.statusRevision[place] = world.statusRevision[slot];
        const change = statuses.takeChange(row, slot, tasks[i]);
        if (change) changed.push(change);
        continue;
      }
      if (removed.length > 0) sent.close(kept, place, removed.length);
      else firstGap = place;
      removed.push(id);
      if (world.id[slot] === id) left.push(id);
      statuses.remove(row);
      this.listed[slot >> 5] &= ~(1 << slot);
      kept = place + 1;
    }
    if (removed.length === 0) return removed;
    sent.close(kept, count, removed.length);
    this.count -= removed.length;
    this.notePlacesFrom(firstGap);
    return removed;
  }

  /** Adds, in order of id, those that have come into view. With `touched`, they are all among those. */
  private addArrivals(touched: Int32Array | undefined): SentEntity[] {
    const { listed, count } = this;
    const { id, present } = this.world;
    const slots = touched ?? this.world.members(this.view);
    const most = touched || this.view ? slots.length : slots.length - count;
    const arrivals: number[] = [];
    // New entities are usually the last members, so a roster of the whole world stops early.
    for (let i = slots.length - 1; i >= 0 && arrivals.length < most; i--) {
      const slot = slots[i];
      if (this.holds(slot) || present[slot] === 0 || !this.sees(slot)) continue;
      listed[slot >> 5] |= 1 << slot;
      arrivals.push(slot);
    }
    const added = arrivals.sort((a, b) => id[a] - id[b]).map((slot) => this.add(slot));
    this.notePlacesFrom(count);
    return added;
  }

  private add(slot: number): SentEntity {
    if (this.count === this.sent.capacity) this.sent = this.sent.copy(2 * this.count);
    const { sent, world } = this;
    const place = this.count++;
    sent.slot[place] = slot;
    sent.statusRevision[place] = world.statusRevision[slot];
    sent.row[place] = this.statuses.add(slot);
    takePose(world, slot, sent, place);
    sent.z[place] = heightInSteps(world.z[slot]);
    return this.stateAt(place);
  }

  private stateAt(place: number): SentEntity {
    const { sent, world } = this;
    const slot = sent.slot[place];
    const state = {
      id: this.statuses.idOf(sent.row[place]),
      name: world.names[slot] ?? null,
      proto: world.prototypes[slot],
      x: sent.x[place] / STEPS_PER_METRE,
      y: sent.y[place] / STEPS_PER_METRE,
      facing: sent.facing[place] * RADIANS_PER_FACING,
      ...this.statuses.of(sent.row[place]),
    };
    return sent.z[place] === 0 ? state : Object.assign(state, { z: sent.z[place] / STEPS_PER_METRE });
  }
}
