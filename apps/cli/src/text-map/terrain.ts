import type { EntityState, MapState } from "@populace/client";
import { type Canvas, Ground, Ink } from "./canvas.js";
import { PlacedGrid } from "./placed-grid.js";
import type { Projection } from "./projection.js";

/** By whether a cell's upper half is wall, plus two if its lower half is. */
const HALF_BLOCKS = " ▀▄█";
/** A tile's corner is this far from its centre. */
const TILE_REACH = Math.SQRT1_2;

/** The grids as a canvas sees them. Each cell asks what lies under it, so a turned grid needs no special case. */
export class Terrain {
  private readonly grids: readonly PlacedGrid[];

  constructor(
    private readonly map: MapState,
    private readonly canvas: Canvas,
    private readonly projection: Projection,
  ) {
    this.grids = map.grids.map((grid) => new PlacedGrid(grid));
  }

  /** `blank` leaves the tiles' characters out, for an overlay that marks every tile itself. */
  draw(blank: boolean): void {
    const { canvas, projection } = this;
    for (let row = 0; row < canvas.height; row++) {
      for (let column = 0; column < canvas.width; column++) {
        if (projection.scale.rows < 1) this.drawFromAfar(column, row);
        else this.drawTile(column, row, blank);
      }
    }
    for (const { from, to, docked } of this.map.portals) {
      for (const [x, y] of [from, to]) {
        canvas.put(projection.column(x), projection.row(y), docked ? "◊" : "×", docked ? Ink.cyan : Ink.faint);
      }
    }
  }

  /** Marks out the whole tile that a door, window or table stands on. */
  shadeTileOf({ x, y }: Readonly<EntityState>): void {
    const { canvas, projection } = this;
    const grid = this.gridAt(x, y);
    if (!grid || projection.scale.rows < 1) return;
    for (let row = projection.row(y - TILE_REACH); row <= projection.row(y + TILE_REACH); row++) {
      for (let column = projection.column(x - TILE_REACH); column <= projection.column(x + TILE_REACH); column++) {
        const [cellX, cellY] = [projection.x(column + 0.5), projection.y(row + 0.5)];
        const inside = grid.tileX(cellX, cellY) === grid.tileX(x, y) && grid.tileY(cellX, cellY) === grid.tileY(x, y);
        if (inside) canvas.put(column, row, " ", Ink.plain, Ground.fixture);
      }
    }
  }

  private gridAt(x: number, y: number): PlacedGrid | undefined {
    return this.grids.find((grid) => grid.at(x, y) !== "~");
  }

  private drawTile(column: number, row: number, blank: boolean): void {
    const { canvas, projection } = this;
    const [x, y] = [projection.x(column + 0.5), projection.y(row + 0.5)];
    const grid = this.gridAt(x, y);
    if (!grid) return;
    if (grid.at(x, y) === "#") {
      canvas.put(column, row, blank ? " " : "#", Ink.wall, Ground.wall);
      return;
    }
    if (blank) return;
    const [centreX, centreY] = grid.toWorld(grid.tileX(x, y) + 0.5, grid.tileY(x, y) + 0.5);
    const isCentre = projection.column(centreX) === column && projection.row(centreY) === row;
    if (isCentre || projection.scale.columns === 1) canvas.put(column, row, ".", Ink.faint);
  }

  private drawFromAfar(column: number, row: number): void {
    const { canvas, projection } = this;
    const x = projection.x(column + 0.5);
    const [upper, lower] = [0.25, 0.75].map((part) => {
      const y = projection.y(row + part);
      return this.gridAt(x, y)?.at(x, y);
    });
    const walls = (upper === "#" ? 1 : 0) + (lower === "#" ? 2 : 0);
    if (walls > 0) canvas.put(column, row, HALF_BLOCKS[walls], Ink.faint);
    else if (upper ?? lower) canvas.put(column, row, ".", Ink.faint);
  }
}
