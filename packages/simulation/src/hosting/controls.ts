import { valuesToWorld } from "@populace/behavior";
import {
  type Controls,
  type EntityChange,
  type EntityId,
  type EntityState,
  finite,
  type GamePath,
  type GamePoint,
  type GameValue,
  type GameValues,
  type GridOptions,
  only,
  type PathOptions,
  type SoundKind,
  type Space,
  type SpawnOptions,
  type StoreClass,
  UsageError,
  type World,
} from "@populace/core";
import type { Lookups } from "./lookups.js";
import type { HostUpdate, UpdateProblem } from "./update.js";

/** Turns a game's calls into a host's updates. */
export class WorldControls implements Controls {
  /** So that two spawns which wait for the end of one tick get different names. */
  #lastNamed = 0;
  readonly #lookups: () => Lookups;
  readonly #apply: (update: HostUpdate) => UpdateProblem[];

  constructor(lookups: () => Lookups, apply: (update: HostUpdate) => UpdateProblem[]) {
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
    return this.world.use(component);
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
    this.#lastNamed = Math.max(this.#lastNamed, this.world.spawned) + 1;
    const own = id ?? `${proto}-${this.#lastNamed}`;
    this.#tell({
      entities: [
        {
          id: own,
          proto,
          name,
          mirror,
          ...place,
          facing: this.#angle(facing),
          blackboard: valuesToWorld(this.#space, blackboard),
        },
      ],
    });
    return own;
  }

  change(id: EntityId, change: EntityChange): void {
    const { position, facing, health, maxHealth, factions, blackboard } = only(
      change,
      "position facing health maxHealth factions blackboard",
      "change",
    );
    const place = position && this.#space.toWorld(position, `the position of ${id}`);
    const values = valuesToWorld(this.#space, blackboard);
    this.#tell({
      entities: [
        {
          id,
          ...place,
          facing: this.#angle(facing),
          health,
          maxHealth,
          factions: factions as string[],
          blackboard: values,
        },
      ],
    });
  }

  remove(id: EntityId): void {
    this.#tell({ remove: [id] });
  }

  damage(target: EntityId, amount: number, by?: EntityId): void {
    this.#tell({ damage: [{ target, amount, by }] });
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
    this.#tell({ grids: [{ ...(grid as { id: string }), origin: this.#pair(origin, "a grid's origin") }] });
  }

  removeGrid(id: string): void {
    this.#tell({ removeGrids: [id] });
  }

  setTile(at: GamePoint, tile: string): void {
    this.#tell({ tiles: [{ ...this.#space.toWorld(at, "a tile"), tile }] });
  }

  setDoor(at: GamePoint, state: { open?: boolean; locked?: boolean }): void {
    this.#tell({ doors: [{ ...this.#space.toWorld(at, "a door"), ...only(state, "open locked", "setDoor") }] });
  }

  setPortal(id: string, portal: { from?: GamePoint; to?: GamePoint; docked?: boolean }): void {
    const { from, to, docked } = only(portal, "from to docked", "setPortal");
    this.#tell({ portals: [{ id, from: this.#pair(from, "from"), to: this.#pair(to, "to"), docked }] });
  }

  answer(
    request: number,
    status: "running" | "done" | "failed",
    options: { reason?: string; blackboard?: GameValues } = {},
  ): void {
    const { reason, blackboard } = only(options, "reason blackboard", "answer");
    this.#tell({ answers: [{ request, status, reason, blackboard: valuesToWorld(this.#space, blackboard) }] });
  }

  #angle(radians: number | undefined): number | undefined {
    return radians === undefined ? undefined : this.#space.sign * finite(radians, "facing") + 0;
  }

  #pair(point: GamePoint | undefined, what: string): [number, number] | undefined {
    const place = point && this.#space.toWorld(point, what);
    return place && [place.x, place.y];
  }

  #tell(update: HostUpdate): void {
    refuseOn(this.#apply(update), this.#space);
  }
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
  const note = !space.isPlain && /\(-?\d/.test(lines.join()) ? " (that is in tiles; check the option `space`)" : "";
  return lines.join("\n") + note;
}
