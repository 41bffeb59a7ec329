import { FLOOR, type Tiles, VOID } from "@populace/content";
import type { Point } from "../../outline.js";
import type { Extent } from "../layers.js";

export const WALL = "#";

/** A grid being painted, layer over layer. It starts as floor. */
export class Canvas implements Tiles {
  readonly width: number;
  readonly height: number;
  readonly palette = [VOID, FLOOR];
  tiles: Uint8Array | Uint16Array;

  constructor({ width, height }: Pick<Extent, "width" | "height">) {
    this.width = width;
    this.height = height;
    this.tiles = new Uint8Array(this.width * this.height).fill(this.ink(FLOOR));
  }

  /** The character's index in the palette. */
  ink(character: string): number {
    if (!this.palette.includes(character)) this.palette.push(character);
    if (this.palette.length > 256 && this.tiles instanceof Uint8Array) this.tiles = Uint16Array.from(this.tiles);
    return this.palette.indexOf(character);
  }

  /** Undefined off the map. */
  at([x, y]: Point): string | undefined {
    const inside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return inside ? this.palette[this.tiles[Math.floor(y) * this.width + Math.floor(x)]] : undefined;
  }

  set([x, y]: Point, character: string): void {
    const ink = this.ink(character);
    this.tiles[Math.floor(y) * this.width + Math.floor(x)] = ink;
  }

  /** Fills the part of a rectangle of whole tiles that is on the map, and returns the area of that part. */
  fill(x: number, y: number, width: number, height: number, ink: number): number {
    const [left, right] = [Math.max(x, 0), Math.min(x + width, this.width)];
    const [top, bottom] = [Math.max(y, 0), Math.min(y + height, this.height)];
    if (left >= right || top >= bottom) return 0;
    for (let row = top; row < bottom; row++) this.tiles.fill(ink, row * this.width + left, row * this.width + right);
    return (right - left) * (bottom - top);
  }
}
