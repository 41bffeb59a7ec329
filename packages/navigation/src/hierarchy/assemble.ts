import { sharedArray } from "@populace/core";
import type { CellCosts } from "../graph/cell-costs.js";
import { ENTRANCE_FIELDS, type GraphNode, type Hierarchy, LANDMARKS, type Portal } from "../graph/graph.js";
import { penaltyAt } from "../graph/links.js";
import { mayEnter, portalCost } from "../graph/portal-rules.js";
import type { Grid } from "../grid/grid.js";
import { halfOf } from "./chunk-flood.js";
import { type ChunkTable, EDGE_FIELDS } from "./chunk-table.js";
import { measureFromLandmarks } from "./landmarks.js";
import { portalWay } from "./portal-ways.js";

/** New arrays have this much room to grow. Shared memory is slow to be collected, so old ones are used while they fit. */
const SPARE = 1.25;

/** A portal that the agent may take, and at both of whose ends it can stand. */
interface PortalEdge {
  readonly portal: Portal;
  readonly entrances: readonly number[];
  readonly cost: number;
}

/** A hierarchy, and the tables that it was made from, by grid and then by chunk. */
export interface Assembly {
  readonly hierarchy: Hierarchy;
  readonly byGrid: readonly (readonly ChunkTable[])[];
}

/** Joins the chunks' tables into one graph. It overwrites the arrays of the last assembly. */
export function assemble(costs: CellCosts, byGrid: Assembly["byGrid"], last: Assembly | undefined): Assembly {
  const old = last?.hierarchy;
  const tables = ([] as ChunkTable[]).concat(...byGrid);
  const sum = (of: (table: ChunkTable) => number): number => tables.reduce((total, table) => total + of(table), 0);
  const firstOwn = runningTotals(tables.map(({ own }) => own.length));
  const portals = portalEdges(costs, tables, firstOwn);
  const count = firstOwn[tables.length];
  const edgeCount = 2 * (sum(({ edges }) => edges.length) / EDGE_FIELDS + portals.length);
  const hierarchy: Hierarchy = {
    count,
    entrances: room(Int32Array, old?.entrances, count * ENTRANCE_FIELDS),
    firstChunk: runningTotals(byGrid.map((ofGrid) => ofGrid.length)),
    firstMember: room(Int32Array, old?.firstMember, tables.length + 1),
    members: room(Int32Array, old?.members, 2 * count),
    firstEdge: room(Int32Array, old?.firstEdge, count + 1),
    edgeEnd: room(Int32Array, old?.edgeEnd, edgeCount),
    edgeCost: room(Int32Array, old?.edgeCost, edgeCount),
    edgeWay: room(Int32Array, old?.edgeWay, edgeCount),
    corners: room(
      Uint16Array,
      old?.corners,
      sum(({ corners }) => corners.length),
    ),
    fromLandmarks: room(Float64Array, old?.fromLandmarks, count * LANDMARKS),
  };
  byGrid.forEach((ofGrid, index) => {
    if (ofGrid.length > 0) listEntrances(hierarchy, costs.graph.grids[index] as Grid, ofGrid, firstOwn);
  });
  listEdges(hierarchy, tables, portals);
  const assembly = { hierarchy, byGrid: byGrid.map((ofGrid) => ofGrid.slice()) };
  measureFromLandmarks(hierarchy, carryOver(assembly, last));
  return assembly;
}

/** Gives the entrances of unchanged tables their old costs from the landmarks. Returns those whose edges may have changed. */
function carryOver({ hierarchy, byGrid }: Assembly, last: Assembly | undefined): number[] {
  const { firstChunk, firstMember, members, firstEdge, edgeEnd, fromLandmarks } = hierarchy;
  const before = last?.hierarchy.fromLandmarks.slice(0, last.hierarchy.count * LANDMARKS);
  fromLandmarks.fill(Infinity);
  if (!before) return [];
  const changed = new Set<number>();
  let [from, to] = [0, 0];
  byGrid.forEach((tables, grid) => {
    const earlier = last?.byGrid[grid] ?? [];
    for (let chunk = 0; chunk < Math.max(tables.length, earlier.length); chunk++) {
      const table: ChunkTable | undefined = tables[chunk];
      const count = table?.own.length ?? 0;
      if (table === earlier[chunk]) {
        for (let at = 0; at < count * LANDMARKS; at++)
          fromLandmarks[to * LANDMARKS + at] = before[from * LANDMARKS + at];
        // A portal docks and undocks with no change to a table.
        for (let at = count - table.portals.length; at < count; at++) changed.add(to + at);
      } else if (table) {
        for (const member of members.subarray(
          firstMember[firstChunk[grid] + chunk],
          firstMember[firstChunk[grid] + chunk + 1],
        )) {
          changed.add(member);
          for (let edge = firstEdge[member]; edge < firstEdge[member + 1]; edge++) changed.add(edgeEnd[edge]);
        }
      }
      from += earlier[chunk]?.own.length ?? 0;
      to += count;
    }
  });
  return [...changed];
}

