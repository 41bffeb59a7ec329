import { Dice } from "./dice.js";

const PILLAR_PITCH = 12;
const PILLAR_SIDE = 3;
const PILLAR_INSET = 5;
const SQUARE_METRES_EACH = 7;
/** From one wall of a room to the next. */
export const ROOM_SIDE = 16;
export const TABLES_SHARE = 0.03;

export type Point = readonly [x: number, y: number];

/** A map as rows of tile characters, from which every contestant builds its own. */
export class FloorPlan {
  readonly width: number;
  readonly height: number;

  constructor(readonly rows: readonly string[]) {
    this.width = rows[0].length;
    this.height = rows.length;
  }

  /** A walled square with a pillar in every 12 by 12 metres. */
  static pillared(side: number): FloorPlan {
    const isEdge = (at: number): boolean => at === 0 || at === side - 1;
    // Only whole squares have one: a narrow gap between a pillar and the wall would be missing from Recast's mesh.
    const end = side - (side % PILLAR_PITCH);
    const inPillar = (at: number): boolean =>
      at < end && (at + PILLAR_PITCH - PILLAR_INSET) % PILLAR_PITCH < PILLAR_SIDE;
    const tile = (x: number, y: number): string => (isEdge(x) || isEdge(y) || (inPillar(x) && inPillar(y)) ? "#" : ".");
    const span = Array.from({ length: side }, (_, at) => at);
    return new FloorPlan(span.map((y) => span.map((x) => tile(x, y)).join("")));
  }

  /** Rooms with a door in the middle of each wall, and tables. The last of each row and column takes up what is left over. */
  static furnished(side: number): FloorPlan {
    const dice = new Dice(1);
    const isEdge = (at: number): boolean => at === 0 || at === side - 1;
    const end = side - (side % ROOM_SIDE);
    const isWall = (at: number): boolean => at % ROOM_SIDE === 0 && at < end;
    const isMiddle = (at: number): boolean => at % ROOM_SIDE === ROOM_SIDE / 2 && at < end;
    const tile = (x: number, y: number): string => {
      if (isEdge(x) || isEdge(y)) return "#";
      if (isWall(x) || isWall(y)) return isMiddle(x) || isMiddle(y) ? "+" : "#";
      // No table shuts a doorway, or stands where far trips end.
      const isKeptClear = (a: number, b: number): boolean =>
        isMiddle(a) && (isMiddle(b) || isWall(b - 1) || isWall(b + 1));
      return !isKeptClear(x, y) && !isKeptClear(y, x) && dice.chance(TABLES_SHARE) ? "t" : ".";
    };
    const span = Array.from({ length: side }, (_, at) => at);
    return new FloorPlan(span.map((y) => span.map((x) => tile(x, y)).join("")));
  }

  /** The side of the square that gives each of so many bodies 7 m². */
  static sideFor(bodies: number): number {
    return Math.round(Math.sqrt(bodies * SQUARE_METRES_EACH));
  }

  /** Of the tile that holds a point. All that is outside the map is wall. */
  isWall(x: number, y: number): boolean {
    return (this.rows[Math.floor(y)]?.[Math.floor(x)] ?? "#") === "#";
  }

  /** The centres of so many different floor tiles. */
  scatter(count: number, dice: Dice): Point[] {
    const spots = new Map<number, Point>();
    while (spots.size < count) {
      const [x, y] = [dice.below(this.width), dice.below(this.height)];
      if (!this.isWall(x, y)) spots.set(y * this.width + x, [x + 0.5, y + 0.5]);
    }
    return [...spots.values()];
  }
}
