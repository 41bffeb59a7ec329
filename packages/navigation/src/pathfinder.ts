/**
 * The pathfinder alone. It is an entry point of its own, and imports nothing that reads YAML or map files, so that a
 * bundler leaves those out.
 */

import {
  asUsage,
  type Controls,
  type GamePoint,
  type GridOptions,
  type LinkSettings,
  only,
  type PointTuple,
  Space,
  type SpaceOptions,
  UsageError,
} from "@populace/core";
import { Navigation } from "./graph/navigation.js";
import { findGamePath } from "./paths/game-path.js";
import { PathQueue } from "./paths/path-queue.js";
import { editLink, editPortal, removeLink } from "./portal-edits.js";
import {
  type CheckedGrid,
  needName,
  type PlainGrid,
  readGrid,
  readPoint,
  USE_SIMULATION,
} from "./standalone/read-grid.js";
import { LINK_FIELDS, readLinkSettings } from "./standalone/read-link.js";
import { StandaloneMap } from "./standalone/standalone-map.js";
import { Surfaces } from "./surfaces.js";

export interface Pathfinder
  extends Pick<Controls, "findPath" | "removeGrid" | "setTile" | "setDoor" | "setPortal" | "setLink" | "removeLink"> {
  /** Adds a grid, or replaces the one with its id. */
  setGrid(grid: Omit<GridOptions, "file" | "files" | "walls">): void;
}

export interface PathfinderOptions {
  /** Rows of tile characters, for one grid with the id `map`. */
  readonly tiles?: string | readonly string[];
  /** In place of `tiles`: grids, portals and links, as a world file has them. */
  readonly world?: {
    readonly grids?: readonly PlainGrid[];
    readonly portals?: readonly {
      readonly id?: string;
      readonly from: PointTuple;
      readonly to: PointTuple;
    }[];
    readonly links?: readonly (LinkSettings & {
      readonly id?: string;
      readonly from: PointTuple;
      readonly to: PointTuple;
    })[];
  };
  readonly space?: SpaceOptions;
}

/** A map of tile characters that answers `findPath` as a simulation does. What is wrong throws a `UsageError`. */
export function createPathfinder(options: PathfinderOptions = {}): Pathfinder {
  const {
    tiles,
    world,
    space: units,
  } = onlyPlain(options, "tiles world space", "files prototypes", "createPathfinder");
  if (tiles !== undefined && world !== undefined)
    throw new UsageError("createPathfinder takes tiles or world, not both");
  const space = new Space(units);
  const map = asUsage(new Space(), () => mapOf(tiles === undefined ? world : { grids: [{ id: "map", tiles }] }));
  const stores = map.world.stores.named({ surfaces: Surfaces, navigation: Navigation, queue: PathQueue });

  function tupleFor(point: GamePoint | undefined, what: string): PointTuple | undefined {
    return point === undefined ? undefined : space.toTuple(point, what);
  }

  function edit(change: () => void): void {
    asUsage(space, change);
    stores.navigation.rebuild();
  }

  stores.navigation.rebuild();
  return {
    findPath: (from, to, options) => findGamePath(stores, space, from, to, options),
    setGrid(grid) {
      const { origin, ...rest } = onlyPlain(grid, GRID_FIELDS, FILE_FIELDS, "setGrid");
      edit(() => map.setGrid(readGrid({ ...(rest as PlainGrid), origin: tupleFor(origin, "a grid's origin") })));
    },
    removeGrid: (id) => edit(() => map.removeGrid(String(id))),
    setTile: (at, tile) => edit(() => map.setTile(space.toWorld(at, "a tile"), tile)),
    setDoor(at, state) {
      const { open, locked } = only(state, "open locked", "setDoor");
      edit(() => map.setDoor(space.toWorld(at, "a door"), flag(open, "open"), flag(locked, "locked")));
    },
    setPortal(id, portal) {
      const { from, to, docked } = only(portal, "from to docked", "setPortal");
      needName(id, "a portal's id");
      const change = { id, from: tupleFor(from, "from"), to: tupleFor(to, "to"), docked: flag(docked, "docked") };
      edit(() => editPortal(map.world, change));
    },
    setLink(id, link) {
      const { from, to, docked } = only(link, `from to docked ${LINK_FIELDS}`, "setLink");
      needName(id, "a link's id");
      const change = { id, from: tupleFor(from, "from"), to: tupleFor(to, "to"), docked: flag(docked, "docked") };
      edit(() => editLink(map.world, { ...change, ...readLinkSettings(link, id) }));
    },
    removeLink: (id) => edit(() => removeLink(map.world, String(id))),
  };
}

const GRID_FIELDS = "id tiles origin rotation legend";
const FILE_FIELDS = "file files walls";

function mapOf(world: PathfinderOptions["world"] = {}): StandaloneMap {
  if (typeof world === "string" || ArrayBuffer.isView(world) || world instanceof ArrayBuffer)
    throw new UsageError(`a pathfinder's world is an object; for a world's text or a save, ${USE_SIMULATION}`);
  const ofSimulation = "spawn script expect prototypes start seed tickRate capacity";
  const {
    grids = [],
    portals = [],
    links = [],
  } = onlyPlain(world, "grids portals links", ofSimulation, "a pathfinder's world");
  if (![grids, portals, links].every(Array.isArray))
    throw new UsageError("a world's grids, portals and links are lists");
  const checked = (grid: PlainGrid, index: number): CheckedGrid => {
    const { id = `grid${index + 1}` } = onlyPlain(grid, GRID_FIELDS, FILE_FIELDS, "a pathfinder's grid");
    return readGrid({ ...grid, id });
  };
  const map = new StandaloneMap(grids.map(checked));
  const taken = new Set<string>();
  for (const [index, portal] of portals.entries()) {
    const { id = `portal${index + 1}`, from, to } = only(portal, "id from to", "a pathfinder's portal");
    needName(id, "a portal's id");
    if (taken.has(id)) throw new UsageError(`two portals are called "${id}"`);
    taken.add(id);
    editPortal(map.world, { id, from: readPoint(from, `"from" of ${id}`), to: readPoint(to, `"to" of ${id}`) });
  }
  for (const [index, link] of links.entries()) {
    const { id = `link${index + 1}`, from, to } = only(link, `id from to ${LINK_FIELDS}`, "a pathfinder's link");
    needName(id, "a link's id");
    if (taken.has(id)) throw new UsageError(`two portals or links are called "${id}"`);
    taken.add(id);
    const ends = {
      from: readPoint(from, `"from" of ${id}`),
      to: readPoint(to, `"to" of ${id}`),
    };
    editLink(map.world, { id, ...ends, ...readLinkSettings(link, id) });
  }
  return map;
}

/** As `only`, with advice for the fields that only a simulation takes. */
function onlyPlain<T>(given: T, names: string, ofSimulation: string, what: string): T {
  const name = ofSimulation.split(" ").find((each) => Object.hasOwn(given ?? {}, each));
  if (name !== undefined) throw new UsageError(`${what} has no "${name}"; for that, ${USE_SIMULATION}`);
  return only(given, names, what);
}

function flag(value: boolean | undefined, what: string): boolean | undefined {
  if (value === undefined || typeof value === "boolean") return value;
  throw new UsageError(`${what} must be true or false`);
}
