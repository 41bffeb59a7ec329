import { Component } from "../ecs/component.js";

/** Bodies that are descending to the floor, as on a rope. They neither walk nor collide until they land. */
export class Airborne extends Component {
  readonly savedAs = "airborne";
  /** Metres above the floor. The component is removed at touchdown. */
  readonly altitude: Float64Array = this.floats("altitude");
  /** Metres a second, downwards. */
  readonly speed: Float64Array = this.floats("speed");
}
