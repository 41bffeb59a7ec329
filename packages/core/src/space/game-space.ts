import { finite, only, UsageError } from "../text/usage-error.js";
import { wrapAngle } from "./maths.js";
import { tupleOf } from "./place.js";

/** Far outside any map, and near enough for every distance to be finite. */
export const FURTHEST_METRES = 1e9;

/** In tiles. */
export const MAX_GRID_SIDE = 4096;

/** In the game's units and axes. Its height, which is z unless `space` says that y is up, may be left out. */
export interface GamePoint {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
}

type Axis = "x" | "y" | "z";

/** The game's own units and axes. YAML, the console and the wire stay in tiles. */
export interface SpaceOptions {
  /** 1 by default. */
  readonly unitsPerTile?: number;
  /** For a 3D game: the axis that points up. Every point that the game is given then has all three. */
  readonly up?: "y" | "z";
  /** The axis along the ground that runs against the map's: x to the left, or the other towards the first row. */
  readonly flip?: Axis;
  /** For a 2D game: whether its y grows towards the first row of the map. It is the same as `flip: "y"`. */
  readonly yUp?: boolean;
  /** Where the game has the map's top left corner, at height 0. */
  readonly origin?: GamePoint;
}

/** Converts between the game's coordinates and the world's. */
export class Space {
  readonly scale: number;
  /** The game's names for the world's y and z. */
  readonly across: "y" | "z";
  readonly up: "y" | "z";
  /** Whether the game has said which axis is up. */
  readonly is3d: boolean;
  /** -1 for an axis that is flipped. */
  private readonly signX: number;
  private readonly signY: number;
  /** In the game's units, and in the order of the world's axes. */
  private readonly origin: readonly [number, number, number];

  constructor(options: SpaceOptions = {}) {
    const {
      unitsPerTile = 1,
      up,
      flip,
      yUp = false,
      origin,
    } = only(options, "unitsPerTile up flip yUp origin", "space");
    if (finite(unitsPerTile, "unitsPerTile") <= 0) throw new UsageError("unitsPerTile must be above 0");
    if (up !== undefined && up !== "y" && up !== "z") throw new UsageError(`up must be "y" or "z", not ${String(up)}`);
    this.scale = unitsPerTile;
    this.is3d = up !== undefined;
    this.up = up ?? "z";
    this.across = up === "y" ? "z" : "y";
    if (yUp && (up === "y" || flip !== undefined))
      throw new UsageError('yUp flips the y of a 2D game; for a game whose heights are y, give only up: "y"');
    if (flip !== undefined && flip !== "x" && flip !== this.across)
      throw new UsageError(`flip must be an axis along the ground, "x" or "${this.across}", not ${String(flip)}`);
    this.signX = flip === "x" ? -1 : 1;
    this.signY = yUp || flip === this.across ? -1 : 1;
    const along = (axis: Axis): number => (origin ? finite(origin[axis], `origin.${axis}`) : 0);
    this.origin = [along("x"), along(this.across), origin?.[this.up] === undefined ? 0 : along(this.up)];
  }

  get isPlain(): boolean {
    const isMoved = this.origin.some((part) => part !== 0);
    return this.scale === 1 && this.signX === 1 && this.signY === 1 && !isMoved && !this.is3d;
  }

  /** Adds a note to a message that names a point, which is in tiles, if the game has other units. */
  withUnitsNote(message: string): string {
    return !this.isPlain && /\(-?\d/.test(message)
      ? `${message} (that is in tiles${this.up === "y" ? ", with z up" : ""}; check the option \`space\`)`
      : message;
  }

  /** The result has z only if the point has a height. */
  toWorld(point: GamePoint, what: string): GamePoint {
    const { across, up, origin, scale } = this;
    if (typeof point !== "object" || point === null || Array.isArray(point))
      throw new UsageError(`${what} must be a point, as in { x: 1, y: 2${this.is3d ? ", z: 3" : ""} }`);
    const x = (this.signX * (finite(point.x, `the x of ${what}`) - origin[0])) / scale + 0;
    const y = (this.signY * (finite(point[across], `the ${across} of ${what}`) - origin[1])) / scale + 0;
    const z = point[up] === undefined ? undefined : (finite(point[up], `the ${up} of ${what}`) - origin[2]) / scale + 0;
    if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z ?? 0)) <= FURTHEST_METRES)
      return z === undefined ? { x, y } : { x, y, z };
    const given = [point.x, point.y, point.z].filter((part) => part !== undefined).join(", ");
    throw new UsageError(`${what} is (${given}), but must be within ${FURTHEST_METRES} tiles of the origin`);
  }

  /** As `toWorld`, in the form that updates have. */
  toTuple(point: GamePoint, what: string): [x: number, y: number, z?: number] {
    const { x, y, z } = this.toWorld(point, what);
    return tupleOf(x, y, z);
  }

  /** Without a height it has none, unless the game is 3D: it is then at height 0. */
  toGame(x: number, y: number, z?: number): GamePoint {
    const { origin, scale } = this;
    const height = z === undefined && !this.is3d ? undefined : origin[2] + (z ?? 0) * scale;
    return this.arrange(origin[0] + this.signX * x * scale, origin[1] + this.signY * y * scale, height);
  }

  /** It lies along the ground. */
  velocity(x: number, y: number): GamePoint {
    return this.arrange(this.signX * x * this.scale + 0, this.signY * y * this.scale + 0, this.is3d ? 0 : undefined);
  }

  /** Converts a facing, either way. A game's is from its x axis towards its other axis along the ground. */
  angle(radians: number): number {
    return (this.signX < 0 ? wrapAngle(Math.PI - radians) : this.signY * radians) + 0;
  }

  private arrange(x: number, across: number, height: number | undefined): GamePoint {
    if (height === undefined) return { x, y: across };
    return this.up === "y" ? { x, y: height, z: across } : { x, y: across, z: height };
  }
}
