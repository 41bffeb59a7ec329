import { Component } from "./component.js";
import type { Entity } from "./handle.js";
import { length } from "./maths.js";

/** Where an entity is, in world coordinates. */
export class Transforms extends Component {
  readonly savedAs = "transforms";
  readonly x: Float64Array = this.floats("x");
  readonly y: Float64Array = this.floats("y");
  /** Radians from +x towards +y: clockwise on a screen. */
  readonly facing: Float64Array = this.floats("facing");
  /** The index of the grid that it stands on, or -1. */
  readonly grid: Int32Array = this.integers("grid");

  distance(from: Entity, to: Entity): number {
    return length(this.x[to] - this.x[from], this.y[to] - this.y[from]);
  }
}
