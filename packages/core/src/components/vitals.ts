import { CommandError } from "../definitions/command.js";
import { Component } from "../ecs/component.js";
import type { Entity } from "../ecs/handle.js";

/** In order, so that "past a state" is a comparison. `Invalid` is what an entity without vitals reads as. */
export const Life = { Invalid: 0, Alive: 1, Critical: 2, Dead: 3 } as const;
export type Life = (typeof Life)[keyof typeof Life];

export class Vitals extends Component {
  readonly savedAs = "vitals";
  readonly health: Float64Array = this.floats("health");
  readonly maxHealth: Float64Array = this.floats("maxHealth");
  /** At or under this much health, a living thing is `Critical`. */
  readonly criticalHealth: Float64Array = this.floats("criticalHealth");
  readonly life: Uint8Array = this.bytes("life");

  /** Whether it can think and move. What has no vitals cannot be hurt, and so always can. */
  canAct(entity: Entity): boolean {
    return this.life[entity] <= Life.Alive;
  }

  /** For a command that the entity is to carry out. */
  refuseIfDown(entity: Entity): void {
    if (this.canAct(entity)) return;
    throw new CommandError(`${this.world.label(entity)} is ${this.life[entity] === Life.Dead ? "dead" : "critical"}`);
  }
}
