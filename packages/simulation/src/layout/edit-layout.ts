import { CommandError, type Place, type World } from "@populace/core";
import {
  Ground,
  GroundKinds,
  kindOfTile,
  Navigation,
  rememberPortals,
  Surfaces,
  type TileGrid,
  TileGrids,
} from "@populace/navigation";
import { readGrid, setLink, setPortal } from "../hosting/map-updates.js";
import { isSame } from "../is-same.js";
import { Spawner } from "../population/spawner.js";
import { checkGrounds } from "../population/tile-contents.js";
import { Tiles } from "../population/tiles.js";
import { dropMeshes, editRegions, prepareMeshes } from "./edit-meshes.js";
import { FurnitureEdit } from "./furniture-edit.js";
import { GridEdit } from "./grid-edit.js";
import type { Layout, LayoutEdit } from "./layout.js";
import { carryPlacesOver, keepOnFloor } from "./relocation.js";

/**
 * Makes in a running world the changes that lead from one layout to another, and no others: a door that was smashed
 * stays so unless its tile was edited. Grids or meshes that cannot be laid throw a `CommandError`, with the world unchanged.
 */
export function editLayout(world: World, edit: LayoutEdit): void {
  const { before, after } = edit;
  if (!after.grids.some(hasFloor) && !after.meshes?.length) throw new CommandError("the map has no floor to stand on");
  editGrids(world, before.grids, after.grids, prepareMeshes(world, edit));
  dropMeshes(world, edit);
  editRegions(world, edit);
  const navigation = world.use(Navigation);
  const edited = new Set(
    [...onlyIn(before.portals, after.portals), ...onlyIn(before.links, after.links)].map(({ id }) => id),
  );
  for (const portal of navigation.graph.portals) if (edited.has(portal.id)) navigation.removePortal(portal);
  for (const portal of onlyIn(after.portals, before.portals)) setPortal(world, portal);
  for (const link of onlyIn(after.links, before.links)) setLink(world, link);
}

/** Those of one list that the other lacks, or has otherwise. */
function onlyIn<T extends { readonly id: string }>(list: readonly T[] = [], other: readonly T[] = []): T[] {
  const byId = new Map(other.map((each) => [each.id, each]));
  return list.filter((each) => !isSame(each, byId.get(each.id)));
}

function editGrids(world: World, before: Layout["grids"], after: Layout["grids"], layMeshes: () => void): void {
  const grids = world.use(TileGrids);
  const [{ content }, groundKinds] = [world.use(Spawner), world.use(GroundKinds)];
  const edits = after.flatMap((grid) => {
    const old = before.find(({ id }) => id === grid.id);
    return isSame(old, grid) ? [] : new GridEdit(grids.named(grid.id), old && readGrid(old), readGrid(grid), content);
  });
  const legends = edits.flatMap(({ after }) => Array.from(after.legend.values(), ({ prototypes }) => prototypes));
  checkGrounds(legends, content, groundKinds);
  const dropped = before.flatMap(({ id }) => (after.some((grid) => grid.id === id) ? [] : (grids.named(id) ?? [])));
  const isErased = (place: Place): boolean =>
    dropped.some(({ index }) => index === place.surface) ||
    edits.some((edit) => edit.running?.index === place.surface && !edit.keeps(place));
  const furniture = new FurnitureEdit(world, edits, isErased);

  layMeshes();
  furniture.cancelRespawns();
  const laid = new Map(edits.map((edit) => [edit, edit.layGround(grids, groundKinds)]));
  const relaid = new Map<number, TileGrid | undefined>(dropped.map(({ index }) => [index, undefined]));
  for (const [{ running, after: definition }, grid] of laid) {
    world.use(Tiles).legends[grid.index] = definition.legend;
    if (running) relaid.set(running.index, grid);
  }
  furniture.apply((edit, column, row) => (laid.get(edit) as TileGrid).centreOf(column, row));

  const obsolete = grids.all().filter((grid) => relaid.has(grid.index) && relaid.get(grid.index) !== grid);
  const remaining = grids.all().filter((grid) => !obsolete.includes(grid));
  keepOnFloor(world, relaid, remaining);
  const carriedOver = (place: Place): Place => relaid.get(place.surface)?.project(place) ?? place;
  const restorePortals = rememberPortals(world);
  for (const grid of obsolete) grids.remove(grid);
  restorePortals((end) => world.use(Surfaces).resolve(carriedOver(end)));
  carryPlacesOver(world, carriedOver);
}

function hasFloor({ tiles, legend }: Layout["grids"][number]): boolean {
  const isFloor = (tile: string): boolean => tile in legend || kindOfTile(tile, new Map())?.ground === Ground.Floor;
  return tiles.some((row) => [...row].some(isFloor));
}
