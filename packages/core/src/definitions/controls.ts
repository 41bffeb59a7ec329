import type { Component } from "../ecs/component.js";
import type { EntityId } from "../ecs/handle.js";
import type { StoreClass, World } from "../ecs/world.js";
import type { GamePoint } from "../space/game-space.js";
import type { DetailOf, EventDefinition } from "./define-event.js";
import type { Definition, Fields } from "./definition.js";
import type { LinkSettings } from "./links.js";

/** What `defineComponent` returns. `V` is one entity's values. */
export interface GameComponentType<V extends object = object> extends Definition {
  new (
    world: World,
  ): Component & {
    /** By field and then by bitECS id, for the fields that always hold a number. */
    readonly arrays: { readonly [Name in keyof V as V[Name] extends number ? Name : never]: Float64Array };
    valuesOf(eid: number): V;
  };
}

/** What a blackboard holds, in the game's units and ids. */
export type GameValue = number | boolean | string | GamePoint | { readonly entity: EntityId };

/** Undefined removes a key. */
export type GameValues = Readonly<Record<string, GameValue | undefined>>;

export interface PathOptions {
  /** Of the body. By default 0.35 of a tile. */
  readonly radius?: number;
  /** What it can do on the way. By default it opens doors. */
  readonly can?: readonly ("open" | "pry" | "smash" | "climb" | "jump" | "swim" | "fly")[];
  readonly access?: readonly string[];
}

export interface GamePath {
  /** From the start to the goal. */
  readonly points: GamePoint[];
  /** What is walked. Portals and links add nothing. */
  readonly length: number;
  /** If it takes links: each with the index in `points` of its mouth. The next point is its far end. */
  readonly links?: { readonly id: string; readonly kind: string; readonly seconds: number; readonly at: number }[];
}

export interface EntityState extends GamePoint {
  readonly z: number;
  readonly id: EntityId;
  readonly proto: string;
  /** Radians from the game's x axis towards its other axis along the ground. */
  readonly facing: number;
  /** For an entity that the game moves, its desired velocity. */
  readonly velocity: GamePoint;
  /** These three are null for what cannot be hurt. */
  readonly health: number | null;
  readonly maxHealth: number | null;
  readonly life: "alive" | "critical" | "dead" | null;
  readonly factions: readonly string[];
  readonly coins: number;
}

export interface SpawnOptions {
  /** The game's own id. Without one, a unique name is generated. */
  readonly id?: EntityId;
  /** For the console, and for blackboards in YAML. */
  readonly name?: string;
  /** It is a proxy for something that only the game moves, such as a player. */
  readonly mirror?: boolean;
  readonly facing?: number;
  readonly blackboard?: GameValues;
}

export interface EntityChange {
  readonly position?: GamePoint;
  readonly facing?: number;
  /** It stops at the maximum, unless the game owns damage. */
  readonly health?: number;
  readonly maxHealth?: number;
  readonly factions?: readonly string[];
  readonly coins?: number;
  readonly blackboard?: GameValues;
}

