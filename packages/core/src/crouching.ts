import { Component } from "./component.js";

/** Those who keep down. Beside low cover they can be neither seen nor shot across it, and see nothing across it themselves. */
export class Crouching extends Component {
  readonly savedAs = "crouching";
  /** Where each went down. Moving off stands it up. */
  readonly x: Float64Array = this.floats("x");
  readonly y: Float64Array = this.floats("y");
}
