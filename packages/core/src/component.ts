import { addComponent, observe, onAdd, onRemove, removeComponent } from "bitecs";
import type { Digest } from "./digest.js";
import { type Entity, type Handle, serialOf } from "./handle.js";
import { sharedArray } from "./jobs.js";
import type { Store, World } from "./world.js";

type Column = Float64Array | Int32Array | Uint8Array;

/**
 * A bitECS component whose columns are typed arrays indexed by entity. bitECS's own `addComponent` and
 * `removeComponent` work on it, and run `added` and `removed`. Columns are hashed, and zeroed on removal.
 */
export abstract class Component implements Store {
  /** By entity: 1 where the component is present. A mirror of bitECS's masks that hot loops can afford. */
  readonly has: Uint8Array;
  count = 0;
  /** Counts additions and removals. */
  revision = 0;

  private readonly columns: Column[] = [];
  private readonly handleColumns: Float64Array[] = [];
  private readonly objectColumns: unknown[][] = [];
  private roster = new Int32Array(0);
  private rosterRevision = 0;

  constructor(readonly world: World) {
    this.has = sharedArray(Uint8Array, world.capacity + 1);
    observe(world.ecs, onAdd(this), (entity: Entity) => {
      this.has[entity] = 1;
      this.count++;
      this.revision++;
      this.added(entity);
    });
    observe(world.ecs, onRemove(this), (entity: Entity) => {
      if (this.has[entity] === 0) return;
      this.has[entity] = 0;
      this.count--;
      this.revision++;
      this.removed(entity);
      for (const column of this.columns) column[entity] = 0;
      for (const column of this.handleColumns) column[entity] = 0;
      for (const column of this.objectColumns) column[entity] = undefined;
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

  digest(digest: Digest): void {
    for (const entity of this.members()) {
      digest.number(this.world.serial[entity]);
      for (const column of this.columns) digest.number(column[entity]);
      for (const column of this.handleColumns) digest.number(serialOf(column[entity] as Handle));
      this.digestMember(digest, entity);
    }
  }

  protected added(_entity: Entity): void {}
  /** Runs while the columns still hold the entity's values. */
  protected removed(_entity: Entity): void {}
  /** Hashes what the component keeps outside its columns. */
  protected digestMember(_digest: Digest, _entity: Entity): void {}

  protected floats(): Float64Array {
    return this.keep(sharedArray(Float64Array, this.has.length));
  }

  protected integers(): Int32Array {
    return this.keep(sharedArray(Int32Array, this.has.length));
  }

  protected bytes(): Uint8Array {
    return this.keep(sharedArray(Uint8Array, this.has.length));
  }

  protected handles(): Float64Array & Record<number, Handle> {
    const column = sharedArray(Float64Array, this.has.length);
    this.handleColumns.push(column);
    return column as Float64Array & Record<number, Handle>;
  }

  /** A column of plain data. It is emptied on removal like the others, but hashing it is up to `digestMember`. */
  protected objects<T>(): (T | undefined)[] {
    const column = new Array<T | undefined>(this.has.length).fill(undefined);
    this.objectColumns.push(column);
    return column;
  }

  private keep<C extends Column>(column: C): C {
    this.columns.push(column);
    return column;
  }
}
