import type { Area } from "@populace/core";
import { boxUnder, type Grid, Ground, OBSTRUCTED, type Terrain, tileAt, worldX, worldY } from "@populace/navigation";
import type { SpotSearch } from "./spot-search.js";

const SECTORS = 512;
/** A little over half a tile's diagonal. */
const TILE_RADIUS = 0.71;
/** From nearer than the root of this, a tile may hide anything. */
const INSIDE_SQUARED = 0.6;

/** Rises with the angle, though not evenly, from 0 to `SECTORS`. */
function sectorOf(dx: number, dy: number): number {
  const share = dx / (Math.abs(dx) + Math.abs(dy));
  return ((dy < 0 ? 3 + share : 1 - share) * (SECTORS / 4)) & (SECTORS - 1);
}

/** How far the ground is open in each direction from a point. It only spares rays that would have met nothing. */
export class Horizon {
  /** Whether the last survey found nothing at all. */
  isBare = true;
  /** By sector: the square of a distance within which no wall or fixture lies. */
  private readonly open = new Float64Array(SECTORS);
  private x = 0.5;
  private y = 0.5;

  /** Good for spots in the area, which must hold the point too. */
  survey(terrain: Terrain, x: number, y: number, area: Area): void {
    this.x = x;
    this.y = y;
    this.isBare = true;
    this.open.fill(Infinity);
    for (const grid of terrain.grids) if (grid) this.surveyGrid(grid, area);
  }

  /** If not, only a ray can tell. */
  isInTheOpen(spot: SpotSearch): boolean {
    const dx = spot.x - this.x;
    const dy = spot.y - this.y;
    return dx * dx + dy * dy < this.open[sectorOf(dx, dy)];
  }

  private surveyGrid(grid: Grid, area: Area): void {
    const { left, top, right, bottom } = boxUnder(grid, area);
    const { live } = grid;
    for (let y = top; y < bottom; y++) {
      for (let x = left, tile = tileAt(grid, left, y); x < right; x++, tile++)
        if (live[tile] & (Ground.Wall | OBSTRUCTED)) this.shade(grid, x, y);
    }
  }

  private shade(grid: Grid, tileX: number, tileY: number): void {
    const { open } = this;
    const dx = worldX(grid, tileX + 0.5, tileY + 0.5) - this.x;
    const dy = worldY(grid, tileX + 0.5, tileY + 0.5) - this.y;
    const squared = dx * dx + dy * dy;
    this.isBare = false;
    if (squared <= INSIDE_SQUARED) {
      open.fill(0);
      return;
    }
    const gap = Math.sqrt(squared) - TILE_RADIUS;
    const tangent = TILE_RADIUS / Math.sqrt(squared - TILE_RADIUS * TILE_RADIUS);
    const last = sectorOf(dx - dy * tangent, dy + dx * tangent);
    for (let sector = sectorOf(dx + dy * tangent, dy - dx * tangent); ; sector = (sector + 1) & (SECTORS - 1)) {
      if (open[sector] > gap * gap) open[sector] = gap * gap;
      if (sector === last) return;
    }
  }
}
