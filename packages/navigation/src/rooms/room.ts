import type { Entity, Place } from "@populace/core";

/** A connected area of floor, bounded by walls and doorways. As a place, it is a bare spot near its middle. */
export interface Room extends Place {
  /** Its place in `Rooms.all()`. */
  readonly index: number;
  /** A positive whole number that names it across saves, and across edits to the map elsewhere. */
  readonly key: number;
  /** Square metres of walkable floor. Each part of a doorway counts for one of the rooms beside it. */
  readonly area: number;
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly exits: readonly Exit[];
}

/** As a place, it is the middle of the opening. */
export interface Exit extends Place {
  readonly to: Room;
  /** Where to stand just on this side, and just on the other, inside `to`. */
  readonly near: Place;
  readonly far: Place;
  /** The metres walked from `near` to `far`. */
  readonly crossing: number;
  /** Or `NO_ENTITY`. Each leaf of a double door is an exit. */
  readonly door: Entity;
}
