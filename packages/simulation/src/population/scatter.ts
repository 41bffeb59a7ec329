import type { SpawnDefinition } from "@populace/content";
import { type Area, NO_ENTITY, Store } from "@populace/core";
import { encloses } from "@populace/maps";
import { boxUnder, Collider, type Grid, Terrain, tileAt, worldX, worldY } from "@populace/navigation";

export interface Spot {
  readonly grid: Grid;
  readonly x: number;
  readonly y: number;
}

/** How far apart, at most, bodies that must share a tile are set down. They then push each other clear. */
const SHARING_METRES = 0.2;

/** Finds random free floor for spawns, giving each a tile of its own for as long as there are any. */
export class Scatter extends Store {
  /** By grid, then by tile: 1 where someone has been put. */
  private readonly taken: Uint8Array[] = [];
  private readonly collider = this.reads(Collider);
  private readonly terrain = this.reads(Terrain);

  claim(grid: Grid, tile: number): void {
    this.taken[grid.index] ??= new Uint8Array(grid.live.length);
    this.taken[grid.index][tile] = 1;
  }

  /** Empty if nothing of that radius fits in the area. */
  spots(area: Area, count: number, radius: number, outline?: SpawnDefinition["outline"]): Spot[] {
    const { random } = this.world;
    const all = this.candidates(area, radius).filter(({ x, y }) => !outline || encloses(outline, x, y));
    const free = all.filter(({ grid, tile }) => !this.taken[grid.index]?.[tile]);
    const spots: Spot[] = [];
    while (spots.length < count && free.length > 0) {
      const pick = Math.floor(random.next(NO_ENTITY) * free.length);
      const spot = free[pick];
      free[pick] = free[free.length - 1];
      free.pop();
      this.claim(spot.grid, spot.tile);
      spots.push(spot);
    }
    for (let turn = 0; spots.length < count && all.length > 0; turn++) {
      const { grid, x, y } = all[turn % all.length];
      const shift = (): number => random.between(NO_ENTITY, -SHARING_METRES, SHARING_METRES);
      spots.push({ grid, x: x + shift(), y: y + shift() });
    }
    return spots;
  }

  private candidates(area: Area, radius: number): (Spot & { tile: number })[] {
    const [left, top, width, height] = area;
    const found: (Spot & { tile: number })[] = [];
    for (const grid of this.terrain.grids) {
      if (!grid) continue;
      // A body an even number of tiles wide fits best on a corner between them.
      const offset = Math.ceil(2 * radius) % 2 === 0 ? 0 : 0.5;
      const box = boxUnder(grid, area);
      for (let tileY = box.top; tileY < box.bottom; tileY++) {
        for (let tileX = box.left; tileX < box.right; tileX++) {
          const tile = tileAt(grid, tileX, tileY);
          const x = worldX(grid, tileX + offset, tileY + offset);
          const y = worldY(grid, tileX + offset, tileY + offset);
          const inside = x >= left && y >= top && x <= left + width && y <= top + height;
          if (inside && grid.live[tile] === 0 && (radius <= 0.5 || this.collider.fits(grid, x, y, radius)))
            found.push({ grid, tile, x, y });
        }
      }
    }
    return found;
  }
}
