import type { CellCosts } from "../graph/cell-costs.js";
import type { GraphNode, Layer, PortalSide } from "../graph/graph.js";
import { portalNode } from "../graph/links.js";
import { CRUMBS } from "../graph/polygons.js";
import { sidesWithin } from "../graph/portal-index.js";
import { CHUNK_BITS, CHUNK_TILES, chunkBox } from "../grid/grid.js";
import { Polyline } from "../search/polyline.js";
import { ChunkFlood, UNITS_PER_METRE, UNREACHED } from "./chunk-flood.js";
import { entrancesAlong } from "./entrances.js";

/** In `ChunkTable.edges`: its two entrances, its cost, and where its corners start in `corners`. */
export const EDGE_FIELDS = 4;
/** Every corner is a cell's centre or a point of a split tile's edge, and so a whole number of half breadcrumbs. */
const STEPS_PER_TILE = 2 * CRUMBS;

/** The cheapest ways across one chunk, between each two of its entrances. It is a pure function of the tiles around it. */
export interface ChunkTable {
  /** The entrances that the chunk owns: those on its west border, those on its north border, and then its portals. */
  readonly own: readonly GraphNode[];
  readonly westCount: number;
  readonly northCount: number;
  readonly portals: readonly PortalSide[];
  /** Edges number the entrances on from its own: the west ones of the chunk to the east, and the north ones of that below. */
  readonly eastCount: number;
  readonly southCount: number;
  readonly edges: Int32Array;
  /** For each edge: the chunk's column and row, the number of corners, and each as `y << 8 | x` within the chunk. */
  readonly corners: Uint16Array;
}

/** Builds tables, with scratch space that it keeps. */
export class ChunkTableBuilder {
  private readonly flood = new ChunkFlood();
  private readonly line = new Polyline();

  build(costs: CellCosts, layer: Layer, chunk: number): ChunkTable {
    const { graph, agent } = costs;
    const { grid, size } = layer;
    const { left, top, right, bottom } = chunkBox(grid, chunk);
    const west = entrancesAlong(costs, layer, left, top, true);
    const north = entrancesAlong(costs, layer, left, top, false);
    const east = entrancesAlong(costs, layer, left + CHUNK_TILES, top, true);
    const south = entrancesAlong(costs, layer, left, top + CHUNK_TILES, false);
    const own = west.concat(north);
    const portals = sidesWithin(graph, grid.index, left, top, right + size, bottom + size).filter(
      ({ portal, side }) => {
        const mouth = portalNode(graph, agent, portal.ends[side]);
        return mouth && mouth.x >= left && mouth.y >= top && mouth.x < right && mouth.y < bottom && own.push(mouth);
      },
    );
    const { edges, corners } = this.join(costs, layer, left, top, own.concat(east, south));
    return {
      own,
      westCount: west.length,
      northCount: north.length,
      portals,
      eastCount: east.length,
      southCount: south.length,
      edges: new Int32Array(edges),
      corners: new Uint16Array(corners),
    };
  }

  private join(
    costs: CellCosts,
    layer: Layer,
    left: number,
    top: number,
    entrances: readonly GraphNode[],
  ): { edges: number[]; corners: number[] } {
    const { flood, line } = this;
    const edges: number[] = [];
    const corners: number[] = [];
    if (entrances.length < 2) return { edges, corners };
    const tiles = costs.graph.layers[layer.grid.index][costs.agent.tileLayer];
    const shift = (layer.size - 1) / 2;
    flood.load(costs, layer, left, top);
    const nodes = entrances.map(({ x, y, polygon }) => flood.nodeAt(x, y, polygon));
    for (let to = 1; to < nodes.length; to++) {
      flood.spreadFrom(nodes[to]);
      for (let from = 0; from < to; from++) {
        if (flood.cost[nodes[from]] === UNREACHED) continue;
        line.count = 0;
        flood.trace(nodes[from], line, false);
        const rough = line.cost(tiles, costs);
        line.pull(tiles, costs, costs.agent.clearance);
        const saved = Math.floor((rough - line.cost(tiles, costs)) * UNITS_PER_METRE);
        edges.push(from, to, Math.max(1, flood.cost[nodes[from]] - Math.max(0, saved)), corners.length);
        corners.push(left >> CHUNK_BITS, top >> CHUNK_BITS, line.count);
        for (let i = 0; i < line.count; i++) {
          const x = Math.round((line.xs[i] - left - shift) * STEPS_PER_TILE);
          corners.push((Math.round((line.ys[i] - top - shift) * STEPS_PER_TILE) << 8) | x);
        }
      }
    }
    return { edges, corners };
  }
}

/** Adds the corners of the edge whose own start at `at`, for a body of this size. */
export function addCorners(line: Polyline, corners: Uint16Array, at: number, isBackwards: boolean, size: number): void {
  const left = (corners[at] << CHUNK_BITS) + (size - 1) / 2;
  const top = (corners[at + 1] << CHUNK_BITS) + (size - 1) / 2;
  const count = corners[at + 2];
  for (let i = 0; i < count; i++) {
    const corner = corners[at + 3 + (isBackwards ? count - 1 - i : i)];
    line.add(left + (corner & 0xff) / STEPS_PER_TILE, top + (corner >> 8) / STEPS_PER_TILE);
  }
}

export function isSameTable(a: ChunkTable, b: ChunkTable): boolean {
  const isSame = <T>(
    some: ArrayLike<T>,
    others: ArrayLike<T>,
    same: (one: T, other: T) => boolean = Object.is,
  ): boolean => some.length === others.length && Array.from(some).every((one, at) => same(one, others[at]));
  const counts = (table: ChunkTable): number[] => [
    table.westCount,
    table.northCount,
    table.eastCount,
    table.southCount,
  ];
  return (
    isSame(counts(a), counts(b)) &&
    isSame(a.own, b.own, (one, other) => one.x === other.x && one.y === other.y && one.polygon === other.polygon) &&
    isSame(a.portals, b.portals) &&
    isSame(a.edges, b.edges) &&
    isSame(a.corners, b.corners)
  );
}
