import type { Area } from "./client-messages.js";
import {
  type EntityChange,
  type EntityMove,
  type EntityState,
  type Life,
  RADIANS_PER_FACING,
  STEPS_PER_METRE,
} from "./entity-state.js";
import { movedPlaces, type PoseColumns, packMoves, takePose } from "./moves.js";
import type { EntityChanges } from "./server-messages.js";

/** A world's entities as arrays indexed by slot. A slot may pass to another entity at any time; an id never does. */
export interface EntityColumns extends PoseColumns {
  /** The slots in use. */
  members(): Int32Array;
  /** 1 for the slots that `members` lists. */
  readonly present: Uint8Array;
  readonly id: Float64Array;
  readonly names: readonly (string | undefined)[];
  readonly prototypes: readonly string[];
  readonly health: Float64Array;
  /** 0 for what cannot be hurt, then 1 alive, 2 critical and 3 dead. */
  readonly life: Uint8Array;
  readonly radius: Float64Array;
  task(slot: number): string | null;
  glyph(slot: number): string;
  anchored(slot: number): boolean;
}

const LIVES: readonly (Life | null)[] = [null, "alive", "critical", "dead"];

/** What was last sent about each entity, by place in the roster. */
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
  private readonly numbers: readonly (Int32Array | Float64Array | Uint8Array)[];

  constructor(
    readonly capacity: number,
    readonly task: (string | null)[] = [],
    readonly glyph: string[] = [],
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
    this.numbers = [
      this.slot,
      this.id,
      this.x,
      this.y,
      this.facing,
      this.health,
      this.life,
      this.radius,
      this.anchored,
    ];
  }

  doubled(): Sent {
    const larger = new Sent(this.capacity * 2, this.task, this.glyph);
    for (const [index, column] of this.numbers.entries()) larger.numbers[index].set(column);
    return larger;
  }

  /** Moves the places from `start` up to `end` down by `gap`. */
  close(start: number, end: number, gap: number): void {
    if (start === end) return;
    for (const column of this.numbers) column.copyWithin(start - gap, start, end);
    const { task, glyph } = this;
    for (let place = start; place < end; place++) {
      task[place - gap] = task[place];
      glyph[place - gap] = glyph[place];
    }
  }
}

/**
 * The server's copy of what the clients of one view hold. Changes are found by comparing it with the world, so no
 * system has to report them and rounding errors never add up. Entities keep the order in which they joined.
 */
export class Roster {
  private sent = new Sent(64);
  private count = 0;
  /** By slot: 1 where the roster holds that slot's entity. */
  private readonly listed: Uint8Array;

  constructor(
    private readonly world: EntityColumns,
    private readonly view: Area | null = null,
  ) {
    this.listed = new Uint8Array(world.present.length);
  }

  /** Catches up with the world, and returns how the clients must. */
  update(): EntityChanges {
    const removed = this.removeDeparted();
    const moves = packMoves(this.sent.slot, this.count, this.world, this.sent);
    const changed = this.compareStatus();
    const added = this.addArrivals();
    return {
      ...(removed.length > 0 && { removed }),
      ...(moves.length > 0 && { moves }),
      ...(changed.length > 0 && { changed }),
      ...(added.length > 0 && { added }),
    };
  }

  /** The entities, for a snapshot. Call it straight after `update`. */
  entities(): EntityState[] {
    return Array.from({ length: this.count }, (_, place) => this.stateAt(place));
  }

  holds(slot: number): boolean {
    return this.listed[slot] === 1;
  }

  /** Spells out the `moves` of the latest update. */
  readable(moves: Uint8Array): EntityMove[] {
    const { id, x, y, facing } = this.sent;
    return movedPlaces(moves).map((place) => ({
      id: id[place],
      x: x[place] / STEPS_PER_METRE,
      y: y[place] / STEPS_PER_METRE,
      facing: facing[place] * RADIANS_PER_FACING,
    }));
  }

