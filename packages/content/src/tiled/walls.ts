import { didYouMean } from "@populace/core";
import type { Diagnostics, Location } from "../diagnostics.js";
import { alternatives, quote } from "../wording.js";
import { locate } from "../yaml-node.js";
import { Fault } from "./element.js";
import type { Layer } from "./layers.js";
import { marksWall, readProperties } from "./properties.js";

/** The layer that a world or a command names as the walls. */
export interface WallChoice {
  readonly name: string;
  readonly at: Location;
}

const WALL_NAME = /^(?:walls?|collisions?)$/i;

/** The tile layers on which every tile is a wall. */
export function findWallLayers(layers: readonly Layer[], choice: WallChoice | undefined, to: Diagnostics): Set<Layer> {
  const marked = new Set(choice ? named(layers, choice) : layers.filter(isWallByDefault));
  for (const layer of layers) if (layer.group !== undefined && marked.has(layer.group)) marked.add(layer);
  const walls = new Set([...marked].filter(isTileLayer));
  const [first] = marked;
  if (choice !== undefined && walls.size === 0) {
    const what = { group: "a group without tile layers", imagelayer: "an image layer" }[first.element.name];
    const message = `${quote(first.path)} is ${what ?? "an object layer"}, which cannot give walls`;
    throw new Fault(choice.at, message, tileLayersHint(layers));
  }
  for (const { element, path } of marked) {
    if (element.name !== "objectgroup") continue;
    to.warn(
      locate(element),
      `the shapes on the object layer ${quote(path)} are not walls`,
      "paint walls on a tile layer",
    );
  }
  return walls;
}

export function tileLayersHint(layers: readonly Layer[]): string {
  const paths = [...new Set(layers.filter(isTileLayer).map(({ path }) => quote(path)))];
  return paths.length === 0 ? "the map has no tile layers" : `walls can be the tile layer ${alternatives(paths)}`;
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
  throw new Fault(at, `no layer is called ${quote(name)}`, [meant, tileLayersHint(layers)].filter(Boolean).join(" "));
}
