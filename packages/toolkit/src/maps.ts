import type { Diagnostic, GridDefinition, Literal, MapContents } from "@populace/content";
import { readMapContents } from "@populace/maps";
import { diskFiles, loadOrThrow, readSource } from "./platform.js";

type Point = readonly [x: number, y: number];

/** A map file as it is read, with its grid at the origin. Spawns and portals are as a world file would write them. */
export interface MapReport {
  readonly width: number;
  readonly height: number;
  /** One string of tile characters for each row. */
  readonly rows: readonly string[];
  readonly spawn: readonly {
    readonly proto: string;
    readonly name?: string;
    readonly at?: Point;
    readonly in?: readonly [x: number, y: number, width: number, height: number];
    /** The polygon to spawn in, if that is not the whole rectangle `in`. */
    readonly outline?: readonly Point[];
    readonly count: number;
    readonly speed?: number;
    readonly radius?: number;
    readonly blackboard: Readonly<Record<string, Literal>>;
  }[];
  readonly portals: readonly { readonly id: string; readonly from: Point; readonly to: Point }[];
  /** The map's path, then those of its tilesets, templates and project files. */
  readonly sources: readonly string[];
  readonly tiled?: MapContents["tiled"];
  readonly warnings: readonly Diagnostic[];
}

/** Reads a Tiled or Moving AI map. Throws a `ContentError` if it is wrong. */
export function describeMap(file: string, { walls }: { readonly walls?: string | readonly string[] } = {}): MapReport {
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
    portals: map.portals.map(({ id, from, to }) => ({ id, from, to })),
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
