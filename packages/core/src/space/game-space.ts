import { finite, only, UsageError } from "../text/usage-error.js";

/** Far outside any map, and near enough for every distance to be finite. */
export const FURTHEST_METRES = 1e9;

/** In tiles. */
export const MAX_GRID_SIDE = 4096;

export interface GamePoint {
  readonly x: number;
  readonly y: number;
}

/** The game's own units and axes. YAML, the console and the wire stay in tiles. */
export interface SpaceOptions {
  /** 1 by default. */
  readonly unitsPerTile?: number;
  /** Whether the game's y grows towards the first row of the map. */
  readonly yUp?: boolean;
  /** Where the game has the map's top left corner. */
  readonly origin?: GamePoint;
}

/** Converts between the game's coordinates and the world's. */
export class Space {
  readonly scale: number;
  /** -1 where y, and so the sense of angles, is flipped. */
  readonly sign: number;
  private readonly origin: GamePoint;

  constructor(options: SpaceOptions = {}) {
    const {
      unitsPerTile = 1,
      yUp = false,
      origin = { x: 0, y: 0 },
    } = only(options, "unitsPerTile yUp origin", "space");
    if (finite(unitsPerTile, "unitsPerTile") <= 0) throw new UsageError("unitsPerTile must be above 0");
    this.scale = unitsPerTile;
    this.sign = yUp ? -1 : 1;
    this.origin = { x: finite(origin.x, "origin.x"), y: finite(origin.y, "origin.y") };
  }

  get isPlain(): boolean {
    return this.scale === 1 && this.sign === 1 && this.origin.x === 0 && this.origin.y === 0;
  }

  /** Adds a note to a message that names a point, which is in tiles, if the game has other units. */
  withUnitsNote(message: string): string {
    return !this.isPlain && /\(-?\d/.test(message)
      ? `${message} (that is in tiles; check the option \`space\`)`
      : message;
  }

  toWorld(point: GamePoint, what: string): GamePoint {
    if (typeof point !== "object" || point === null || Array.isArray(point))
      throw new UsageError(`${what} must be a point, as in { x: 1, y: 2 }`);
    const [x, y] = [finite(point.x, `the x of ${what}`), finite(point.y, `the y of ${what}`)];
    const place = { x: (x - this.origin.x) / this.scale, y: (this.sign * (y - this.origin.y)) / this.scale + 0 };
    if (Math.abs(place.x) <= FURTHEST_METRES && Math.abs(place.y) <= FURTHEST_METRES) return place;
    throw new UsageError(`${what} is (${x}, ${y}), but must be within ${FURTHEST_METRES} tiles of the origin`);
  }

  toGame(x: number, y: number): GamePoint {
    return { x: this.origin.x + x * this.scale, y: this.origin.y + this.sign * y * this.scale };
  }

  velocity(x: number, y: number): GamePoint {
    return { x: x * this.scale, y: this.sign * y * this.scale + 0 };
  }
}
