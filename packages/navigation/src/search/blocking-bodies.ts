import type { Graph, Layer, Spot } from "../graph/graph.js";
import { layerWithout } from "../graph/layer.js";
import { clippedBox, type Grid, localX, localY, type TileBox } from "../grid/grid.js";

/** A plug is a body that a search takes for a wall. It is this many numbers: x, y and radius, in world coordinates. */
export const PLUG_FIELDS = 3;
/** Copying so many cells is one unit of work. */
const CELLS_PER_UNIT = 64;

/** The tiles under each plug. Those that the asker stands on too are traded for the ones beyond, so that it can turn back. */
function tilesUnder(grid: Grid, plugs: ArrayLike<number>, start: Spot, size: number): TileBox[] {
  const boxes: TileBox[] = [];
  for (let at = 0; at < plugs.length; at += PLUG_FIELDS) {
    const x = localX(grid, plugs[at], plugs[at + 1]);
    const y = localY(grid, plugs[at], plugs[at + 1]);
    const radius = plugs[at + 2];
    let { left, top, right, bottom } = clippedBox(grid, x - radius, y - radius, x + radius, y + radius);
    const overlaps = left < start.x + size && right > start.x && top < start.y + size && bottom > start.y;
    if (overlaps && grid.index === start.grid) {
      const [dx, dy] = [x - start.pointX, y - start.pointY];
      if (Math.abs(dx) >= Math.abs(dy)) [left, right] = beside(left, right, start.x, size, dx);
      else [top, bottom] = beside(top, bottom, start.y, size, dy);
    }
    const box = clippedBox(grid, left, top, right, bottom);
    if (box.left < box.right && box.top < box.bottom) boxes.push(box);
  }
  return boxes;
}

function beside(low: number, high: number, own: number, size: number, side: number): [number, number] {
  return side > 0 ? [own + size, Math.max(high, own + size + 1)] : [Math.min(low, own - 1), own];
}

/** A graph for one search, in which the plugs are walls. The shared one is left as it is. */
export function pluggedGraph(
  graph: Graph,
  plugs: ArrayLike<number>,
  start: Spot,
  size: number,
): { graph: Graph; work: number } {
  const layers: Layer[][] = [...graph.layers];
  let work = 0;
  for (const grid of graph.grids) {
    const boxes = grid ? tilesUnder(grid, plugs, start, size) : [];
    if (!grid || boxes.length === 0) continue;
    layers[grid.index] = [];
    // Paths of every size are smoothed on the first layer.
    for (const each of new Set([1, size])) {
      layers[grid.index][each] = layerWithout(graph.layers[grid.index][each], boxes);
      work += Math.ceil(grid.live.length / CELLS_PER_UNIT);
    }
  }
  const { grids, patterns, agentProfiles, portals } = graph;
  return { graph: { grids, layers, patterns, agentProfiles, portals }, work };
}
