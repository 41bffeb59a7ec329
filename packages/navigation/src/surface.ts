// What a kind of walkable ground must answer. All coordinates are in the surface's frame: see `Place`.

import type { Area, Entity, Place, Point, Point3 } from "@populace/core";
import type { AgentProfile } from "./barrier.js";
import type { Grid } from "./grid/grid.js";
import type { Ground } from "./ground.js";
import type { SharedMesh } from "./mesh/polygon-table.js";

/** What a worker knows of a surface: plain data over shared memory, for `sharedCollision` alone. */
export type SharedSurface = Grid | SharedMesh;

/** Somewhere that bodies stand and walk, as it is at this moment. Only portals lead from one surface to another. */
export interface Surface {
  /** What a `Place` knows it by. */
  readonly index: number;
  readonly id: string;
  readonly bounds: Area;
  /** The height of its floor, if that is the same everywhere. */
  readonly level: number | undefined;
  /** In square metres, walls and void included. */
  readonly size: number;
  readonly shared: SharedSurface;
  readonly collision: Collision;
  readonly occlusion: Occlusion;

  /** The heights at which it has floor, wall or void at a point of the plane, lowest first. */
  heightsAt(point: Point): readonly number[];
  /** The point itself, at the height of the floor that is nearest to it. Beyond the edge it keeps its own height. */
  project(point: Point3): Place;
  /** As `project`, but a point too near a wall for the surface to hold it is moved to where it does. */
  snap(point: Point3): Place;
  /** As `project`, but on the floor that a walk from a place towards the point would lead to. */
  beside(from: Point3, x: number, y: number): Place;
  /** Undefined beyond the surface's edge. */
  groundAt(point: Point3): Ground | undefined;
  /** Whether it is floor, of any kind of ground, on which nothing solid is anchored. */
  isBare(point: Point3): boolean;
  /** In serial order. */
  fixturesAt(point: Point3): readonly Entity[];
  /** A number for the patch of floor, big enough for about one body, that holds the point. */
  patchAt(point: Point3): number;
  /** Whether `test` holds at the middle of any patch of floor in or near the area. */
  someFloor(area: Area, test: (place: Place) => boolean): boolean;
  /** A spot on each bare patch in the area where a body of that radius fits. */
  spotsIn(area: Area, radius: number): Place[];
  /** Up to `count` such spots from all over the surface. Equal seeds give equal spots. */
  sampleSpots(count: number, radius: number, seed: number): Place[];
  /** Starts a walk outwards from a point, which ends any earlier one. The rival gets about as the agent does. */
  walkFrom(start: Point3, agent: AgentProfile, rival?: Point3): SpotWalk;
}

/** The spots of one surface in order of the walk to them. The agent opens doors and climbs, but neither pries nor smashes. */
export interface SpotWalk {
  /** The spot that `next` last gave. */
  readonly spot: Place;
  /** The metres to it. */
  readonly walked: number;
  /** Moves on to the next nearest spot, unless that is a longer walk than so many metres, or than `LONGEST_WALK_METRES`. */
  next(metres: number): boolean;
  /** Whether the agent can stay at the spot without being in a doorway, on a table or on ground that it keeps off. */
  isStandingRoom(): boolean;
  isRivalNearer(): boolean;
}

export const LONGEST_WALK_METRES = 60;
/** A prime above any surface's count of tiles or cells, so that steps of it visit every one, each far from the last. */
export const SAMPLING_STRIDE = 2_654_435_761;

/** A body as collision sees it. Moving one changes its fields. */
export class Mover {
  x = 0.5;
  y = 0.5;
  z = 0.5;
  radius = 0.5;
  /** Whether it is up on things that can be climbed, which then do not stop it. */
  climbing = false;
  /** The kinds of ground that stop it, as a mask; or `FLIES`. */
  barred = 0;
}

/** What stops bodies, as far as any thread can tell. */
export interface SharedCollision {
  /**
   * Moves a body by a step, sliding along whatever it meets. Barred ground stops its disc as a wall does, but does not push
   * it: one that overlaps such ground gets no nearer, and one that has its centre there is not stopped by any.
   */
  slide(body: Mover, dx: number, dy: number): void;
  /** A quick test: true only if nothing solid, and no kind of ground that could be barred, is near a short step. */
  stepIsFree(body: Mover, dx: number, dy: number): boolean;
  /** Whether a body could not have its centre at a point, even if it had no width. */
  isSolidAt(x: number, y: number, z: number, barred?: number): boolean;
  /** The index in `GroundKinds` of what lies at a point: 0 for plain floor, and where there is no floor. */
  groundKindAt(x: number, y: number, z: number): number;
  /** Sets a body's z, after a short step, to the height of the floor under it. */
  land(body: Mover): void;
  /** Whether something that can be climbed is within `reach` of the body's centre. */
  isByClimbable(body: Mover, reach: number): boolean;
  /**
   * Whether a disc can go straight between two points, and so ends on the floor that is at `toZ`. With NaN for that, any floor
   * will do. With `wallsOnly`, nothing anchored stops it. `barred` is as in `Mover`, but stops even a disc that starts there.
   */
  isClear(
    from: Point3,
    toX: number,
    toY: number,
    toZ: number,
    radius: number,
    wallsOnly?: boolean,
    barred?: number,
  ): boolean;
  /** False only if nothing solid is anchored within `margin` of a short step. */
  mayMeetFixture(from: Point3, dx: number, dy: number, margin: number): boolean;
}

