import { type Area, type Point3, storeyAt } from "@populace/client";

/** Cells per metre. A cell is about twice as tall as it is wide. */
export interface Scale {
  readonly columns: number;
  readonly rows: number;
}

/** Keeps a point that lies on a cell's edge, give or take rounding, in the cell that starts there. */
const NUDGE = 1e-6;

/** Converts between world coordinates and canvas cells. Cells snap to the world, so panning never distorts the map. */
export class Projection {
  private readonly left: number;
  private readonly top: number;

  constructor(
    centreX: number,
    centreY: number,
    readonly scale: Scale,
    readonly width: number,
    readonly height: number,
    /** The heights of the map's storeys, and the one of those that is shown. */
    readonly storeys: readonly number[],
    readonly storey: number,
  ) {
    this.left = Math.round(centreX * scale.columns - width / 2);
    this.top = Math.round(centreY * scale.rows - height / 2);
  }

  get area(): Area {
    const { columns, rows } = this.scale;
    return [this.left / columns, this.top / rows, this.width / columns, this.height / rows];
  }

  /** The column, with its fraction. */
  across(x: number): number {
    return x * this.scale.columns - this.left + NUDGE;
  }

  down(y: number): number {
    return y * this.scale.rows - this.top + NUDGE;
  }

  column(x: number): number {
    return Math.floor(this.across(x));
  }

  row(y: number): number {
    return Math.floor(this.down(y));
  }

  isOnStorey(z: number): boolean {
    return storeyAt(this.storeys, z) === this.storey;
  }

  pointAt(column: number, row: number): Point3 {
    return { x: (column + this.left) / this.scale.columns, y: (row + this.top) / this.scale.rows, z: this.storey };
  }
}
