import { length } from "@populace/core";
import type { CellCosts } from "../graph/cell-costs.js";
import type { Layer } from "../graph/graph.js";
import { NOT_BARE, WEIGHTED } from "../graph/layer.js";
import { surchargeAlong, sweepIsClear } from "../grid/sweep.js";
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

  /** Its length, and what weighted ground adds to that. */
  cost(tiles: Layer, costs: CellCosts): number {
    let total = this.length();
    for (let i = 1; i < this.count && tiles.weighted !== 0; i++) total += this.surcharge(tiles, costs, i - 1, i);
    return total;
  }

  /**
   * String pulling: a point is dropped if a body can go straight from the last one kept to the next, at no more cost. `tiles` is the
   * layer of size 1, whatever the size of the body.
   */
  pull(tiles: Layer, costs: CellCosts, radius: number): void {
    const { xs, ys, count } = this;
    let kept = 0;
    for (let i = 1; i < count; i++) {
      if (i + 1 < count && this.canSkip(tiles, costs, radius, kept, i)) continue;
      xs[++kept] = xs[i];
      ys[kept] = ys[i];
    }
    this.count = Math.min(count, kept + 1);
  }

  /** Whether a body can go straight from one of the points to (x, y), touching no cell of the mask's kinds. */
  sees({ grid, cells }: Layer, radius: number, point: number, x: number, y: number, mask = NOT_BARE): boolean {
    const fromX = this.xs[point];
    const fromY = this.ys[point];
    this.work += Work.Sweep + ((Math.abs(x - fromX) + Math.abs(y - fromY)) >> Work.SweptTilesShift);
    // A hair under the radius, so that a body resting against a wall can still set off along it.
    return sweepIsClear(grid, cells, mask, fromX, fromY, x, y, radius - 1e-6, 0);
  }

  private canSkip(tiles: Layer, costs: CellCosts, radius: number, kept: number, point: number): boolean {
    const { xs, ys } = this;
    const inX = xs[point] - xs[kept];
    const inY = ys[point] - ys[kept];
    const outX = xs[point + 1] - xs[point];
    const outY = ys[point + 1] - ys[point];
    if (inX * outY === inY * outX && inX * outX + inY * outY > 0) return true;
    if (this.sees(tiles, radius, kept, xs[point + 1], ys[point + 1])) return true;
    if (tiles.weighted === 0 || !this.sees(tiles, radius, kept, xs[point + 1], ys[point + 1], NOT_BARE & ~WEIGHTED))
      return false;
    const paid = this.surcharge(tiles, costs, kept, point) + this.surcharge(tiles, costs, point, point + 1);
    const saved = length(inX, inY) + length(outX, outY) - length(inX + outX, inY + outY);
    // A way that keeps off weighted ground goes on doing so.
    return paid > 0 && this.surcharge(tiles, costs, kept, point + 1) <= paid + saved;
  }

  private surcharge({ grid }: Layer, costs: CellCosts, from: number, to: number): number {
    const { xs, ys } = this;
    this.work += Work.Sweep + ((Math.abs(xs[to] - xs[from]) + Math.abs(ys[to] - ys[from])) >> Work.SweptTilesShift);
    return surchargeAlong(grid, grid.patterns, 0, costs.groundSurcharges(), [xs[from], ys[from], xs[to], ys[to]]);
  }
}
