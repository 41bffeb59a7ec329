import { length } from "@populace/core";
import type { Endpoint, Graph } from "../graph/graph.js";
import { layerWithout } from "../graph/layer.js";
import { clippedBox, type Grid, localX, localY, type TileBox } from "../grid/grid.js";

/** In a job, each blocking body is this many numbers: its surface, x, y and radius. */
export const BODY_FIELDS = 4;
/** Copying so many cells is one unit of work. */
const CELLS_PER_UNIT = 64;

/**
 * Tiles occupied by blocking bodies. If the requester or its goal shares such a tile, block the next one instead, so that the
 * requester can still back out, and the goal be reached from its other side. A body that stands on the goal blocks nothing.
 */
function tilesUnder(grid: Grid, bodies: Float64Array, start: Endpoint, goal: Endpoint, size: number): TileBox[] {
  const boxes: TileBox[] = [];
  const covers = ({ left, top, right, bottom }: TileBox, end: Endpoint): boolean =>
    grid.index === end.grid && left < end.x + size && right > end.x && top < end.y + size && bottom > end.y;
  for (let at = 0; at < bodies.length; at += BODY_FIELDS) {
    const [surface, atX, atY, radius] = bodies.subarray(at);
    if (surface !== grid.index) continue;
    const [x, y] = [localX(grid, atX, atY), localY(grid, atX, atY)];
    if (grid.index === goal.grid && length(x - goal.pointX, y - goal.pointY) < radius) continue;
    let box = clippedBox(grid, x - radius, y - radius, x + radius, y + radius);
    for (const end of [goal, start]) {
      if (!covers(box, end)) continue;
      let { left, top, right, bottom } = box;
      const [dx, dy] = [x - end.pointX, y - end.pointY];
      if (Math.abs(dx) >= Math.abs(dy)) [left, right] = beside(left, right, end.x, size, dx);
      else [top, bottom] = beside(top, bottom, end.y, size, dy);
      box = clippedBox(grid, left, top, right, bottom);
    }
    if (box.left < box.right && box.top < box.bottom) boxes.push(box);
  }
  return boxes;
}

function beside(low: number, high: number, own: number, size: number, side: number): [number, number] {
  return side > 0 ? [own + size, Math.max(high, own + size + 1)] : [Math.min(low, own - 1), own];
}

/** A graph for one search, in which the bodies are walls, and the work of making it. The shared one is left as it is. */
export function graphWithBodies(
  graph: Graph,
  bodies: Float64Array,
  start: Endpoint,
  goal: Endpoint,
  size: number,
): [Graph, number] {
  const layers = [...graph.layers];
  let work = 0;
  for (const grid of graph.grids) {
    const boxes = grid ? tilesUnder(grid, bodies, start, goal, size) : [];
    if (!grid || boxes.length === 0) continue;
    layers[grid.index] = [];
    // Paths of every size are smoothed on the first layer.
    for (const each of new Set([1, size])) {
      layers[grid.index][each] = layerWithout(graph.layers[grid.index][each], boxes);
      work += Math.ceil(grid.live.length / CELLS_PER_UNIT);
    }
  }
  const { grids, patterns, agentProfiles, portals } = graph;
  return [{ grids, layers, patterns, agentProfiles, portals }, work];
}
