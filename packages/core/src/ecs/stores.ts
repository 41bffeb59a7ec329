import type { Entity } from "./handle.js";

/** A class that is made with a world. */
type Maker<S extends object = object> = new (world: never) => S;

/** Stores by the names that a system or a definition knows them by, as in `{ vitals: Vitals }`. */
export type StoreClasses = Readonly<Record<string, Maker>>;
export type StoresOf<C extends StoreClasses> = { readonly [Name in keyof C]: InstanceType<C[Name]> };

/** A world's stores, each made on first use. */
export class Stores {
  /** Each comes after those that it uses. */
  readonly all: { forget?(entity: Entity): void }[] = [];

  private readonly byType = new Map<Maker, object>();
  private readonly written = new Map<Maker | undefined, Set<Maker>>();
  private readonly bound = new WeakMap<object, object>();
  /** The stores whose constructors are running, innermost last. */
  private readonly making: Maker[] = [];

  constructor(private readonly world: object) {}

  get<S extends object>(type: Maker<S>): S {
    const known = this.byType.get(type);
    if (known) return known as S;
    this.making.push(type);
    const store = new type(this.world as never);
    this.making.pop();
    this.byType.set(type, store);
    this.all.push(store);
    return store;
  }

  has(type: Maker): boolean {
    return this.byType.has(type);
  }

  getForWriting<S extends object>(type: Maker<S>): S {
    const writer = this.making.at(-1);
    this.written.set(writer, (this.written.get(writer) ?? new Set()).add(type));
    return this.get(type);
  }

  /** Makes a store known before its fields are set, so that two stores can hold each other. */
  register(store: object): void {
    if (store.constructor === this.making.at(-1)) this.byType.set(store.constructor as Maker, store);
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
  writtenBy(types: Iterable<Maker>): Set<Maker> {
    const found = new Set(types);
    for (const type of found) for (const next of this.written.get(type) ?? []) found.add(next);
    return found;
  }
}
