import { UsageError } from "@populace/core";
/** One number for each of the game's entities: an array indexed by them, or a way to get and set it. */
export type Column =
  { [entity: number]: number } | { get(entity: number): number; set(entity: number, value: number): void };

export const isAccessor = (column: Column): column is Extract<Column, { get: unknown }> => "get" in column;

/**
 * Reads and writes the game's stores. With bitECS's `withVersioning`, an entity's id has a version in its high bits, which
 * `getId` takes off. A typed array can be indexed only without them. A plain array can be indexed either way, so the
 * place where the game has filled it shows which.
 */
export class Columns {
  /** The entities with a version, whose plain arrays are indexed without it. */
  readonly #stripped = new Set<number>();
  #wasLastStripped = false;

  /** `stores` are by name, with those that the game fills first. */
  constructor(
    private readonly stores: Readonly<Record<string, Column>>,
    private readonly getId: (entity: number) => number,
  ) {}

  /** Call it before an entity's first `get` or `put`. One whose stores are yet to be filled is indexed like the last. */
  enrol(entity: number, isFilled: boolean): void {
    const index = this.getId(entity);
    for (const [name, column] of Object.entries(this.stores))
      if (ArrayBuffer.isView(column) && !(index in column))
        throw new UsageError(`${name} is too short for the game's entity ${entity}: it has no element ${index}`);
    if (index === entity) return;
    const plain = Object.values(this.stores).find((column) => !isAccessor(column) && !ArrayBuffer.isView(column));
    if (isFilled && plain) this.#wasLastStripped = !(entity in plain);
    if (this.#wasLastStripped) this.#stripped.add(entity);
  }

  forget(entity: number): void {
    this.#stripped.delete(entity);
  }

  get(column: Column, entity: number): number {
    return isAccessor(column) ? column.get(entity) : column[this.#indexIn(column, entity)];
  }

  /** Returns what the store made of it, which may have fewer digits. */
  put(column: Column, entity: number, value: number): number {
    if (isAccessor(column)) column.set(entity, value);
    else column[this.#indexIn(column, entity)] = value;
    return this.get(column, entity);
  }

  #indexIn(column: Column, entity: number): number {
    return ArrayBuffer.isView(column) || this.#stripped.has(entity) ? this.getId(entity) : entity;
  }
}