function room<T extends { readonly length: number }>(
  type: Parameters<typeof sharedArray<T>>[0],
  old: T | undefined,
  length: number,
): T {
  return old && old.length >= length ? old : sharedArray(type, Math.ceil(length * SPARE));
}

/** The sum of those before each, and then of all. */
function runningTotals(counts: readonly number[]): number[] {
  const totals = [0];
  for (const count of counts) totals.push(totals[totals.length - 1] + count);
  return totals;
}

function portalEdges(
  { graph, agent }: CellCosts,
  tables: readonly ChunkTable[],
  firstOwn: readonly number[],
): PortalEdge[] {
  const ends = new Map<Portal, { entrance: number; node: GraphNode }[]>();
  tables.forEach(({ own, portals }, chunk) => {
    for (let i = 0, at = own.length - portals.length; i < portals.length; i++, at++) {
      const pair = ends.get(portals[i].portal) ?? [];
      pair[portals[i].side] = { entrance: firstOwn[chunk] + at, node: own[at] };
      ends.set(portals[i].portal, pair);
    }
  });
  return [...ends].flatMap(([portal, [near, far]]) => {
    if (!mayEnter(portal, 0, agent) || !near || !far) return [];
    const penalties = halfOf(penaltyAt(graph, agent, near.node)) + halfOf(penaltyAt(graph, agent, far.node));
    return { portal, entrances: [near.entrance, far.entrance], cost: 2 * halfOf(portalCost(portal)) + penalties };
  });
}

function listEntrances(
  hierarchy: Hierarchy,
  grid: Grid,
  tables: readonly ChunkTable[],
  firstOwn: readonly number[],
): void {
  const { entrances, firstMember, members } = hierarchy;
  tables.forEach(({ own, eastCount, southCount }, index) => {
    const chunk = hierarchy.firstChunk[grid.index] + index;
    let next = firstMember[chunk];
    for (let i = 0, at = firstOwn[chunk] * ENTRANCE_FIELDS; i < own.length; i++) {
      members[next++] = firstOwn[chunk] + i;
      entrances[at++] = grid.index;
      entrances[at++] = own[i].x;
      entrances[at++] = own[i].y;
      entrances[at++] = own[i].polygon;
    }
    for (let i = 0; i < eastCount; i++) members[next++] = firstOwn[chunk + 1] + i;
    for (let i = 0; i < southCount; i++)
      members[next++] = firstOwn[chunk + grid.chunksAcross] + tables[index + grid.chunksAcross].westCount + i;
    firstMember[chunk + 1] = next;
  });
}

/** A counting sort: `firstEdge` is first where each entrance's edges end, and they are filled in backwards. */
function listEdges(hierarchy: Hierarchy, tables: readonly ChunkTable[], portals: readonly PortalEdge[]): void {
  const { count, firstMember, members, firstEdge } = hierarchy;
  firstEdge.fill(0);
  for (let chunk = 0; chunk < tables.length; chunk++) {
    const { edges } = tables[chunk];
    for (let at = 0; at < edges.length; at += EDGE_FIELDS) {
      firstEdge[members[firstMember[chunk] + edges[at]]]++;
      firstEdge[members[firstMember[chunk] + edges[at + 1]]]++;
    }
  }
  for (const { entrances } of portals) for (const entrance of entrances) firstEdge[entrance]++;
  for (let entrance = 1; entrance <= count; entrance++) firstEdge[entrance] += firstEdge[entrance - 1];

  for (let chunk = 0, firstCorner = 0; chunk < tables.length; chunk++) {
    const { edges, corners } = tables[chunk];
    for (let at = 0; at < edges.length; at += EDGE_FIELDS) {
      const from = members[firstMember[chunk] + edges[at]];
      const to = members[firstMember[chunk] + edges[at + 1]];
      addEdge(hierarchy, from, to, edges[at + 2], 2 * (firstCorner + edges[at + 3]));
      addEdge(hierarchy, to, from, edges[at + 2], 2 * (firstCorner + edges[at + 3]) + 1);
    }
    hierarchy.corners.set(corners, firstCorner);
    firstCorner += corners.length;
  }
  for (const { portal, entrances, cost } of portals) {
    for (const exit of [0, 1]) addEdge(hierarchy, entrances[1 - exit], entrances[exit], cost, portalWay(portal, exit));
  }
}

function addEdge(hierarchy: Hierarchy, from: number, to: number, cost: number, way: number): void {
  const edge = --hierarchy.firstEdge[from];
  hierarchy.edgeEnd[edge] = to;
  hierarchy.edgeCost[edge] = cost;
  hierarchy.edgeWay[edge] = way;
}
