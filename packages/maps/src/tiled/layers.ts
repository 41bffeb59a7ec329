import { Fault, LIMITS, type Point } from "@populace/content";
import { COUNT, child, children, type Element, isTrue, numberAt, PIXELS, WHOLE } from "./files/element.js";
import { TILED_LIMITS } from "./files/limits.js";
import type { Patch } from "./tile-ids.js";

/** A rectangle of Tiled's tiles. */
export interface Extent {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Layer {
  readonly element: Element;
  readonly name: string;
  /** With the names of its groups, as in `House/Walls`. */
  readonly path: string;
  readonly group: Layer | undefined;
  /** In pixels, its groups' offsets included. */
  readonly offset: Point;
  /** In tiles: what is left of the offset once `patches` are moved. */
  readonly remainder: Point;
  /** Moved by the offset, to the nearest whole tile. Only tile layers have any. */
  readonly patches: readonly Patch[];
}

const LAYER_ELEMENTS = ["layer", "objectgroup", "imagelayer", "group"];

/** From the bottom up, each group before what it holds. Hidden layers count: collision is often drawn on one. */
export function readLayers(map: Element, tileSize: Point): Layer[] {
  const layers: Layer[] = [];
  let tiles = 0;
  const visit = (parent: Element, group: Layer | undefined): void => {
    for (const element of parent.children.filter(({ name }) => LAYER_ELEMENTS.includes(name))) {
      const name = element.attribute("name")?.text ?? "";
      const [x, y] = ["offsetx", "offsety"].map(
        (key, axis) => numberAt(element, key, PIXELS, 0) + (group?.offset[axis] ?? 0),
      );
      const shift: Point = [nearestTile(x / tileSize[0]), nearestTile(y / tileSize[1])];
      const patches = element.name === "layer" ? readPatches(element, map, shift) : [];
      for (const { width, height } of patches) tiles += width * height;
      if (tiles > TILED_LIMITS.layerTiles) {
        const hint = `the limit is ${TILED_LIMITS.layerTiles} in all its layers`;
        throw new Fault(element, "this map has too many tiles", hint);
      }
      const layer: Layer = {
        element,
        name,
        path: group ? `${group.path}/${name}` : name,
        group,
        offset: [x, y],
        remainder: [x / tileSize[0] - shift[0], y / tileSize[1] - shift[1]],
        patches,
      };
      layers.push(layer);
      if (element.name === "group") visit(element, layer);
    }
  };
  visit(map, undefined);
  return layers;
}

/** Rounds halves towards zero: artists often shift a layer by half a tile for depth, which must not move its walls. */
export function nearestTile(tiles: number): number {
  return Math.sign(tiles) * Math.ceil(Math.abs(tiles) - 0.5) + 0;
}

function readPatches(layer: Element, map: Element, shift: Point): Patch[] {
  const data = child(layer, "data");
  if (data === undefined) return [];
  // Before layers had offsets they had a position in tiles, which Tiled still honours.
  const [shiftX, shiftY] = ["x", "y"].map((key, axis) => shift[axis] + numberAt(layer, key, WHOLE, 0));
  const chunks = children(data, "chunk");
  if (chunks.length === 0 && !isInfinite(map)) {
    return [{ x: shiftX, y: shiftY, ...sizeOf(layer.attribute("width") ? layer : map), data, holder: data }];
  }
  if (chunks.length === 0 && (data.children.length > 0 || data.content?.text.trim())) {
    throw new Fault(data, "these tiles are in no chunk", "an infinite map keeps its tiles in chunks");
  }
  return chunks.map((holder) => {
    const [x, y] = [numberAt(holder, "x", WHOLE) + shiftX, numberAt(holder, "y", WHOLE) + shiftY];
    return { x, y, ...sizeOf(holder), data, holder };
  });
}

export function isInfinite(map: Element): boolean {
  return isTrue(map.attribute("infinite"));
}

export function sizeOf(element: Element): { width: number; height: number } {
  const [width, height] = [numberAt(element, "width", COUNT), numberAt(element, "height", COUNT)];
  checkSize(width, height, element);
  return { width, height };
}

/** An infinite map is the box around all its chunks; its own width and height mean nothing. */
export function extentOf(map: Element, layers: readonly Layer[]): Extent {
  const patches = layers.flatMap((layer) => layer.patches);
  if (!isInfinite(map) || patches.length === 0) return { x: 0, y: 0, ...sizeOf(map) };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height, holder } of patches) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
    checkSize(right - left, bottom - top, holder);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function checkSize(width: number, height: number, element: Element): void {
  if (width <= LIMITS.mapSide && height <= LIMITS.mapSide) return;
  const hint = `this makes it ${width} by ${height} tiles, and the limit is ${LIMITS.mapSide} by ${LIMITS.mapSide}`;
  throw new Fault(element, "this map is too large", hint);
}