  private sees(slot: number): boolean {
    const { view, world } = this;
    if (view === null) return true;
    const x = world.x[slot] - view[0];
    const y = world.y[slot] - view[1];
    return x >= 0 && y >= 0 && x < view[2] && y < view[3];
  }

  private removeDeparted(): number[] {
    const { sent, count } = this;
    const { id, present } = this.world;
    const removed: number[] = [];
    const { slot: slots, id: ids } = sent;
    const seesAll = this.view === null;
    let kept = 0;
    for (let place = 0; place < count; place++) {
      const slot = slots[place];
      if (id[slot] === ids[place] && present[slot] === 1 && (seesAll || this.sees(slot))) continue;
      if (removed.length > 0) sent.close(kept, place, removed.length);
      removed.push(sent.id[place]);
      this.listed[slot] = 0;
      kept = place + 1;
    }
    if (removed.length > 0) sent.close(kept, count, removed.length);
    this.count -= removed.length;
    return removed;
  }

  private compareStatus(): EntityChange[] {
    const { sent, world, count } = this;
    const { health, life, radius } = world;
    const { slot: slots, health: healths, life: lives, radius: radii, task: tasks, glyph: glyphs, anchored } = sent;
    const changed: EntityChange[] = [];
    for (let place = 0; place < count; place++) {
      const slot = slots[place];
      const same =
        health[slot] === healths[place] &&
        life[slot] === lives[place] &&
        radius[slot] === radii[place] &&
        world.task(slot) === tasks[place] &&
        world.glyph(slot) === glyphs[place] &&
        world.anchored(slot) === (anchored[place] === 1);
      if (!same) changed.push(this.changeAt(place));
    }
    return changed;
  }

  private changeAt(place: number): EntityChange {
    const before = this.stateAt(place);
    this.readStatus(place);
    const { id, health, life, task, glyph, radius, anchored } = this.stateAt(place);
    const change: EntityChange = { id };
    if (health !== before.health) change.health = health;
    if (life !== before.life) change.life = life;
    if (task !== before.task) change.task = task;
    if (glyph !== before.glyph) change.glyph = glyph;
    if (radius !== before.radius) change.radius = radius;
    if (anchored !== before.anchored) change.anchored = anchored;
    return change;
  }

  private addArrivals(): EntityState[] {
    const members = this.world.members();
    const added: EntityState[] = [];
    for (let i = 0; i < members.length && this.count < members.length; i++) {
      const slot = members[i];
      if (this.listed[slot] === 0 && this.sees(slot)) added.push(this.add(slot));
    }
    return added;
  }

  private add(slot: number): EntityState {
    if (this.count === this.sent.capacity) this.sent = this.sent.doubled();
    const { sent, world } = this;
    const place = this.count++;
    this.listed[slot] = 1;
    sent.slot[place] = slot;
    sent.id[place] = world.id[slot];
    takePose(world, slot, sent, place);
    this.readStatus(place);
    return this.stateAt(place);
  }

  private readStatus(place: number): void {
    const { sent, world } = this;
    const slot = sent.slot[place];
    sent.health[place] = world.health[slot];
    sent.life[place] = world.life[slot];
    sent.radius[place] = world.radius[slot];
    sent.task[place] = world.task(slot);
    sent.glyph[place] = world.glyph(slot);
    sent.anchored[place] = world.anchored(slot) ? 1 : 0;
  }

  private stateAt(place: number): EntityState {
    const { sent, world } = this;
    const slot = sent.slot[place];
    const life = LIVES[sent.life[place]];
    return {
      id: sent.id[place],
      name: world.names[slot] ?? null,
      proto: world.prototypes[slot],
      x: sent.x[place] / STEPS_PER_METRE,
      y: sent.y[place] / STEPS_PER_METRE,
      facing: sent.facing[place] * RADIANS_PER_FACING,
      health: life === null ? null : sent.health[place],
      life,
      task: sent.task[place],
      glyph: sent.glyph[place],
      radius: sent.radius[place],
      anchored: sent.anchored[place] === 1,
    };
  }
}
