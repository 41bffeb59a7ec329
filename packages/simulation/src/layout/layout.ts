import { LoadedContent } from "@populace/behavior";
import type { Content, Diagnostics, GridDefinition, MeshDefinition, WorldDefinition } from "@populace/content";
import { CommandError, Digest, tupleOf, World } from "@populace/core";
import type { HostUpdate } from "../hosting/update.js";
import { Populator } from "../population/populate.js";
import { Spawner } from "../population/spawner.js";

/** A world's grids, meshes, portals and links as its files have them, in plain data. The fields' names are part of the save format. */
export type Layout = LayoutEdit["after"];
export type LayoutEdit = NonNullable<HostUpdate["layout"]>;

/** Portals to other worlds are left out: they belong to a cluster, which reads them at its start. */
export function layoutOf({ grids, meshes, portals }: WorldDefinition): Layout {
  const links = portals.flatMap(({ id, from, to, link }) =>
    link ? { id, from: tupleOf(from[0], from[1], from[2]), to: tupleOf(to[0], to[1], to[2]), ...link } : [],
  );
  return {
    grids: grids.map((grid) => ({
      id: grid.id,
      tiles: rowsOf(grid),
      origin: tupleOf(...grid.origin, grid.z || undefined),
      rotation: grid.rotation,
      legend: Object.fromEntries(Array.from(grid.legend, ([tile, { prototypes }]) => [tile, [...prototypes]])),
    })),
    ...(meshes.length > 0 && { meshes: meshes.map(outlineOf) }),
    portals: portals
      .filter(({ world, link }) => world === undefined && !link)
      .map(({ id, from, to }) => ({ id, from: [...from], to: [...to] })),
    ...(links.length > 0 && { links }),
  };
}

/** The edit that leads from a layout to a world's. It carries the geometry of each mesh that has changed. */
export function editTowards(definition: WorldDefinition, before: Layout): LayoutEdit {
  const meshes = definition.meshes
    .filter((mesh) => before.meshes?.find(({ id }) => id === mesh.id)?.digest !== digestOf(mesh))
    .map(({ id, geometry, level, settings }) => ({
      id,
      vertices: [...geometry.vertices],
      triangles: [...geometry.triangles],
      ...(level && { level: { vertices: [...level.vertices], triangles: [...level.triangles] } }),
      ...settings,
    }));
  return { before, after: layoutOf(definition), ...(meshes.length > 0 && { meshes }) };
}

/** A region's fields that were left out are so here too, as they will be once this has been saved. */
function outlineOf(mesh: MeshDefinition): NonNullable<Layout["meshes"]>[number] {
  const regions = mesh.regions.map(({ at: _, ...region }) => JSON.parse(JSON.stringify(region)));
  return { id: mesh.id, digest: digestOf(mesh), regions };
}

function digestOf({ geometry, level, settings }: MeshDefinition): string {
  const digest = new Digest();
  digest.data([geometry, level ?? null, settings]);
  return digest.toString();
}

function rowsOf({ width, height, tiles, palette }: GridDefinition): string[] {
  return Array.from({ length: height }, (_, row) =>
    Array.from(tiles.subarray(row * width, (row + 1) * width), (tile) => palette[tile]).join(""),
  );
}

/** Reports what is wrong with a world's layout, by laying it in an empty world. A spawn is no part of it, and only warns. */
export function checkLayout(definition: WorldDefinition, content: Content, diagnostics: Diagnostics): void {
  const world = new World({ seed: 0, tickRate: definition.tickRate, capacity: 1 });
  world.use(LoadedContent).content = content;
  new Populator(world, content, diagnostics).populate({ ...definition, spawn: [] }, false);
  for (const { position, at } of definition.spawn) {
    try {
      if (position) world.use(Spawner).floorAt(...position);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      diagnostics.warn(at, error.message, "the world runs on, but will not start again until this spawn is on floor");
    }
  }
}
