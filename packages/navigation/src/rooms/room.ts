import type { Entity, Place } from "@populace/core";
import type { Portal } from "../graph/graph.js";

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
  /** If it leads through one. A portal that is one-way is an exit only at its start. */
  readonly portal: Portal | undefined;
}

/** Bare floor beside an obstacle. */
export interface CoverSpot extends Place {
  /** The unit vector to the obstacle. */
  readonly towardX: number;
  readonly towardY: number;
  readonly low: boolean;
  /** For tall cover: the one or two bare spots beside it from which to shoot past the edge. Doors count as open. */
  readonly sides: readonly Place[];
}

/** More than a surface can have. */
export const KEYS_PER_SURFACE = 2 ** 24;

/** A room as `Rooms` is handed it, to be numbered and given the exits that lead through portals. */
export interface PlannedRoom extends Room {
  index: number;
  exits: Exit[];
}

export interface Entrance {
  readonly room: PlannedRoom;
  readonly door: Entity;
}

/** The rooms of one surface, with the exits between them. */
export interface RoomPlan {
  readonly rooms: readonly PlannedRoom[];
  /** Takes in what has changed since the last call. All else is as of that call. */
  update(): void;
  /** A doorway, or floor under a fixture, gives a room beside it. Walls and void give none. */
  at(place: Place): PlannedRoom | undefined;
  /** For the end of a portal: its room, unless something other than a door stands there, and that door. */
  entranceAt(place: Place): Entrance | undefined;
  coverAt(place: Place): readonly CoverSpot[];
  /** These two take one of `rooms`. */
  coverIn(room: Room): readonly CoverSpot[];
  outlineOf(room: Room): [from: Place, to: Place][];
}
