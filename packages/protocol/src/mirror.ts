import type { BodyMotion } from "./body-motion.js";
import type { Area } from "./client-messages.js";
import { NO_COMPONENTS, patchComponents } from "./component-changes.js";
import type { EntityChange, EntityState, SentEntity } from "./entity-state.js";
import { unpackHeights } from "./heights.js";
import { patchMap } from "./map-changes.js";
import type { MapState } from "./map-state.js";
import { unpackMoves } from "./moves.js";
import type { ProjectileState } from "./projectile-state.js";
import type { Delta, Snapshot } from "./server-messages.js";

/** One literal gives every entity the same shape, which a copy by spreading does not. Moves apply several times faster. */
function stateOf(sent: SentEntity): EntityState {
  const { id, name, proto, x, y, facing, health, life, task, glyph, radius, anchored, activity, altitude } = sent;
  const { z = 0, solid = null, components = NO_COMPONENTS } = sent;
  return {
    id,
    name,
    proto,
    x,
    y,
    z,
    facing,
    health,
    life,
    task,
    glyph,
    radius,
    anchored,
    activity,
    altitude,
    solid,
    components,
  };
}

/** A client's copy of its view of the world. Entity objects are updated in place, until the next snapshot. */
export type Mirror = Readonly<Omit<MutableMirror, "apply">>;

export class MutableMirror {
  tick = 0;
  tickRate = 0;
  paused = false;
  /** Seconds of game time in a real second. */
  timeScale = 1;
  /** Where the entities are mirrored from, in world coordinates, or null for everywhere. */
  view: Area | null = null;
  /** Replaced, never edited, when the map changes. */
  map: MapState = { grids: [], portals: [] };
  /** How a player's own body is moving. Null for other clients. */
  motion: BodyMotion | null = null;

  private readonly byId = new Map<number, EntityState>();
  private readonly inFlight = new Map<number, ProjectileState>();
  private roster: EntityState[] = [];
  private seq: number | undefined;

  /** By id. */
  get entities(): ReadonlyMap<number, Readonly<EntityState>> {
    return this.byId;
  }

  /** By id. Each is as it was when it came into view. */
  get projectiles(): ReadonlyMap<number, ProjectileState> {
    return this.inFlight;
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
    this.timeScale = message.timeScale ?? this.timeScale;
    if (message.motion !== undefined) this.motion = message.motion;
    if (message.view !== undefined) this.view = message.view;
  }

  private replace({ tickRate, map, entities, projectiles = [] }: Snapshot): void {
    this.timeScale = 1;
    this.motion = null;
    this.tickRate = tickRate;
    this.map = map;
    this.byId.clear();
    this.roster = [];
    this.add(entities);
    this.inFlight.clear();
    for (const projectile of projectiles) this.inFlight.set(projectile.id, projectile);
  }

  private patch(delta: Delta): void {
    if (this.seq === undefined) throw new RangeError(`delta ${delta.seq} came before a snapshot`);
    if (delta.seq - 1 !== this.seq) throw new RangeError(`delta ${delta.seq} came after ${this.seq}`);
    if (delta.removed) {
      for (const id of delta.removed) this.byId.delete(id);
      this.roster = [...this.byId.values()];
    }
    if (delta.moves) unpackMoves(delta.moves, this.roster);
    unpackHeights(delta.heights ?? [], (place, metres) => {
      if (!this.roster[place]) throw new RangeError("the heights do not fit the roster");
      this.roster[place].z += metres;
    });
    for (const move of delta.moved ?? []) Object.assign(this.entityWithId(move.id), move);
    for (const change of delta.changed ?? []) this.change(change);
    this.add(delta.added ?? []);
    this.map = patchMap(this.map, delta);
    for (const id of delta.removedProjectiles ?? []) this.inFlight.delete(id);
    for (const projectile of delta.addedProjectiles ?? []) this.inFlight.set(projectile.id, projectile);
  }

  private change({ removedComponents, components, ...fields }: EntityChange): void {
    const entity = Object.assign(this.entityWithId(fields.id), fields);
    entity.components = patchComponents(entity.components, { removedComponents, components });
  }

  private add(entities: readonly SentEntity[]): void {
    for (const sent of entities) {
      const entity = stateOf(sent);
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
