import { alternatives, type Diagnostics, Fault, quote, type WallChoice } from "@populace/content";
import { didYouMean } from "@populace/core";
import type { Layer } from "../layers.js";
import type { Project } from "../project.js";
import { type Properties, property, readProperties, truthOf } from "../properties.js";

export interface WallLayers {
  /** Whether a world or a command named the layers. Nothing outside them is then a wall. */
  readonly areChosen: boolean;
  /** The layers on which every tile or shape is a wall. */
  readonly walls: ReadonlySet<Layer>;
  /** The layers with a wall property that is false, or in such a group. */
  readonly open: ReadonlySet<Layer>;
}

export function findWallLayers(
  layers: readonly Layer[],
  choices: readonly WallChoice[] | undefined,
  project: Project,
  diagnostics: Diagnostics,
): WallLayers {
  if (choices !== undefined) {
    return {
      areChosen: true,
      walls: new Set(choices.flatMap((choice) => chosenLayers(layers, choice))),
      open: new Set(),
    };
  }
  const marks = new Map<Layer | undefined, boolean | undefined>();
  for (const layer of layers) {
    // In JSON, a layer's `type` is not its class.
    const kind = layer.element.attribute("class")?.text.trim() ?? "";
    const stated = marksWall(project.withDefaults(kind, "layer", readProperties(layer.element)), diagnostics);
    marks.set(layer, stated ?? (isWallName(layer.name) || isWallName(kind) || marks.get(layer.group)));
  }
  const marked = (mark: boolean) => new Set(layers.filter((layer) => canGiveWalls(layer) && marks.get(layer) === mark));
  return { areChosen: false, walls: marked(true), open: marked(false) };
}

function chosenLayers(layers: readonly Layer[], choice: WallChoice): Layer[] {
  const found = named(layers, choice);
  const within = new Set(found);
  for (const layer of layers) if (layer.group !== undefined && within.has(layer.group)) within.add(layer);
  const walls = [...within].filter(canGiveWalls);
  if (walls.length > 0) return walls;
  const what = found[0].element.name === "group" ? "a group without tile or object layers" : "an image layer";
  throw new Fault(choice.at, `${quote(found[0].path)} is ${what}, which cannot give walls`, wallLayersHint(layers));
}

export function wallLayersHint(layers: readonly Layer[]): string {
  const paths = [...new Set(layers.filter(canGiveWalls).map(({ path }) => quote(path)))];
  return paths.length === 0 ? "the map has no tile or object layers" : `walls can be the layer ${alternatives(paths)}`;
}

function canGiveWalls(layer: Layer): boolean {
  return isTileLayer(layer) || layer.element.name === "objectgroup";
}

export function isTileLayer({ element }: Layer): boolean {
  return element.name === "layer";
}

/** The layers with that name or path. Letter case is ignored only if none matches exactly. */
function named(layers: readonly Layer[], { name, at }: WallChoice): Layer[] {
  for (const fold of [(text: string) => text, (text: string) => text.normalize().trim().toLowerCase()]) {
    const found = layers.filter((layer) => fold(layer.name) === fold(name) || fold(layer.path) === fold(name));
    if (found.length > 0) return found;
  }
  const meant = didYouMean(
    name,
    layers.map((layer) => layer.name),
  );
  throw new Fault(at, `no layer is called ${quote(name)}`, [meant, wallLayersHint(layers)].filter(Boolean).join(" "));
}

const WALL_NAME = /^(?:walls?|collisions?)$/i;
const WALL_PROPERTIES = ["wall", "solid", "collide", "collides", "collidable", "collision", "blocked"];
/** The one wall property that says the opposite. */
const WALKABLE = "walkable";

/** Whether a layer's name, or the name of a class, says that it is of walls. */
export function isWallName(name: string): boolean {
  return WALL_NAME.test(name.trim());
}

/** What the wall properties say, or undefined if there are none. An own property beats any inherited one. */
export function marksWall(properties: Properties, diagnostics: Diagnostics): boolean | undefined {
  const marks = [...WALL_PROPERTIES, WALKABLE].flatMap((name) => {
    const given = property(properties, name);
    const truth = truthOf(given, diagnostics);
    if (given === undefined || truth === undefined) return [];
    return { isWall: name === WALKABLE ? !truth : truth, precedence: given.precedence };
  });
  const highest = Math.max(...marks.map(({ precedence }) => precedence));
  return marks.length === 0 ? undefined : marks.some(({ isWall, precedence }) => isWall && precedence === highest);
}
