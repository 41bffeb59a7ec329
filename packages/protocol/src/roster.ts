import type { Area } from "./client-messages.js";
import { diffComponents, NO_COMPONENTS } from "./component-changes.js";
import { RADIANS_PER_FACING, STEPS_PER_METRE } from "./constants.js";
import type { Components, EntityChange, EntityMove, EntityStatus, SentEntity, Solid } from "./entity-state.js";
import { type PoseColumns, packMoves, takePose, unpackMoves } from "./moves.js";
import type { EntityChanges } from "./server-messages.js";

/** A world's entities, as arrays indexed by slot. A slot may be reused by another entity at any time; an id never is. */
export interface EntityColumns extends PoseColumns {
  /** The slots in use. Given an area, it may leave out any that are not in it. */
  members(area: Area | null): Int32Array;
  /** 1 for the slots that `members` lists. */
  readonly present: Uint8Array;
  readonly id: Float64Array;
  readonly names: readonly (string | undefined)[];
  readonly prototypes: readonly string[];
  readonly health: Float64Array;
  /** 0 for what cannot be hurt, then 1 alive, 2 critical and 3 dead. */
  readonly life: Uint8Array;
  readonly radius: Float64Array;
  /** Must change whenever a slot's id or status may have, since they are read only then. Poses are always read. */
  readonly statusRevision: Int32Array;
  task(slot: number): string | null;
  glyph(slot: number): string;
  anchored(slot: number): boolean;
  activity(slot: number): string | null;
  altitude(slot: number): number;
  solid(slot: number): Solid | null;
  /** The same object until it changes. */
  components(slot: number): Components;
}

const LIVES: readonly EntityStatus["life"][] = [null, "alive", "critical", "dead"];

/** What was last sent about each entity, by place in the roster. Columns compare faster than an object for each. */
class Sent {
  readonly slot: Int32Array;
  readonly id: Float64Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly facing: Uint8Array;
  readonly health: Float64Array;
  readonly life: Uint8Array;
  readonly radius: Float64Array;
  readonly anchored: Uint8Array;
  readonly altitude: Float64Array;
  readonly statusRevision: Int32Array;
  /** All the typed arrays above. */
  private readonly numbers: readonly (Int32Array | Float64Array | Uint8Array)[];

  constructor(
    readonly capacity: number,
    readonly task: (string | null)[] = [],
    readonly glyph: string[] = [],
    readonly activity: (string | null)[] = [],
    readonly solid: (Solid | null)[] = [],
    readonly components: Components[] = [],
  ) {
    this.slot = new Int32Array(capacity);
    this.id = new Float64Array(capacity);
    this.x = new Float64Array(capacity);
    this.y = new Float64Array(capacity);
    this.facing = new Uint8Array(capacity);
    this.health = new Float64Array(capacity);
    this.life = new Uint8Array(capacity);
    this.radius = new Float64Array(capacity);
    this.anchored = new Uint8Array(capacity);
    this.altitude = new Float64Array(capacity);
    this.statusRevision = new Int32Array(capacity);
    this.numbers = Object.values(this).filter((field) => ArrayBuffer.isView(field)) as Float64Array[];
  }

  healthAt(place: number): number | null {
    return this.life[place] === 0 ? null : this.health[place];
  }

  copy(capacity: number): Sent {
    const copy = new Sent(
      capacity,
      [...this.task],
      [...this.glyph],
      [...this.activity],
      [...this.solid],
      [...this.components],
    );
    for (const [index, column] of this.numbers.entries()) copy.numbers[index].set(column);
    return copy;
  }

  /** Moves the places from `start` up to `end` down by `gap`. */
  close(start: number, end: number, gap: number): void {
    if (start === end) return;
    for (const column of this.numbers) column.copyWithin(start - gap, start, end);
    const { task, glyph, activity, solid, components } = this;
    for (let place = start; place < end; place++) {
      task[place - gap] = task[place];
      glyph[place - gap] = glyph[place];
      activity[place - gap] = activity[place];
      solid[place - gap] = solid[place];
      components[place - gap] = components[place];
    }
  }
}

