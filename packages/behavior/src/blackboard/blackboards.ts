import { type BlackboardEntry, type Key, KeyTable, slotOf } from "@populace/content";
import {
  Component,
  type Entity,
  type Loading,
  NO_SURFACE,
  type Place,
  type Saving,
  SightRules,
  type StoredComponent,
  Transforms,
} from "@populace/core";
import { AgentProfiles, Surfaces } from "@populace/navigation";
import { type Defaults, Keys, keySeeds } from "./keys.js";
import { LAST_NAVIGATION_KEY, NAVIGATION_KEYS } from "./navigation-keys.js";
import { describeValue, fromLiteral, loadValue, type StoredValue, saveValue, type Value } from "./value.js";
import { Held, isPath, ValueColumn } from "./value-column.js";

/** Stands for the column of every key that nothing has been stored under. It is never written. */
const EMPTY = new ValueColumn();

/** Everyone's values under one key. */
interface StoredKey {
  readonly key: string;
  readonly id: Float64Array;
  readonly value: readonly StoredValue[];
}

/** Every NPC's stored values. Operators go through a `Blackboard`, which adds computed keys and defaults. */
export class Blackboards extends Component {
  readonly savedAs = "blackboards";
  keys: KeyTable = new KeyTable(keySeeds);
  /** For an NPC whose root brain replaces `DEFAULTS`. The brain sets them again when it is loaded. */
  readonly defaults: (Defaults | undefined)[] = this.objects<Defaults>("defaults", undefined);

  /** By key. Content names hundreds of keys, and a world stores under few, so a key gets a column only when someone first does. */
  private readonly byKey: ValueColumn[] = [];
  /** The keys that have a column. */
  private readonly used: Key[] = [];
  private readonly sightRules = this.reads(SightRules);
  private readonly surfaces = this.reads(Surfaces);
  private readonly transforms = this.reads(Transforms);
  private readonly agentProfiles = this.writes(AgentProfiles);

  /** Everyone's values under a key, for reading. A write to that key may replace it. */
  column(key: Key): ValueColumn {
    const slot = slotOf(key);
    return slot < this.byKey.length ? this.byKey[slot] : EMPTY;
  }

  /** A stored value of any NPC, in focus or not. */
  read(entity: Entity, key: Key): Value | undefined {
    return this.column(key).get(entity);
  }

  /** Whether that NPC may not attack it: it has `NoTarget`, `InContainer` or `Prisoner`, or a game's rule hides it. */
  isUntargetable(entity: Entity, by: Entity): boolean {
    if (this.sightRules.verdict?.(by, entity) === false) return true;
    return (
      this.isTrue(entity, Keys.NoTarget) || this.isTrue(entity, Keys.InContainer) || this.isTrue(entity, Keys.Prisoner)
    );
  }

  /** Stores a value, or with undefined removes it. */
  write(entity: Entity, key: Key, value: Value | undefined): void {
    this.writeAsIs(
      entity,
      key,
      typeof value === "object" && "surface" in value ? this.onSurface(entity, value) : value,
    );
  }

  /** As `write`, but a bare point stays bare. It is for putting back what was read. */
  writeAsIs(entity: Entity, key: Key, value: Value | undefined): void {
    if (this.has[entity] === 0) this.add(entity);
    this.put(entity, slotOf(key), value);
    if (slotOf(key) > LAST_NAVIGATION_KEY) return;
    let flags = 0;
    for (const [each, flag] of NAVIGATION_KEYS) if (this.isTrue(entity, each)) flags |= flag;
    this.agentProfiles.setFlags(entity, flags);
  }

  fill(entity: Entity, entries: readonly BlackboardEntry[]): void {
    this.add(entity);
    for (const { key, value } of entries) this.write(entity, key, fromLiteral(value, this.keys.kind(key)));
  }

