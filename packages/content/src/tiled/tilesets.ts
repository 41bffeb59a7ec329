import { COUNT, child, children, classOf, type Element, ID, numberAt } from "./element.js";
import { marksWall, type Properties, readProperties } from "./properties.js";
import type { LinkedFiles } from "./tiled-files.js";

/** What a tileset says of one tile. */
export interface TileNotes {
  readonly class: string;
  readonly properties: Properties;
  /** By a property or, failing that, by a collision shape. */
  readonly wall: boolean;
}

export interface Tileset {
  readonly firstId: number;
  readonly element: Element;
  /** By id within the tileset. Most tiles have none. */
  readonly tiles: ReadonlyMap<number, TileNotes>;
}

/** Of a map or a template, by rising first id. */
export function readTilesets(owner: Element, linked: LinkedFiles): Tileset[] {
  const known = new Map<Element, Tileset["tiles"]>();
  const tilesets = children(owner, "tileset").map((mention) => {
    const source = mention.attribute("source");
    const element = source === undefined ? mention : linked.open(source, "tileset");
    const tiles = known.get(element) ?? readTileNotes(element);
    known.set(element, tiles);
    return { firstId: numberAt(mention, "firstgid", COUNT, 1), element, tiles };
  });
  return tilesets.sort((a, b) => a.firstId - b.firstId);
}

export function findTile(tilesets: readonly Tileset[], id: number): { tileset?: Tileset; notes?: TileNotes } {
  const tileset = tilesets.findLast(({ firstId }) => firstId <= id);
  return { tileset, notes: tileset?.tiles.get(id - tileset.firstId) };
}

function readTileNotes(tileset: Element): Map<number, TileNotes> {
  const tiles = new Map<number, TileNotes>();
  for (const tile of children(tileset, "tile")) {
    const id = numberAt(tile, "id", ID);
    // Old JSON speaks of a tile in two places.
    const earlier = tiles.get(id);
    const properties = new Map([...(earlier?.properties ?? []), ...readProperties(tile)]);
    const shaped = children(child(tile, "objectgroup"), "object").some((shape) => !child(shape, "point"));
    const wall = marksWall(properties) ?? (shaped || earlier?.wall === true);
    tiles.set(id, { class: classOf(tile) || (earlier?.class ?? ""), properties, wall });
  }
  return tiles;
}
