import type { Entity } from "./handle.js";
import type { Loading, Saving } from "./saving.js";
import type { World } from "./world.js";

export type StoreClass<S extends object = object> = new (world: World) => S;

/** Stores by the names that a system or a definition knows them by, as in `{ vitals: Vitals }`. */
export type StoreClasses = Readonly<Record<string, StoreClass>>;
export type StoresOf<C extends StoreClasses> = { readonly [Name in keyof C]: InstanceType<C[Name]> };

/**
 * One feature's share of a world's state, with the code that keeps it. A world makes one of each. A store asks for the
 * others that it needs as it is made, with `reads` and `writes`, and never in a tick.
 */
export abstract class Store {
  constructor(readonly world: World) {
    world.stores.register(this);
  }

  /** Drops what is held about an entity that is leaving. */
  forget?(entity: Entity): void;
  /** The name of its section in a save. A store that carries anything from one tick to the next needs one. */
  declare readonly savedAs?: string;
  /** Set for a section that the hash leaves out, such as one that tells where things were written. */
  declare readonly unhashed?: boolean;
  /** All that can affect a later tick, as plain data that is free of bitECS ids; or undefined if there is nothing. */
  save?(saving: Saving): unknown;
  /** Runs in a new world, after the stores that this one uses. */
  restore?(stored: never, loading: Loading): void;
  columnNames?(): string[];
  /** Runs after `restore`, also when the save has no section for it, to work out what follows from the state. */
  restored?(): void;

  /** Another store, whose saved state this one only looks at. */
  protected reads<S extends object>(type: StoreClass<S>): S {
    return this.world.stores.get(type);
  }

  /** Another store, whose saved state this one changes. */
  protected writes<S extends object>(type: StoreClass<S>): S {
    return this.world.stores.getForWriting(type);
  }
}

/** A world's stores, each made on first use. */
export class Stores {
  /** Each comes after those that it uses. */
  readonly all: Store[] = [];

  private readonly byType = new Map<StoreClass, object>();
  private readonly written = new Map<StoreClass | undefined, Set<StoreClass>>();
  private readonly bound = new WeakMap<object, object>();
  /** The stores whose constructors are running, innermost last. */
  private readonly making: StoreClass[] = [];

  constructor(private readonly world: World) {}

  get<S extends object>(type: StoreClass<S>): S {
    const known = this.byType.get(type);
    if (known) return known as S;
    this.making.push(type);
    const store = new type(this.world);
    this.making.pop();
    this.byType.set(type, store);
    this.all.push(store as Store);
    return store;
  }

  getForWriting<S extends object>(type: StoreClass<S>): S {
    const writer = this.making.at(-1);
    this.written.set(writer, (this.written.get(writer) ?? new Set()).add(type));
    return this.get(type);
  }

  /** Makes a store known before its fields are set, so that two stores can hold each other. */
  register(store: Store): void {
    if (store.constructor === this.making.at(-1)) this.byType.set(store.constructor as StoreClass, store);
  }

  named<C extends StoreClasses>(types: C): StoresOf<C> {
    return Object.fromEntries(Object.entries(types).map(([name, type]) => [name, this.get(type)])) as StoresOf<C>;
  }

  /** What a definition's functions are given: the fields as they were read, and the stores that it `uses`. */
  bind<F>(fields: F, uses: StoreClasses | undefined): F {
    if (uses === undefined) return fields;
    let bound = this.bound.get(fields as object);
    if (!bound) {
      bound = { ...fields, ...this.named(uses) };
      this.bound.set(fields as object, bound);
    }
    return bound as F;
  }

  /** These stores, and all that they write in turn. */
  writtenBy(types: Iterable<StoreClass>): Set<StoreClass> {
    const found = new Set(types);
    for (const type of found) for (const next of this.written.get(type) ?? []) found.add(next);
    return found;
  }
}
