import { ContentError, Diagnostics, memoryFiles } from "@populace/content";
import { Bodies, CommandError, Hosted, NO_ENTITY, Transforms, type World } from "@populace/core";
import { Doors, doorsAt } from "@populace/gameplay";
import { readWorld } from "@populace/maps";
import { Fixtures, type Grid, Navigation, Terrain, tileUnder } from "@populace/navigation";
import { dockedEvent, undockedEvent } from "../events.js";
import { type MapSummary, summarizePortals } from "../map-summary.js";
import { countEntities, Populator } from "../population/populate.js";
import { Spawner } from "../population/spawner.js";
import { Tiles } from "../population/tiles.js";
import type { UpdatePart } from "./update.js";

function gridCalled(world: World, id: string): Grid | undefined {
  return world.use(Terrain).grids.find((grid) => grid?.id === id);
}

export function removeGrid(world: World, id: string): void {
  const grid = gridCalled(world, id);
  if (!grid)
    throw CommandError.unknown(
      "grid",
      id,
      world.use(Terrain).grids.flatMap((each) => each?.id ?? []),
    );
  world.use(Navigation).removeGrid(grid);
}

function refuseOnErrors(diagnostics: Diagnostics): void {
  if (diagnostics.hasErrors)
    throw new CommandError(new ContentError(diagnostics.list().filter(({ severity }) => severity === "error")).message);
}

/** Puts back those that went with a grid, if both of their ends are still on one. */
function restorePortals(world: World, portals: MapSummary["portals"]): void {
  const navigation = world.use(Navigation);
  const kept = new Set(navigation.graph.portals.map(({ id }) => id));
  for (const { id, from, to, docked } of portals) {
    if (kept.has(id) || ![from, to].every(([x, y]) => world.use(Terrain).gridAt(x, y))) continue;
    navigation.setDocked(navigation.addPortal(id, from, to), docked);
  }
}

/** It is read as a world file's grid is, from no files but those that it brings. */
export function layGrid(world: World, { tiles, file, files: linked, ...rest }: UpdatePart<"grids">): void {
  const spawner = world.use(Spawner);
  const transforms = world.use(Transforms);
  const diagnostics = new Diagnostics();
  const grid = { ...rest, tiles: Array.isArray(tiles) ? tiles.join("\n") : tiles, file: file?.name };
  const files = memoryFiles(file ? { ...linked, [file.name]: file.text } : {});
  const definition = readWorld({ path: "grid", bytes: JSON.stringify({ grids: [grid] }) }, files, diagnostics);
  refuseOnErrors(diagnostics);
  if (!definition) return;
  for (const { prototypes } of definition.grids[0].legend.values()) for (const id of prototypes) spawner.prototype(id);
  const { initial, carried } = countEntities(definition, spawner.content);
  spawner.needRoom(initial + carried);
  const old = gridCalled(world, rest.id);
  // What is anchored belongs to its tile, whoever has an id for it.
  const stays = (entity: number): boolean =>
    !world.use(Fixtures).has[entity] && (world.use(Bodies).has[entity] === 1 || world.use(Hosted).has[entity] === 1);
  const adrift = Array.from(transforms.members()).filter(
    (entity) => stays(entity) && [old?.index, -1].includes(transforms.grid[entity]),
  );
  for (const entity of adrift) transforms.grid[entity] = -1;
  const portals = summarizePortals(world);
  if (old) world.use(Navigation).removeGrid(old);
  new Populator(world, spawner.content, diagnostics).populate(definition, true);
  for (const entity of adrift)
    transforms.grid[entity] = world.use(Terrain).gridAt(transforms.x[entity], transforms.y[entity])?.index ?? -1;
  restorePortals(world, portals);
  // So that those whom it has walled in are pushed aside.
  world.use(Terrain).solidRevision++;
  refuseOnErrors(diagnostics);
}

export function layTile(world: World, { x, y, tile }: UpdatePart<"tiles">): void {
  const grid = world.use(Terrain).gridAt(x, y);
  if (!grid) throw new CommandError(`(${x}, ${y}) is on no grid`);
  world.use(Tiles).lay(grid, ...tileUnder(grid, x, y), tile);
}

export function workDoor(world: World, { x, y, open, locked }: UpdatePart<"doors">): void {
  const doors = world.use(Doors);
  for (const door of doorsAt(world, x, y)) {
    if (locked !== undefined) doors.setLocked(door, locked, NO_ENTITY);
    if (open === true) doors.open(door, NO_ENTITY, true);
    if (open === false) doors.shut(door);
  }
}

export function setPortal(world: World, { id, from, to, docked }: UpdatePart<"portals">): void {
  const navigation = world.use(Navigation);
  let portal = navigation.graph.portals.find((other) => other.id === id);
  if (from && to) {
    for (const [x, y] of [from, to]) world.use(Spawner).floorAt(x, y);
    if (portal) navigation.removePortal(portal);
    portal = navigation.addPortal(id, from, to);
  }
  if (!portal || !from !== !to) throw new CommandError(`the portal "${id}" needs both "from" and "to"`);
  if (docked === undefined || portal.docked === docked) return;
  navigation.setDocked(portal, docked);
  world.events.emit(docked ? dockedEvent : undockedEvent, NO_ENTITY, { portal: id });
}