  /** Takes in an edit of a prototype's values. A value that the edit did not touch stays as the run has left it. */
  refill(entity: Entity, entries: readonly BlackboardEntry[], before: readonly BlackboardEntry[]): void {
    const written = new Map(before.map(({ key, value }) => [key, JSON.stringify(value)]));
    for (const { key } of before) if (!entries.some((entry) => entry.key === key)) this.write(entity, key, undefined);
    this.fill(
      entity,
      entries.filter(({ key, value }) => written.get(key) !== JSON.stringify(value)),
    );
  }

  /** What is stored, in the order of the keys' names. */
  entries(entity: Entity): [Key, Value][] {
    return this.keysByName().flatMap((key): [Key, Value][] => {
      const value = this.read(entity, key);
      return value === undefined ? [] : [[key, value]];
    });
  }

  /** The same as plain JSON. */
  describe(entity: Entity): Record<string, unknown> {
    return Object.fromEntries(
      this.entries(entity).map(([key, value]) => [this.keys.name(key), describeValue(value, this.surfaces.overlaps)]),
    );
  }

  override save(saving: Saving): StoredComponent | undefined {
    const columns = super.save(saving);
    if (!columns) return undefined;
    const members = this.members().slice();
    const values: StoredKey[] = [];
    const copies = this.keysByName().map((slot) => ({
      key: this.keys.name(slot),
      column: this.column(slot).copy(this.world.highestEntity + 1, saving),
    }));
    // Paths are numbered as they are met: by entity, and then by the key's name, as in the saves of every release.
    const withPaths = copies.filter(({ column }) => column.hasHeldPaths);
    saving.laterInSlices(members.length, (first, end) => {
      for (let i = first; i < end; i++) {
        for (const { column } of withPaths) {
          const value = column.get(members[i]);
          if (isPath(value)) saveValue(value, saving);
        }
      }
    });
    for (const { key, column } of copies) {
      const id: number[] = [];
      const value: StoredValue[] = [];
      saving.laterInSlices(members.length, (first, end) => {
        for (let i = first; i < end; i++) {
          const stored = column.get(members[i]);
          if (stored === undefined) continue;
          id.push(columns.id[i]);
          value.push(saveValue(stored, saving));
        }
        if (end === members.length && value.length > 0) values.push({ key, id: new Float64Array(id), value });
      });
    }
    return { ...columns, values };
  }

  override restore({ values, ...columns }: StoredComponent, loading: Loading): void {
    super.restore(columns as StoredComponent, loading);
    for (const { key, id, value } of values as StoredKey[]) {
      const slot = this.keys.slot(key);
      for (let i = 0; i < id.length; i++) this.put(loading.entity(id[i]), slot, loadValue(value[i], loading));
    }
  }

  protected override added(entity: Entity): void {
    // Added now, so that a planned effect on a navigation key leaves no trace once it is undone.
    this.agentProfiles.add(entity);
    this.put(entity, Keys.Owner, { entity: this.world.handle(entity) });
  }

  protected override removed(entity: Entity): void {
    for (const key of this.used) this.byKey[key].set(entity, undefined);
  }

  private isTrue(entity: Entity, key: Key): boolean {
    return this.column(key).heldBy(entity) === Held.True;
  }

  /** A bare point, from a file, a command or a host, stays with the surface that it falls on. */
  private onSurface(entity: Entity, place: Place): Place {
    if (place.surface !== NO_SURFACE || "entity" in place) return place;
    const here = this.transforms.placeOf(entity);
    const found = this.surfaces.tryLocate(place.x, place.y, Number.isNaN(place.z) ? undefined : place.z, here.surface);
    return found && found.surface !== NO_SURFACE ? found : this.surfaces.resolve(place, here);
  }

  private put(entity: Entity, key: Key, value: Value | undefined): void {
    const { byKey } = this;
    if (this.column(key) === EMPTY) {
      if (value === undefined) return;
      while (byKey.length < key) byKey.push(EMPTY);
      byKey[key] = new ValueColumn();
      this.used.push(key);
    }
    byKey[key].set(entity, value);
  }

  private keysByName(): Key[] {
    return this.used.toSorted((a, b) => (this.keys.name(a) < this.keys.name(b) ? -1 : 1));
  }
}
