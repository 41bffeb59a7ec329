import { didYouMean } from "@populace/core";
import type { Location } from "../diagnostics.js";
import { alternatives, quote } from "../wording.js";
import { Fault } from "./element.js";
import type { Layer } from "./layers.js";
import { marksWall, readProperties } from "./properties.js";

/** A layer that a world or a command names as walls. */
export interface WallChoice {
  readonly name: string;
  readonly at: Location;
}

const WALL_NAME = /^(?:walls?|collisions?)$/i;

/** The layers on which every tile or shape is a wall. */
export function findWallLayers(layers: readonly Layer[], choices: readonly WallChoice[] | undefined): Set<Layer> {
  if (choices === undefined) return new Set(layersWithin(layers.filter(isWallByDefault), layers));
  return new Set(choices.flatMap((choice) => chosenLayers(layers, choice)));
}

function chosenLayers(layers: readonly Layer[], choice: WallChoice): Layer[] {
  const found = named(layers, choice);
  const walls = layersWithin(found, layers);
  if (walls.length > 0) return walls;
  const what = found[0].element.name === "group" ? "a group without tile or object layers" : "an image layer";
  throw new Fault(choice.at, `${quote(found[0].path)} is ${what}, which cannot give walls`, wallLayersHint(layers));
}

/** The tile and object layers among `roots`, and inside those that are groups. */
function layersWithin(roots: readonly Layer[], layers: readonly Layer[]): Layer[] {
  const within = new Set(roots);
  for (const layer of layers) if (layer.group !== undefined && within.has(layer.group)) within.add(layer);
  return [...within].filter(canGiveWalls);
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
