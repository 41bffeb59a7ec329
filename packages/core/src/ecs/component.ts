import { addComponent, removeComponent } from "bitecs";
import type { Codec, Loading, Saving } from "../saving/saving.js";
import { type Column, HandleColumn, NumberColumn, ObjectColumn } from "./columns.js";
import type { Entity, Handle } from "./handle.js";
import { Query } from "./query.js";
import { Store } from "./store.js";

/** The members' public ids, and by its name each column's values in the same order. */
export type StoredComponent = { readonly id: ArrayLike<number> } & Readonly<Record<string, unknown>>;

/**
 * A bitECS component whose columns are typed arrays indexed by entity. bitECS's own `addComponent` and
 * `removeComponent` work on it, and run `added` and `removed`. Columns are zeroed on removal. Each is saved, and so hashed, under
 * the name that it is given, which is part of the save format and outlives any renaming in the code.
 */
export abstract class Component extends Store {
  abstract override readonly savedAs: string;
  private readonly membership = new Query(this.world, [this], {
    added: (entity) => {
      if (this.revision === 1) for (const values of this.objectColumns) values.length = this.has.length;
      if (!this.restoring) this.added(entity);
    },
    removed: (entity) => {
      this.removed(entity);
      for (const column of this.columns) column.clear(entity);
    },
  });
  /** By entity: 1 where the component is present. It is bitECS's answer, in a form that hot loops and workers can afford. */
  readonly has: Uint8Array = this.membership.has;

  private readonly columns: Column[] = [];
  private readonly columnByName = new Map<string, Column>();
  /** They stay empty until there is a first member. Most components never have one, and the collector scans every entry. */
  private readonly objectColumns: unknown[][] = [];
  private restoring = false;

  get count(): number {
    return this.membership.count;
  }

  /** Counts additions and removals. */
  get revision(): number {
    return this.membership.revision;
  }

  add(entity: Entity): void {
    if (this.has[entity] === 0) addComponent(this.world.ecs, entity, this);
  }

  remove(entity: Entity): void {
    if (this.has[entity] === 1) removeComponent(this.world.ecs, entity, this);
  }

  override forget(entity: Entity): void {
    this.remove(entity);
  }

  /** The entities that have the component, in spawn order. A loop that removes members must test `has`. */
  members(): Int32Array {
    return this.membership.entities();
  }

  override save(saving: Saving): StoredComponent | undefined {
    if (this.count === 0) return undefined;
    const members = this.members();
    const stored: Record<string, unknown> = { id: saving.idsOf(members) };
    for (const [name, column] of [...this.columnByName].sort(([a], [b]) => (a < b ? -1 : 1))) {
      const values = column.save(members, saving);
      if (values) stored[name] = values;
    }
    return stored as StoredComponent;
  }

  override columnNames(): string[] {
    return [...this.columnByName.keys()].sort();
  }

  /** A column that the save lacks stays empty, so a new one needs no migration if 0 is right for old saves. */
  override restore({ id, ...columns }: StoredComponent, loading: Loading): void {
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
    return this.numbers(savedAs, this.world.arena.array(Float64Array, this.has.length));
  }

  protected integers(savedAs: string): Int32Array {
    return this.numbers(savedAs, this.world.arena.array(Int32Array, this.has.length));
  }

  protected bytes(savedAs: string): Uint8Array {
    return this.numbers(savedAs, this.world.arena.array(Uint8Array, this.has.length));
  }

  protected handles(savedAs: string): Float64Array & Record<number, Handle> {
    const values = this.world.arena.array(Float64Array, this.has.length);
    this.keep(savedAs, new HandleColumn(values));
    return values as Float64Array & Record<number, Handle>;
  }

  /** Columns are restored in the order of their making. Without a codec, storing it is up to the component. */
  protected objects<T>(savedAs: string, codec: Codec<T> | undefined): (T | undefined)[] {
    // Made so, it is from the start of the kind that V8 gives an array of objects with holes.
    const values = new Array<T | undefined>(1).fill(undefined);
    this.objectColumns.push(values);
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

export type Columns<C extends Component> = {
  readonly [K in keyof C as C[K] extends ArrayBufferView ? K : never]: C[K];
};

/** A component's columns of numbers as plain data, which a kernel can be given. */
export function columnsOf<C extends Component>(component: C): Columns<C> {
  const isColumn = (value: unknown): boolean =>
    ArrayBuffer.isView(value) && (value as Uint8Array).length === component.has.length;
  return Object.fromEntries(Object.entries(component).filter(([, value]) => isColumn(value))) as Columns<C>;
}
