import type { Loading, Overlaps, Place } from "@populace/core";
import { FactIndex } from "./fact-index.js";
import { FactTable } from "./fact-table.js";
import { Fact, type FactKind } from "./facts.js";

/** The fields' names, here and in `Marker`, are part of the save format. Times are ticks, and 0 is never. */
export interface RoomNote {
  readonly room: number;
  visitedAt: number;
  searchedAt: number;
}

export interface Marker extends Place {
  /** The public id of a marked enemy, or 0 for a place. */
  readonly enemy: number;
  readonly since: number;
  readonly until: number;
}

export interface StoredTeam {
  readonly name: string;
  /** Fields that are 0 or empty are left out. */
  readonly facts: readonly Partial<Omit<Fact, "subject">>[];
  readonly rooms: readonly RoomNote[];
  readonly markers: readonly Marker[];
}

function isKey({ kind, lock }: Fact): boolean {
  return kind === "Item" && lock !== "";
}

/** All that one team believes. */
export class Team {
  readonly enemies: FactIndex;
  /** Items and containers. */
  readonly things: FactIndex;
  /** Those of `things` that open a lock. */
  readonly keys: FactIndex;
  readonly vendors: FactIndex;
  readonly wares: FactIndex;
  readonly doors: FactIndex;
  readonly rooms = new Map<number, RoomNote>();
  markers: readonly Marker[] = [];
  /** Goes up when what is known of locks changes, for the routes that rest on it. */
  doorRevision = 0;

  private readonly byId = new FactTable();
  /** By holder, in the order of ids. */
  private readonly held = new Map<number, readonly Fact[]>();

  constructor(
    readonly name: string,
    overlaps: Overlaps,
  ) {
    const index = (): FactIndex => new FactIndex(overlaps);
    [this.enemies, this.things, this.keys] = [index(), index(), index()];
    [this.vendors, this.wares, this.doors] = [index(), index(), index()];
  }

  get isBlank(): boolean {
    return this.byId.size + this.rooms.size + this.markers.length === 0;
  }

  about(id: number): Fact | undefined {
    return this.byId.get(id);
  }

  /** In place of whatever was known of that entity. */
  learn(fact: Fact): void {
    this.erase(fact.id);
    this.byId.add(fact);
    this.changing(fact.kind).add(fact);
    if (isKey(fact)) this.keys.add(fact);
    if (fact.holder)
      this.held.set(
        fact.holder,
        [...(this.held.get(fact.holder) ?? []), fact].sort((a, b) => a.id - b.id),
      );
  }

  moveEnemy(fact: Fact, to: Place): void {
    this.changing("Enemy").move(fact, to);
  }

  /** What it was believed to hold is forgotten with it. */
  erase(id: number): void {
    const fact = this.byId.get(id);
    if (!fact) return;
    for (const held of this.contentsOf(fact)) this.erase(held.id);
    this.byId.remove(fact);
    this.changing(fact.kind).remove(fact);
    if (isKey(fact)) this.keys.remove(fact);
    const rest = this.held.get(fact.holder)?.filter((other) => other !== fact);
    if (rest?.length) this.held.set(fact.holder, rest);
    else this.held.delete(fact.holder);
  }

  contentsOf({ id }: Fact): readonly Fact[] {
    return this.held.get(id) ?? [];
  }

  noteOn(room: number): RoomNote {
    const note = this.rooms.get(room) ?? { room, visitedAt: 0, searchedAt: 0 };
    this.rooms.set(room, note);
    return note;
  }

  facts(): Fact[] {
    return this.byId.all();
  }

  save(): StoredTeam {
    const facts = this.facts().map((fact) =>
      Object.fromEntries(Object.entries(fact).filter(([field, value]) => value && field !== "subject")),
    );
    const rooms = Array.from(this.rooms.values(), (note) => ({ ...note })).sort((a, b) => a.room - b.room);
    return { name: this.name, facts, rooms, markers: this.markers };
  }

  restore({ facts, rooms, markers }: StoredTeam, loading: Loading): void {
    for (const stored of facts)
      this.learn(Object.assign(new Fact(), stored, { subject: loading.handle(stored.id ?? 0) }));
    for (const note of rooms) this.rooms.set(note.room, { ...note });
    this.markers = markers;
  }

  private changing(kind: FactKind): FactIndex {
    if (kind === "Door") this.doorRevision++;
    if (kind === "Enemy" || kind === "Door") return kind === "Enemy" ? this.enemies : this.doors;
    return kind === "Vendor" ? this.vendors : kind === "Ware" ? this.wares : this.things;
  }
}
