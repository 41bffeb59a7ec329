import { alternatives, type Diagnostics, getOrInsert, quote, TILE_CHARACTERS, VOID, WALL } from "@populace/content";
import type { Element } from "../files/element.js";
import type { MapObject, ObjectReader } from "../objects.js";
import { OUR_CLASSES, type Project } from "../project.js";
import { type Properties, property } from "../properties.js";
import { hasExtent, type Outline, outlineOf } from "../shapes.js";
import type { TileInfo, Tileset } from "../tilesets.js";
import { isWallName, marksWall, type WallLayers } from "./wall-layers.js";

/** What a tile stands for, on any layer. */
export interface TileCharacter {
  readonly character: string;
  /** Whether only its class or collision shape makes it a wall. A layer's wall property can then override that. */
  readonly isImplied: boolean;
}

/** Decides which tiles and objects are walls, or other tile characters. Painting them is done elsewhere. */
export class WallRules {
  private readonly known: ReadonlySet<string>;
  private readonly shapes = new Map<TileInfo, Outline[]>();

  constructor(
    readonly layers: WallLayers,
    /** The characters of the grid's legend; undefined for a map read without a world. */
    private readonly legend: readonly string[] | undefined,
    private readonly project: Project,
    private readonly objects: ObjectReader,
    private readonly diagnostics: Diagnostics,
  ) {
    this.known = new Set([...TILE_CHARACTERS, ...(legend ?? [])]);
  }

  /** By id, the tiles that stand for a character on any tile layer. */
  tileCharacters(tilesets: readonly Tileset[]): Map<number, TileCharacter> {
    const characters = new Map<number, TileCharacter>();
    for (const [index, { firstId, tiles }] of tilesets.entries()) {
      for (const [id, info] of tiles) {
        if (firstId + id >= (tilesets[index + 1]?.firstId ?? Infinity)) continue;
        const properties = this.project.withDefaults(info.class, "tile", info.properties);
        const given = this.givenCharacter(properties);
        const stated = given !== undefined || (!this.layers.areChosen && marksWall(properties, this.diagnostics));
        if (stated ?? this.impliesWall(info.class, info)) {
          characters.set(firstId + id, { character: given ?? WALL, isImplied: stated === undefined });
        }
      }
    }
    return characters;
  }

  /** Undefined for an object that is no obstacle. */
  objectCharacter(object: MapObject): string | undefined {
    const { element, layer, tile, properties } = object;
    if (OUR_CLASSES.includes(object.class)) return undefined;
    const given = tile && this.givenCharacter(properties);
    if (given !== undefined) return given;
    const stated = marksWall(properties, this.diagnostics);
    if (this.layers.walls.has(layer)) return stated === false ? undefined : WALL;
    if (this.layers.areChosen) {
      const hint = `add ${quote(layer.path)} to them; or name none, and give the wall layers a true "wall" property`;
      if (stated) this.diagnostics.warn(element, "this solid object is on none of the named wall layers", hint);
      return undefined;
    }
    return (stated ?? (!this.layers.open.has(layer) && this.impliesWall(object.class, tile?.info))) ? WALL : undefined;
  }

  /** A tile's collision shapes in the pixels of its image, except those with a wall property that is false. */
  collisionOf(info: TileInfo | undefined): readonly Outline[] {
    if (info === undefined) return [];
    const outlinesOf = (shape: Element): Outline[] => {
      const { element, properties, templateFault } = this.objects.inherit(shape, []);
      if (templateFault !== undefined) throw templateFault;
      return marksWall(properties, this.diagnostics) !== false && hasExtent(element) ? [outlineOf(element)] : [];
    };
    return getOrInsert(this.shapes, info, () => info.shapes.flatMap(outlinesOf));
  }

  private impliesWall(className: string, info: TileInfo | undefined): boolean {
    return isWallName(className) || this.collisionOf(info).length > 0;
  }

  /** The character that the `tile` property gives. Longer text is ignored, as another game's. */
  private givenCharacter(properties: Properties): string | undefined {
    const given = property(properties, "tile");
    if (given === undefined) return undefined;
    const text = this.project.label(given);
    if (this.known.has(text)) return text === " " ? VOID : text;
    if (this.legend !== undefined && [...text].length === 1) {
      const hint = `expected ${alternatives([...this.known].map(quote))}; a grid's "legend" can add more`;
      this.diagnostics.warn(given, `unknown tile character ${quote(text)}`, hint);
    }
    return undefined;
  }
}
