import { type Entity, type Handle, Transforms, Vitals, type World } from "@populace/core";
import { Hosted, type HostUpdate, motionOf, prototypeHas } from "@populace/simulation";
import { addComponent, entityExists, observe, onRemove, removeComponent } from "bitecs";
import type { SpawnOptions } from "./controls.js";
import type { Point, Space } from "./space.js";
import { finite, UsageError } from "./usage-error.js";
import { type EntityId, valuesToWorld } from "./values.js";

/** One number for each of the game's entities: an array indexed by them, or a way to get and set it. */
export type Column =
  { [entity: number]: number } | { get(entity: number): number; set(entity: number, value: number): void };

export interface Bindings {
  /** The two axes of the ground: in a 3D game, often x and z. */
  readonly position: { readonly x: Column; readonly y: Column };
  /** Written for each NPC. Needed if the game owns movement. */
  readonly velocity?: { readonly x: Column; readonly y: Column };
  /** Radians from x towards y. */
  readonly facing?: Column;
  readonly health?: Column;
  /** Nothing leaves an entity in its prototype's. */
  factions?(entity: number): string | readonly string[] | undefined;
}

/** Ties entities of the game's bitECS world to ours. Each has the game's entity as its id. */
export interface Attachment {
  /** Makes an NPC where the entity stands. */
  spawn(entity: number, proto: string, options?: Pick<SpawnOptions, "name" | "blackboard">): void;
  /** Makes a likeness, for NPCs to see, chase and attack, of what the game alone moves. */
  mirror(entity: number, proto?: string, options?: Pick<SpawnOptions, "name" | "blackboard">): void;
  /** Ties it to one that the world file or the map has spawned, and fills its stores from that. */
  adopt(entity: number, id: EntityId): void;
}

/** What both sides held when they were last brought together. */
interface Tie {
  handle: Handle | undefined;
  readonly isMirror: boolean;
  game: { x: number; y: number; facing: number; health: number };
  ours: { x: number; y: number; health: number };
  factions: string | undefined;
}

type Entry = NonNullable<HostUpdate["entities"]>[number];

const isAccessor = (column: Column): column is Extract<Column, { get: unknown }> => "get" in column;
const get = (column: Column, entity: number): number => (isAccessor(column) ? column.get(entity) : column[entity]);

/** Returns what the store made of it, which may have fewer digits. */
function put(column: Column, entity: number, value: number): number {
  if (isAccessor(column)) column.set(entity, value);
  else column[entity] = value;
  return get(column, entity);
}

export class Ties implements Attachment {
  readonly #ties = new Map<number, Tie>();
  /** A component of the game's world, whose removal tells of the entity's. */
  readonly #tag = {};
  readonly #stopWatching: () => void;

  constructor(
    private readonly ecs: object,
    private readonly bindings: Bindings,
    private readonly world: () => World,
    private readonly space: Space,
    private readonly tell: (update: HostUpdate) => void,
  ) {
    if (!bindings?.position?.x || !bindings.position.y)
      throw new UsageError("attach needs the game's positions, as in { position: { x: Position.x, y: Position.y } }");
    try {
      this.#stopWatching = observe(ecs, onRemove(this.#tag), (entity: number) => this.#forget(entity));
    } catch {
      throw new UsageError("attach takes a world that createWorld of bitecs 0.4 has made");
    }
  }

  spawn(entity: number, proto: string, options: Pick<SpawnOptions, "name" | "blackboard"> = {}): void {
    this.#make(entity, proto, options, false);
  }

  mirror(entity: number, proto = "Player", options: Pick<SpawnOptions, "name" | "blackboard"> = {}): void {
    this.#make(entity, proto, options, true);
  }

