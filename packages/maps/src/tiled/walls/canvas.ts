import { FLOOR, type Point, TileBuffer } from "@populace/content";
import type { Extent } from "../layers.js";

/** A grid that is being painted, layer over layer. It starts as floor. */
export class Canvas extends TileBuffer {
  constructor({ width, height }: Pick<Extent, "width" | "height">) {
    super(width, height);
    this.tiles.fill(this.indexOf(FLOOR));
  }

  /** Undefined off the map. */
  at([x, y]: Point): string | undefined {
    const inside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return inside ? this.palette[this.tiles[Math.floor(y) * this.width + Math.floor(x)]] : undefined;
  }

  set([x, y]: Point, character: string): void {
    const paletteIndex = this.indexOf(character);
    this.tiles[Math.floor(y) * this.width + Math.floor(x)] = paletteIndex;
  }

  /** Fills the part of a rectangle of whole tiles that is on the map, and returns the area of that part. */
  fill(x: number, y: number, width: number, height: number, paletteIndex: number): number {
    const [left, right] = [Math.max(x, 0), Math.min(x + width, this.width)];
    const [top, bottom] = [Math.max(y, 0), Math.min(y + height, this.height)];
    if (left >= right || top >= bottom) return 0;
    for (let row = top; row < bottom; row++)
      this.tiles.fill(paletteIndex, row * this.width + left, row * this.width + right);
    return (right - left) * (bottom - top);
  }
}
