import { Component } from "./component.js";

export const DEFAULT_RADIUS = 0.35;
export const DEFAULT_SPEED = 4.5;
export const MAX_RADIUS = 4;
export const MAX_SPEED = 200;

/** A disc that walls and other living bodies stop. */
export class Bodies extends Component {
  readonly radius: Float64Array = this.floats();
  /** Top speed in m/s. At 0 the body never moves and cannot be pushed. */
  readonly speed: Float64Array = this.floats();
  /** Velocity over the last tick. */
  readonly vx: Float64Array = this.floats();
  readonly vy: Float64Array = this.floats();
}
