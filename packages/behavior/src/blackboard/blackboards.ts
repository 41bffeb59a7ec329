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
import { AgentProfiles, PathFlag, Surfaces } from "@populace/navigation";
import { type Defaults, Keys, keySeeds } from "./keys.js";
import { describeValue, fromLiteral, loadValue, type StoredValue, saveValue, type Value } from "./value.js";

export type Slots = (Value | undefined)[];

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
  /** By entity, and then by place, which is not the key: `read` takes a key. */
  readonly byPlace: (Slots | undefined)[] = this.objects("slots", undefined);
  /**
   * By key: its place in everyone's slots. Content names hundreds of keys, and a world stores under few, so a key gets a
   * place only when someone first does. Until then it has place 0, which is always empty.
   */
  readonly places: number[] = [];

  /** By place, from 1. */
  private readonly placed: Key[] = [];
  private readonly sightRules = this.reads(SightRules);
  private readonly surfaces = this.reads(Surfaces);
  private readonly transforms = this.reads(Transforms);
  private readonly agentProfiles = this.writes(AgentProfiles);

  /** A stored value of any NPC, in focus or not. */
  read(entity: Entity, key: Key): Value | undefined {
    return this.byPlace[entity]?.[this.places[slotOf(key)] ?? 0];
  }

  /** Whether that NPC may not attack it: it has `NoTarget`, `InContainer` or `Prisoner`, or a game's rule hides it. */
  isUntargetable(entity: Entity, by: Entity): boolean {
    if (this.sightRules.verdict?.(by, entity) === false) return true;
    const { places } = this;
    // In most worlds no one has ever had any of them, and the entity's slots need not be fetched.
    if (!places[Keys.NoTarget] && !places[Keys.InContainer] && !places[Keys.Prisoner]) return false;
    return (
      this.read(entity, Keys.NoTarget) === true ||
      this.read(entity, Keys.InContainer) === true ||
      this.read(entity, Keys.Prisoner) === true
    );
  }

  /** Stores a value, or with undefined removes it. */
  write(entity: Entity, key: Key, value: Value | undefined): void {
    if (this.has[entity] === 0) this.add(entity);
    this.put(
      entity,
      slotOf(key),
      typeof value === "object" && "surface" in value ? this.onSurface(entity, value) : value,
    );
    if (slotOf(key) > Keys.NavClimb) return;
    const flags =
      (this.read(entity, Keys.NavInteract) === true ? PathFlag.Interact : 0) |
      (this.read(entity, Keys.NavPry) === true ? PathFlag.Pry : 0) |
      (this.read(entity, Keys.NavSmash) === true ? PathFlag.Smash : 0) |
      (this.read(entity, Keys.NavClimb) === true ? PathFlag.Climb : 0);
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
    return Object.fromEntries(this.entries(entity).map(([key, value]) => [this.keys.name(key), describeValue(value)]));
  }

  override save(saving: Saving): StoredComponent | undefined {
    const { keys, world } = this;
    const members = this.members();
    // Paths are numbered as they are met, so the order must not depend on which slot a key has.
    const used = this.keysByName();
    const places = used.map((key) => this.places[key]);
    const held = used.map((key) => ({
      key: keys.name(key),
      id: new Float64Array(members.length),
      value: [] as StoredValue[],
    }));
    for (let i = 0; i < members.length; i++) {
      const slots = this.byPlace[members[i]] as Slots;
      for (let column = 0; column < used.length; column++) {
        const stored = slots[places[column]];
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
    for (const entity of this.members()) this.byPlace[entity] = this.emptySlots();
    for (const { key, id, value } of values as StoredKey[]) {
      const slot = this.keys.slot(key);
      for (let i = 0; i < id.length; i++) this.put(loading.entity(id[i]), slot, loadValue(value[i], loading));
    }
  }

  protected override added(entity: Entity): void {
    // Added now, so that a planned effect on a navigation key leaves no trace once it is undone.
    this.agentProfiles.add(entity);
    this.byPlace[entity] = this.emptySlots();
    this.put(entity, Keys.Owner, { entity: this.world.handle(entity) });
  }

  /** A bare point, from a file, a command or a host, stays with the surface that it falls on. */
  private onSurface(entity: Entity, place: Place): Place {
    if (place.surface !== NO_SURFACE || "entity" in place) return place;
    return this.surfaces.resolve(place, this.transforms.surface[entity]);
  }

  private emptySlots(): Slots {
    return new Array(this.placed.length + 1).fill(undefined);
  }

  /** The slots grow in place, since a `Blackboard` may be holding them. */
  private put(entity: Entity, key: Key, value: Value | undefined): void {
    const { places, placed } = this;
    const slots = this.byPlace[entity] as Slots;
    while (places.length <= key || places.length < this.keys.size) places.push(0);
    places[key] ||= placed.push(key);
    while (slots.length <= placed.length) slots.push(undefined);
    slots[places[key]] = value;
  }

  private keysByName(): Key[] {
    return this.placed.toSorted((a, b) => (this.keys.name(a) < this.keys.name(b) ? -1 : 1));
  }
}
