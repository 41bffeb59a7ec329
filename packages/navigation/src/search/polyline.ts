import { length } from "@populace/core";
import type { Layer } from "../graph/graph.js";
import { NOT_BARE } from "../graph/layer.js";
import { sweepIsClear } from "../grid/sweep.js";
import { doubled } from "./open-list.js";
import { Work } from "./work.js";

/** Points on one grid, in tile coordinates, which can be pulled taut. */
export class Polyline {
  xs: Float64Array = new Float64Array(256);
  ys: Float64Array = new Float64Array(256);
  count = 0;
  work = 0;

  add(x: number, y: number): void {
    const { count } = this;
    if (count > 0 && this.xs[count - 1] === x && this.ys[count - 1] === y) return;
    if (count === this.xs.length) {
      this.xs = doubled(this.xs);
      this.ys = doubled(this.ys);
    }
    this.xs[count] = x;
    this.ys[count] = y;
    this.count++;
  }

  length(): number {
    const { xs, ys } = this;
    let total = 0;
    for (let i = 1; i < this.count; i++) total += length(xs[i] - xs[i - 1], ys[i] - ys[i - 1]);
    return total;
  }

  /**
   * String pulling: a point is dropped if a body can go straight from the last one kept to the next. `tiles` is the layer
   * of size 1, whatever the size of the body.
   */
  pull(tiles: Layer, radius: number): void {
    const { xs, ys, count } = this;
    let kept = 0;
    for (let i = 1; i < count; i++) {
      if (i + 1 < count && this.canSkip(tiles, radius, kept, i)) continue;
      xs[++kept] = xs[i];
      ys[kept] = ys[i];
    }
    this.count = Math.min(count, kept + 1);
  }

  /** Whether a body can go straight from one of the points to (x, y). */
  sees({ grid, cells }: Layer, radius: number, point: number, x: number, y: number): boolean {
    const fromX = this.xs[point];
    const fromY = this.ys[point];
    this.work += Work.Sweep + ((Math.abs(x - fromX) + Math.abs(y - fromY)) >> Work.SweptTilesShift);
    // A hair under the radius, so that a body resting against a wall can still set off along it.
    return sweepIsClear(grid, cells, NOT_BARE, fromX, fromY, x, y, radius - 1e-6);
  }

  private canSkip(tiles: Layer, radius: number, kept: number, point: number): boolean {
    const { xs, ys } = this;
    const inX = xs[point] - xs[kept];
    const inY = ys[point] - ys[kept];
    const outX = xs[point + 1] - xs[point];
    const outY = ys[point + 1] - ys[point];
    if (inX * outY === inY * outX && inX * outX + inY * outY > 0) return true;
    return this.sees(tiles, radius, kept, xs[point + 1], ys[point + 1]);
  }
}
