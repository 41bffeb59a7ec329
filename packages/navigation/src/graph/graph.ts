import type { AgentProfile } from "../barrier.js";
import type { Grid } from "../grid/grid.js";
import type { Pattern } from "./polygons.js";

/** Sets of bits: the cells at which a straight jump in each direction must stop. */
export interface Stops {
  readonly east: Int32Array;
  readonly west: Int32Array;
  /** These two are laid out by column. */
  readonly south: Int32Array;
  readonly north: Int32Array;
}

/** What the agent profiles that share a layer have in common. */
export interface LayerSpec {
  readonly size: number;
  /** These two are as in `GroundView`. */
  readonly closed: number;
  readonly weighted: number;
  readonly flies: boolean;
}

/** A grid as bodies of one size, and with one view of the ground, see it: see `createLayer`. */
export interface Layer extends LayerSpec {
  readonly grid: Grid;
  readonly cells: Uint8Array;
  readonly stops: Stops;
  /** For those who can get past furniture, and so must stop beside it too. */
  readonly furnitureStops: Stops;
  /** Its one number counts repairs, so that any thread can tell whether its own copy of the layer is up to date. */
  readonly repairs: Int32Array;
}

/** One end of a portal. On a grid it is in tile coordinates, and on a mesh it is a place. */
export interface PortalEnd {
  /** The index of its surface. */
  readonly grid: number;
  readonly x: number;
  readonly y: number;
  /** Set on a mesh. */
  readonly z?: number;
}

/** What a link has beyond its two ends. A plain portal has `PLAIN_PORTAL`. */
export interface PortalOptions {
  /** A link is crossed in the world, as by a jump or a ladder. A plain portal puts a body at its other end. */
  readonly isLink: boolean;
  /** It is entered only at its first end. */
  readonly oneWay: boolean;
  /** How long a crossing takes. */
  readonly seconds: number;
  /** The `PathFlag` that it takes, or 0. */
  readonly needs: number;
  /** A word by which a game picks its animation. Some also shape the way through the air. */
  readonly kind: string;
  /** How many a link carries at once. */
  readonly capacity: number;
}

export interface Portal extends PortalOptions {
  readonly id: string;
  /** Never given to another portal. */
  readonly serial: number;
  readonly ends: readonly [PortalEnd, PortalEnd];
  docked: boolean;
}

/** One end of a portal, as a grid lists it. */
export interface PortalSide {
  readonly x: number;
  readonly y: number;
  readonly portal: Portal;
  /** Which of its ends this is. */
  readonly side: number;
}

/** In `Hierarchy.entrances`: the grid, x, y and polygon of its node. */
export const ENTRANCE_FIELDS = 4;
export const LANDMARKS = 8;

/**
 * The graph as one agent profile sees it from afar. Its nodes are entrances: a few nodes on each border between chunks, and
 * the ends of portals. Its edges are the ways across a chunk or through a portal. Its arrays are shared, and have spare room.
 */
export interface Hierarchy {
  /** Of entrances. */
  readonly count: number;
  readonly entrances: Int32Array;
  /** By grid: the number here of its first chunk. */
  readonly firstChunk: readonly number[];
  /** By chunk: where the entrances in and around it start in `members`. */
  readonly firstMember: Int32Array;
  readonly members: Int32Array;
  /** By entrance: the first of the edges that leave it. */
  readonly firstEdge: Int32Array;
  readonly edgeEnd: Int32Array;
  readonly edgeCost: Int32Array;
  /**
   * Twice where its own start in `corners`, plus 1 if it takes them backwards. For a portal, what `portalWay` gives.
   */
  readonly edgeWay: Int32Array;
  /** Those of each `ChunkTable`. */
  readonly corners: Uint16Array;
  /** By entrance, then by landmark: the cost between them. */
  readonly fromLandmarks: Float64Array;
}

/** Everything that a search reads, as of the last rebuild. Plain data, handed whole to the workers. */
export interface Graph {
  readonly grids: (Grid | undefined)[];
  /** By grid, then by `AgentProfile.layer`. The first is of single tiles, for one with no abilities; the others are made when first needed. */
  readonly layers: Layer[][];
  readonly patterns: Pattern[];
  readonly agentProfiles: AgentProfile[];
  /** In the order of their serials. */
  portals: Portal[];
  /** By grid, in the order of x. */
  readonly portalSides: PortalSide[][];
  /** By agent profile. One may be missing or out of date: see `Hierarchies`. */
  readonly hierarchies: (Hierarchy | undefined)[];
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
