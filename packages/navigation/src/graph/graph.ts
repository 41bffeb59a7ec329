import type { AgentProfile } from "../barrier.js";
import type { Grid } from "../grid/grid.js";
import type { Pattern } from "./polygons.js";

/** A grid as bodies of one size see it: see `createLayer`. */
export interface Layer {
  readonly grid: Grid;
  readonly size: number;
  readonly cells: Uint8Array;
  readonly east: Int32Array;
  readonly west: Int32Array;
  /** These two are laid out by column. */
  readonly south: Int32Array;
  readonly north: Int32Array;
}

/** One end of a portal, in tile coordinates. */
export interface PortalEnd {
  readonly grid: number;
  readonly x: number;
  readonly y: number;
}

export interface Portal {
  readonly id: string;
  /** Never given to another portal. */
  readonly serial: number;
  readonly ends: readonly [PortalEnd, PortalEnd];
  docked: boolean;
}

/** Everything that a search reads, as of the last rebuild. Plain data, handed whole to the workers. */
export interface Graph {
  readonly grids: (Grid | undefined)[];
  /** By grid, then by radius class. Size 1 always exists; the others are made when first needed. */
  readonly layers: Layer[][];
  readonly patterns: Pattern[];
  readonly agentProfiles: AgentProfile[];
  portals: Portal[];
}

/** A node of the graph: a cell of a layer and, where that is a split tile, one of its polygons. */
export interface GraphNode {
  readonly grid: number;
  readonly x: number;
  readonly y: number;
  readonly polygon: number;
}

/** A node, and the point in it (in tile coordinates) where a path starts or ends. */
export interface Endpoint extends GraphNode {
  readonly pointX: number;
  readonly pointY: number;
}
