import { type BlackboardEntry, type Key, KeyTable } from "@populace/content";
import { Component, type Entity, type Loading, type Saving, type StoredComponent } from "@populace/core";
import { PathFlag, Travellers } from "@populace/navigation";
import { Keys, keySeeds } from "./keys.js";
import { describeValue, fromLiteral, loadValue, type StoredValue, saveValue, type Value } from "./value.js";

export type Slots = (Value | undefined)[];

/** Everyone's values under one key. */
interface StoredKey {
  readonly key: string;
  readonly id: Float64Array;
  readonly value: readonly StoredValue[];
}

/** Every NPC's stored values, by key slot. Operators go through a `Blackboard`, which adds computed keys and defaults. */
export class Blackboards extends Component {
  readonly savedAs = "blackboards";
  keys: KeyTable = new KeyTable(keySeeds);
  /** 1 for an NPC that takes the legacy dialect's defaults. */
  readonly legacy: Uint8Array = this.bytes("legacy");
  readonly slots: (Slots | undefined)[] = this.objects("slots", undefined);

  /** By key: whether anyone has ever stored under it. Most never are, and a save looks only at the rest. */
  readonly inUse: boolean[] = [];

  private readonly travellers = this.world.use(Travellers);

  /** A stored value of any NPC, in focus or not. */
  read(entity: Entity, key: Key): Value | undefined {
    return this.slots[entity]?.[key];
  }

  /** Stores a value, or with undefined removes it. */
  write(entity: Entity, key: Key, value: Value | undefined): void {
    if (this.has[entity] === 0) this.add(entity);
    const slots = this.slots[entity] as Slots;
    while (slots.length <= key) slots.push(undefined);
    slots[key] = value;
    this.inUse[key] = true;
    if (key > Keys.NavClimb) return;
    const flags =
      (slots[Keys.NavInteract] === true ? PathFlag.Interact : 0) |
      (slots[Keys.NavPry] === true ? PathFlag.Pry : 0) |
      (slots[Keys.NavSmash] === true ? PathFlag.Smash : 0) |
      (slots[Keys.NavClimb] === true ? PathFlag.Climb : 0);
    this.travellers.setFlags(entity, flags);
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

  /** The stored values as plain JSON, in the order of their names. */
  describe(entity: Entity): Record<string, unknown> {
    const stored = (this.slots[entity] ?? []).flatMap((value, key): [string, unknown][] =>
      value === undefined ? [] : [[this.keys.name(key as Key), describeValue(value)]],
    );
    return Object.fromEntries(stored.sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  override save(saving: Saving): StoredComponent | undefined {
    const { keys, world } = this;
    const members = this.members();
    // Paths are numbered as they are met, so the order must not depend on which slot a key has.
    const used = this.inUse
      .flatMap((isUsed, key) => (isUsed ? (key as Key) : []))
      .sort((a, b) => (keys.name(a) < keys.name(b) ? -1 : 1));
    const held = used.map((key) => ({
      key: keys.name(key),
      id: new Float64Array(members.length),
      value: [] as StoredValue[],
    }));
    for (let i = 0; i < members.length; i++) {
      const slots = this.slots[members[i]] as Slots;
      for (let column = 0; column < used.length; column++) {
        const stored = slots[used[column]];
        if (stored === undefined) continue;
        const { id, value } = held[column];
        id[value.length] = world.serial[members[i]];
        value.push(saveValue(stored, saving));
      }
    }
    const values = held.flatMap(({ key, id, value }): StoredKey[] =>
      value.length === 0 ? [] : [{ key, id: value.length === id.length ? id : id.slice(0, value.length), value }],
    );
    const columns = super.save(saving);
    return columns && { ...columns, values };
  }

  override restore({ values, ...columns }: StoredComponent, loading: Loading): void {
    super.restore(columns as StoredComponent, loading);
    const stored = (values as StoredKey[]).map((entry) => ({ ...entry, key: this.keys.slot(entry.key) }));
    for (const entity of this.members()) this.slots[entity] = new Array(this.keys.size).fill(undefined);
    for (const { key, id, value } of stored) {
      this.inUse[key] = true;
      for (let i = 0; i < id.length; i++)
        (this.slots[loading.entity(id[i])] as Slots)[key] = loadValue(value[i], loading);
    }
  }

  protected override added(entity: Entity): void {
    // Added now, so that a planned effect on a navigation key leaves no trace once it is undone.
    this.travellers.add(entity);
    const slots: Slots = new Array(this.keys.size).fill(undefined);
    slots[Keys.Owner] = { entity: this.world.handle(entity) };
    this.inUse[Keys.Owner] = true;
    this.slots[entity] = slots;
  }
}
