import { clamp, length } from "@populace/core";
import type { Rectangle } from "./rectangle.js";

/** Overlaps smaller than this are rounding, not contact. */
export const SKIN = 1e-7;
const MAX_PUSHES = 6;

/** A disc being pushed out of rectangles, in tile coordinates. A subclass says which rectangles are solid. */
export abstract class Disc {
  x = 0;
  y = 0;
  radius = 0;

  private depth = 0;
  private pushX = 0;
  private pushY = 0;

  /**
   * Pushes the disc clear, and returns whether that worked: it does not in a gap too narrow, or from inside a solid.
   * The deepest overlap goes first, so the seam between two wall tiles is never mistaken for a corner.
   */
  settle(): boolean {
    for (let push = 0; push <= MAX_PUSHES; push++) {
      this.depth = SKIN;
      this.collideWithSolids();
      if (this.depth === SKIN) return true;
      if (this.depth >= this.radius) return false;
      this.x += this.pushX;
      this.y += this.pushY;
    }
    return false;
  }

  /** Calls `collide` with each solid rectangle that the disc may touch. */
  protected abstract collideWithSolids(): void;

  /** The shape is given within its tile. It may be one that a smaller disc about the same centre must clear. */
  protected collide(tileX: number, tileY: number, shape: Rectangle, radius = this.radius): void {
    const dx = this.x - clamp(this.x, tileX + shape.left, tileX + shape.right);
    const dy = this.y - clamp(this.y, tileY + shape.top, tileY + shape.bottom);
    const distance = length(dx, dy);
    const depth = distance === 0 ? this.radius : radius - distance;
    if (depth > this.depth) {
      this.depth = depth;
      this.pushX = (dx / distance) * depth;
      this.pushY = (dy / distance) * depth;
    }
  }
}
