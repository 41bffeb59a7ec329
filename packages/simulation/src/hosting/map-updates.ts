import { ContentError, Diagnostics, type GridDefinition, memoryFiles, type WorldDefinition } from "@populace/content";
import {
  Bodies,
  CommandError,
  Hosted,
  NO_ENTITY,
  NO_SURFACE,
  type Place,
  Transforms,
  type World,
} from "@populace/core";
import { Doors } from "@populace/gameplay";
import { readWorld } from "@populace/maps";
import { Fixtures, Navigation, Surfaces, type TileGrid, TileGrids } from "@populace/navigation";
import { dockedEvent, undockedEvent } from "../events.js";
import { countEntities, Populator } from "../population/populate.js";
import { Spawner } from "../population/spawner.js";
import { Tiles } from "../population/tiles.js";
import type { UpdatePart } from "./update.js";

export function removeGrid(world: World, id: string): void {
  const grids = world.use(TileGrids);
  const grid = grids.named(id);
  if (!grid)
    throw CommandError.unknown(
      "grid",
      id,
      grids.all().map((each) => each.id),
    );
  grids.remove(grid);
}

function refuseOnErrors(diagnostics: Diagnostics): void {
  if (diagnostics.hasErrors)
    throw new CommandError(new ContentError(diagnostics.list().filter(({ severity }) => severity === "error")).message);
}

/** Removes grids. A portal on one stays if both of its ends are still on a grid, once `carryOver` has moved them. */
export function removeGridsKeepingPortals(
  world: World,
  obsolete: readonly TileGrid[],
  carryOver: (end: Place) => Place,
): void {
  const surfaces = world.use(Surfaces);
  const portals = portalsOf(world);
  for (const grid of obsolete) world.use(TileGrids).remove(grid);
  restorePortals(world, portals, (end) => surfaces.resolve(carryOver(end)));
}

function portalsOf(world: World): { id: string; ends: Place[]; docked: boolean }[] {
  const navigation = world.use(Navigation);
  return navigation.graph.portals.map((portal) => ({ ...portal, ends: navigation.endsOf(portal) }));
}

/** Puts back those that went with a grid, if both of their ends are still on one. */
function restorePortals(world: World, portals: ReturnType<typeof portalsOf>, resolve: (end: Place) => Place): void {
  const navigation = world.use(Navigation);
  const kept = new Set(navigation.graph.portals.map(({ id }) => id));
  for (const { id, ends, docked } of portals) {
    const [near, far] = ends.map(resolve);
    if (kept.has(id) || near.surface === NO_SURFACE || far.surface === NO_SURFACE) continue;
    navigation.setDocked(navigation.addPortal(id, near, far), docked);
  }
}

/** It is read as a world file's grid is, from no files but those that it brings. */
function readAsWorld({ tiles, file, files: linked, ...rest }: UpdatePart<"grids">): WorldDefinition {
  const diagnostics = new Diagnostics();
  const grid = { ...rest, tiles: Array.isArray(tiles) ? tiles.join("\n") : tiles, file: file?.name };
  const files = memoryFiles(file ? { ...linked, [file.name]: file.text } : {});
  const definition = readWorld({ path: "grid", bytes: JSON.stringify({ grids: [grid] }) }, files, diagnostics);
  refuseOnErrors(diagnostics);
  return definition as WorldDefinition;
}

export const readGrid = (grid: UpdatePart<"grids">): GridDefinition => readAsWorld(grid).grids[0];

export function layGrid(world: World, grid: UpdatePart<"grids">): void {
  const spawner = world.use(Spawner);
  const transforms = world.use(Transforms);
  const [surfaces, grids] = [world.use(Surfaces), world.use(TileGrids)];
  const diagnostics = new Diagnostics();
  const definition = readAsWorld(grid);
  for (const { prototypes } of definition.grids[0].legend.values()) for (const id of prototypes) spawner.prototype(id);
  const { initial, carried } = countEntities(definition, spawner.content);
  spawner.needRoom(initial + carried);
  const old = grids.named(grid.id);
  // What is anchored belongs to its tile, whoever has an id for it.
  const stays = (entity: number): boolean =>
    !world.use(Fixtures).has[entity] && (world.use(Bodies).has[entity] === 1 || world.use(Hosted).has[entity] === 1);
  const adrift = Array.from(transforms.members()).filter(
    (entity) => stays(entity) && [old?.index, NO_SURFACE].includes(transforms.surface[entity]),
  );
  for (const entity of adrift) transforms.move(entity, transforms.x[entity], transforms.y[entity], NO_SURFACE);
  const portals = portalsOf(world);
  if (old) grids.remove(old);
  new Populator(world, spawner.content, diagnostics).populate(definition, true);
  const laid = grids.named(grid.id)?.index ?? NO_SURFACE;
  for (const entity of adrift) {
    const { surface, x, y } = surfaces.resolve(transforms.placeOf(entity), laid);
    transforms.move(entity, x, y, surface);
  }
  restorePortals(world, portals, (end) => surfaces.resolve(end, laid));
  // So that those whom it has walled in are pushed aside.
  surfaces.solidRevision++;
  refuseOnErrors(diagnostics);
}

export function layTile(world: World, { x, y, tile }: UpdatePart<"tiles">): void {
  world.use(Tiles).lay(world.use(Surfaces).locate(x, y), tile);
}

export function workDoor(world: World, { x, y, open, locked }: UpdatePart<"doors">): void {
  const doors = world.use(Doors);
  for (const door of world.use(Doors).at(x, y)) {
    if (locked !== undefined) doors.setLocked(door, locked, NO_ENTITY);
    if (open === true) doors.open(door, NO_ENTITY, true);
    if (open === false) doors.shut(door);
  }
}

export function setPortal(world: World, { id, from, to, docked }: UpdatePart<"portals">): void {
  const navigation = world.use(Navigation);
  let portal = navigation.graph.portals.find((other) => other.id === id);
  if (from && to) {
    const [near, far] = [from, to].map(([x, y]) => world.use(Spawner).floorAt(x, y));
    if (portal) navigation.removePortal(portal);
    portal = navigation.addPortal(id, near, far);
  }
  if (!portal || !from !== !to) throw new CommandError(`the portal "${id}" needs both "from" and "to"`);
  if (docked === undefined || portal.docked === docked) return;
  navigation.setDocked(portal, docked);
  world.events.emit(docked ? dockedEvent : undockedEvent, NO_ENTITY, { portal: id });
}
