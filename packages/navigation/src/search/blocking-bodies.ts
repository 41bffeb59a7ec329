import { length } from "@populace/core";
import type { AgentProfile } from "../barrier.js";
import type { Endpoint, Graph, GraphNode, Layer } from "../graph/graph.js";
import { block, copyOf, unblock } from "../graph/layer.js";
import { clippedBox, type Grid, localX, localY, type TileBox } from "../grid/grid.js";
import { BODY_FIELDS } from "../paths/path.js";

/**
 * Tiles occupied by blocking bodies. If the requester or its goal shares such a tile, block the next one instead, so that the
 * requester can still back out, and the goal be reached from its other side. A body that stands on the goal blocks nothing.
 */
function tilesUnder(grid: Grid, bodies: Float64Array, start: Endpoint, goal: Endpoint, size: number): TileBox[] {
  const boxes: TileBox[] = [];
  const ends = [goal, start];
  const covers = ({ left, top, right, bottom }: TileBox, end: Endpoint): boolean =>
    grid.index === end.grid && left < end.x + size && right > end.x && top < end.y + size && bottom > end.y;
  for (let at = 0; at < bodies.length; at += BODY_FIELDS) {
    if (bodies[at] !== grid.index) continue;
    const [atX, atY, radius] = [bodies[at + 1], bodies[at + 2], bodies[at + 3]];
    const [x, y] = [localX(grid, atX, atY), localY(grid, atX, atY)];
    if (grid.index === goal.grid && length(x - goal.pointX, y - goal.pointY) < radius) continue;
    let box = clippedBox(grid, x - radius, y - radius, x + radius, y + radius);
    for (const end of ends) {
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

/** Whether any of the bodies is within so many metres of a node. */
export function hasBodyNear(
  graph: Graph,
  bodies: Float64Array,
  { grid: index, x, y }: GraphNode,
  metres: number,
): boolean {
  const grid = graph.grids[index] as Grid;
  for (let at = 0; at < bodies.length; at += BODY_FIELDS) {
    const [atX, atY] = [bodies[at + 1], bodies[at + 2]];
    const distance = length(localX(grid, atX, atY) - x, localY(grid, atX, atY) - y) - bodies[at + 3];
    if (bodies[at] === index && distance <= metres) return true;
  }
  return false;
}

/** Makes bodies into walls for one search, in this thread's own copies of the layers. The shared ones are left as they are. */
export class BodyOverlay {
  /** By grid, then by number. They are kept, since copying a large layer costs far more than a search. */
  private copies: (Layer[] | undefined)[] = [];
  /** What the last search wrote in them. */
  private walls: { copy: Layer; original: Layer; box: TileBox }[] = [];

  /** Frees the copies of grids that have gone. */
  keepOnly(grids: readonly (Grid | undefined)[]): void {
    this.copies = this.copies.map((copies, index) => (grids[index] ? copies : undefined));
  }

  /** The graph with the bodies in it, which is good until the next call. */
  over(
    graph: Graph,
    bodies: Float64Array,
    start: Endpoint,
    goal: Endpoint,
    { size, layer, tileLayer }: AgentProfile,
  ): Graph {
    for (const { copy, original, box } of this.walls) unblock(copy, original, box);
    this.walls = [];
    const layers = [...graph.layers];
    const surfaces: number[] = [];
    for (let at = 0; at < bodies.length; at += BODY_FIELDS)
      if (!surfaces.includes(bodies[at])) surfaces.push(bodies[at] | 0);
    for (const index of surfaces) {
      const grid = graph.grids[index];
      const boxes = grid ? tilesUnder(grid, bodies, start, goal, size) : [];
      if (boxes.length === 0) continue;
      layers[index] = [];
      // Paths of every size are smoothed on a layer of single tiles.
      for (const each of size === 1 ? [layer] : [tileLayer, layer]) {
        const original = graph.layers[index][each];
        const copy = this.currentCopy(original, each);
        layers[index][each] = copy;
        for (const tiles of boxes) {
          const box = block(copy, tiles);
          if (box) this.walls.push({ copy, original, box });
        }
      }
    }
    const { grids, patterns, agentProfiles, portals, portalSides, hierarchies } = graph;
    return { grids, layers, patterns, agentProfiles, portals, portalSides, hierarchies };
  }

  private currentCopy(layer: Layer, number: number): Layer {
    const copies = this.copies[layer.grid.index] ?? [];
    this.copies[layer.grid.index] = copies;
    if (copies[number]?.repairs[0] !== layer.repairs[0]) copies[number] = copyOf(layer, copies[number]);
    return copies[number];
  }
}
