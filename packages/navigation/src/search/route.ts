import { length } from "@populace/core";
import type { Endpoint, Graph } from "../graph/graph.js";
import { NOT_BARE } from "../graph/layer.js";
import { type Link, splitPattern } from "../graph/links.js";
import { type Grid, tileAt, worldX, worldY } from "../grid/grid.js";
import { sweepIsClear } from "../grid/sweep.js";
import { LINKED } from "./search.js";
import type { SearchNodes } from "./search-nodes.js";

/** Turns a finished search into a smooth path. */
export class Route {
  /** The path's length, then its points. */
  private output: number[] = [];
  /** The leg being gathered, which lies on one grid, in tile coordinates. */
  private readonly xs: number[] = [];
  private readonly ys: number[] = [];
  private count = 0;
  private grid!: Grid;
  private portal = 0;
  private graph!: Graph;
  private radius = 0;

  begin(graph: Graph, radius: number, start: Endpoint): void {
    this.graph = graph;
    this.radius = radius;
    this.output = [0];
    this.startLeg(start.grid, 0, start.pointX, start.pointY);
  }

  /** Whether a goal on the start's grid can be walked to in one line. */
  leadsStraightTo(goal: Endpoint): boolean {
    return this.isClear(this.xs[0], this.ys[0], goal.pointX, goal.pointY);
  }

  follow(nodes: SearchNodes, last: number, size: number): void {
    const chain: number[] = [];
    for (let node = last; node >= 0; node = nodes.parent[node]) chain.push(node);
    const half = size / 2;
    for (let i = chain.length - 2; i >= 0; i--) {
      const node = chain[i];
      const fromX = nodes.x[chain[i + 1]];
      const fromY = nodes.y[chain[i + 1]];
      const dx = nodes.x[node] - fromX;
      const dy = nodes.y[node] - fromY;
      if (nodes.arrival[node] >= LINKED) {
        this.takeLink(nodes.links[nodes.arrival[node] - LINKED], fromX, fromY, size, i === 0);
        continue;
      }
      // A jump is diagonal, then straight. The path's two ends lie anywhere in their cells, so the cell next to each
      // stands in for it: going by its own centre could be a step backwards.
      const diagonal = Math.min(Math.abs(dx), Math.abs(dy));
      const steps = Math.max(Math.abs(dx), Math.abs(dy));
      const final = i === 0 ? steps - 1 : steps;
      if (i === chain.length - 2 && final > 1) this.addStep(fromX + half, fromY + half, dx, dy, 1);
      if (diagonal > 0 && diagonal < final) this.addStep(fromX + half, fromY + half, dx, dy, diagonal);
      if (final > 0) this.addStep(fromX + half, fromY + half, dx, dy, final);
    }
  }

  finish(goal: Endpoint): number[] {
    this.add(goal.pointX, goal.pointY);
    this.endLeg();
    return this.output;
  }

  private addStep(x: number, y: number, dx: number, dy: number, step: number): void {
    this.add(x + Math.sign(dx) * Math.min(step, Math.abs(dx)), y + Math.sign(dy) * Math.min(step, Math.abs(dy)));
  }

  private takeLink(link: Link, fromX: number, fromY: number, size: number, isLast: boolean): void {
    const half = size / 2;
    if (link.portal) {
      const exit = link.portal.ends[link.exit ?? 0];
      const entry = link.portal.ends[1 - (link.exit ?? 0)];
      // A large body may not fit at the very point, but does at the centre of its cell.
      this.add(size > 1 ? fromX + half : entry.x, size > 1 ? fromY + half : entry.y);
      this.endLeg();
      this.startLeg(
        exit.grid,
        link.portal.serial,
        size > 1 ? link.x + half : exit.x,
        size > 1 ? link.y + half : exit.y,
      );
      if (isLast) return;
    }
    if (link.crossing) this.add(link.crossing[0], link.crossing[1]);
    const split = splitPattern(this.graph, this.graph.layers[link.grid][size], tileAt(this.grid, link.x, link.y));
    if (!split && !isLast) this.add(link.x + half, link.y + half);
  }

  private startLeg(grid: number, portal: number, x: number, y: number): void {
    this.grid = this.graph.grids[grid] as Grid;
    this.portal = portal;
    this.count = 0;
    this.add(x, y);
  }

  private add(x: number, y: number): void {
    if (this.count > 0 && this.xs[this.count - 1] === x && this.ys[this.count - 1] === y) return;
    this.xs[this.count] = x;
    this.ys[this.count++] = y;
  }

  /** String pulling: a point is dropped if the body can go straight from the last one kept to the next. */
  private endLeg(): void {
    const { xs, ys, grid, output } = this;
    let kept = 0;
    output.push(worldX(grid, xs[0], ys[0]), worldY(grid, xs[0], ys[0]), grid.index, this.portal);
    for (let i = 1; i < this.count; i++) {
      if (i + 1 < this.count && this.canSkip(kept, i)) continue;
      output[0] += length(xs[i] - xs[kept], ys[i] - ys[kept]);
      output.push(worldX(grid, xs[i], ys[i]), worldY(grid, xs[i], ys[i]), grid.index, 0);
      kept = i;
    }
  }

  private canSkip(kept: number, point: number): boolean {
    const { xs, ys } = this;
    const inX = xs[point] - xs[kept];
    const inY = ys[point] - ys[kept];
    const outX = xs[point + 1] - xs[point];
    const outY = ys[point + 1] - ys[point];
    if (inX * outY === inY * outX && inX * outX + inY * outY > 0) return true;
    return this.isClear(xs[kept], ys[kept], xs[point + 1], ys[point + 1]);
  }

  private isClear(fromX: number, fromY: number, toX: number, toY: number): boolean {
    const { cells } = this.graph.layers[this.grid.index][1];
    // A hair under the radius, so that a body resting against a wall can still set off along it.
    return sweepIsClear(this.grid, cells, NOT_BARE, fromX, fromY, toX, toY, this.radius - 1e-6);
  }
}
