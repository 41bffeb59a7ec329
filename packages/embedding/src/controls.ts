import { Blackboards, Npc } from "@populace/behavior";
import { Factions, Life, Vitals, type World } from "@populace/core";
import { Hosted, type HostUpdate, motionOf, toHostValue, type UpdateProblem } from "@populace/simulation";
import type { Point, Space } from "./space.js";
import { finite, only, UsageError } from "./usage-error.js";
import { type EntityId, type Value, type Values, valuesToWorld, valueToGame } from "./values.js";

export interface EntityState extends Point {
  readonly id: EntityId;
  readonly proto: string;
  /** Radians from the game's x axis towards its y axis. */
  readonly facing: number;
  /** For one that the game moves, the velocity that it would like. */
  readonly velocity: Point;
  /** These three are null for what cannot be hurt. */
  readonly health: number | null;
  readonly maxHealth: number | null;
  readonly life: "alive" | "critical" | "dead" | null;
  readonly factions: readonly string[];
}

export interface SpawnOptions {
  /** The game's own. Without one, it is given a name that serves. */
  readonly id?: EntityId;
  /** For the console, and for blackboards in YAML. */
  readonly name?: string;
  /** It is a likeness of something that the game alone moves, such as a player. */
  readonly mirror?: boolean;
  readonly facing?: number;
  readonly blackboard?: Values;
}

export interface EntityChange {
  readonly position?: Point;
  readonly facing?: number;
  /** It stops at the maximum, unless the game owns damage. */
  readonly health?: number;
  readonly maxHealth?: number;
  readonly factions?: readonly string[];
  readonly blackboard?: Values;
}

export interface GridOptions {
  readonly id: string;
  /** Rows of tile characters. */
  readonly tiles?: string | readonly string[];
  /** A Tiled or Moving AI map, in place of `tiles`. */
  readonly file?: { readonly name: string; readonly text: string };
  /** The text of the Tiled map's tilesets, templates and project file, by path. The map lies at its `name`. */
  readonly files?: Readonly<Record<string, string>>;
  /** The layer or layers of the Tiled map that hold its walls. */
  readonly walls?: string | readonly string[];
  /** Of its top left corner. */
  readonly origin?: Point;
  /** Degrees, clockwise as the map is drawn. */
  readonly rotation?: number;
  readonly legend?: Readonly<Record<string, string | readonly string[]>>;
}

export type SoundKind = "World" | "Combat" | "Player" | "Danger" | "Carcass" | "Meat" | "Garbage";

/** What a game can ask of a world, and tell it. All is in the game's units, and what is wrong throws a `UsageError`. */
export interface Controls {
  readonly tick: number;
  /** Seconds since the world began. */
  readonly time: number;
  entity(id: EntityId): EntityState | undefined;
  /** One value of its blackboard. */
  read(id: EntityId, key: string): Value | undefined;
  spawn(proto: string, at: Point, options?: SpawnOptions): EntityId;
  change(id: EntityId, change: EntityChange): void;
  remove(id: EntityId): void;
  damage(target: EntityId, amount: number, by?: EntityId): void;
  sound(
    kind: SoundKind,
    at: Point,
    radius: number,
    options?: { readonly seconds?: number; readonly by?: EntityId },
  ): void;
  /** Adds a grid, or replaces the one with that id. */
  setGrid(grid: GridOptions): void;
  removeGrid(id: string): void;
  setTile(at: Point, tile: string): void;
  setDoor(at: Point, state: { readonly open?: boolean; readonly locked?: boolean }): void;
  setPortal(id: string, portal: { readonly from?: Point; readonly to?: Point; readonly docked?: boolean }): void;
  /** Answers a remote operator's `request` event. */
  answer(
    request: number,
    status: "running" | "done" | "failed",
    options?: { readonly reason?: string; readonly blackboard?: Values },
  ): void;
}

const LIVES = {
  [Life.Invalid]: null,
  [Life.Alive]: "alive",
  [Life.Critical]: "critical",
  [Life.Dead]: "dead",
} as const;

