import { BODY_FIELDS } from "../../paths/path.js";
import { LEVEL_METRES } from "../../surface.js";
import { Box, type Floors } from "../floors.js";

/** The bodies that a search goes round. */
export class Blockers {
  /** As `packBodies` gives them. */
  private bodies: Float64Array = new Float64Array(0);
  private surface = 0;
  private radius = 0.5;

  get count(): number {
    return this.bodies.length / BODY_FIELDS;
  }

  set(bodies: Float64Array, surface: number, radius: number): void {
    this.bodies = bodies;
    this.surface = surface;
    this.radius = radius;
  }

  /** Whether one that stands at about a floor's height is on a line. One that the line leads away from is not, however near it starts. */
  block({ boxes }: Floors, floor: number, x: number, y: number, toX: number, toY: number): boolean {
    const { bodies } = this;
    const low = boxes[floor * Box.Fields + Box.Low] - LEVEL_METRES;
    const high = boxes[floor * Box.Fields + Box.High] + LEVEL_METRES;
    const dx = toX - x;
    const dy = toY - y;
    for (let at = 0; at < bodies.length; at += BODY_FIELDS) {
      const bodyX = bodies[at + 1] - x;
      const bodyY = bodies[at + 2] - y;
      const along = Math.min(1, (bodyX * dx + bodyY * dy) / (dx * dx + dy * dy));
      if (!(along > 0) || bodies[at] !== this.surface || bodies[at + 4] < low || bodies[at + 4] > high) continue;
      const reach = bodies[at + 3] + this.radius;
      const asideX = bodyX - along * dx;
      const asideY = bodyY - along * dy;
      if (asideX * asideX + asideY * asideY < reach * reach) return true;
    }
    return false;
  }
}
