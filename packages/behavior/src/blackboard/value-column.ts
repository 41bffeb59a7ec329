import type { Entity, Handle, Saving } from "@populace/core";
import { PATHS, type Path } from "@populace/navigation";
import type { Value } from "./value.js";

/** What an entity holds under a key. An `Object` is text, a place, a sighting or a path. */
export const enum Held {
  Nothing,
  Number,
  False,
  True,
  Entity,
  Object,
}

export const isPath = (value: Value | undefined): value is Path => typeof value === "object" && "points" in value;

/**
 * Every entity's value under one blackboard key. Numbers, booleans and entities lie in typed arrays, so that reading
 * one follows no pointer, and storing one leaves nothing for the garbage collector.
 */
export class ValueColumn {
  /** By entity: its `Held`. The arrays grow as entities store values, since a world may have many keys. */
  private held = new Uint8Array(0);
  /** By entity: the number, or the entity's handle. */
  private numbers = new Float64Array(0);
  private objects: (Value | undefined)[] = [];
  hasHeldPaths = false;

  heldBy(entity: Entity): Held {
    return entity < this.held.length ? this.held[entity] : Held.Nothing;
  }

  /** For an entity that holds a `Number`. */
  numberOf(entity: Entity): number {
    return this.numbers[entity];
  }

  /** For an entity that holds an `Entity`. */
  handleOf(entity: Entity): Handle {
    return this.numbers[entity] as Handle;
  }

  get(entity: Entity): Value | undefined {
    const held = this.heldBy(entity);
    if (held === Held.Nothing) return undefined;
    if (held === Held.Number) return this.numbers[entity];
    if (held === Held.Object) return this.objects[entity];
    return held === Held.Entity ? { entity: this.handleOf(entity) } : held === Held.True;
  }

  set(entity: Entity, value: Value | undefined): void {
    const before = this.heldBy(entity);
    if (before === Held.Nothing && value === undefined) return;
    if (before === Held.Object) this.objects[entity] = undefined;
    if (entity >= this.held.length) this.grow(entity);
    this.held[entity] = value === undefined ? Held.Nothing : this.keep(entity, value);
  }

  /** Subtracts from an entity's number if that leaves more than `floor`, and returns whether it did. */
  reduce(entity: Entity, amount: number, floor: number): boolean {
    if (this.heldBy(entity) !== Held.Number || !(this.numbers[entity] - amount > floor)) return false;
    this.numbers[entity] -= amount;
    return true;
  }

  /** A copy of the values of the entities below `end`, for a save to read later. */
  copy(end: number, saving: Saving): ValueColumn {
    const copy = new ValueColumn();
    copy.held = this.held.slice(0, end);
    copy.numbers = this.numbers.slice(0, end);
    copy.objects = this.objects.slice();
    copy.hasHeldPaths = this.hasHeldPaths;
    for (let i = 0; this.hasHeldPaths && i < copy.objects.length; i++) {
      const value = copy.objects[i];
      if (isPath(value)) saving.hold(PATHS, value);
    }
    return copy;
  }

  private keep(entity: Entity, value: Value): Held {
    if (typeof value === "boolean") return value ? Held.True : Held.False;
    if (typeof value === "number") {
      this.numbers[entity] = value;
      return Held.Number;
    }
    if (typeof value === "object" && "entity" in value && !("x" in value)) {
      this.numbers[entity] = value.entity;
      return Held.Entity;
    }
    this.hasHeldPaths ||= isPath(value);
    // Without gaps, V8 keeps the array packed.
    while (this.objects.length < entity) this.objects.push(undefined);
    this.objects[entity] = value;
    return Held.Object;
  }

  private grow(entity: Entity): void {
    const { held, numbers } = this;
    this.held = new Uint8Array(2 * (entity + 1));
    this.numbers = new Float64Array(this.held.length);
    this.held.set(held);
    this.numbers.set(numbers);
  }
}
