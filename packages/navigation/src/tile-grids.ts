import { type Place, Store } from "@populace/core";
import { Navigation } from "./graph/navigation.js";
import { Fixtures } from "./grid/fixtures.js";
import type { Grid, GridPlacement, TileGround } from "./grid/grid.js";
import { Terrain } from "./grid/terrain.js";
import { type GridSenses, TileGrid } from "./grid/tile-grid.js";
import { Surfaces } from "./surfaces.js";

/** Adds, edits and removes the surfaces that are grids of tiles. */
export class TileGrids extends Store {
  private readonly surfaces = this.writes(Surfaces);
  private readonly terrain = this.writes(Terrain);
  private readonly navigation = this.writes(Navigation);
  private readonly fixtures = this.reads(Fixtures);

  /** Counts changes to the grids and their ground. */
  revision = 0;
  /** Set by `TileSenses`, before any grid is laid. */
  senses: GridSenses | undefined;

  all(): TileGrid[] {
    return this.surfaces.all.filter((surface) => surface instanceof TileGrid);
  }

  /** The place of the tile that a point means. The very height of a storey means that storey, whatever its tile there is. */
  locateTile(x: number, y: number, z: number | undefined): Place {
    const place = this.surfaces.locate(x, y, z);
    if (z === undefined || place.z === z) return place;
    const storey = this.all().find((grid) => grid.level === z && grid.groundAt(place) !== undefined);
    return storey?.project(place) ?? place;
  }

  named(id: string): TileGrid | undefined {
    return this.all().find((grid) => grid.id === id);
  }

  of(place: Place): TileGrid | undefined {
    const surface = this.surfaces.of(place);
    return surface instanceof TileGrid ? surface : undefined;
  }

  add(placement: GridPlacement, groundAt: (column: number, row: number) => TileGround): TileGrid {
    return this.register(this.terrain.addGrid(placement, groundAt));
  }

  /** Its portals, and everything on it, go with it. */
  remove(grid: TileGrid): void {
    this.navigation.removeSurface(grid.index);
    this.surfaces.remove(grid);
    this.revision++;
  }

  /** Changes the tile that holds a place, which must be on a grid. */
  setGround(place: Place, ground: TileGround): void {
    const grid = this.of(place) as TileGrid;
    this.terrain.setGround(this.terrain.grids[grid.index] as Grid, ...grid.tileUnder(place), ground);
    this.surfaces.noteSolid(place);
    this.surfaces.groundChanged(grid, [place.x - 2, place.y - 2, 4, 4]);
    this.revision++;
  }

  override restored(): void {
    for (const grid of this.terrain.grids) if (grid) this.register(grid);
  }

  private register(grid: Grid): TileGrid {
    const surface = new TileGrid(grid, this.fixtures, this.senses);
    this.surfaces.add(surface);
    this.revision++;
    return surface;
  }
}
