import { boxAround, tileAt, worldX, worldY } from "../grid/grid.js";
import type { Contact, FloorPlan, Piece } from "./floor-plan.js";
import { type Exit, KEYS_PER_SURFACE, type PlannedRoom } from "./room.js";
import { DOORWAY, FLOOR } from "./tile-kinds.js";

export class FoundRoom implements PlannedRoom {
  index = 0;
  key = 0;
  surface = 0;
  x = 0.5;
  y = 0.5;
  z = 0.5;
  area = 0;
  left = 0.5;
  top = 0.5;
  right = 0.5;
  bottom = 0.5;
  exits: Exit[] = [];

  readonly pieces: Piece[] = [];
  /** Those with other rooms. */
  readonly contacts: Contact[] = [];

  constructor(readonly plan: FloorPlan) {}

  /** Works out all but its index and exits. */
  measure(): void {
    const { grid } = this.plan;
    let { left, top, right, bottom } = this.pieces[0];
    let first = this.pieces[0];
    let sumX = 0;
    let sumY = 0;
    this.area = 0;
    for (const piece of this.pieces) {
      if (piece.isDoorway === first.isDoorway ? piece.first < first.first : first.isDoorway) first = piece;
      left = Math.min(left, piece.left);
      top = Math.min(top, piece.top);
      right = Math.max(right, piece.right);
      bottom = Math.max(bottom, piece.bottom);
      sumX += piece.sumX;
      sumY += piece.sumY;
      this.area += piece.area;
    }
    this.surface = grid.index;
    this.z = grid.z;
    this.key = grid.index * KEYS_PER_SURFACE + first.top * grid.width + this.plan.xOf(first.first) + 1;
    const box = boxAround(grid, { left, top, right: right + 1, bottom: bottom + 1 });
    [this.left, this.top, this.right, this.bottom] = [box.left, box.top, box.right, box.bottom];
    this.placeNear(Math.round(sumX / this.area), Math.round(sumY / this.area));
  }

  /** Calls `visit` with the x and y in its grid of each of its tiles. */
  eachTile(visit: (x: number, y: number) => void): void {
    for (const piece of this.pieces) {
      for (let y = piece.top; y <= piece.bottom; y++) {
        for (let x = piece.left; x <= piece.right; x++) if (this.plan.pieceAt(x, y) === piece) visit(x, y);
      }
    }
  }

  private placeNear(middleX: number, middleY: number): void {
    const { plan } = this;
    const { grid, kinds } = plan;
    let bestX = middleX;
    let bestY = middleY;
    if (plan.pieceAt(middleX, middleY)?.room !== this || kinds[tileAt(grid, middleX, middleY)] !== FLOOR) {
      let least = Infinity;
      this.eachTile((x, y) => {
        const kind = kinds[tileAt(grid, x, y)];
        const unfitness = kind === FLOOR ? 0 : kind === (FLOOR | DOORWAY) ? 1e6 : 2e6;
        const cost = unfitness + (x - middleX) * (x - middleX) + (y - middleY) * (y - middleY);
        if (cost >= least) return;
        least = cost;
        bestX = x;
        bestY = y;
      });
    }
    this.x = worldX(grid, bestX + 0.5, bestY + 0.5);
    this.y = worldY(grid, bestX + 0.5, bestY + 0.5);
  }
}
