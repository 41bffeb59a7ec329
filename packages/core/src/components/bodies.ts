import { Component } from "../ecs/component.js";
import type { Entity } from "../ecs/handle.js";

export const DEFAULT_RADIUS = 0.35;
export const DEFAULT_SPEED = 4.5;
export const MAX_RADIUS = 4;
export const MAX_SPEED = 200;

/** A disc that walls and other living bodies stop. */
export class Bodies extends Component {
  readonly savedAs = "bodies";
  readonly radius: Float64Array = this.floats("radius");
  /** Top speed in m/s. At 0 the body never moves and cannot be pushed. */
  readonly speed: Float64Array = this.floats("speed");
  /** Velocity over the last tick. */
  readonly vx: Float64Array = this.floats("vx");
  readonly vy: Float64Array = this.floats("vy");
  /** 1 while it is up on things that can be climbed, which then do not stop it. */
  readonly climbing: Uint8Array = this.bytes("climbing");

  /** A cache: 0 when it must be computed again. */
  private largest = 0;

  /** How far a search for touching bodies must look. */
  get largestRadius(): number {
    if (this.largest === 0)
      for (const entity of this.members()) this.largest = Math.max(this.largest, this.radius[entity]);
    return this.largest;
  }

  /** Ranges are written from centre to centre for bodies of ordinary size. Larger ones add this, so that edges count. */
  extraReach(one: Entity, other: Entity): number {
    return this.has[other] ? Math.max(0, this.radius[one] + this.radius[other] - 2 * DEFAULT_RADIUS) : 0;
  }

  setRadius(entity: Entity, radius: number): void {
    if (this.largest > 0 && radius >= this.largest) this.largest = radius;
    else if (this.radius[entity] === this.largest) this.largest = 0;
    this.radius[entity] = radius;
  }

  protected override removed(entity: Entity): void {
    if (this.radius[entity] === this.largest) this.largest = 0;
  }
}
