import type { Entity } from "../ecs/handle.js";
import type { World } from "../ecs/world.js";
import type { Point3 } from "../space/place.js";

/** x, y, width and height, in world coordinates. */
export type Area = readonly [number, number, number, number];

/** What a shape means. A client picks the colour. */
export type Tone =
  "free" | "blocked" | "costly" | "void" | "link" | "route" | "interest" | "danger" | "chosen" | "info";

/** Something to draw over the map. `points` is x, y, x, y… in world coordinates, and `entity` a public id. */
export interface Shape {
  /** `dots` marks each point, `line` joins them in order, `polygon` also closes, and `label` writes at the one. */
  readonly kind: "dots" | "line" | "polygon" | "label";
  readonly tone: Tone;
  readonly points: readonly number[];
  /** The height of each point, or one for all. Without it, the shape lies at its entity's height, or else at 0. */
  readonly heights?: readonly number[];
  readonly entity?: number;
  readonly text?: string;
  /** From 0 to 1, for shading. */
  readonly value?: number;
}

/** The `points` and `heights` of a shape through these places. */
export function through(...places: readonly Point3[]): Pick<Shape, "points" | "heights"> {
  return { points: places.flatMap(({ x, y }) => [x, y]), heights: places.map(({ z }) => z) };
}

export interface Overlay {
  readonly view: string;
  readonly shapes: readonly Shape[];
  /** True when the area held more shapes than one overlay may carry. */
  readonly truncated: boolean;
}

/** A debug toggle. Drawing never changes the world. */
export interface DebugView {
  readonly name: string;
  /** The heading that it is listed under. Those of `pathfinding` are also the modes of that command. */
  readonly group?: string;
  /** Whether it draws for the entities that it is given, and so can be limited to one. */
  readonly perEntity?: boolean;
  readonly summary: string;
  /** For a view that seldom changes: a number that changes whenever the drawing would. */
  revision?(world: World): number;
  /** Shapes are taken only until the overlay is full. `entities` are those to draw for: in the area, or asked for. */
  draw(world: World, area: Area, entities: readonly Entity[]): Iterable<Shape>;
}
