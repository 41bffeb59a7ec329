import { alternatives, type Diagnostics, locate, quote, TILE_CHARACTERS, VOID } from "@populace/content";
import type { MapObject, ObjectReader } from "../objects.js";
import { OUR_CLASSES, type Project } from "../project.js";
import { type Properties, property } from "../properties.js";
import { hasExtent, type Outline, outlineOf } from "../shapes.js";
import type { TileNotes, Tileset } from "../tilesets.js";
import { WALL } from "./canvas.js";
import type { WallLayers } from "./wall-layers.js";
import { isWallName, marksWall } from "./wall-marks.js";

/** What a tile stands for, on any layer. */
export interface TileCharacter {
  readonly character: string;
  /** Whether it is a wall only by its class or its collision shape, so that a layer's wall property can deny it. */
  readonly isImplied: boolean;
}

/** Decides which tiles and objects are walls, or other tile characters. Where they lie is not its concern. */
export class WallRules {
  private readonly known: ReadonlySet<string>;
  private readonly shapes = new Map<TileNotes, Outline[]>();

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
      for (const [id, notes] of tiles) {
        if (firstId + id >= (tilesets[index + 1]?.firstId ?? Infinity)) continue;
        const properties = this.project.withDefaults(notes.class, "tile", notes.properties);
        const given = this.givenCharacter(properties);
        const stated = given !== undefined || (!this.layers.areChosen && marksWall(properties, this.diagnostics));
        if (stated ?? this.impliesWall(notes.class, notes)) {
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
      if (stated) this.diagnostics.warn(locate(element), "this solid object is on none of the named wall layers", hint);
      return undefined;
    }
    return (stated ?? (!this.layers.open.has(layer) && this.impliesWall(object.class, tile?.notes))) ? WALL : undefined;
  }

  /** A tile's collision shapes, in the pixels of its picture, but for those with a wall property that is false. */
  collisionOf(notes: TileNotes | undefined): readonly Outline[] {
    if (notes === undefined) return [];
    const known = this.shapes.get(notes);
    if (known !== undefined) return known;
    const outlines = notes.shapes.flatMap((shape) => {
      const { element, properties, templateFault } = this.objects.inherit(shape, []);
      if (templateFault !== undefined) throw templateFault;
      return marksWall(properties, this.diagnostics) !== false && hasExtent(element) ? outlineOf(element) : [];
    });
    this.shapes.set(notes, outlines);
    return outlines;
  }

  private impliesWall(className: string, notes: TileNotes | undefined): boolean {
    return isWallName(className) || this.collisionOf(notes).length > 0;
  }

  /** What the `tile` property gives. Longer text is another game's. */
  private givenCharacter(properties: Properties): string | undefined {
    const given = property(properties, "tile");
    if (given === undefined) return undefined;
    const text = this.project.label(given);
    if (this.known.has(text)) return text === " " ? VOID : text;
    if (this.legend !== undefined && [...text].length === 1) {
      const hint = `expected ${alternatives([...this.known].map(quote))}; a grid's "legend" can add more`;
      this.diagnostics.warn(locate(given), `unknown tile character ${quote(text)}`, hint);
    }
    return undefined;
  }
}
