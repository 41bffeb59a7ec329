import { type Handle, ID_SPAN } from "../ecs/handle.js";
import type { World } from "../ecs/world.js";

/** Objects that several stores may hold, and that must be one object again after loading. They are stored once. */
export interface SharedTable<T, Stored = never> {
  readonly savedAs: string;
  /** The other tables that its items refer to. */
  readonly refersTo?: readonly SharedTable<unknown>[];
  save(items: readonly T[], saving: Saving): unknown;
  load(stored: Stored, loading: Loading): T[];
}

/** How a value is stored. The result must be plain data that the running world will never change. */
export interface Codec<T, Stored = never> {
  save(value: T, saving: Saving, entity: number): unknown;
  load(stored: Stored, loading: Loading, entity: number): T;
}

/** For plain data that is replaced whole, and never changed in place. */
export function asIs<T>(): Codec<T, T> {
  return { save: (value) => value, load: (stored) => stored };
}

export function numberIn<T>(table: SharedTable<T>): Codec<T, number> {
  return {
    save: (item, saving) => saving.refer(table, item),
    load: (number, loading) => loading.lookUp(table, number),
  };
}

/** One save in the making. */
export class Saving {
  private readonly tables = new Map<SharedTable<unknown>, Map<unknown, number>>();

  constructor(readonly world: World) {}

  /** The item's number in its table, from 1. */
  refer<T>(table: SharedTable<T>, item: T): number {
    let numbers = this.tables.get(table);
    if (!numbers) {
      numbers = new Map();
      this.tables.set(table, numbers);
    }
    const known = numbers.get(item);
    if (known === undefined) numbers.set(item, numbers.size + 1);
    return known ?? numbers.size;
  }

  /** Stores each table once all that can add to it have been stored. */
  finish(): Record<string, unknown> {
    const stored: Record<string, unknown> = {};
    const depthOf = ({ refersTo = [] }: SharedTable<unknown>): number => 1 + Math.max(0, ...refersTo.map(depthOf));
    while (this.tables.size > 0) {
      const [[table, numbers]] = [...this.tables].sort(([a], [b]) => depthOf(b) - depthOf(a));
      this.tables.delete(table);
      stored[table.savedAs] = table.save([...numbers.keys()], this);
    }
    return stored;
  }
}

/** One save being read back. */
export class Loading {
  private readonly tables = new Map<SharedTable<unknown>, unknown[]>();

  constructor(
    readonly world: World,
    private readonly stored: Readonly<Record<string, unknown>>,
  ) {}

  lookUp<T>(table: SharedTable<T>, number: number): T {
    if (!this.tables.has(table)) this.tables.set(table, table.load(this.stored[table.savedAs] as never, this));
    const item = this.tables.get(table)?.[number - 1];
    if (item === undefined) throw new RangeError(`"${table.savedAs}" has no entry ${number}`);
    return item as T;
  }

  /** The entity with a public id, which must exist. */
  entity(id: number): number {
    const entity = this.world.withId(id);
    if (!entity) throw new RangeError(`no entity has the id ${id}`);
    return entity;
  }

  /** A handle to a removed entity still reads as absent, and keeps that entity's public id. */
  handle(id: number): Handle {
    return (id * ID_SPAN + this.world.withId(id)) as Handle;
  }
}
