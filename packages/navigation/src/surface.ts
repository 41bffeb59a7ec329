// What a kind of walkable ground must answer. All coordinates are in the surface's frame: see `Place`.

import type { Area, Entity, Place, Point } from "@populace/core";
import type { AgentProfile } from "./barrier.js";
import type { Grid } from "./grid/grid.js";
import type { Ground } from "./ground.js";

/** What a worker knows of a surface: plain data over shared memory, for `isSolidAt`, `stepIsFree` and `sharedCollision` alone. */
export type SharedSurface = Grid;

/** Somewhere that bodies stand and walk, as it is at this moment. Only portals lead from one surface to another. */
export interface Surface {
  /** What a `Place` knows it by. */
  readonly index: number;
  readonly id: string;
  readonly bounds: Area;
  /** In square metres, walls and void included. */
  readonly size: number;
  readonly shared: SharedSurface;
  readonly collision: Collision;
  readonly occlusion: Occlusion;

  /** Undefined beyond the surface's edge. */
  groundAt(point: Point): Ground | undefined;
  /** Whether it is floor on which nothing solid is anchored. */
  isBare(point: Point): boolean;
  /** In serial order. */
  fixturesAt(point: Point): readonly Entity[];
  /** A number for the patch of floor, big enough for about one body, that holds the point. */
  patchAt(point: Point): number;
  /** Whether `test` holds at the middle of any patch of floor in or near the area. */
  someFloor(area: Area, test: (point: Point) => boolean): boolean;
  /** A spot on each bare patch in the area where a body of that radius fits. */
  spotsIn(area: Area, radius: number): Place[];
  /** Up to `count` such spots from all over the surface. Equal seeds give equal spots. */
  sampleSpots(count: number, radius: number, seed: number): Place[];
  /** Starts a walk outwards from a point, which ends any earlier one. The rival gets about as the agent does. */
  walkFrom(start: Point, agent: AgentProfile, rival?: Point): SpotWalk;
}

/** The spots of one surface in order of the walk to them. The agent opens doors and climbs, but neither pries nor smashes. */
export interface SpotWalk {
  /** The spot that `next` last gave. */
  readonly spot: Place;
  /** Moves on to the next nearest spot, unless that is a longer walk than so many metres, or than `LONGEST_WALK_METRES`. */
  next(metres: number): boolean;
  /** Whether the agent can stay at the spot without being in a doorway or on a table. */
  isStandingRoom(): boolean;
  isRivalNearer(): boolean;
}

export const LONGEST_WALK_METRES = 60;

/** A body as collision sees it. Moving one changes its fields. */
export class Mover {
  x = 0.5;
  y = 0.5;
  radius = 0.5;
  /** Whether it is up on things that can be climbed, which then do not stop it. */
  climbing = false;
}

/** What stops bodies, as far as any thread can tell. */
export interface SharedCollision {
  /** Moves a body by a step, sliding along whatever it meets. */
  slide(body: Mover, dx: number, dy: number): void;
  /** Whether something that can be climbed is within `reach` of the body's centre. */
  isByClimbable(body: Mover, reach: number): boolean;
  /** Whether a disc can go straight between two points. With `wallsOnly`, nothing anchored stops it. */
  isClear(from: Point, toX: number, toY: number, radius: number, wallsOnly?: boolean): boolean;
  /** False only if nothing solid is anchored within `margin` of a short step. */
  mayMeetFixture(from: Point, dx: number, dy: number, margin: number): boolean;
}

/** What stops bodies, and which entity it is. */
export interface Collision extends SharedCollision {
  /** Moves a body to the nearest point where it fits. With no such point, it stays. */
  depenetrate(body: Mover): void;
  fits(point: Point, radius: number): boolean;
  /** The first anchored entity squarely in the way of a short step. One that is only grazed is not. */
  fixtureAhead(body: Mover, dx: number, dy: number): Entity;
  /** An anchored entity that the body overlaps. */
  fixtureTouched(body: Mover): Entity;
  /** From a point to the shape of an entity that is anchored on this surface. */
  distanceTo(fixture: Entity, point: Point): number;
}

/** A line being cast. Each surface that it passes over may shorten it. */
export class Ray {
  fromX = 0.5;
  fromY = 0.5;
  toX = 0.5;
  toY = 0.5;
  /** Sight is stopped by what is opaque, and anything else by what is not shot over. */
  isSight = false;
  /** Whether it passes over what is open-topped. */
  isHigh = false;
  ignored: Entity = 0;
  /** How far along it is stopped, from 0 to 1, or Infinity; and the anchored entity that stops it, if one does. */
  stoppedAt = Infinity;
  struck: Entity = 0;
}

/** Collects what may block lines from one point. */
export interface ShadowCaster {
  /** A rectangle, by its middle, its size, and the direction of its width. Only a wall is sure to block. */
  addBox(x: number, y: number, width: number, height: number, cos: number, sin: number, isWall: boolean): void;
}

/** What stops sight and shots. Walls do, and void does not. */
export interface Occlusion {
  cast(ray: Ray): void;
  /** Covers all that could stop a ray within the area with rectangles. */
  castShadows(caster: ShadowCaster, area: Area): void;
  /** Whether a low fixture beside a point lies towards another, within `LOW_COVER_COSINE`. */
  hasLowCover(point: Point, towards: Point): boolean;
  /** Whether the eye is inside an anchored entity, or `sees` a point just outside one of the sides that face it. */
  seesFixture(fixture: Entity, eye: Point, sees: (place: Place) => boolean): boolean;
}

/** Low cover shields 60° to each side. */
export const LOW_COVER_COSINE = 0.5;
