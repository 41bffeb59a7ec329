import { Component } from "../ecs/component.js";

/** Those on their way down to the spot where they stand. Aloft, a body neither walks nor is in anyone's way. */
export class Airborne extends Component {
  readonly savedAs = "airborne";
  /** Metres above the floor. The component is removed at touchdown. */
  readonly altitude: Float64Array = this.floats("altitude");
  /** Metres a second, downwards. */
  readonly speed: Float64Array = this.floats("speed");
}
