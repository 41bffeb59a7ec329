import type { Point } from "@populace/content";
import { cos, DEGREE, sin } from "@populace/core";

/** Clockwise about (0, 0). Quarter turns are exact. */
export function turn([x, y]: Point, degrees: number): Point {
  const exact = degrees % 90 === 0 ? Math.round : (value: number) => value;
  const [cosine, sine] = [exact(cos(degrees * DEGREE)), exact(sin(degrees * DEGREE))];
  return [x * cosine - y * sine, x * sine + y * cosine];
}

/** x, y, width and height. */
export function boundsOf(outline: readonly Point[]): [number, number, number, number] {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of outline) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x), Math.max(bottom, y)];
  }
  return [left, top, right - left, bottom - top];
}

/** Whether the outline fills its bounding box. */
export function isUprightRectangle(outline: readonly Point[]): boolean {
  const isStraight = ([x, y]: Point, index: number): boolean => {
    const [nextX, nextY] = outline[(index + 1) % outline.length];
    return x === nextX || y === nextY;
  };
  return outline.length === 4 && outline.every(isStraight);
}

/** Whether a point is inside a polygon, by counting the edges to its right. */
export function encloses(outline: readonly Point[], x: number, y: number): boolean {
  let inside = false;
  for (const [index, [fromX, fromY]] of outline.entries()) {
    const [toX, toY] = outline[(index + 1) % outline.length];
    if (fromY > y !== toY > y && x < fromX + ((y - fromY) / (toY - fromY)) * (toX - fromX)) inside = !inside;
  }
  return inside;
}
