import { type BlackboardEntry, type Key, slotOf } from "@populace/content";
import {
  Bodies,
  Crossings,
  type Entity,
  NO_ENTITY,
  Overlaps,
  type Place,
  Store,
  Transforms,
  Vitals,
} from "@populace/core";
import { AgentProfiles, type Path, Surfaces } from "@populace/navigation";
import { Blackboards } from "./blackboards.js";
import type { EffectLog } from "./effect-log.js";
import { DEFAULTS, Keys } from "./keys.js";
import type { Value } from "./value.js";
import { fromLiteral } from "./value.js";
import { Held } from "./value-column.js";

type Computation = (entity: Entity) => Value | undefined;

/** By slot: how the features above this package work out the built-in keys that are theirs. */
export class ComputedKeys {
  readonly bySlot: (Computation | undefined)[] = DEFAULTS.map(() => undefined);
}

/** One NPC's blackboard. A read tries the stored value, then a computed key, then a default. */
export class Blackboard extends Store {
  /** While this is set, writes are effects of a plan being made, and are logged so that they can be undone. */
  effects: EffectLog | undefined;

  private owner: Entity = NO_ENTITY;
  private readonly store = this.writes(Blackboards);
  private readonly surfaces = this.reads(Surfaces);
  private readonly overlaps = this.reads(Overlaps);
  private readonly transforms = this.reads(Transforms);
  private readonly crossings = this.reads(Crossings);
  private readonly bodies = this.reads(Bodies);
  private readonly vitals = this.reads(Vitals);
  private readonly agentProfiles = this.reads(AgentProfiles);
  private readonly computed = this.writes(ComputedKeys).bySlot;

  /** Says how one of `Keys` is worked out, for every NPC of the world. A stored value, or a plan's effect, overrides it. */
  compute(key: Key, computation: Computation): void {
    if (key >= DEFAULTS.length) throw new RangeError("only a built-in key can be computed");
    this.computed[key] = computation;
  }

  focus(entity: Entity): void {
    this.owner = entity;
  }

  /** Whether a value is stored. Computed keys and defaults do not count, and nor does an entity that has gone. */
  has(key: Key): boolean {
    const column = this.store.column(key);
    const held = column.heldBy(this.owner);
    return held === Held.Entity ? this.world.resolve(column.handleOf(this.owner)) !== NO_ENTITY : held !== Held.Nothing;
  }

  /** Whether a value other than false is stored. */
  isSet(key: Key): boolean {
    return this.store.column(key).heldBy(this.owner) !== Held.False && this.has(key);
  }

  get(key: Key): Value | undefined {
    return this.stored(key) ?? this.fallback(slotOf(key));
  }

  /** As `get`, for a key that holds a target. An entity that was given by its name comes back as that entity. */
  target(key: Key): Value | undefined {
    const value = this.get(key);
    const named = typeof value === "string" ? this.world.find(value) : NO_ENTITY;
    return named ? { entity: this.world.handle(named) } : value;
  }

  /** NaN if there is no number, so that any comparison with it is false. */
  number(key: Key): number {
    const column = this.store.column(key);
    const held = column.heldBy(this.owner);
    if (held === Held.Number) return column.numberOf(this.owner);
    const value = held === Held.Nothing ? this.fallback(slotOf(key)) : undefined;
    return typeof value === "number" ? value : Number.NaN;
  }

  /** `NO_ENTITY` if there is none, or it has been removed. */
  entity(key: Key): Entity {
    const column = this.store.column(key);
    if (column.heldBy(this.owner) === Held.Entity) return this.world.resolve(column.handleOf(this.owner));
    const slot = slotOf(key);
    const value = slot === Keys.ActiveItem || slot === Keys.Threat ? this.get(key) : this.stored(key);
    if (typeof value === "object") return "entity" in value ? this.world.resolve(value.entity) : NO_ENTITY;
    return typeof value === "string" ? this.world.find(value) : NO_ENTITY;
  }

  point(key: Key): Place | undefined {
    const value = this.stored(key);
    if (typeof value === "object" && "x" in value)
      return this.surfaces.of(value) ? value : this.surfaces.resolve(value, this.transforms.placeOf(this.owner));
    const entity = value === undefined && slotOf(key) === Keys.OwnerCoordinates ? this.owner : this.entity(key);
    return entity ? this.crossings.footingOf(entity) : undefined;
  }

  path(key: Key): Path | undefined {
    const value = this.stored(key);
    return typeof value === "object" && "points" in value ? value : undefined;
  }

  /** From `OwnerCoordinates`, which in a plan is where the NPC will be by then. NaN if the key has no coordinates. */
  distanceTo(key: Key): number {
    const from = this.point(Keys.OwnerCoordinates);
    const to = this.point(key);
    return from && to ? this.overlaps.distance(from, to) : Number.NaN;
  }

  set(key: Key, value: Value | undefined): void {
    this.effects?.push(slotOf(key), value, this.stored(key));
    if (this.hasOwner()) this.store.write(this.owner, key, value);
  }

  /** Stores values as they were written in YAML. */
  setAll(entries: readonly BlackboardEntry[]): void {
    for (const { key, value } of entries) this.set(key, fromLiteral(value, this.store.keys.kind(key)));
  }

  setEntity(key: Key, entity: Entity): void {
    this.set(key, entity ? { entity: this.world.handle(entity) } : undefined);
  }

  delete(key: Key): void {
    this.set(key, undefined);
  }

  /** Takes back the log's effects from number `from` on, newest first. The log itself is unchanged. */
  undo(log: EffectLog, from: number): void {
    if (!this.hasOwner()) return;
    for (let at = log.length - 1; at >= from; at--) this.store.writeAsIs(this.owner, log.keys[at], log.replaced[at]);
  }

  /** Makes the log's effects again, over whatever is stored by now. */
  redo(log: EffectLog): void {
    for (let at = 0; at < log.length; at++) {
      log.replaced[at] = this.stored(log.keys[at]);
      this.store.write(this.owner, log.keys[at], log.values[at]);
    }
  }

  private stored(key: Key): Value | undefined {
    return this.store.read(this.owner, key);
  }

  /** A task may have removed its own NPC. */
  private hasOwner(): boolean {
    return this.store.has[this.owner] === 1 || this.world.serial[this.owner] !== 0;
  }

  private fallback(key: Key): Value | undefined {
    const { owner } = this;
    if (key >= DEFAULTS.length) return undefined;
    if (key === Keys.OwnerCoordinates) return this.point(key);
    if (key === Keys.CanMove) return this.bodies.speed[owner] > 0 && this.vitals.canAct(owner);
    if (key === Keys.Access) return this.agentProfiles.accessOf(owner).join();
    const computation = this.computed[key];
    if (computation) return computation(owner);
    return (this.store.defaults[owner] ?? DEFAULTS)[key];
  }
}
