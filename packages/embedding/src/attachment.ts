import { valuesToWorld } from "@populace/behavior";
import {
  type Entity,
  type EntityId,
  finite,
  type GamePoint,
  type Handle,
  Hosted,
  listOfText,
  only,
  type Space,
  type SpawnOptions,
  Transforms,
  UsageError,
  Vitals,
  type World,
} from "@populace/core";
import {
  type Simulation as Engine,
  type HostUpdate,
  hasHealth,
  Lookups,
  moveOf,
  needPrototype,
  refuseOn,
  type UpdateProblem,
} from "@populace/simulation";
import { type Column, Columns, isAccessor } from "./columns.js";
import { GameWorld } from "./game-world.js";

/** By the game's axes. Both axes along the ground are needed, and the height may be left out. */
interface Vector {
  readonly x: Column;
  readonly y?: Column;
  readonly z?: Column;
}

export interface Bindings {
  /** The height is that of the feet. */
  readonly position: Vector;
  /** Written for each NPC. If the game owns movement, it is the one that the NPC would like. Its height is never written. */
  readonly velocity?: Vector;
  /** Radians from x towards the other axis along the ground. */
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
  /** Ties it to one that is there already, as from a world file, a map or a save, and fills its stores from that. */
  adopt(entity: number, id: EntityId): void;
}

/** Made between ticks, which for one that is asked for inside a tick is later. */
export type Change = () => UpdateProblem[];

/** What both sides held when they were last brought together. */
interface Tie {
  /** Undefined until ours has been made or found. */
  handle: Handle | undefined;
  isMirror: boolean;
  /** By the game's axes. One that is not bound is 0. */
  game: { x: number; y: number; z: number; facing: number; health: number };
  ours: { x: number; y: number; z: number; health: number };
  factions: string | undefined;
}

const AXES = ["x", "y", "z"] as const;
type Axis = (typeof AXES)[number];

type Entry = NonNullable<HostUpdate["entities"]>[number];

/** Gives the stores by name, with those that the game must fill first. */
function checkBindings(bindings: Bindings, { across, up }: Space): Record<string, Column> {
  if (!bindings?.position?.x || !bindings.position[across]) {
    const example = `{ position: { x: Position.x, ${across}: Position.${across} } }`;
    throw new UsageError(`attach needs the game's positions, as in ${example}`);
  }
  const { position, velocity, facing, health, factions } = only(
    bindings,
    "position velocity facing health factions",
    "attach",
  );
  const columns = {
    "position.x": position.x,
    [`position.${across}`]: position[across],
    ...(position[up] !== undefined && { [`position.${up}`]: position[up] }),
    ...(health !== undefined && { health }),
    ...(facing !== undefined && { facing }),
    ...(velocity && { "velocity.x": velocity.x, [`velocity.${across}`]: velocity[across] }),
  };
  for (const [name, column] of Object.entries(columns))
    if (typeof column !== "object" || column === null || (isAccessor(column) && !column.set))
      throw new UsageError(`${name} must be an array indexed by entity, or { get, set }`);
  if (factions !== undefined && typeof factions !== "function")
    throw new UsageError('factions must be a function, as in (entity) => "Xeno"');
  return columns as Record<string, Column>;
}

export class Ties implements Attachment {
  readonly #ties = new Map<number, Tie>();
  /** The ids given for now to those whose own, from a save, has gone to another before they were adopted. */
  readonly #displaced = new Map<EntityId, string>();
  readonly #game: GameWorld;
  readonly #columns: Columns;
  #isClosed = false;

  constructor(
    ecs: object,
    private readonly bindings: Bindings,
    private readonly engine: Engine,
    private readonly space: Space,
    private readonly whenIdle: (change: Change) => void,
  ) {
    this.#columns = new Columns(checkBindings(bindings, space), (entity) => this.#game.getId(entity));
    this.#game = new GameWorld(ecs, (entity) => this.#forget([entity]));
  }

  get isWorldDeleted(): boolean {
    return this.#game.isDeleted;
  }

