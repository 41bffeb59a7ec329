import { valuesToWorld } from "@populace/behavior";
import {
  Component,
  type Controls,
  type EntityChange,
  type EntityId,
  type EntityState,
  finite,
  type GameComponentType,
  type GamePath,
  type GamePoint,
  type GameValue,
  type GameValues,
  type GridOptions,
  type LinkSettings,
  type MeshOptions,
  Overlaps,
  only,
  type PathOptions,
  type SoundKind,
  type Space,
  type SpawnOptions,
  type StoreClass,
  UsageError,
  type World,
} from "@populace/core";
import type { GameComponent, Values } from "../game/component.js";
import { meshToWorld } from "./game-meshes.js";
import type { Lookups } from "./lookups.js";
import type { HostUpdate, UpdatePart, UpdateProblem } from "./update.js";

/** For code that is itself part of the run. Its changes need not be recorded, and so need not all be updates. */
interface InRun {
  beforeChange(): void;
  /** Whether its updates wait for the end of the tick. */
  readonly defers: boolean;
}

/** Turns a game's calls into a host's updates. */
export class WorldControls implements Controls {
  /** So that two spawns which wait for the end of one tick get different names. */
  #lastNamed = 0;
  readonly #lookups: () => Lookups;
  readonly #apply: (update: HostUpdate) => UpdateProblem[];
  readonly #inRun: InRun | undefined;

  constructor(lookups: () => Lookups, apply: (update: HostUpdate) => UpdateProblem[], inRun?: InRun) {
    this.#inRun = inRun;
    this.#lookups = lookups;
    this.#apply = apply;
  }

  get world(): World {
    return this.#lookups().world;
  }

  get ecs(): object {
    return this.world.ecs;
  }

  get tick(): number {
    return this.world.tick;
  }

  get time(): number {
    return this.world.time;
  }

