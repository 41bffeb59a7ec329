import type { Location } from "../diagnostics/diagnostics.js";
import type { SpawnDefinition } from "../world/world-spawns.js";
import type { Point } from "./outline.js";
import type { GridDefinition } from "./tile-grid.js";

export interface PortalDefinition {
  readonly id: string;
  readonly from: readonly [number, number];
  readonly to: readonly [number, number];
  /** Set when `to` lies in another world of a cluster. */
  readonly world?: string;
  readonly at: Location;
}

/** What a map file adds to a world. */
export interface MapContents {
  readonly grid: GridDefinition;
  readonly spawn: readonly SpawnDefinition[];
  readonly portals: readonly PortalDefinition[];
  /** The map's own path, then those of its tilesets, templates and project files. */
  readonly sources: readonly string[];
  /** How a Tiled map was read. */
  readonly tiled?: {
    /** Which of Tiled's tiles is the grid's first. Only in an infinite map is it not (0, 0). */
    readonly firstTile: Point;
    readonly tileLayers: readonly string[];
    readonly wallLayers: readonly string[];
    /** The tiles that objects made doors of. */
    readonly doors: readonly Point[];
    readonly ignoredObjects: number;
  };
}
