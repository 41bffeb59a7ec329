import { Component } from "./component.js";
import type { Entity } from "./handle.js";

/** In order, so that "past a state" is a comparison. `Invalid` is what an entity without vitals reads as. */
export const Life = { Invalid: 0, Alive: 1, Critical: 2, Dead: 3 } as const;
export type Life = (typeof Life)[keyof typeof Life];

export class Vitals extends Component {
  readonly health: Float64Array = this.floats();
  readonly maxHealth: Float64Array = this.floats();
  /** At or under this much health, a living thing is `Critical`. */
  readonly criticalHealth: Float64Array = this.floats();
  readonly life: Uint8Array = this.bytes();

  /** Whether it can think and move. What has no vitals cannot be hurt, and so always can. */
  canAct(entity: Entity): boolean {
    return this.life[entity] <= Life.Alive;
  }
}