/** Lengths and vertices are in the game's units and axes. A file has its own, which `scale` and `up` describe. */
export interface MeshOptions {
  readonly id: string;
  /** An OBJ or glTF file, with its buffers inside it. */
  readonly file?: { readonly name: string; readonly text?: string; readonly base64?: string };
  /** In place of `file`: x, y and z of each vertex. */
  readonly vertices?: ArrayLike<number>;
  /** Three indices of vertices for each. It faces the way of (b − a) × (c − a). */
  readonly triangles?: ArrayLike<number>;
  readonly polygons?: readonly ArrayLike<number>[];
  /** Whether it is the walkable surface already. */
  readonly baked?: boolean;
  readonly scale?: number;
  readonly up?: "y" | "z";
  readonly origin?: GamePoint;
  readonly flipFaces?: boolean;
  readonly radius?: number;
  readonly height?: number;
  readonly step?: number;
  /** In degrees. */
  readonly slope?: number;
  readonly cellSize?: number;
  /** The deepest drop and the widest jump to find. */
  readonly links?: { readonly drop?: number; readonly jump?: number };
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
  /** Of its top left corner. With a height, the grid is a storey. */
  readonly origin?: GamePoint;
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
  /** The simulation's own bitECS world, to `query` for the components that `use` gives. A rewind replaces it. */
  readonly ecs: object;
  /** The engine's world, which built-in commands work on. It is no part of the stable interface. */
  readonly world: World;
  /** This world's instance of a component, such as `Health`, to read. Its columns are in tiles, and by bitECS's ids. */
  use<S extends object>(component: StoreClass<S>): S;
  /** These two convert between the ids of `ecs` and the game's. `eidOf` gives 0 if there is no such entity. */
  idOf(eid: number): EntityId;
  eidOf(id: EntityId): number;
  entity(id: EntityId): EntityState | undefined;
  /** One value of its blackboard. */
  read(id: EntityId, key: string): GameValue | undefined;
  /** A copy of its values for one of the game's components, or undefined if it has none or has gone. */
  get<V extends object>(id: EntityId, component: GameComponentType<V>): Readonly<V> | undefined;
  /** Changes these values. An entity that lacks the component gets it, with the defaults for the rest. */
  set<V extends object>(id: EntityId, component: GameComponentType<V>, values?: NoInfer<Partial<V>>): void;
  /** Takes the component away, if the entity has it. */
  unset(id: EntityId, component: GameComponentType): void;
  /** The entities that have all these components, the game's or ours, in the order of spawning. */
  query(...components: readonly StoreClass<Component>[]): EntityId[];
  /** The players' own bodies. */
  players(): EntityId[];
  /** The account that a player's own body belongs to. A guest that has crossed a portal has one that begins `guest:`. */
  account(id: EntityId): string | undefined;
  /** What it has in its hands and its inventory. */
  carried(id: EntityId): EntityId[];
  /** Where a shot from one point to another would be stopped by a wall or a fixture, or undefined if it would get there. */
  raycast(from: GamePoint, to: GamePoint): GamePoint | undefined;
  /** The other entities within `range` of one, nearest first, through walls too. */
  near(id: EntityId, range: number): EntityId[];
  /** Whether nothing that blocks sight lies between them. */
  canSee(id: EntityId, other: EntityId): boolean;
  findPath(from: GamePoint, to: GamePoint, options?: PathOptions): GamePath | undefined;
  spawn(proto: string, at: GamePoint, options?: SpawnOptions): EntityId;
  change(id: EntityId, change: EntityChange): void;
  remove(id: EntityId): void;
  /** `kind` is for the game's damage rules. By default it is "other". */
  damage(target: EntityId, amount: number, by?: EntityId, kind?: string): void;
  heal(target: EntityId, amount: number, by?: EntityId): void;
  sound(
    kind: SoundKind,
    at: GamePoint,
    radius: number,
    options?: { readonly seconds?: number; readonly by?: EntityId },
  ): void;
  /** Adds a grid, or replaces the one with that id. */
  setGrid(grid: GridOptions): void;
  removeGrid(id: string): void;
  /** Bakes a level and adds it, or replaces the mesh with that id. */
  setMesh(mesh: MeshOptions): void;
  removeMesh(id: string): void;
  setTile(at: GamePoint, tile: string): void;
  setDoor(at: GamePoint, state: { readonly open?: boolean; readonly locked?: boolean }): void;
  setPortal(
    id: string,
    portal: { readonly from?: GamePoint; readonly to?: GamePoint; readonly docked?: boolean },
  ): void;
  /** With `from` and `to`, it adds a link or defines it afresh. Without, it changes what is given. */
  setLink(
    id: string,
    link: LinkSettings & { readonly from?: GamePoint; readonly to?: GamePoint; readonly docked?: boolean },
  ): void;
  removeLink(id: string): void;
  /** Gives a convex part of a mesh a kind of ground, or with null plain floor. Corners with heights name one floor. */
  setRegion(id: string, ground: string | null, corners: readonly GamePoint[]): void;
  removeRegion(id: string): void;
  /** Answers a remote operator's `request` event. */
  answer(
    request: number,
    status: "running" | "done" | "failed",
    options?: { readonly reason?: string; readonly blackboard?: GameValues },
  ): void;
}

/** What a game's systems, listeners, commands and rules are given. They are part of the run, so nothing here is recorded. */
export interface GameControls extends Controls {
  /** Seconds in one tick. */
  readonly dt: number;
  /** From 0 up to 1, from the world's own stream. */
  random(): number;
  /** Tells of something that happened to an entity or, with null, to the world. */
  emit<F extends Fields>(event: EventDefinition<string, F>, id: EntityId | null, detail?: NoInfer<DetailOf<F>>): void;
  /** Runs a console command that changes the world, given as its words. It throws the refusal. */
  run(command: string, ...words: readonly (string | number)[]): Readonly<Record<string, unknown>>;
}
