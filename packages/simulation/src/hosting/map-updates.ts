import { ContentError, Diagnostics, memoryFiles } from "@populace/content";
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
import { Fixtures, Navigation, Surfaces, TileGrids } from "@populace/navigation";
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

/** Puts back those that went with a grid, if both of their ends are still on one. */
function restorePortals(
  world: World,
  portals: readonly { id: string; ends: Place[]; docked: boolean }[],
  replacement: number,
): void {
  const navigation = world.use(Navigation);
  const kept = new Set(navigation.graph.portals.map(({ id }) => id));
  for (const { id, ends, docked } of portals) {
    const [near, far] = ends.map((end) => world.use(Surfaces).resolve(end, replacement));
    if (kept.has(id) || near.surface === NO_SURFACE || far.surface === NO_SURFACE) continue;
    navigation.setDocked(navigation.addPortal(id, near, far), docked);
  }
}

/** It is read as a world file's grid is, from no files but those that it brings. */
export function layGrid(world: World, { tiles, file, files: linked, ...rest }: UpdatePart<"grids">): void {
  const spawner = world.use(Spawner);
  const transforms = world.use(Transforms);
  const [surfaces, grids, navigation] = [world.use(Surfaces), world.use(TileGrids), world.use(Navigation)];
  const diagnostics = new Diagnostics();
  const grid = { ...rest, tiles: Array.isArray(tiles) ? tiles.join("\n") : tiles, file: file?.name };
  const files = memoryFiles(file ? { ...linked, [file.name]: file.text } : {});
  const definition = readWorld({ path: "grid", bytes: JSON.stringify({ grids: [grid] }) }, files, diagnostics);
  refuseOnErrors(diagnostics);
  if (!definition) return;
  for (const { prototypes } of definition.grids[0].legend.values()) for (const id of prototypes) spawner.prototype(id);
  const { initial, carried } = countEntities(definition, spawner.content);
  spawner.needRoom(initial + carried);
  const old = grids.named(rest.id);
  // What is anchored belongs to its tile, whoever has an id for it.
  const stays = (entity: number): boolean =>
    !world.use(Fixtures).has[entity] && (world.use(Bodies).has[entity] === 1 || world.use(Hosted).has[entity] === 1);
  const adrift = Array.from(transforms.members()).filter(
    (entity) => stays(entity) && [old?.index, NO_SURFACE].includes(transforms.surface[entity]),
  );
  for (const entity of adrift) transforms.move(entity, transforms.x[entity], transforms.y[entity], NO_SURFACE);
  const portals = navigation.graph.portals.map((portal) => ({ ...portal, ends: navigation.endsOf(portal) }));
  if (old) grids.remove(old);
  new Populator(world, spawner.content, diagnostics).populate(definition, true);
  const laid = grids.named(rest.id)?.index ?? NO_SURFACE;
  for (const entity of adrift) {
    const { surface, x, y } = surfaces.resolve(transforms.placeOf(entity), laid);
    transforms.move(entity, x, y, surface);
  }
  restorePortals(world, portals, laid);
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
