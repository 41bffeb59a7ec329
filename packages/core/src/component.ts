import { addComponent, observe, onAdd, onRemove, removeComponent } from "bitecs";
import { type Column, HandleColumn, NumberColumn, ObjectColumn } from "./columns.js";
import type { Entity, Handle } from "./handle.js";
import { sharedArray } from "./jobs.js";
import type { Codec, Loading, Saving } from "./saving.js";
import type { Store, World } from "./world.js";

/** The members' public ids, and by its name each column's values in the same order. */
export type StoredComponent = { readonly id: ArrayLike<number> } & Readonly<Record<string, unknown>>;

/**
 * A bitECS component whose columns are typed arrays indexed by entity. bitECS's own `addComponent` and
 * `removeComponent` work on it, and run `added` and `removed`. Columns are zeroed on removal. Each is saved, and so hashed, under
 * the name that it is given, which is part of the save format and outlives any renaming in the code.
 */
export abstract class Component implements Store {
  abstract readonly savedAs: string;
  /** By entity: 1 where the component is present. A mirror of bitECS's masks that hot loops can afford. */
  readonly has: Uint8Array;
  count = 0;
  /** Counts additions and removals. */
  revision = 0;

  private readonly columns: Column[] = [];
  private readonly columnByName = new Map<string, Column>();
  private restoring = false;
  private roster = new Int32Array(0);
  private rosterRevision = 0;

  constructor(readonly world: World) {
    this.has = sharedArray(Uint8Array, world.capacity + 1);
    observe(world.ecs, onAdd(this), (entity: Entity) => {
      this.has[entity] = 1;
      this.count++;
      this.revision++;
      if (!this.restoring) this.added(entity);
    });
    observe(world.ecs, onRemove(this), (entity: Entity) => {
      if (this.has[entity] === 0) return;
      this.has[entity] = 0;
      this.count--;
      this.revision++;
      this.removed(entity);
      for (const column of this.columns) column.clear(entity);
    });
  }

  add(entity: Entity): void {
    if (this.has[entity] === 0) addComponent(this.world.ecs, entity, this);
  }

  remove(entity: Entity): void {
    if (this.has[entity] === 1) removeComponent(this.world.ecs, entity, this);
  }

  forget(entity: Entity): void {
    this.remove(entity);
  }

  /**
   * The entities that have the component, in serial order, since a bitECS query's order depends on its history.
   * The array is reused: it is good until the next call, and a loop that removes members must test `has`.
   */
  members(): Int32Array {
    if (this.rosterRevision === this.revision) return this.roster;
    const { buffer } = this.roster;
    const room = buffer.byteLength >= this.count * 4 ? buffer : new ArrayBuffer(this.count * 8);
    const roster = new Int32Array(room, 0, this.count);
    const all = this.world.entities();
    const { has, count } = this;
    for (let i = 0, found = 0; found < count; i++) {
      roster[found] = all[i];
      found += has[all[i]];
    }
    this.roster = roster;
    this.rosterRevision = this.revision;
    return roster;
  }

  save(saving: Saving): StoredComponent | undefined {
    if (this.count === 0) return undefined;
    const members = this.members();
    const id = new Float64Array(members.length);
    for (let i = 0; i < members.length; i++) id[i] = this.world.serial[members[i]];
    const stored: Record<string, unknown> = { id };
    for (const [name, column] of [...this.columnByName].sort(([a], [b]) => (a < b ? -1 : 1))) {
      const values = column.save(members, saving);
      if (values) stored[name] = values;
    }
    return stored as StoredComponent;
  }

  columnNames(): string[] {
    return [...this.columnByName.keys()].sort();
  }

  /** A column that the save lacks stays empty, so a new one needs no migration if 0 is right for old saves. */
  restore({ id, ...columns }: StoredComponent, loading: Loading): void {
    const members = Int32Array.from(id, (serial) => loading.entity(serial));
    this.restoring = true;
    for (const entity of members) this.add(entity);
    this.restoring = false;
    const unknown = Object.keys(columns).find((name) => !this.columnByName.has(name));
    if (unknown !== undefined) throw new RangeError(`nothing here reads its field "${unknown}"`);
    for (const [name, column] of this.columnByName) {
      const stored = columns[name] as ArrayLike<never> | undefined;
      if (stored && stored.length !== members.length) throw new RangeError(`its field "${name}" is cut short`);
      if (stored) column.restore(members, stored, loading);
    }
  }

  /** Does not run for an entity that is restored from a save. */
  protected added(_entity: Entity): void {}
  /** Runs while the columns still hold the entity's values. */
  protected removed(_entity: Entity): void {}

  protected floats(savedAs: string): Float64Array {
    return this.numbers(savedAs, sharedArray(Float64Array, this.has.length));
  }

  protected integers(savedAs: string): Int32Array {
    return this.numbers(savedAs, sharedArray(Int32Array, this.has.length));
  }

  protected bytes(savedAs: string): Uint8Array {
    return this.numbers(savedAs, sharedArray(Uint8Array, this.has.length));
  }

  protected handles(savedAs: string): Float64Array & Record<number, Handle> {
    const values = sharedArray(Float64Array, this.has.length);
    this.keep(savedAs, new HandleColumn(values));
    return values as Float64Array & Record<number, Handle>;
  }

  /** Columns are restored in the order of their making. Without a codec, storing it is up to the component. */
  protected objects<T>(savedAs: string, codec: Codec<T> | undefined): (T | undefined)[] {
    const values = new Array<T | undefined>(this.has.length).fill(undefined);
    this.keep(savedAs, new ObjectColumn(values, codec));
    return values;
  }

  protected keep(savedAs: string, column: Column): void {
    if (savedAs === "id" || this.columnByName.has(savedAs))
      throw new Error(`a column is already saved as "${savedAs}"`);
    this.columnByName.set(savedAs, column);
    this.columns.push(column);
  }

  private numbers<C extends Float64Array | Int32Array | Uint8Array>(savedAs: string, values: C): C {
    this.keep(savedAs, new NumberColumn(values));
    return values;
  }
}
