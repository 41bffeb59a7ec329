import { countWhile, getOrInsert } from "@populace/content";
import { COUNT, child, children, classOf, type Element, ID, numberAt } from "./files/element.js";
import type { LinkedFiles } from "./files/tiled-files.js";
import { type Properties, readProperties } from "./properties.js";
import { WITHOUT_FLIPS } from "./tile-ids.js";

/** What a tileset says of one tile. */
export interface TileInfo {
  readonly element: Element;
  readonly class: string;
  /** Without the defaults of its class. */
  readonly properties: Properties;
  /** The objects drawn in Tiled's collision editor. */
  readonly shapes: readonly Element[];
}

export interface Tileset {
  readonly firstId: number;
  readonly element: Element;
  /** By id within the tileset. Most tiles have none. */
  readonly tiles: ReadonlyMap<number, TileInfo>;
}

/** A tile as a layer or an object has it. */
export interface Tile {
  /** The top four bits of its id. */
  readonly flips: number;
  /** Undefined in a map that lists no tileset for the id. */
  readonly tileset: Tileset | undefined;
  readonly info: TileInfo | undefined;
}

/** The tilesets of a map or a template, sorted by first id. */
export function readTilesets(owner: Element, linked: LinkedFiles): Tileset[] {
  const known = new Map<Element, Tileset["tiles"]>();
  const tilesets = children(owner, "tileset").map((mention) => {
    const source = mention.attribute("source");
    const element = source === undefined ? mention : linked.open(source, "tileset");
    const tiles = getOrInsert(known, element, () => readTileInfo(element));
    return { firstId: numberAt(mention, "firstgid", COUNT, 1), element, tiles };
  });
  return tilesets.sort((a, b) => a.firstId - b.firstId);
}

/** A tile belongs to the last tileset that starts at or before its id. */
export function findTile(tilesets: readonly Tileset[], idWithFlips: number): Tile {
  const id = idWithFlips & WITHOUT_FLIPS;
  const after = countWhile(tilesets.length, (index) => tilesets[index].firstId <= id);
  const tileset = after === 0 ? undefined : tilesets[after - 1];
  return { flips: idWithFlips >>> 28, tileset, info: tileset?.tiles.get(id - tileset.firstId) };
}

function readTileInfo(tileset: Element): Map<number, TileInfo> {
  const tiles = new Map<number, TileInfo>();
  for (const element of children(tileset, "tile")) {
    const id = numberAt(element, "id", ID);
    // Old JSON lists a tile twice: the second entry has only its properties.
    const earlier = tiles.get(id);
    tiles.set(id, {
      element: earlier?.element ?? element,
      class: classOf(element) || (earlier?.class ?? ""),
      properties: new Map([...(earlier?.properties ?? []), ...readProperties(element)]),
      shapes: [...(earlier?.shapes ?? []), ...children(child(element, "objectgroup"), "object")],
    });
  }
  return tiles;
}
