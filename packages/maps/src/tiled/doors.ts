import type { Diagnostics, Point } from "@populace/content";
import { boundsOf, encloses } from "../outline.js";
import type { MapObject } from "./objects.js";
import { property, truthOf } from "./properties.js";
import type { Shape } from "./shapes.js";
import type { Canvas } from "./walls/canvas.js";

/** Wider than any doorway. It keeps a stray shape from making doors of a whole map. */
const WIDEST_DOOR = 64;

/** Makes a door of each tile whose centre the shape covers or, if there is none, of the tile under its own centre. */
export function placeDoor(door: MapObject, shape: Shape, canvas: Canvas, diagnostics: Diagnostics): Point[] {
  const [, , width, height] = boundsOf(shape.outline ?? [shape.centre]);
  if (Math.max(width, height) > WIDEST_DOOR) {
    diagnostics.warn(
      door.element,
      "this door is too large, and is left out",
      `the limit is ${WIDEST_DOOR} tiles a side`,
    );
    return [];
  }
  const tiles = tilesUnder(shape).filter((tile) => canvas.at(tile) !== undefined);
  if (tiles.length === 0) diagnostics.warn(door.element, "this door is off the map, and is left out");
  const isLocked = truthOf(property(door.properties, "locked"), diagnostics);
  for (const tile of tiles) canvas.set(tile, isLocked ? "L" : "+");
  return tiles;
}

function tilesUnder({ centre, outline }: Shape): Point[] {
  const [left, top, width, height] = boundsOf(outline ?? [centre]);
  const covered: Point[] = [];
  for (let y = Math.floor(top); y < top + height; y++) {
    for (let x = Math.floor(left); x < left + width; x++) {
      if (outline && encloses(outline, x + 0.5, y + 0.5)) covered.push([x, y]);
    }
  }
  if (covered.length > 0) return covered;
  // A door is often drawn thinner than a tile, along the middle of its longer side.
  const [x, y] = centre.map(Math.floor);
  const [start, length] = width >= height ? [left, width] : [top, height];
  for (let along = Math.round(start); along < Math.round(start + length); along++) {
    covered.push(width >= height ? [along, y] : [x, along]);
  }
  return outline && covered.length > 0 ? covered : [[x, y]];
}