/** What stops bodies, and which entity it is. */
export interface Collision extends SharedCollision {
  /** Moves a body to the nearest point where it fits. With no such point, it stays. */
  depenetrate(body: Mover): void;
  /** The length of a straight walk, with each part of it multiplied by the cost of its kind of ground. `costs` is by kind. */
  costAlong(from: Point3, toX: number, toY: number, costs: readonly number[]): number;
  fits(point: Point3, radius: number): boolean;
  /** The first anchored entity squarely in the way of a short step. One that is only grazed is not. */
  fixtureAhead(body: Mover, dx: number, dy: number): Entity;
  /** An anchored entity that the body overlaps. */
  fixtureTouched(body: Mover): Entity;
  /** From a point to the shape of an entity that is anchored on this surface. */
  distanceTo(fixture: Entity, point: Point3): number;
}

/** What lies above a place. */
export interface Ceilings {
  /** The metres from a place up to the lowest floor or ceiling over it, or Infinity. */
  headroomAt(place: Place): number;
}

/** A line being cast, at its true heights. Each surface that it passes may shorten it. */
export class Ray {
  fromX = 0.5;
  fromY = 0.5;
  fromZ = 0.5;
  toX = 0.5;
  toY = 0.5;
  toZ = 0.5;
  /** Sight is stopped by what is opaque, and anything else by what is not shot over. */
  isSight = false;
  /** Whether it passes over what is open-topped. */
  isHigh = false;
  ignored: Entity = 0;
  /** Those of all surfaces. Undefined in a flat world, where the line's heights do not matter. */
  ceilings: Ceilings | undefined = undefined;
  /** How far along it is stopped, from 0 to 1, or Infinity; and the anchored entity that stops it, if one does. */
  stoppedAt = Infinity;
  struck: Entity = 0;

  /** Of its part from `enter` to `leave`, how far along it first lies between two heights; Infinity if it never does. */
  entryBetween(enter: number, leave: number, low: number, high: number): number {
    const rise = this.toZ - this.fromZ;
    if (rise === 0) return this.fromZ >= low && this.fromZ <= high ? enter : Infinity;
    const first = Math.max(enter, ((rise > 0 ? low : high) - this.fromZ) / rise);
    return first <= Math.min(leave, ((rise > 0 ? high : low) - this.fromZ) / rise) ? first : Infinity;
  }
}

/** Collects what may block lines from one point. */
export interface ShadowCaster {
  /** The height of the floor under both ends of the lines. */
  readonly z: number;
  /** Says that rectangles cannot tell what blocks them. */
  giveUp(): void;
  /** A rectangle, by its middle, its size, and the direction of its width. Only a wall is sure to block. */
  addBox(x: number, y: number, width: number, height: number, cos: number, sin: number, isWall: boolean): void;
}

/** What stops sight and shots. Walls and floors do, and void does not. */
export interface Occlusion extends Ceilings {
  cast(ray: Ray): void;
  /** Covers all that could stop a ray within the area with rectangles. */
  castShadows(caster: ShadowCaster, area: Area): void;
  /** Whether something low hides one who crouches at a point from one who stands at another. */
  hasLowCover(point: Point3, towards: Point3): boolean;
  /** Whether the eye is inside an anchored entity, or `sees` a point just outside one of the sides that face it. */
  seesFixture(fixture: Entity, eye: Point3, sees: (place: Place) => boolean): boolean;
}

/** Low cover shields 60° to each side. */
export const LOW_COVER_COSINE = 0.5;

/** A body's eyes are at this share of its height, which is this unless the ceiling is lower. */
export const EYE_SHARE = 5 / 6;
export const BODY_METRES = 1.8;
/** How high a grid's walls and any fixtures rise, unless there is a floor above them. Open-topped ones stop lower. */
export const STOREY_METRES = 3;
export const OPEN_TOP_METRES = 2;

/** A point with a height means the floor that is nearest in height, if one is this near. */
export const FLOOR_REACH_METRES = 2;
/** Floors that differ in height by more than this are different floors. */
export const LEVEL_METRES = 1;
