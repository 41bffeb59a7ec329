import type { Kernel, KernelFactory } from "@populace/core";
import { chunkBox, GROUND_BITS, type Grid, tileAt } from "../grid/grid.js";
import { Ground } from "../ground.js";
import type { Graph } from "./graph.js";
import { CRUMBS } from "./polygons.js";

/** A job's input is the grid and the chunk, then these for each anchored entity, in tile order. */
export const SHAPE_FIELDS = 6; // tile, barrier, left, top, right, bottom

/**
 * Rebuilds one chunk: samples each furnished tile into breadcrumbs and merges them into polygons. The output has, for
 * each tile that may have changed: x, y, ground and the number of polygons (0 for a bare tile); and for each polygon
 * its left, top, right and bottom, the number of its barriers, and those.
 */
class ChunkBuilder implements Kernel<Graph> {
  private graph!: Graph;

  share(graph: Graph): void {
    this.graph = graph;
  }

  run(input: Float64Array): Float64Array {
    const grid = this.graph.grids[input[0]] as Grid;
    const { left, top, right, bottom } = chunkBox(grid, input[1]);
    const output: number[] = [];
    let next = 2;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const tile = tileAt(grid, x, y);
        const ground = grid.live[tile] & GROUND_BITS;
        const first = next;
        while (next < input.length && input[next] === tile) next += SHAPE_FIELDS;
        if (next > first && ground === Ground.Floor) {
          const polygons = merge(sample(input.subarray(first, next)));
          output.push(x, y, ground, polygons.length, ...polygons.flat());
        } else if (grid.patterns[tile] !== ground) {
          output.push(x, y, ground, 0);
        }
      }
    }
    return Float64Array.from(output);
  }
}

/** By breadcrumb: the barriers that cover its centre. */
function sample(shapes: Float64Array): number[][] {
  return Array.from({ length: CRUMBS * CRUMBS }, (_, crumb) => {
    const x = ((crumb % CRUMBS) + 0.5) / CRUMBS;
    const y = (Math.floor(crumb / CRUMBS) + 0.5) / CRUMBS;
    const barriers: number[] = [];
    for (let at = 0; at < shapes.length; at += SHAPE_FIELDS) {
      const covers = x > shapes[at + 2] && y > shapes[at + 3] && x < shapes[at + 4] && y < shapes[at + 5];
      if (covers) barriers.push(shapes[at + 1]);
    }
    return barriers;
  });
}

/** Grows a rectangle from each breadcrumb not yet taken: rightwards, then down. */
function merge(crumbs: readonly number[][]): number[][] {
  const data: (string | undefined)[] = crumbs.map((barriers) => barriers.join());
  const polygons: number[][] = [];
  for (let crumb = 0; crumb < data.length; crumb++) {
    const own = data[crumb];
    if (own === undefined) continue;
    const left = crumb % CRUMBS;
    const top = Math.floor(crumb / CRUMBS);
    let right = left + 1;
    let bottom = top;
    while (right < CRUMBS && data[top * CRUMBS + right] === own) right++;
    while (bottom < CRUMBS && data.slice(bottom * CRUMBS + left, bottom * CRUMBS + right).every((it) => it === own)) {
      data.fill(undefined, bottom * CRUMBS + left, bottom * CRUMBS + right);
      bottom++;
    }
    polygons.push([...[left, top, right, bottom].map((edge) => edge / CRUMBS), crumbs[crumb].length, ...crumbs[crumb]]);
  }
  return polygons;
}

export const chunkKernel: KernelFactory<Graph> = { name: "chunks", create: () => new ChunkBuilder() };
