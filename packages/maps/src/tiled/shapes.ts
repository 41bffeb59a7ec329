import { Fault, type Point } from "@populace/content";
import { cos, sin, TAU } from "@populace/core";
import { boundsOf, turn } from "../outline.js";
import { child, type Element, numberAt, numberFrom, PIXELS } from "./files/element.js";
import type { Extent } from "./layers.js";
import type { MapObject } from "./objects.js";
import { drawnAsObject, pictureSize } from "./tile-picture.js";

/** How a map's pixels become its grid's coordinates. */
export interface Frame {
  readonly tileSize: Point;
  readonly extent: Extent;
}

/** Where an object lies, in the grid's coordinates. */
export interface Shape {
  readonly centre: Point;
  /** Left out for a point, a line, and whatever is smaller than a tile. */
  readonly outline?: readonly Point[];
}

/** A polygon or, for a line, an open path. */
export interface Outline {
  readonly corners: readonly Point[];
  readonly isLine: boolean;
}

const ELLIPSE_CORNERS = 32;

export function shapeOf(object: MapObject, frame: Frame): Shape {
  const [{ corners, isLine }] = placedOutlines(object, [], frame);
  const outline = isLine ? corners.slice(0, 1) : corners;
  const [left, top, width, height] = boundsOf(outline);
  const centre: Point = [left + width / 2, top + height / 2];
  return Math.max(width, height) >= 1 && Math.min(width, height) > 0 ? { centre, outline } : { centre };
}

/**
 * An object's outlines in the grid's coordinates, however small. For a tile object they are `collision`, which is given
 * in the pixels of its tile's image, or the whole image if that is empty.
 */
export function placedOutlines(
  object: MapObject,
  collision: readonly Outline[],
  { tileSize, extent }: Frame,
): Outline[] {
  const { element, layer, tile } = object;
  const toGrid = ([x, y]: Point): Point => [
    (x + layer.offset[0]) / tileSize[0] - extent.x,
    (y + layer.offset[1]) / tileSize[1] - extent.y,
  ];
  if (tile === undefined) return [moved(outlineOf(element), toGrid)];
  const [draw, place] = [drawnAsObject(element, tile, collision.length > 0, tileSize), positionOf(element)];
  const outlines = collision.length > 0 ? collision : [wholePicture(pictureSize(tile, tileSize))];
  return outlines.map((outline) => moved(outline, (corner) => toGrid(place(draw(corner)))));
}

export function wholePicture([width, height]: Point): Outline {
  return { corners: rectangle(width, height), isLine: false };
}

export function moved({ corners, isLine }: Outline, move: (corner: Point) => Point): Outline {
  return { corners: corners.map(move), isLine };
}

/** The outline of a shape object, in the pixels of the layer or the tile that it is on. */
export function outlineOf(element: Element): Outline {
  return { corners: cornersOf(element).map(positionOf(element)), isLine: child(element, "polyline") !== undefined };
}

/** Whether a shape object has a size. Old versions of Tiled wrote a point as a rectangle of no size. */
export function hasExtent(element: Element): boolean {
  if (child(element, "text") !== undefined) return false;
  const [, , width, height] = boundsOf(cornersOf(element));
  return width > 0 || height > 0;
}

/** Turns a point about an object's position, by the object's rotation. */
function positionOf(element: Element): (corner: Point) => Point {
  const [x, y, rotation] = ["x", "y", "rotation"].map((name) => numberAt(element, name, PIXELS, 0));
  return (corner) => {
    const [right, down] = rotation === 0 ? corner : turn(corner, rotation);
    return [x + right, y + down];
  };
}

/** In pixels from the object's position, before its rotation. */
function cornersOf(element: Element): Point[] {
  const drawn = child(element, "polygon") ?? child(element, "polyline");
  if (drawn) return pointsOf(drawn);
  if (child(element, "point")) return [[0, 0]];
  const [width, height] = ["width", "height"].map((name) => numberAt(element, name, PIXELS, 0));
  if (child(element, "capsule")) return capsule(width, height);
  if (!child(element, "ellipse")) return rectangle(width, height);
  return Array.from({ length: ELLIPSE_CORNERS }, (_, index) => {
    const angle = (TAU * index) / ELLIPSE_CORNERS;
    return [(width / 2) * (1 + cos(angle)), (height / 2) * (1 + sin(angle))];
  });
}

/** A rectangle whose shorter sides are half circles. */
function capsule(width: number, height: number): Point[] {
  const radius = Math.min(width, height) / 2;
  return Array.from({ length: ELLIPSE_CORNERS }, (_, index) => {
    const angle = (TAU * (index + 0.5)) / ELLIPSE_CORNERS;
    const [x, y] = [radius * cos(angle), radius * sin(angle)];
    return [x + (x > 0 ? width - radius : radius), y + (y > 0 ? height - radius : radius)];
  });
}

function rectangle(width: number, height: number): Point[] {
  return [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
}

function pointsOf(line: Element): Point[] {
  const points = line.attribute("points");
  if (points === undefined) throw new Fault(line, `this ${line.name} has no "points"`);
  return points.text
    .trim()
    .split(/\s+/)
    .map((pair) => {
      const [x, y = ""] = pair.split(",");
      return [numberFrom({ ...points, text: x }, "x", PIXELS), numberFrom({ ...points, text: y }, "y", PIXELS)];
    });
}
