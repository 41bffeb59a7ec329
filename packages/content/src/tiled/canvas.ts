import type { Diagnostics } from "../diagnostics.js";
import type { Point } from "../outline.js";
import { FLOOR, TILE_CHARACTERS, type Tiles, VOID } from "../tile-grid.js";
import { alternatives, quote } from "../wording.js";
import { locate } from "../yaml-node.js";
import type { Extent, Layer } from "./layers.js";
import { property } from "./properties.js";
import { type Patch, readTileIds, WITHOUT_FLIPS } from "./tile-ids.js";
import type { Tileset } from "./tilesets.js";

export const WALL = "#";

/** A grid being painted, layer over layer. It starts as floor. */
export class Canvas implements Tiles {
  readonly width: number;
  readonly height: number;
  readonly palette = [VOID, FLOOR];
  tiles: Uint8Array | Uint16Array;

  constructor(private readonly extent: Extent) {
    this.width = extent.width;
    this.height = extent.height;
    this.tiles = new Uint8Array(this.width * this.height).fill(this.ink(FLOOR));
  }

  /** The character's index in the palette. */
  ink(character: string): number {
    if (!this.palette.includes(character)) this.palette.push(character);
    if (this.palette.length > 256 && this.tiles instanceof Uint8Array) this.tiles = Uint16Array.from(this.tiles);
    return this.palette.indexOf(character);
  }

  /** Undefined off the map. */
  at([x, y]: Point): string | undefined {
    const inside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return inside ? this.palette[this.tiles[Math.floor(y) * this.width + Math.floor(x)]] : undefined;
  }

  set([x, y]: Point, character: string): void {
    const ink = this.ink(character);
    this.tiles[Math.floor(y) * this.width + Math.floor(x)] = ink;
  }

  /** `characters` gives what each tile id stands for. Returns whether any was lost off the edge. */
  paint(patch: Patch, characters: ReadonlyMap<number, string>, otherwise: string | undefined): boolean {
    const ids = readTileIds(patch);
    const [left, top] = [patch.x - this.extent.x, patch.y - this.extent.y];
    let lost = false;
    // Maps are mostly runs of one tile, so the last look-up is kept.
    let lastId = 0;
    let ink = -1;
    for (let y = top, index = 0; y < top + patch.height; y++) {
      for (let x = left; x < left + patch.width; x++) {
        const id = ids[index++] & WITHOUT_FLIPS;
        if (id === 0) continue;
        if (id !== lastId) {
          const character = characters.get(id) ?? otherwise;
          ink = character === undefined ? -1 : this.ink(character);
          lastId = id;
        }
        if (ink < 0) continue;
        if (x >= 0 && y >= 0 && x < this.width && y < this.height) this.tiles[y * this.width + x] = ink;
        else lost = true;
      }
    }
    return lost;
  }
}

export interface TileRules {
  /** Whether a tile's wall property or collision shape makes it a wall. */
  readonly marks: boolean;
  /** The characters of the grid's legend; undefined for a map read without a world. */
  readonly legend: readonly string[] | undefined;
}

/** By id, the tiles that stand for a character wherever they are put. */
export function tileCharacters(tilesets: readonly Tileset[], rules: TileRules, to: Diagnostics): Map<number, string> {
  const characters = new Map<number, string>();
  const known = new Set([...TILE_CHARACTERS, ...(rules.legend ?? [])]);
  for (const [index, { firstId, tiles }] of tilesets.entries()) {
    for (const [id, { properties, wall }] of tiles) {
      if (firstId + id >= (tilesets[index + 1]?.firstId ?? Infinity)) continue;
      const given = property(properties, "tile");
      if (given !== undefined && known.has(given.text)) {
        characters.set(firstId + id, given.text === " " ? VOID : given.text);
        continue;
      }
      if (wall && rules.marks) characters.set(firstId + id, WALL);
      if (given !== undefined && rules.legend !== undefined && [...given.text].length === 1) {
        const hint = `expected ${alternatives([...known].map(quote))}; a grid's "legend" can add more`;
        to.warn(locate(given), `unknown tile character ${quote(given.text)}`, hint);
      }
    }
  }
  return characters;
}

export function paintLayers(
  canvas: Canvas,
  layers: readonly Layer[],
  walls: ReadonlySet<Layer>,
  characters: ReadonlyMap<number, string>,
  diagnostics: Diagnostics,
): void {
  for (const layer of layers) {
    const losses = layer.patches.map((patch) => canvas.paint(patch, characters, walls.has(layer) ? WALL : undefined));
    if (!losses.includes(true)) continue;
    const message = `part of the layer ${quote(layer.path)} lies off the map, and is left out`;
    diagnostics.warn(locate(layer.element), message, "check its offset, and those of its groups");
  }
}
