import { CommandError } from "../definitions/command.js";
import { Component } from "../ecs/component.js";
import { type Entity, type EntityId, NO_ENTITY } from "../ecs/handle.js";
import { Store } from "../ecs/store.js";
import { asIs } from "../saving/saving.js";
import { Space } from "../space/game-space.js";
import { didYouMean } from "../text/suggest.js";

const PUBLIC_ID = /^#\d+$/;

/** The entities whose health the host keeps. A hit on one is only reported, and the host decides what comes of it. */
export class HostHealth extends Component {
  readonly savedAs = "hostHealth";
  /** Who hit it last, and so is blamed if its health is next set lower. */
  readonly hitBy = this.handles("hitBy");
}

/** What the host has chosen to keep, for the entities that have its ids. */
export class Ownership extends Store {
  override readonly savedAs = "ownership";
  movement: "host" | "server" = "server";
  damage: "host" | "server" = "server";

  override save(): Pick<Ownership, "movement" | "damage"> | undefined {
    const { movement, damage } = this;
    return movement === "server" && damage === "server" ? undefined : { movement, damage };
  }

  override restore({ movement, damage }: Pick<Ownership, "movement" | "damage">): void {
    Object.assign(this, { movement, damage });
  }
}

/** The entities that a host knows by ids of its own. */
export class Hosted extends Component {
  readonly savedAs = "hosted";
  readonly hostId = this.objects("hostId", asIs<EntityId>());
  /** 1 for a mirror: a proxy for an entity that only the host moves, such as a player. */
  readonly isMirror: Uint8Array = this.bytes("isMirror");
  /** For an entity that the host moves: its desired velocity. */
  readonly desiredX: Float64Array = this.floats("wishX");
  readonly desiredY: Float64Array = this.floats("wishY");
  /** The tick after which the host last placed it. */
  readonly placedAt: Int32Array = this.integers("placedAt");

  /** The host's units and axes. */
  space: Space = new Space();

  private readonly ownership = this.reads(Ownership);
  private readonly hostHealth = this.writes(HostHealth);
  private readonly byHostId = new Map<EntityId, Entity>();
  /** By public id: the host's ids for those just removed, which events that are yet to be heard may name. */
  private readonly departed = new Map<number, EntityId>();
  private departedAt = 0;

  enrol(entity: Entity, id: EntityId, isMirror: boolean): void {
    if (this.has[entity]) this.byHostId.delete(this.hostId[entity] as EntityId);
    this.add(entity);
    this.hostId[entity] = id;
    this.isMirror[entity] = +isMirror;
    this.placedAt[entity] = this.world.tick;
    this.byHostId.set(id, entity);
    this.applyOwnership(entity);
  }

  applyOwnership(entity: Entity): void {
    if (this.ownership.damage === "host") this.hostHealth.add(entity);
    else this.hostHealth.remove(entity);
  }

  isMovedByHost(entity: Entity): boolean {
    return this.has[entity] === 1 && (this.isMirror[entity] === 1 || this.ownership.movement === "host");
  }

  find(ref: EntityId): Entity {
    // No name or host's id reads as "#12", and a game's system may ask for thousands of these in a tick.
    if (typeof ref === "string" && PUBLIC_ID.test(ref)) return this.world.withId(Number(ref.slice(1)));
    return this.byHostId.get(ref) ?? (typeof ref === "string" && !/^\d+$/.test(ref) ? this.world.find(ref) : NO_ENTITY);
  }

  need(ref: EntityId): Entity {
    const entity = this.find(ref);
    if (entity) return entity;
    const known =
      typeof ref === "string"
        ? [...this.byHostId.keys(), ...this.world.names].filter((each) => typeof each === "string")
        : [];
    const hint = didYouMean(String(ref), known) ?? "give it a prototype first; or it may have been removed";
    throw new CommandError(`no entity has the id ${JSON.stringify(ref)}; ${hint}`);
  }

  idOf(entity: Entity): EntityId {
    return this.hostId[entity] ?? this.world.names[entity] ?? `#${this.world.serial[entity]}`;
  }

  /** As `idOf`, for the entity with this public id, which may just have been removed. */
  refOf(id: number): EntityId {
    const entity = this.world.withId(id);
    return (entity ? (this.hostId[entity] ?? this.world.names[entity]) : this.departed.get(id)) ?? `#${id}`;
  }

  override restored(): void {
    for (const entity of this.members()) this.byHostId.set(this.hostId[entity] as EntityId, entity);
  }

  protected override removed(entity: Entity): void {
    const { tick, serial } = this.world;
    if (tick !== this.departedAt) this.departed.clear();
    this.departedAt = tick;
    this.departed.set(serial[entity], this.hostId[entity] as EntityId);
    this.byHostId.delete(this.hostId[entity] as EntityId);
  }
}