  get #space(): Space {
    return this.#lookups().hosted.space;
  }

  use<S extends object>(component: StoreClass<S>): S {
    if (typeof component !== "function") throw new UsageError("use takes a component, such as Health");
    return this.#store(component);
  }

  idOf(eid: number): EntityId {
    if (!this.world.serial[eid]) throw new UsageError(`${eid} is no entity of the simulation's bitECS world`);
    return this.#lookups().hosted.idOf(eid);
  }

  eidOf(id: EntityId): number {
    return this.#lookups().hosted.find(id);
  }

  entity(id: EntityId): EntityState | undefined {
    return this.#lookups().stateOf(id, this.#space);
  }

  read(id: EntityId, key: string): GameValue | undefined {
    return this.#lookups().read(id, key);
  }

  get<V extends object>(id: EntityId, component: GameComponentType<V>): V | undefined {
    const [store, entity] = [this.#own(component), this.eidOf(id)];
    return store.has[entity] ? (store.valuesOf(entity) as V) : undefined;
  }

  set<V extends object>(id: EntityId, component: GameComponentType<V>, values: Partial<V> = {}): void {
    const [store, entity] = [this.#own(component), this.eidOf(id)];
    this.#inRun?.beforeChange();
    if (entity && this.#inRun) store.write(entity, values as Values);
    else this.#tell({ entities: [{ id, components: { [component.name]: values as Values } }] });
  }

  unset(id: EntityId, component: GameComponentType): void {
    const [store, entity] = [this.#own(component), this.eidOf(id)];
    this.#inRun?.beforeChange();
    if (entity && this.#inRun) store.remove(entity);
    else this.#tell({ entities: [{ id, components: { [component.name]: null } }] });
  }

  query(...components: readonly StoreClass<Component>[]): EntityId[] {
    if (components.length === 0 || !components.every((each) => each?.prototype instanceof Component))
      throw new UsageError("query takes one or more components, such as Health");
    const stores = components.map((each) => this.#store(each)).sort((a, b) => a.count - b.count);
    const { hosted } = this.#lookups();
    const found: EntityId[] = [];
    for (const entity of stores[0].members())
      if (stores.every(({ has }) => has[entity])) found.push(hosted.idOf(entity));
    return found;
  }

  players(): EntityId[] {
    return this.#lookups().players();
  }

  account(id: EntityId): string | undefined {
    return this.#lookups().accountOf(id);
  }

  carried(id: EntityId): EntityId[] {
    return this.#lookups().carriedBy(id);
  }

  raycast(from: GamePoint, to: GamePoint): GamePoint | undefined {
    return this.#lookups().raycast(this.#space, from, to);
  }

  near(id: EntityId, range: number): EntityId[] {
    return this.#lookups().near(id, Math.max(0, finite(range, "range")) / this.#space.scale);
  }

  canSee(id: EntityId, other: EntityId): boolean {
    return this.#lookups().canSee(id, other);
  }

  findPath(from: GamePoint, to: GamePoint, options?: PathOptions): GamePath | undefined {
    return this.#lookups().findPath(this.#space, from, to, options);
  }

  spawn(proto: string, at: GamePoint, options: SpawnOptions = {}): EntityId {
    const { name, id = name, mirror, facing, blackboard } = only(options, "id name mirror facing blackboard", "spawn");
    needPrototype(proto);
    const place = this.#space.toWorld(at, `the position of the new ${proto}`);
    if (id !== undefined && this.entity(id))
      throw new UsageError(`the id ${JSON.stringify(id)} is taken: remove that entity first, or choose another`);
    const own = id ?? this.#freshName(proto);
    this.#tell({
      entities: [
        {
          id: own,
          proto,
          name,
          mirror,
          // What a game's rules make belongs to the world, unless they give it an id.
          hosted: this.#inRun && id === undefined && !mirror ? false : undefined,
          ...place,
          facing: this.#angle(facing),
          blackboard: valuesToWorld(this.#space, blackboard),
        },
      ],
    });
    return own;
  }

  change(id: EntityId, change: EntityChange): void {
    const { position, facing, health, maxHealth, factions, coins, blackboard } = only(
      change,
      "position facing health maxHealth factions coins blackboard",
      "change",
    );
    const place = position && this.#space.toWorld(position, `the position of ${id}`);
    const values = valuesToWorld(this.#space, blackboard);
    // A game may move hundreds of things in a tick, and a move costs far less than an entry of `entities`.
    const isMove = place && (place.z !== undefined || !this.#store(Overlaps).hasHeights);
    if (isMove && Object.keys(change).every((name) => name === "position" || name === "facing")) {
      this.#tell({ moves: [moveOf(id, place, this.#angle(facing))] });
      return;
    }
    this.#tell({
      entities: [
        {
          id,
          ...place,
          facing: this.#angle(facing),
          health,
          maxHealth,
          factions: factions as string[],
          coins,
          blackboard: values,
        },
      ],
    });
  }

  remove(id: EntityId): void {
    this.#tell({ remove: [id] });
  }

  damage(target: EntityId, amount: number, by?: EntityId, kind?: string): void {
    this.#tell({ damage: [{ target, amount, by, kind }] });
  }

  heal(target: EntityId, amount: number, by?: EntityId): void {
    this.#tell({ healing: [{ target, amount, by }] });
  }

  sound(kind: SoundKind, at: GamePoint, radius: number, options: { seconds?: number; by?: EntityId } = {}): void {
    const { seconds, by } = only(options, "seconds by", "sound");
    this.#tell({
      sounds: [{ kind, ...this.#space.toWorld(at, "a sound"), radius: radius / this.#space.scale, seconds, by }],
    });
  }

  setGrid(options: GridOptions): void {
    const { origin, ...grid } = only(options, "id tiles file files walls origin rotation legend", "setGrid");
    this.#tell({ grids: [{ ...(grid as { id: string }), origin: this.#tuple(origin, "a grid's origin") }] });
  }

  removeGrid(id: string): void {
    this.#tell({ removeGrids: [id] });
  }

  setMesh(options: MeshOptions): void {
    this.#tell({ meshes: [meshToWorld(this.#space, options)] });
  }

  removeMesh(id: string): void {
    this.#tell({ removeMeshes: [id] });
  }

  setTile(at: GamePoint, tile: string): void {
    this.#tell({ tiles: [{ ...this.#space.toWorld(at, "a tile"), tile }] });
  }

  setDoor(at: GamePoint, state: { open?: boolean; locked?: boolean }): void {
    this.#tell({ doors: [{ ...this.#space.toWorld(at, "a door"), ...only(state, "open locked", "setDoor") }] });
  }

  setPortal(id: string, portal: { from?: GamePoint; to?: GamePoint; docked?: boolean }): void {
    const { from, to, docked } = only(portal, "from to docked", "setPortal");
    this.#tell({ portals: [{ id, from: this.#tuple(from, "from"), to: this.#tuple(to, "to"), docked }] });
  }

  setLink(id: string, link: LinkSettings & { from?: GamePoint; to?: GamePoint; docked?: boolean }): void {
    const { from, to, ...rest } = only(link, "from to oneWay seconds needs kind capacity docked", "setLink");
    this.#tell({ links: [{ id, from: this.#tuple(from, "from"), to: this.#tuple(to, "to"), ...rest }] });
  }

  removeLink(id: string): void {
    this.#tell({ removeLinks: [id] });
  }

  setRegion(id: string, ground: string | null, corners: readonly GamePoint[]): void {
    if (!Array.isArray(corners)) throw new UsageError("a region's corners must be a list of points");
    const points = corners.map((corner) => this.#space.toWorld(corner, "a corner"));
    const heights = points.flatMap(({ z }) => z ?? []);
    const z = heights.length > 0 ? heights.reduce((sum, height) => sum + height) / heights.length : undefined;
    this.#tell({ regions: [{ id, ground: ground ?? undefined, outline: points.map(({ x, y }) => [x, y]), z }] });
  }

  removeRegion(id: string): void {
    this.#tell({ removeRegions: [id] });
  }

  answer(
    request: number,
    status: "running" | "done" | "failed",
    options: { reason?: string; blackboard?: GameValues } = {},
  ): void {
    const { reason, blackboard } = only(options, "reason blackboard", "answer");
    this.#tell({ answers: [{ request, status, reason, blackboard: valuesToWorld(this.#space, blackboard) }] });
  }

  #freshName(proto: string): string {
    let number = Math.max(this.#lastNamed, this.world.spawned) + 1;
    // A player may have taken the name.
    while (this.eidOf(`${proto}-${number}`)) number++;
    if (this.#inRun?.defers !== false) this.#lastNamed = number;
    return `${proto}-${number}`;
  }

  #store<S extends object>(type: StoreClass<S>): S {
    const { stores } = this.world;
    // A store that came into being in mid-run would be missing from the world that opens its save.
    if ("spec" in type && !stores.has(type))
      throw new UsageError(`the component ${type.name} must be among the definitions`);
    return stores.get(type);
  }

  #own(component: GameComponentType): GameComponent {
    if (component?.family !== "component") throw new UsageError("this takes what defineComponent has returned");
    return this.#store(component) as unknown as GameComponent;
  }

  #angle(radians: number | undefined): number | undefined {
    return radians === undefined ? undefined : this.#space.angle(finite(radians, "facing"));
  }

  #tuple(point: GamePoint | undefined, what: string): [number, number, number?] | undefined {
    return point && this.#space.toTuple(point, what);
  }

  #tell(update: HostUpdate): void {
    refuseOn(this.#apply(update), this.#space);
  }
}

/** An entry of an update's `moves`, as short as it can be. */
export function moveOf(id: EntityId, { x, y, z }: GamePoint, facing: number | undefined): UpdatePart<"moves"> {
  if (z !== undefined) return [id, x, y, facing ?? null, z];
  return facing === undefined ? [id, x, y] : [id, x, y, facing];
}

export function needPrototype(proto: unknown): void {
  if (typeof proto !== "string")
    throw new UsageError(`spawn needs a prototype's id, such as "Walker", not ${String(proto)}`);
}

export function refuseOn(problems: readonly UpdateProblem[], space: Space): void {
  if (problems.length > 0) throw new UsageError(wordProblems(problems, space));
}

export function wordProblems(problems: readonly UpdateProblem[], space: Space): string {
  const lines = problems.map(({ at, message }) =>
    [at.replace(/^\w+\[\d+\]\.?/, ""), message].filter(Boolean).join(": "),
  );
  return space.withUnitsNote(lines.join("\n"));
}
