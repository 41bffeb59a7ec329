import { type Handle, ID_SPAN } from "../ecs/handle.js";
import type { World } from "../ecs/world.js";

/** Objects that several stores may hold, and that must be one object again after loading. They are stored once. */
export interface SharedTable<T, Stored = never> {
  readonly savedAs: string;
  /** The other tables that its items refer to. */
  readonly refersTo?: readonly SharedTable<unknown>[];
  /**
   * Given if an item never changes, but for the one number that this reads. The table is then numbered and stored while
   * the world runs on, and `save` gets that number of each item as it was. The tables that it refers to need this too.
   */
  versionOf?(item: T): number;
  save(items: readonly T[], saving: Saving, versions: Float64Array): unknown;
  load(stored: Stored, loading: Loading): T[];
}

/** How a value is stored. The result must be plain data that the running world will never change. */
export interface Codec<T, Stored = never> {
  save(value: T, saving: Saving, entity: number): unknown;
  /** Given if `save` may run later, while the world runs on. It is called at once, to note what may change. */
  hold?(value: T, saving: Saving): void;
  load(stored: Stored, loading: Loading, entity: number): T;
}

const AS_IS: Codec<unknown, unknown> = { save: (value) => value, load: (stored) => stored, hold() {} };

/** For plain data that is replaced whole, and never changed in place. */
export function asIs<T>(): Codec<T, T> {
  return AS_IS as Codec<T, T>;
}

export function numberIn<T>(table: SharedTable<T>): Codec<T, number> {
  return {
    save: (item, saving) => saving.refer(table, item),
    load: (number, loading) => loading.lookUp(table, number),
    hold: table.versionOf && ((item, saving) => saving.hold(table, item)),
  };
}

/** What a save has of one table so far. */
interface Entries {
  /** Each item's number, from 1. */
  readonly numbers: Map<unknown, number>;
  /** The items that were held, with repeats, and the version of each. */
  readonly held: unknown[];
  readonly versions: number[];
}

/** A step deals with about so many items, which takes a millisecond or two. */
const ITEMS_A_STEP = 1000;

const depthOf = ({ refersTo = [] }: SharedTable<unknown>): number => 1 + Math.max(0, ...refersTo.map(depthOf));

/** One save in the making. The world stands still until `release`, and the work that was left for later is then done in steps. */
export class Saving {
  private readonly tables = new Map<SharedTable<unknown>, Entries>();
  private readonly jobs: { readonly run: () => void; readonly items: number }[] = [];
  private nextJob = 0;
  private readonly idsByCount = new Map<number, Float64Array>();
  private isReleased = false;

  constructor(readonly world: World) {}

  /**
   * Leaves work, such as filling in what a store has returned, until the world runs on. It may read only copies, and
   * what never changes. Jobs run in the order given, so the result is the same however late they run.
   */
  later(job: () => void): void {
    this.jobs.push({ run: job, items: 1 });
  }

  /** As `later`, for a loop over so many items. `slice` gets the first of some, and the one after the last. */
  laterInSlices(count: number, slice: (first: number, end: number) => void): void {
    for (let first = 0; first < count; first += ITEMS_A_STEP) {
      const end = Math.min(count, first + ITEMS_A_STEP);
      this.jobs.push({ run: () => slice(first, end), items: end - first });
    }
  }

  /** The public ids of some entities. Components often have the same members, and then share one array. */
  idsOf(entities: Int32Array): Float64Array {
    const known = this.idsByCount.get(entities.length);
    const { serial } = this.world;
    let same = 0;
    while (known && same < entities.length && known[same] === serial[entities[same]]) same++;
    if (known && same === entities.length) return known;
    const ids = new Float64Array(entities.length);
    for (let i = 0; i < entities.length; i++) ids[i] = serial[entities[i]];
    this.idsByCount.set(entities.length, ids);
    return ids;
  }

  /** Notes the version of an item that a later job will `refer` to. */
  hold<T>(table: SharedTable<T>, item: T): void {
    if (!table.versionOf) return;
    const { held, versions } = this.entriesOf(table);
    held.push(item);
    versions.push(table.versionOf(item));
  }

  /** The item's number in its table, from 1. */
  refer<T>(table: SharedTable<T>, item: T): number {
    if (!this.isReleased) this.hold(table, item);
    else if (!table.versionOf) throw new Error(`the items of "${table.savedAs}" may have changed by now`);
    const { numbers } = this.entriesOf(table);
    const known = numbers.get(item);
    if (known === undefined) numbers.set(item, numbers.size + 1);
    return known ?? numbers.size;
  }

  /** As `refer`, but the number is given in its turn among the jobs, so it is the same as if no store had left work for later. */
  referInTurn<T>(table: SharedTable<T>, item: T, fill: (number: number) => void): void {
    if (this.isReleased) fill(this.refer(table, item));
    else {
      this.hold(table, item);
      this.later(() => fill(this.refer(table, item)));
    }
  }

  /** Call it once every store is saved. It returns the tables, which are complete after the last step. */
  release(): Record<string, unknown> {
    const stored: Record<string, unknown> = {};
    while (this.storeNext(stored, ({ versionOf }) => !versionOf));
    this.isReleased = true;
    const storeRest = (): void => {
      // A job that still waits may add to a table.
      if (this.nextJob < this.jobs.length || this.storeNext(stored, () => true)) this.later(storeRest);
    };
    this.later(storeRest);
    return stored;
  }

  /** Does a little of what was left for later, and says whether there was any. */
  step(): boolean {
    let items = 0;
    while (items < ITEMS_A_STEP && this.nextJob < this.jobs.length) {
      const job = this.jobs[this.nextJob++];
      job.run();
      items += job.items;
    }
    return items > 0;
  }

  /** Stores a table that is due, and to which none of the others can add. Says whether there was one. */
  private storeNext(stored: Record<string, unknown>, isDue: (table: SharedTable<unknown>) => boolean): boolean {
    const [table] = [...this.tables.keys()].filter(isDue).sort((a, b) => depthOf(b) - depthOf(a));
    if (!table) return false;
    const { numbers, held, versions } = this.entriesOf(table);
    const byItem = new Float64Array(numbers.size);
    const store = (): void => {
      stored[table.savedAs] = table.save([...numbers.keys()], this, byItem);
    };
    this.tables.delete(table);
    this.laterInSlices(held.length, (first, end) => {
      for (let i = first; i < end; i++) byItem[(numbers.get(held[i]) as number) - 1] = versions[i];
    });
    if (this.isReleased) this.later(store);
    else store();
    return true;
  }

  private entriesOf(table: SharedTable<unknown>): Entries {
    let entries = this.tables.get(table);
    if (!entries) {
      entries = { numbers: new Map(), held: [], versions: [] };
      this.tables.set(table, entries);
    }
    return entries;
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
