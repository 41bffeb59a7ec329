import type { LinkSettings, PointTuple } from "@populace/core";
import type { Diagnostics } from "../diagnostics/diagnostics.js";
import type { Location } from "../diagnostics/locations.js";
import type { Files } from "../files/files.js";
import type { SourceFile } from "../files/source-text.js";
import type { GridDefinition } from "./tile-grid.js";
import type { SpawnDefinition } from "./world-spawns.js";

export type Point = readonly [x: number, y: number];

/** Where a grid lies in its world. */
export type Placement = Pick<GridDefinition, "id" | "origin" | "rotation">;

/** A layer that a world or a command names as walls. */
export interface WallChoice {
  readonly name: string;
  readonly at: Location;
}

/** How a grid asks for its map file to be read. */
export interface MapRequest {
  readonly files: Files;
  readonly placement: Placement;
  readonly walls?: readonly WallChoice[];
  /** The characters of the grid's legend. Undefined for a map that is read without a world. */
  readonly legend?: readonly string[];
  /** The names that the world's earlier maps have used. */
  readonly taken?: { readonly spawns: ReadonlySet<string>; readonly portals: ReadonlySet<string> };
}

/** The `maps` package has the readers, and hands one to `readWorldFile`. */
export type MapReader = (file: SourceFile, request: MapRequest, diagnostics: Diagnostics) => MapContents | undefined;

/** A portal or a link. */
export interface PortalDefinition {
  readonly id: string;
  readonly from: PointTuple;
  readonly to: PointTuple;
  /** Set when `to` lies in another world of a cluster. */
  readonly world?: string;
  /** Set for a link, even one with no settings. */
  readonly link?: LinkSettings;
  readonly at: Location;
  /** Where each end is written, if not at `at`. */
  readonly endsAt?: readonly [Location, Location];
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