/**
 * The server's copy of what the clients of one view hold. Changes are found by comparing it with the world, so
 * rounding errors never add up. Entities keep the order in which they joined.
 */
export class Roster {
  private sent = new Sent(64);
  private count = 0;
  /** A copy of the view in a typed array. V8 gives plain arrays varying element kinds, which slows the hot loop. */
  private readonly bounds = new Float64Array(4);
  /** One bit for each slot that the roster holds. A byte each would not fit the cache with hundreds of rosters. */
  private readonly listed: Int32Array;

  /** A change to `view` takes effect in the next update. */
  constructor(
    private readonly world: EntityColumns,
    public view: Area | null = null,
  ) {
    this.listed = new Int32Array((world.present.length >> 5) + 1);
  }

  clone(): Roster {
    const copy = new Roster(this.world, this.view);
    copy.sent = this.sent.copy(this.sent.capacity);
    copy.count = this.count;
    copy.listed.set(this.listed);
    return copy;
  }

  /** Catches up with the world, and returns the changes that the clients must apply. */
  update(): EntityChanges {
    if (this.view) this.bounds.set(this.view);
    const touched: number[] = [];
    const left: number[] = [];
    const removed = this.removeDeparted(touched, left);
    const moves = packMoves(this.sent.slot, this.count, this.world, this.sent);
    const changed = touched.map((place) => this.takeChange(place)).filter((change) => change !== undefined);
    const added = this.addArrivals();
    const changes: { -readonly [Field in keyof EntityChanges]: EntityChanges[Field] } = {};
    if (removed.length > 0) changes.removed = removed;
    if (left.length > 0) changes.left = left;
    if (moves.length > 0) changes.moves = moves;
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

  /** Converts the packed `moves` of the latest update to objects, for JSON clients. */
  readable(moves: Uint8Array): EntityMove[] {
    const { id, x, y, facing } = this.sent;
    const places: number[] = [];
    // Only the places are wanted, so the moves themselves go to one scratch entity.
    unpackMoves(moves, new Array(this.count).fill({ id: 0, x: 0, y: 0, facing: 0 }), places);
    return places.map((place) => ({
      id: id[place],
      x: x[place] / STEPS_PER_METRE,
      y: y[place] / STEPS_PER_METRE,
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

  /**
   * Returns the ids of the entities that leave the roster, and adds to `left` those that still exist. The same pass
   * adds to `touched` the new places of the entities that stay and whose status may have changed.
   */
  private removeDeparted(touched: number[], left: number[]): number[] {
    const { sent, count } = this;
    const { id, present } = this.world;
    const removed: number[] = [];
    let kept = 0;
    for (let place = this.nextToLookAt(0); place < count; place = this.nextToLookAt(place + 1)) {
      const slot = sent.slot[place];
      if (id[slot] === sent.id[place] && present[slot] === 1 && this.sees(slot)) {
        touched.push(place - removed.length);
        continue;
      }
      if (removed.length > 0) sent.close(kept, place, removed.length);
      removed.push(sent.id[place]);
      if (id[slot] === sent.id[place]) left.push(id[slot]);
      this.listed[slot >> 5] &= ~(1 << slot);
      kept = place + 1;
    }
    if (removed.length > 0) sent.close(kept, count, removed.length);
    this.count -= removed.length;
    return removed;
  }

  /** Skips the entities that are still in view and have at most moved, which is nearly all of them. */
  private nextToLookAt(from: number): number {
    const { count } = this;
    const { statusRevision, present } = this.world;
    const { slot: slots, statusRevision: seen } = this.sent;
    const seesAll = this.view === null;
    let place = from;
    for (; place < count; place++) {
      const slot = slots[place];
      if (statusRevision[slot] !== seen[place] || present[slot] === 0 || !(seesAll || this.sees(slot))) break;
    }
    return place;
  }

  private takeChange(place: number): EntityChange | undefined {
    const { sent } = this;
    const id = sent.id[place];
    const health = sent.healthAt(place);
    const life = sent.life[place];
    const task = sent.task[place];
    const glyph = sent.glyph[place];
    const radius = sent.radius[place];
    const anchored = sent.anchored[place];
    const activity = sent.activity[place];
    const altitude = sent.altitude[place];
    const solid = sent.solid[place];
    const components = sent.components[place];
    this.readStatus(place);
    let change: EntityChange | undefined;
    if (sent.healthAt(place) !== health) change = { id, health: sent.healthAt(place) };
    if (sent.task[place] !== task)
      change = change ? { ...change, task: sent.task[place] } : { id, task: sent.task[place] };
    if (sent.life[place] !== life) change = { id, ...change, life: LIVES[sent.life[place]] };
    if (sent.glyph[place] !== glyph) change = { id, ...change, glyph: sent.glyph[place] };
    if (sent.radius[place] !== radius) change = { id, ...change, radius: sent.radius[place] };
    if (sent.anchored[place] !== anchored) change = { id, ...change, anchored: sent.anchored[place] === 1 };
    if (sent.activity[place] !== activity) change = { id, ...change, activity: sent.activity[place] };
    if (sent.altitude[place] !== altitude) change = { id, ...change, altitude: sent.altitude[place] };
    if (sent.solid[place] !== solid && JSON.stringify(sent.solid[place]) !== JSON.stringify(solid))
      change = { id, ...change, solid: sent.solid[place] };
    const fields = diffComponents(components, sent.components[place]);
    return fields ? { id, ...change, ...fields } : change;
  }

  private addArrivals(): SentEntity[] {
    const members = this.world.members(this.view);
    const { listed, count } = this;
    const arrivals: number[] = [];
    // New entities are usually the last members, so a roster of the whole world stops early.
    for (let i = members.length - 1; i >= 0 && count + arrivals.length < members.length; i--) {
      const slot = members[i];
      if ((listed[slot >> 5] & (1 << slot)) === 0 && this.sees(slot)) arrivals.push(slot);
    }
    return arrivals.reverse().map((slot) => this.add(slot));
  }

  private add(slot: number): SentEntity {
    if (this.count === this.sent.capacity) this.sent = this.sent.copy(2 * this.count);
    const { sent, world } = this;
    const place = this.count++;
    this.listed[slot >> 5] |= 1 << slot;
    sent.slot[place] = slot;
    sent.id[place] = world.id[slot];
    takePose(world, slot, sent, place);
    this.readStatus(place);
    return this.stateAt(place);
  }

  private readStatus(place: number): void {
    const { sent, world } = this;
    const slot = sent.slot[place];
    sent.statusRevision[place] = world.statusRevision[slot];
    sent.health[place] = world.health[slot];
    sent.life[place] = world.life[slot];
    sent.radius[place] = world.radius[slot];
    sent.task[place] = world.task(slot);
    sent.glyph[place] = world.glyph(slot);
    sent.anchored[place] = world.anchored(slot) ? 1 : 0;
    sent.activity[place] = world.activity(slot);
    sent.altitude[place] = Math.round(world.altitude(slot) * STEPS_PER_METRE) / STEPS_PER_METRE;
    sent.solid[place] = world.solid(slot);
    sent.components[place] = world.components(slot);
  }

  private stateAt(place: number): SentEntity {
    const { sent, world } = this;
    const slot = sent.slot[place];
    const entity: { -readonly [Field in keyof SentEntity]: SentEntity[Field] } = {
      id: sent.id[place],
      name: world.names[slot] ?? null,
      proto: world.prototypes[slot],
      x: sent.x[place] / STEPS_PER_METRE,
      y: sent.y[place] / STEPS_PER_METRE,
      facing: sent.facing[place] * RADIANS_PER_FACING,
      health: sent.healthAt(place),
      life: LIVES[sent.life[place]],
      task: sent.task[place],
      glyph: sent.glyph[place],
      radius: sent.radius[place],
      anchored: sent.anchored[place] === 1,
      activity: sent.activity[place],
      altitude: sent.altitude[place],
    };
    const solid = sent.solid[place];
    if (solid) entity.solid = solid;
    if (sent.components[place] !== NO_COMPONENTS) entity.components = sent.components[place];
    return entity;
  }
}
