import { didYouMean } from "@populace/core";
import type { Location } from "../diagnostics.js";
import { alternatives, quote } from "../wording.js";
import { Fault } from "./element.js";
import type { Layer } from "./layers.js";
import { marksWall, readProperties } from "./properties.js";

/** The layer that a world or a command names as the walls. */
export interface WallChoice {
  readonly name: string;
  readonly at: Location;
}

const WALL_NAME = /^(?:walls?|collisions?)$/i;

/** The layers on which every tile or shape is a wall. */
export function findWallLayers(layers: readonly Layer[], choice: WallChoice | undefined): Set<Layer> {
  const marked = new Set(choice ? named(layers, choice) : layers.filter(isWallByDefault));
  for (const layer of layers) if (layer.group !== undefined && marked.has(layer.group)) marked.add(layer);
  const walls = new Set([...marked].filter(canGiveWalls));
  const [first] = marked;
  if (choice !== undefined && walls.size === 0) {
    const what = first.element.name === "group" ? "a group without tile or object layers" : "an image layer";
    throw new Fault(choice.at, `${quote(first.path)} is ${what}, which cannot give walls`, wallLayersHint(layers));
  }
  return walls;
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

function isWallByDefault({ name, element }: Layer): boolean {
  return marksWall(readProperties(element)) ?? WALL_NAME.test(name.trim());
}

/** All that have the name or the path; in another letter case only if none has it exactly. */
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
