import { Fault, type Point } from "@populace/content";
import { child, choiceAt, type Element, numberAt, PIXELS, word } from "./files/element.js";
import type { Tile } from "./tilesets.js";

/** Takes a point in the pixels of a tile's picture to where Tiled draws it. */
export type Drawing = (point: Point) => Point;

const [FLIPPED_ACROSS, FLIPPED_DOWN, FLIPPED_DIAGONALLY] = [8, 4, 2];

const SIDES = ["width", "height"] as const;
const ALIGNMENTS = [
  ...["unspecified", "topleft", "top", "topright", "left"],
  ...["center", "right", "bottomleft", "bottom", "bottomright"],
];

/**
 * In pixels. In a collection of images each tile has its own size, and may be a part of its image. A size of 0, which
 * Tiled writes for an image that it could not load, counts as none.
 */
export function pictureSize(tile: Tile, tileSize: Point): Point {
  const [width, height] = SIDES.map(
    (side, axis) => ownSide(tile, side) || lengthAt(tile.tileset?.element, `tile${side}`) || tileSize[axis],
  );
  return [width, height];
}

/** From the bottom left corner of the tile's cell. A larger picture reaches up and to the right. */
export function drawnInCell(tile: Tile, tileSize: Point): Drawing {
  if (choiceAt(tile.tileset?.element, "tilerendersize", ["tile", "grid"]) === "grid")
    return drawn(tile, tileSize, tileSize);
  requireOwnSize(tile, tileSize);
  return drawn(tile, pictureSize(tile, tileSize), tileSize);
}

/** From the object's position, before its rotation. That is its bottom left corner, unless its tileset names another. */
export function drawnAsObject(object: Element, tile: Tile, forCollision: boolean, tileSize: Point): Drawing {
  const stated = SIDES.map((side) => numberAt(object, side, PIXELS, 0));
  if (forCollision || stated.includes(0)) requireOwnSize(tile, tileSize);
  if (forCollision) requireOrthogonalShapes(tile);
  const [width, height] = pictureSize(tile, tileSize).map((natural, axis) => stated[axis] || natural);
  const alignment = choiceAt(tile.tileset?.element, "objectalignment", ALIGNMENTS).replace("unspecified", "bottomleft");
  const left = -width * (alignment.endsWith("left") ? 0 : alignment.endsWith("right") ? 1 : 0.5);
  const bottom = height * (alignment.startsWith("top") ? 1 : alignment.startsWith("bottom") ? 0 : 0.5);
  const draw = drawn(tile, [width, height], tileSize);
  return (point) => {
    const [x, y] = draw(point);
    return [left + x, bottom + y];
  };
}

export function requireOrthogonalShapes({ tileset }: Tile): void {
  const orientation = tileset && child(tileset.element, "grid")?.attribute("orientation");
  if (orientation === undefined || word(orientation) !== "isometric") return;
  const hint = "set the tileset's Orientation to Orthogonal, and check its shapes";
  throw new Fault(orientation, "the collision shapes of an isometric tileset cannot be placed", hint);
}

/**
 * Fits the picture into a box, whose bottom left corner is (0, 0). The tileset's offset is scaled with the picture, but
 * is not flipped with it. A diagonal flip swaps the axes before the other flips, and keeps the box's corner in place.
 */
function drawn(tile: Tile, [boxWidth, boxHeight]: Point, tileSize: Point): Drawing {
  const tileset = tile.tileset?.element;
  const [width, height] = pictureSize(tile, tileSize);
  let [scaleX, scaleY] = [boxWidth / width, boxHeight / height];
  if (choiceAt(tileset, "fillmode", ["stretch", "preserve-aspect-fit"]) !== "stretch") {
    scaleX = scaleY = Math.min(scaleX, scaleY);
  }
  const offset = tileset && child(tileset, "tileoffset");
  const [offsetX, offsetY] = ["x", "y"].map((axis) => (offset ? numberAt(offset, axis, PIXELS, 0) : 0));
  const swaps = (tile.flips & FLIPPED_DIAGONALLY) !== 0;
  const centreX = offsetX * scaleX + (swaps ? boxHeight : boxWidth) / 2;
  const centreY = offsetY * scaleY - (swaps ? boxWidth : boxHeight) / 2;
  const [signX, signY] = [FLIPPED_ACROSS, FLIPPED_DOWN].map((flip) => (tile.flips & flip ? -1 : 1));
  return ([x, y]) => {
    const [across, down] = [(x - width / 2) * scaleX, (y - height / 2) * scaleY];
    return [snap(centreX + signX * (swaps ? down : across)), snap(centreY + signY * (swaps ? across : down))];
  };
}

/** Rounds away the error of scaling, which could move an edge that lies exactly on a tile's centre to either side. */
function snap(pixels: number): number {
  return Math.round(pixels * 2 ** 20) / 2 ** 20;
}

/** A collection gives only the size of its largest image. If that fits in a cell, so does this one. */
function requireOwnSize(tile: Tile, tileSize: Point): void {
  const image = tile.info && child(tile.info.element, "image");
  if (image === undefined || SIDES.every((side) => ownSide(tile, side) > 0)) return;
  if (pictureSize(tile, tileSize).every((length, axis) => length <= tileSize[axis])) return;
  const hint = "images are never opened: save the tileset again in Tiled, which writes their sizes";
  throw new Fault(image, "the size of this image is not given", hint);
}

function ownSide({ info }: Tile, side: string): number {
  return lengthAt(info?.element, side) || lengthAt(info && child(info.element, "image"), side);
}

function lengthAt(element: Element | undefined, name: string): number {
  return element === undefined ? 0 : Math.max(0, numberAt(element, name, PIXELS, 0));
}