  /** Removes ours if the game has reset or deleted its world, which no observer is told of. */
  noticeReset(): void {
    if (this.#isClosed || !this.#game.wasEmptied) return;
    this.#game.observeAgain();
    this.#forget([...this.#ties.keys()]);
  }

  spawn(entity: number, proto: string, options: Pick<SpawnOptions, "name" | "blackboard"> = {}): void {
    this.#make(entity, proto, options, false);
  }

  mirror(entity: number, proto = "Player", options: Pick<SpawnOptions, "name" | "blackboard"> = {}): void {
    this.#make(entity, proto, options, true);
  }

  adopt(entity: number, id: EntityId): void {
    this.#needUntied(entity);
    this.#columns.enrol(entity, false);
    const never = { x: Number.NaN, y: Number.NaN, z: Number.NaN, facing: Number.NaN, health: Number.NaN };
    const tie = { handle: undefined, isMirror: false, game: { ...never }, ours: never, factions: undefined };
    this.#tie(entity, tie, () => this.#takeOver(entity, this.#displaced.get(id) ?? id));
  }

  /** Tells the world of what the game has changed. */
  copyIn(): void {
    const { space } = this;
    const update = { entities: [] as Entry[], moves: [] as NonNullable<HostUpdate["moves"]> };
    // All is read before anything is noted, so that a bad number loses nothing.
    const read = [...this.#ties].flatMap(([id, tie]) => {
      if (!this.#resolve(id, tie)) return [];
      const now = this.#read(id);
      const hasMoved = now.x !== tie.game.x || now.y !== tie.game.y || now.z !== tie.game.z;
      return [[id, tie, now, hasMoved && this.#placeOf(id, now), this.#factionsOf(id)] as const];
    });
    for (const [id, tie, now, place, factions] of read) {
      const { game, ours } = tie;
      const facing = space.angle(now.facing);
      const hasTurned = now.facing !== game.facing || (place && tie.isMirror && this.bindings.facing !== undefined);
      if (place) update.moves.push(moveOf(id, place, hasTurned ? facing : undefined));
      else if (hasTurned) update.entities.push({ id, facing });
      const { has, health, maxHealth } = this.#world.use(Vitals);
      const entity = this.#resolve(id, tie);
      // By the difference, so that a change on each side counts.
      if (now.health !== game.health && has[entity]) {
        const next = health[entity] === ours.health ? now.health : health[entity] + now.health - game.health;
        // The game's store is never cut down to our maximum.
        update.entities.push({ id, health: Math.max(0, next), ...(next > maxHealth[entity] && { maxHealth: next }) });
      }
      if (now.health !== game.health && health[entity] === ours.health) ours.health = Math.max(0, now.health);
      if (factions && factions.join() !== tie.factions) update.entities.push({ id, factions });
      tie.game = now;
      tie.factions = factions?.join();
    }
    if (update.entities.length + update.moves.length === 0) return;
    const problems = this.engine.update(update);
    for (const [id, tie, , place] of read) if (place) this.#notePlace(id, tie, place);
    refuseOn(problems, space);
  }

  copyOut(): void {
    this.noticeReset();
    for (const [id, tie] of this.#ties) this.#copyOut(id, tie);
  }

  copyOutOne(id: EntityId): void {
    this.noticeReset();
    const tie = this.#ties.get(id as number);
    if (tie) this.#copyOut(id as number, tie);
  }

  close(): void {
    this.#isClosed = true;
    this.#game.close();
    for (const id of [...this.#ties.keys()]) this.#untie(id);
  }

  get #world(): World {
    return this.engine.world;
  }

  #make(id: number, proto: string, options: Pick<SpawnOptions, "name" | "blackboard">, mirror: boolean): void {
    const { name, blackboard } = only(options, "name blackboard", mirror ? "mirror" : "spawn");
    needPrototype(proto);
    this.#needUntied(id);
    this.#columns.enrol(id, true);
    const [game, factions] = [this.#read(id), this.#factionsOf(id)];
    const place = this.#placeOf(id, game);
    const health = this.bindings.health && Math.max(0, game.health);
    const entry = {
      id,
      proto,
      name,
      mirror,
      ...place,
      facing: this.bindings.facing && this.space.angle(game.facing),
      health: hasHealth(this.#world, proto) ? health : undefined,
      factions,
      blackboard: valuesToWorld(this.space, blackboard),
    };
    const ours = { ...place, z: Number.NaN, health: health ?? 0 };
    this.#tie(id, { handle: undefined, isMirror: mirror, game, ours, factions: factions?.join() }, () =>
      this.engine.update({ entities: [entry] }),
    );
  }

  /** A game that has loaded a save may have numbered its entities anew, so the id may still be another's. */
  #takeOver(id: number, adopt: EntityId): UpdateProblem[] {
    const world = this.#world;
    const hosted = world.use(Hosted);
    const [target, holder] = [hosted.find(adopt), hosted.find(id)];
    const owner = target ? hosted.hostId[target] : undefined;
    if (owner !== id && this.#ties.get(owner as number)?.handle === world.handle(target))
      return [{ at: "", message: `${JSON.stringify(adopt)} is attached already, to the game's entity ${owner}` }];
    if (target && holder && holder !== target) {
      const spare = `saved-${world.serial[holder]}`;
      this.#displaced.set(id, spare);
      this.engine.update({ entities: [{ id: spare, adopt: id }] });
    }
    for (const [saved, spare] of this.#displaced) if (spare === adopt) this.#displaced.delete(saved);
    return this.engine.update({ entities: [{ id, adopt }] });
  }

  #read(id: number): Tie["game"] {
    const { position, facing, health } = this.bindings;
    const read = (column: Column | undefined, what: string, unset?: number): number => {
      const value = column ? (this.#columns.get(column, id) ?? unset) : 0;
      return Number.isFinite(value) ? value : finite(value, `the ${what} of the game's entity ${id}`);
    };
    return {
      x: read(position.x, "x"),
      y: read(position.y, "y"),
      z: read(position.z, "z"),
      facing: read(facing, "facing", 0),
      health: read(health, "health"),
    };
  }

  #placeOf(id: number, { x, y, z }: Tie["game"]): GamePoint {
    const { space } = this;
    const point = this.bindings.position[space.up] ? { x, y, z } : { x, y, z, [space.up]: undefined };
    return space.toWorld(point as GamePoint, `the position of the game's entity ${id}`);
  }

  /** Ours has the height of the floor. The game's own, as in a jump, is not written over until ours moves. */
  #notePlace(id: number, tie: Tie, { x, y }: Pick<GamePoint, "x" | "y">): void {
    Object.assign(tie.ours, { x, y, z: this.#world.use(Transforms).z[this.#resolve(id, tie)] });
  }

  #factionsOf(id: number): string[] | undefined {
    const factions = this.bindings.factions?.(id) ?? undefined;
    if (factions === undefined) return undefined;
    return listOfText([factions].flat(), `the factions of the game's entity ${id}`);
  }

  /** What the game has written since it was last read, as from an operator, is kept for the next `copyIn`. */
  #copyOut(id: number, tie: Tie): void {
    const { space } = this;
    const { position, velocity, facing, health } = this.bindings;
    const { game, ours } = tie;
    const world = this.#world;
    const entity = this.#resolve(id, tie);
    if (!entity) return;
    const isNew = Number.isNaN(game.x);
    const isAsRead = (column: Column, value: number): boolean =>
      isNew || (this.#columns.get(column, id) ?? value) === value;
    const left = world.use(Vitals).health[entity];
    if (health && left !== ours.health) {
      const change = isNew ? 0 : this.#columns.get(health, id) - game.health;
      game.health = this.#columns.put(health, id, left);
      if (change !== 0) this.#columns.put(health, id, left + change);
    }
    ours.health = left;
    if (isNew) Object.assign(game, { health: health ? game.health : 0, facing: 0 });
    if (!isNew && (tie.isMirror || !world.use(Transforms).has[entity])) return;
    const [, x, y, angle, vx, vy] = world.use(Lookups).motionOf(entity);
    const z = world.use(Transforms).z[entity];
    const isUntouched = (axis: Axis): boolean => !position[axis] || isAsRead(position[axis], game[axis]);
    if ((x !== ours.x || y !== ours.y || z !== ours.z) && AXES.every(isUntouched)) {
      const point = space.toGame(x, y, z);
      for (const axis of AXES)
        game[axis] = position[axis] ? this.#columns.put(position[axis], id, point[axis] as number) : 0;
    }
    Object.assign(ours, { x, y, z });
    if (velocity && !tie.isMirror) {
      const along = space.velocity(vx, vy);
      this.#columns.put(velocity.x, id, along.x);
      this.#columns.put(velocity[space.across] as Column, id, along[space.across] as number);
    }
    if (facing && isAsRead(facing, game.facing)) game.facing = this.#columns.put(facing, id, space.angle(angle));
  }

  /** Lets go of one that our side has removed. */
  #resolve(id: number, tie: Tie): Entity {
    const entity = tie.handle === undefined ? 0 : this.#world.resolve(tie.handle);
    if (!entity && tie.handle !== undefined) this.#untie(id);
    return entity;
  }

  #needUntied(id: number): void {
    this.noticeReset();
    this.#game.needEntity(id);
    const tie = this.#ties.get(id);
    if (tie && (this.#resolve(id, tie) || this.#ties.has(id)))
      throw new UsageError(`the game's entity ${id} is attached already`);
  }

  /** Until `make` has run, the id may still be that of one whose removal is waiting too. */
  #tie(id: number, tie: Tie, make: Change): void {
    if (this.#isClosed) throw new UsageError("this simulation has been closed");
    this.#ties.set(id, tie);
    this.#game.watch(id);
    this.whenIdle(() => {
      const problems = make();
      const isCurrent = this.#ties.get(id) === tie;
      if (problems.length === 0) {
        const hosted = this.#world.use(Hosted);
        tie.handle = this.#world.handle(hosted.find(id));
        tie.isMirror = hosted.isMirror[hosted.find(id)] === 1;
        if (isCurrent && Number.isNaN(tie.game.x)) this.#copyOut(id, tie);
        else if (isCurrent) this.#notePlace(id, tie, tie.ours);
      } else if (isCurrent) this.#untie(id);
      return problems;
    });
  }

  #untie(id: number): void {
    this.#ties.delete(id);
    this.#columns.forget(id);
    this.#game.unwatch(id);
  }

  /** For entities that the game has removed. */
  #forget(ids: readonly number[]): void {
    const ties = ids.map((id) => this.#ties.get(id));
    for (const id of ids) {
      this.#ties.delete(id);
      this.#columns.forget(id);
    }
    if (!ties.some(Boolean)) return;
    this.whenIdle(() => {
      const remove = ids.filter((_, index) => {
        const handle = ties[index]?.handle;
        return handle !== undefined && this.#world.resolve(handle);
      });
      return remove.length > 0 ? this.engine.update({ remove }) : [];
    });
  }
}
