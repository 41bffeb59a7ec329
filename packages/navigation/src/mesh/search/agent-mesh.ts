import { Cursor } from "../cursor.js";
import type { SharedMesh } from "../polygon-table.js";

/** In `AgentMesh.links`. Each is one way of taking a link whose ends are both on the mesh. */
export const enum Link {
  FromX,
  FromY,
  ToX,
  ToY,
  FromPolygon,
  ToPolygon,
  Cost,
  Serial,
  /** Where the next link from the same polygon starts, or -1. */
  Next,
  Fields,
}

/** A mesh as one agent profile sees it: all that a search reads. It is plain data, handed to the workers. */
export interface AgentMesh extends SharedMesh {
  /** By polygon: what it costs to get onto it, beyond the distance. Infinity if the agent cannot. */
  readonly penalties: Float32Array;
  /** By kind of ground: what a metre costs, which is at least 1. */
  readonly rates: readonly number[];
  /** The kinds on which no path ends. */
  readonly avoided: number;
  readonly links: Float64Array;
  /** By polygon: one more than where the first link from it starts, or 0. */
  readonly firstLink: Int32Array;
  /** By polygon: if it is in a branch that leads nowhere, one more than its neighbour on the way out; otherwise 0. */
  readonly deadEnds: Int32Array;
}

/** A cursor that may enter what an agent can get past or, with `isPlain`, only what costs it no more than `mostRate` a metre. */
export class AgentCursor extends Cursor {
  isPlain = false;
  mostRate = 1.5;

  constructor(readonly mesh: AgentMesh) {
    super(mesh.floors, mesh.table);
  }

  mayEnter(polygon: number): boolean {
    const { penalties, rates } = this.mesh;
    if (!this.isPlain) return penalties[polygon] < Infinity;
    return penalties[polygon] === 0 && rates[this.table.ground[polygon]] <= this.mostRate;
  }
}
