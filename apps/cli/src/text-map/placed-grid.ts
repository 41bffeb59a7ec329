import type { Area, GridState, MapState } from "@populace/client";

/** A grid, with the sums that take points between it and the world. */
export class PlacedGrid {
  private readonly cos: number;
  private readonly sin: number;

  constructor(readonly grid: GridState) {
    this.cos = Math.cos((grid.rotation * Math.PI) / 180);
    this.sin = Math.sin((grid.rotation * Math.PI) / 180);
  }

  toWorld(gridX: number, gridY: number): [number, number] {
    const [x, y] = this.grid.origin;
    return [x + gridX * this.cos - gridY * this.sin, y + gridX * this.sin + gridY * this.cos];
  }

  tileX(x: number, y: number): number {
    return Math.floor((x - this.grid.origin[0]) * this.cos + (y - this.grid.origin[1]) * this.sin);
  }

  tileY(x: number, y: number): number {
    return Math.floor((y - this.grid.origin[1]) * this.cos - (x - this.grid.origin[0]) * this.sin);
  }

  /** The tile character under a point of the world. */
  at(x: number, y: number): string {
    return this.grid.rows[this.tileY(x, y)]?.[this.tileX(x, y)] ?? "~";
  }
}

export function boundsOf({ grids }: MapState): Area {
  const corners = grids.flatMap((grid) => {
    const placed = new PlacedGrid(grid);
    return [0, grid.width].flatMap((x) => [0, grid.height].map((y) => placed.toWorld(x, y)));
  });
  if (corners.length === 0) return [0, 0, 1, 1];
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
}