export function stateOf(world: World, space: Space, given: EntityId): EntityState | undefined {
  const entity = world.use(Hosted).find(given);
  if (!entity) return undefined;
  const [id, x, y, facing, vx, vy] = motionOf(world, entity);
  const { has, health, maxHealth, life } = world.use(Vitals);
  return {
    id,
    proto: world.prototypes[entity],
    ...space.toGame(x, y),
    facing: space.sign * facing + 0,
    velocity: space.velocity(vx, vy),
    health: has[entity] ? health[entity] : null,
    maxHealth: has[entity] ? maxHealth[entity] : null,
    life: LIVES[life[entity] as Life],
    factions: [...world.use(Factions).of(entity)],
  };
}

export class WorldControls implements Controls {
  /** So that two spawns which wait for the end of one tick get different names. */
  #lastNamed = 0;
  readonly #world: () => World;
  readonly #space: Space;
  readonly #apply: (update: HostUpdate) => UpdateProblem[];

  constructor(world: () => World, space: Space, apply: (update: HostUpdate) => UpdateProblem[]) {
    this.#world = world;
    this.#space = space;
    this.#apply = apply;
  }

  get tick(): number {
    return this.#world().tick;
  }

  get time(): number {
    return this.#world().time;
  }

  entity(id: EntityId): EntityState | undefined {
    return stateOf(this.#world(), this.#space, id);
  }

  read(id: EntityId, key: string): Value | undefined {
    const world = this.#world();
    const [entity, slot] = [world.use(Hosted).find(id), world.use(Blackboards).keys.find(key)];
    if (!entity) throw new UsageError(`no entity has the id ${JSON.stringify(id)}`);
    const npc = world.use(Npc);
    const inFocus = npc.entity;
    const value = slot === undefined ? undefined : npc.focus(entity).blackboard.get(slot);
    npc.focus(inFocus);
    return valueToGame(this.#space, toHostValue(world, value));
  }

  spawn(proto: string, at: Point, options: SpawnOptions = {}): EntityId {
    const { name, id = name, mirror, facing, blackboard } = only(options, "id name mirror facing blackboard", "spawn");
    needPrototype(proto);
    const place = this.#space.toWorld(at, `the position of the new ${proto}`);
    if (id !== undefined && this.entity(id))
      throw new UsageError(`the id ${JSON.stringify(id)} is taken: remove that entity first, or choose another`);
    this.#lastNamed = Math.max(this.#lastNamed, this.#world().spawned) + 1;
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

  sound(kind: SoundKind, at: Point, radius: number, options: { seconds?: number; by?: EntityId } = {}): void {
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

  setTile(at: Point, tile: string): void {
    this.#tell({ tiles: [{ ...this.#space.toWorld(at, "a tile"), tile }] });
  }

  setDoor(at: Point, state: { open?: boolean; locked?: boolean }): void {
    this.#tell({ doors: [{ ...this.#space.toWorld(at, "a door"), ...only(state, "open locked", "setDoor") }] });
  }

  setPortal(id: string, portal: { from?: Point; to?: Point; docked?: boolean }): void {
    const { from, to, docked } = only(portal, "from to docked", "setPortal");
    this.#tell({ portals: [{ id, from: this.#pair(from, "from"), to: this.#pair(to, "to"), docked }] });
  }

  answer(
    request: number,
    status: "running" | "done" | "failed",
    options: { reason?: string; blackboard?: Values } = {},
  ): void {
    const { reason, blackboard } = only(options, "reason blackboard", "answer");
    this.#tell({ answers: [{ request, status, reason, blackboard: valuesToWorld(this.#space, blackboard) }] });
  }

  #angle(radians: number | undefined): number | undefined {
    return radians === undefined ? undefined : this.#space.sign * finite(radians, "facing") + 0;
  }

  #pair(point: Point | undefined, what: string): [number, number] | undefined {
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
