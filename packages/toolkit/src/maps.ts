import type { GridDefinition } from "@populace/content";
import { readMapContents } from "@populace/maps";
import { diskFiles, loadOrThrow, readSource } from "./platform.js";

export type MapReport = ReturnType<typeof describeMap>;

/**
 * Reads a Tiled or Moving AI map, with its grid at the origin. Spawns, portals and links are given as a world file would write
 * them. Throws a `ContentError` if the map is wrong.
 */
export function describeMap(file: string, { walls }: { readonly walls?: string | readonly string[] } = {}) {
  const [map, warnings] = loadOrThrow((diagnostics) => {
    const source = readSource(file, diagnostics);
    return source && readMapContents(source, diagnostics, { files: diskFiles, walls });
  });
  return {
    width: map.grid.width,
    height: map.grid.height,
    rows: rowsOf(map.grid),
    spawn: map.spawn.map(({ proto, name, position, area, outline, count, speed, radius, blackboard }) => {
      const values = Object.fromEntries(blackboard.map(({ key, value }) => [key, value]));
      return { proto, name, at: position, in: area, outline, count, speed, radius, blackboard: values };
    }),
    portals: map.portals.flatMap(({ id, from, to, link }) => (link ? [] : { id, from, to })),
    links: map.portals.flatMap(({ id, from, to, link }) => (link ? { id, from, to, ...link } : [])),
    sources: map.sources,
    tiled: map.tiled,
    warnings,
  };
}

/** A map without a world has no legend, so its characters are ASCII. */
function rowsOf({ width, height, tiles, palette }: GridDefinition): string[] {
  const codes = palette.map((character) => character.charCodeAt(0));
  const text = new TextDecoder().decode(new Uint8Array(tiles).map((tile) => codes[tile]));
  return Array.from({ length: height }, (_, y) => text.slice(y * width, (y + 1) * width));
}
