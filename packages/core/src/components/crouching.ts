import { Component } from "../ecs/component.js";

/** Bodies that are crouching. Beside low cover they can be neither seen nor shot across it, and see nothing across it themselves. */
export class Crouching extends Component {
  readonly savedAs = "crouching";
  /** Where each crouched. Moving away from there stands it up. */
  readonly x: Float64Array = this.floats("x");
  readonly y: Float64Array = this.floats("y");
}
