import { ContentError, Diagnostics, type GridDefinition, memoryFiles, type WorldDefinition } from "@populace/content";
import {
  Bodies,
  CommandError,
  Hosted,
  NO_ENTITY,
  NO_SURFACE,
  type Place,
  placeAt,
  Transforms,
  type World,
} from "@populace/core";
import { Doors } from "@populace/gameplay";
import { readWorld } from "@populace/maps";
import {
  editLink,
  editPortal,
  Fixtures,
  GroundKinds,
  Meshes,
  rememberPortals,
  Surfaces,
  TileGrids,
} from "@populace/navigation";
import { dockedEvent, undockedEvent } from "../events.js";
import { countEntities, Populator } from "../population/populate.js";
import { Spawner } from "../population/spawner.js";
import { checkGrounds, groundNamed } from "../population/tile-contents.js";
import { Tiles } from "../population/tiles.js";
import type { UpdatePart } from "./update.js";

export function removeGrid(world: World, id: string): void {
  const grids = world.use(TileGrids);
  grids.remove(CommandError.need("grid", id, grids.all()));
}

export function refuseOnErrors(diagnostics: Diagnostics): void {
  if (diagnostics.hasErrors)
    throw new CommandError(new ContentError(diagnostics.list().filter(({ severity }) => severity === "error")).message);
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
  if (world.use(Meshes).named(grid.id)) throw new CommandError(`a mesh is called "${grid.id}" already`);
  const definition = readAsWorld(grid);
  const legend = Array.from(definition.grids[0].legend.values(), ({ prototypes }) => prototypes);
  for (const id of legend.flat()) if (!groundNamed(id, spawner.content)) spawner.prototype(id);
  checkGrounds(legend, spawner.content, world.use(GroundKinds));
  const { initial, carried } = countEntities(definition, spawner.content);
  spawner.needRoom(initial + carried);
  const old = grids.named(grid.id);
  // What is anchored belongs to its tile, whoever has an id for it.
  const stays = (entity: number): boolean =>
    !world.use(Fixtures).has[entity] && (world.use(Bodies).has[entity] === 1 || world.use(Hosted).has[entity] === 1);
  const adrift = Array.from(transforms.members()).filter(
    (entity) => stays(entity) && [old?.index, NO_SURFACE].includes(transforms.surface[entity]),
  );
  const wasOnOld = new Set(adrift.filter((entity) => transforms.surface[entity] === old?.index));
  for (const entity of adrift)
    transforms.move(entity, transforms.x[entity], transforms.y[entity], transforms.z[entity], NO_SURFACE);
  const restorePortals = rememberPortals(world);
  if (old) grids.remove(old);
  new Populator(world, spawner.content, diagnostics).populate(definition, true);
  const laid = grids.named(grid.id);
  // What was on the old grid goes up or down with it.
  const resolve = (place: Place, isOnOld = place.surface === old?.index): Place => {
    const z = isOnOld && laid ? laid.level : place.z;
    return surfaces.resolve(placeAt(place.surface, place.x, place.y, z), laid?.project(place));
  };
  for (const entity of adrift) {
    const { surface, x, y, z } = resolve(transforms.placeOf(entity), wasOnOld.has(entity));
    transforms.move(entity, x, y, z, surface);
  }
  restorePortals((end) => resolve(end));
  // So that those whom it has walled in are pushed aside.
  surfaces.newSolids = "anywhere";
  refuseOnErrors(diagnostics);
}

export function layTile(world: World, { x, y, z, tile }: UpdatePart<"tiles">): void {
  world.use(Tiles).lay(world.use(TileGrids).locateTile(x, y, z), tile);
}

export function workDoor(world: World, { x, y, z, open, locked }: UpdatePart<"doors">): void {
  const doors = world.use(Doors);
  for (const door of world.use(Doors).at(x, y, z)) {
    if (locked !== undefined) doors.setLocked(door, locked, NO_ENTITY);
    if (open === true) doors.open(door, NO_ENTITY, true);
    if (open === false) doors.shut(door);
  }
}

export function setPortal(world: World, portal: UpdatePart<"portals">): void {
  if (editPortal(world, portal)) tellOfDocking(world, portal);
}

export function setLink(world: World, link: UpdatePart<"links">): void {
  if (editLink(world, link)) tellOfDocking(world, link);
}

function tellOfDocking(world: World, { id, docked }: UpdatePart<"portals">): void {
  world.events.emit(docked ? dockedEvent : undockedEvent, NO_ENTITY, { portal: id });
}
