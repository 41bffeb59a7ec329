import type { Area } from "./client-messages.js";
import type { EntityState } from "./entity-state.js";
import { patchMap } from "./map-changes.js";
import type { MapState } from "./map-state.js";
import { unpackMoves } from "./moves.js";
import type { Delta, Snapshot } from "./server-messages.js";

/** A client's copy of its view of the world. Entity objects are updated in place, until the next snapshot. */
export type Mirror = Readonly<Omit<MutableMirror, "apply">>;

export class MutableMirror {
  tick = 0;
  tickRate = 0;
  paused = false;
  /** Where the entities are mirrored from, in world coordinates, or null for everywhere. */
  view: Area | null = null;
  /** Replaced, never edited, when the map changes. */
  map: MapState = { grids: [], portals: [] };

  private readonly byId = new Map<number, EntityState>();
  private roster: EntityState[] = [];
  private seq: number | undefined;

  /** By id. */
  get entities(): ReadonlyMap<number, Readonly<EntityState>> {
    return this.byId;
  }

  /** Looks an entity up as console commands do: by name, or else by id. */
  find(nameOrId: string): Readonly<EntityState> | undefined {
    return this.roster.find(({ name }) => name === nameOrId) ?? this.byId.get(Number(nameOrId.replace(/^#/, "")));
  }

  /** Throws on a delta that does not follow from the mirror's state. */
  apply(message: Snapshot | Delta): void {
    if (message.type === "snapshot") this.replace(message);
    else this.patch(message);
    this.seq = message.seq;
    this.tick = message.tick;
    this.paused = message.paused ?? this.paused;
    if (message.view !== undefined) this.view = message.view;
  }

  private replace({ tickRate, map, entities }: Snapshot): void {
    this.tickRate = tickRate;
    this.map = map;
    this.byId.clear();
    this.roster = [];
    this.add(entities);
  }

  private patch(delta: Delta): void {
    if (this.seq === undefined) throw new RangeError(`delta ${delta.seq} came before a snapshot`);
    if (delta.seq - 1 !== this.seq) throw new RangeError(`delta ${delta.seq} came after ${this.seq}`);
    if (delta.removed) {
      for (const id of delta.removed) this.byId.delete(id);
      this.roster = [...this.byId.values()];
    }
    if (delta.moves) unpackMoves(delta.moves, this.roster);
    for (const move of delta.moved ?? []) Object.assign(this.entityWithId(move.id), move);
    for (const change of delta.changed ?? []) Object.assign(this.entityWithId(change.id), change);
    this.add(delta.added ?? []);
    this.map = patchMap(this.map, delta);
  }

  private add(entities: readonly EntityState[]): void {
    for (const sent of entities) {
      const entity = { ...sent };
      this.byId.set(entity.id, entity);
      this.roster.push(entity);
    }
  }

  private entityWithId(id: number): EntityState {
    const entity = this.byId.get(id);
    if (!entity) throw new RangeError(`a delta changes entity ${id}, which the mirror does not hold`);
    return entity;
  }
}