  adopt(entity: number, id: EntityId): void {
    this.#needUntied(entity);
    this.tell({ entities: [{ id: entity, adopt: id }] });
    const never = { x: Number.NaN, y: Number.NaN, facing: Number.NaN, health: Number.NaN };
    this.#copyOut(
      entity,
      this.#tie(entity, { handle: undefined, isMirror: false, game: { ...never }, ours: never, factions: undefined }),
    );
  }

  /** Tells the world of what the game has changed. */
  copyIn(): void {
    const update = { entities: [] as Entry[], moves: [] as NonNullable<HostUpdate["moves"]> };
    // All is read before anything is noted, so that a bad number loses nothing.
    const read = [...this.#ties].flatMap(([id, tie]) =>
      this.#resolve(id, tie) ? [[id, tie, this.#read(id, tie.isMirror), this.#factionsOf(id)] as const] : [],
    );
    for (const [id, tie, now, factions] of read) {
      const { game, ours } = tie;
      if (now.x !== game.x || now.y !== game.y || (tie.isMirror && now.facing !== game.facing)) {
        const { x, y } = this.space.toWorld(now, "a position");
        update.moves.push(
          tie.isMirror && this.bindings.facing ? [id, x, y, this.space.sign * now.facing + 0] : [id, x, y],
        );
        Object.assign(ours, { x, y });
      }
      const { has, health } = this.world().use(Vitals);
      const entity = this.#resolve(id, tie);
      // By the difference, so that a change on each side counts.
      if (now.health !== game.health && has[entity])
        update.entities.push({
          id,
          health: Math.max(0, health[entity] === ours.health ? now.health : health[entity] + now.health - game.health),
        });
      if (now.health !== game.health && health[entity] === ours.health) ours.health = Math.max(0, now.health);
      if (factions && factions.join() !== tie.factions) update.entities.push({ id, factions });
      tie.game = now;
      tie.factions = factions?.join();
    }
    if (update.entities.length + update.moves.length > 0) this.tell(update);
  }

  copyOut(): void {
    for (const [id, tie] of this.#ties) this.#copyOut(id, tie);
  }

  close(): void {
    this.#stopWatching();
    for (const id of [...this.#ties.keys()]) this.#untie(id);
  }

  #make(
    id: number,
    proto: string,
    { name, blackboard }: Pick<SpawnOptions, "name" | "blackboard">,
    mirror: boolean,
  ): void {
    this.#needUntied(id);
    const [game, factions] = [this.#read(id, mirror), this.#factionsOf(id)];
    const place = this.space.toWorld(game, "a position");
    const health = this.bindings.health && Math.max(0, game.health);
    const facing = mirror && this.bindings.facing ? this.space.sign * game.facing + 0 : undefined;
    const hasHealth = prototypeHas(this.world(), proto, "Health") || prototypeHas(this.world(), proto, "MobThresholds");
    this.tell({
      entities: [
        {
          id,
          proto,
          name,
          mirror,
          ...place,
          facing,
          health: hasHealth ? health : undefined,
          factions,
          blackboard: valuesToWorld(this.space, blackboard),
        },
      ],
    });
    this.#tie(id, {
      handle: undefined,
      isMirror: mirror,
      game,
      ours: { ...place, health: health ?? 0 },
      factions: factions?.join(),
    });
  }

  #read(id: number, isMirror: boolean): Tie["game"] {
    const { position, facing, health } = this.bindings;
    const read = (column: Column | undefined, what: string): number => {
      const value = column ? get(column, id) : 0;
      return Number.isFinite(value) ? value : finite(value, `the ${what} of the game's entity ${id}`);
    };
    return {
      x: read(position.x, "x"),
      y: read(position.y, "y"),
      facing: read(isMirror ? facing : undefined, "facing"),
      health: read(health, "health"),
    };
  }

  #factionsOf(id: number): string[] | undefined {
    const factions = this.bindings.factions?.(id);
    return factions === undefined ? undefined : [factions].flat();
  }

  #copyOut(id: number, tie: Tie): void {
    const {
      space,
      bindings: { position, velocity, facing, health },
    } = this;
    const { game, ours } = tie;
    const world = this.world();
    const entity = this.#resolve(id, tie);
    if (!entity) return;
    const left = world.use(Vitals).health[entity];
    if (health && left !== ours.health) game.health = put(health, id, left);
    ours.health = left;
    if (tie.isMirror || !world.use(Transforms).has[entity]) return;
    const [, x, y, angle, vx, vy] = motionOf(world, entity);
    const write = (columns: Bindings["position"], point: Point): Point => ({
      x: put(columns.x, id, point.x),
      y: put(columns.y, id, point.y),
    });
    if (x !== ours.x || y !== ours.y) Object.assign(game, write(position, space.toGame(x, y)));
    Object.assign(ours, { x, y });
    if (velocity) write(velocity, space.velocity(vx, vy));
    if (facing) put(facing, id, space.sign * angle + 0);
    if (Number.isNaN(game.health)) game.health = 0;
  }

  /** Lets go of one that our side has removed. */
  #resolve(id: number, tie: Tie): Entity {
    const world = this.world();
    tie.handle ??= world.handle(world.use(Hosted).find(id)) || undefined;
    const entity = tie.handle === undefined ? 0 : world.resolve(tie.handle);
    if (!entity && tie.handle !== undefined) this.#untie(id);
    return entity;
  }

  #needUntied(id: number): void {
    if (!entityExists(this.ecs, id))
      throw new UsageError(`${id} is no entity of the game's world: make it with addEntity first`);
    const tie = this.#ties.get(id);
    if (tie && (this.#resolve(id, tie) || this.#ties.has(id)))
      throw new UsageError(`the game's entity ${id} is attached already`);
  }

  #tie(id: number, tie: Tie): Tie {
    this.#ties.set(id, tie);
    this.#resolve(id, tie);
    addComponent(this.ecs, id, this.#tag);
    return tie;
  }

  #untie(id: number): void {
    this.#ties.delete(id);
    if (entityExists(this.ecs, id)) removeComponent(this.ecs, id, this.#tag);
  }

  #forget(id: number): void {
    const tie = this.#ties.get(id);
    this.#ties.delete(id);
    if (tie && (tie.handle === undefined || this.world().resolve(tie.handle))) this.tell({ remove: [id] });
  }
}
