import { cos, sin, TAU } from "@populace/core";
import { boundsOf, type Point, turn } from "../outline.js";
import { locate } from "../yaml-node.js";
import { child, type Element, Fault, ID, numberAt, numberFrom, PIXELS, word } from "./element.js";
import type { Extent } from "./layers.js";
import type { MapObject } from "./objects.js";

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

const ELLIPSE_CORNERS = 32;

export function shapeOf(object: MapObject, frame: Frame): Shape {
  const outline = placedCorners(object, frame).slice(0, isLine(object) ? 1 : undefined);
  const [left, top, width, height] = boundsOf(outline);
  const centre: Point = [left + width / 2, top + height / 2];
  return Math.max(width, height) >= 1 && Math.min(width, height) > 0 ? { centre, outline } : { centre };
}

export function isLine({ element }: MapObject): boolean {
  return child(element, "polyline") !== undefined;
}

/** In the grid's coordinates, however small the object. */
export function placedCorners(object: MapObject, { tileSize, extent }: Frame): Point[] {
  const { element, layer } = object;
  const [x, y, rotation] = ["x", "y", "rotation"].map((name) => numberAt(element, name, PIXELS, 0));
  const place = (corner: Point): Point => {
    const [right, down] = turn(corner, rotation);
    return [
      (x + right + layer.offset[0]) / tileSize[0] - extent.x,
      (y + down + layer.offset[1]) / tileSize[1] - extent.y,
    ];
  };
  return cornersOf(object, tileSize).map(place);
}

/** In pixels from the object's position, before its rotation. */
function cornersOf(object: MapObject, tileSize: Point): Point[] {
  const { element } = object;
  if (numberAt(element, "gid", ID, 0) > 0) return tileCorners(object, tileSize);
  const drawn = child(element, "polygon") ?? child(element, "polyline");
  if (drawn) return pointsOf(drawn);
  if (child(element, "point")) return [[0, 0]];
  const [width, height] = ["width", "height"].map((name) => numberAt(element, name, PIXELS, 0));
  if (child(element, "capsule")) return capsule(width, height);
  if (!child(element, "ellipse")) return rectangle(0, 0, width, height);
  return Array.from({ length: ELLIPSE_CORNERS }, (_, index) => {
    const angle = (TAU * index) / ELLIPSE_CORNERS;
    return [(width / 2) * (1 + cos(angle)), (height / 2) * (1 + sin(angle))];
  });
}

/** A tile object hangs from its bottom left corner, unless its tileset names another. */
function tileCorners({ element, tileset }: MapObject, tileSize: Point): Point[] {
  const [width, height] = ["width", "height"].map((name, axis) => {
    const natural = tileset ? numberAt(tileset.element, `tile${name}`, PIXELS, tileSize[axis]) : tileSize[axis];
    return numberAt(element, name, PIXELS, 0) || natural;
  });
  const stated = word(tileset?.element.attribute("objectalignment"));
  const alignment = stated === "" || stated === "unspecified" ? "bottomleft" : stated;
  const across = alignment.endsWith("left") ? 0 : alignment.endsWith("right") ? 1 : 0.5;
  const down = alignment.startsWith("top") ? 0 : alignment.startsWith("bottom") ? 1 : 0.5;
  return rectangle(-across * width, -down * height, width, height);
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

function rectangle(left: number, top: number, width: number, height: number): Point[] {
  return [
    [left, top],
    [left + width, top],
    [left + width, top + height],
    [left, top + height],
  ];
}

function pointsOf(line: Element): Point[] {
  const points = line.attribute("points");
  if (points === undefined) throw new Fault(locate(line), `this ${line.name} has no "points"`);
  return points.text
    .trim()
    .split(/\s+/)
    .map((pair) => {
      const [x, y = ""] = pair.split(",");
      return [numberFrom({ ...points, text: x }, "x", PIXELS), numberFrom({ ...points, text: y }, "y", PIXELS)];
    });
}
