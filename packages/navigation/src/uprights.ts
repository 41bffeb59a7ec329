// How walls and fixtures, which stand on a floor and rise to some height, stop lines on any kind of surface.

import { type Entity, gap, NO_SURFACE, type Point3, placeAt } from "@populace/core";
import type { Fixtures } from "./grid/fixtures.js";
import { entryAlong, type Rectangle } from "./grid/rectangle.js";
import { OPEN_TOP_METRES, type Ray, STOREY_METRES } from "./surface.js";

/** From steeper above than this, one sees over a low fixture to whoever crouches behind it. */
const OVERLOOKING_SLOPE = 0.5;

export function looksDownOn(viewer: Point3, point: Point3): boolean {
  return viewer.z > point.z && viewer.z - point.z > OVERLOOKING_SLOPE * gap(viewer, point);
}

/** Whether a fixture is of a kind that stops the ray. */
export function stops(fixtures: Fixtures, fixture: Entity, ray: Ray): boolean {
  if (fixture === ray.ignored || !fixtures.isSolid(fixture) || (ray.isHigh && fixtures.openTop[fixture])) return false;
  return ray.isSight ? fixtures.opaque[fixture] === 1 : !fixtures.isShotOver(fixture);
}

/**
 * How far along a ray meets something that stands on a floor, and that it passes over from `enter` to `leave`; or Infinity.
 * Nothing rises through the floor above it.
 */
export function uprightEntry(ray: Ray, enter: number, leave: number, floor: number, isOpenTopped: boolean): number {
  const height = isOpenTopped ? OPEN_TOP_METRES : STOREY_METRES;
  if (ray.entryBetween(enter, leave, floor, floor + height) > 1) return Infinity;
  const middle = (enter + leave) / 2;
  const x = ray.fromX + (ray.toX - ray.fromX) * middle;
  const y = ray.fromY + (ray.toY - ray.fromY) * middle;
  const headroom = ray.ceilings?.headroomAt(placeAt(NO_SURFACE, x, y, floor)) ?? Infinity;
  return ray.entryBetween(enter, leave, floor, floor + Math.min(height, headroom));
}

/** Shortens a ray that meets a fixture's box. In the box's frame the ray goes from (x, y) by (dx, dy). */
export function castAtFixture(
  ray: Ray,
  fixtures: Fixtures,
  fixture: Entity,
  box: Rectangle,
  floor: number,
  x: number,
  y: number,
  dx: number,
  dy: number,
): void {
  let entry = entryAlong(box, 0, x, y, dx, dy);
  if (ray.ceilings && entry < ray.stoppedAt) {
    const leave = Math.max(entry, 1 - entryAlong(box, 0, x + dx, y + dy, -dx, -dy));
    entry = uprightEntry(ray, entry, leave, floor, fixtures.openTop[fixture] === 1);
  }
  if (entry >= ray.stoppedAt) return;
  ray.stoppedAt = entry;
  ray.struck = fixture;
}
