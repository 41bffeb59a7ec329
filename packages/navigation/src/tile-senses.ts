import { Store, type World } from "@populace/core";
import { Fixtures } from "./grid/fixtures.js";
import type { Grid } from "./grid/grid.js";
import { GridOcclusion } from "./grid/grid-occlusion.js";
import type { GridSenses } from "./grid/tile-grid.js";
import { GridWalk } from "./grid/walk-field.js";
import { TileGrids } from "./tile-grids.js";

/** Gives grids their sight and their walks outwards. It is a store of its own so that `createPathfinder` is bundled without them. */
export class TileSenses extends Store implements GridSenses {
  private readonly fixtures = this.reads(Fixtures);
  readonly walk: GridWalk = new GridWalk(this.fixtures);

  constructor(world: World) {
    super(world);
    this.reads(TileGrids).senses = this;
  }

  occlusionOf(grid: Grid): GridOcclusion {
    return new GridOcclusion(grid, this.fixtures);
  }
}
