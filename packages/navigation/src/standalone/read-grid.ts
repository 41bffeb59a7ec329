import { didYouMean, finite, listOfText, MAX_GRID_SIDE, type PointTuple, Space, UsageError } from "@populace/core";
import type { GridPlacement } from "../grid/grid.js";
import { kindOfTile, type Legend, needTileKind, type TileKind } from "../grid/tile-characters.js";
import { fixturesAmong, STOCK_FIXTURES, STOCK_GROUNDS } from "./stock-fixtures.js";

export const USE_SIMULATION = "call createSimulation, which has the same methods";

/** A grid as a world file has it, with its tiles written out. */
export interface PlainGrid {
  readonly id?: string;
  /** Rows of tile characters. */
  readonly tiles: string | readonly string[];
  /** Of its top left corner, in tiles. With a height, the grid is a storey. */
  readonly origin?: PointTuple;
  /** Degrees, clockwise as the map is drawn. */
  readonly rotation?: number;
  /** More tile characters, each for one or more of the built-in fixtures, or a built-in kind of ground. */
  readonly legend?: Readonly<Record<string, string | readonly string[]>>;
}

export interface CheckedGrid extends GridPlacement {
  readonly legend: Legend;
  /** How many fixtures its tiles stand for. */
  readonly fixtureCount: number;
  kindAt(column: number, row: number): TileKind;
}

export function readGrid({ id, tiles, origin = [0, 0], rotation = 0, legend: given = {} }: PlainGrid): CheckedGrid {
  needName(id, "a grid's id");
  const legend = readLegend(given, id);
  const rows = readRows(tiles, id);
  const kinds = new Map([["~", needTileKind("~", legend, id)]]);
  let fixtureCount = 0;
  for (const [row, characters] of rows.entries()) {
    for (let column = 0; column < characters.length; column++) {
      const character = characters[column];
      const kind = kinds.get(character) ?? readKind(character, legend, id, `row ${row + 1}, column ${column + 1}`);
      kinds.set(character, kind);
      if (kind.anchored.length > 0) fixtureCount += fixturesAmong(kind.anchored).length;
    }
  }
  const [x, y, z] = readPoint(origin, `the origin of grid "${id}"`);
  return {
    id,
    width: Math.max(...rows.map(({ length }) => length)),
    height: rows.length,
    origin: [x, y],
    z,
    rotation: finite(rotation, `the rotation of grid "${id}"`),
    legend,
    fixtureCount,
    kindAt: (column, row) => kinds.get(rows[row][column] ?? "~") as TileKind,
  };
}

export function needName(name: unknown, what: string): asserts name is string {
  if (typeof name !== "string" || name === "") throw new UsageError(`${what} must be text, and not empty`);
}

export function readPoint(point: PointTuple, what: string): PointTuple {
  if (!Array.isArray(point) || point.length < 2 || point.length > 3)
    throw new UsageError(`${what} must be [x, y] or [x, y, z]`);
  return new Space().toTuple({ x: point[0], y: point[1], z: point[2] }, what);
}

function readKind(character: string, legend: Legend, id: string, place: string): TileKind {
  try {
    return needTileKind(character, legend, id);
  } catch (error) {
    throw new UsageError(`${place}: ${(error as Error).message}`);
  }
}

/** Each row can be indexed by column, though a character may take two UTF-16 units. */
function readRows(tiles: PlainGrid["tiles"], id: string): ArrayLike<string>[] {
  const what = `the tiles of grid "${id}"`;
  const text = typeof tiles === "string" ? tiles : listOfText(tiles ?? [], what).join("\n");
  const rows = text.split(/\r?\n/).map((row) => (/[\ud800-\udbff]/.test(row) ? [...row] : row));
  while (rows.at(-1) === "") rows.pop();
  if (rows.length === 0) throw new UsageError(`${what} cannot be empty`);
  if (rows.length > MAX_GRID_SIDE || rows.some(({ length }) => length > MAX_GRID_SIDE))
    throw new UsageError(`grid "${id}" is too large: the limit is ${MAX_GRID_SIDE} by ${MAX_GRID_SIDE} tiles`);
  return rows;
}

function readLegend(given: NonNullable<PlainGrid["legend"]>, id: string): Legend {
  const what = `the legend of grid "${id}"`;
  if (typeof given !== "object" || given === null || Array.isArray(given))
    throw new UsageError(`${what} must be an object, as in { A: "SecurityAirlock" }`);
  return new Map(
    Object.entries(given).map(([character, names]) => {
      if ([...character].length !== 1) throw new UsageError(`${what} has "${character}", which is no single character`);
      // As in a world file, "_" is the one built-in character that may be given another meaning.
      if (character !== "_" && kindOfTile(character, new Map()))
        throw new UsageError(`${what} has "${character}", which is a built-in tile`);
      const prototypes = listOfText([names].flat(), `"${character}" in ${what}`);
      if (prototypes.length - fixturesAmong(prototypes).length > 1)
        throw new UsageError(`"${character}" in ${what} has more than one kind of ground`);
      const unknown = fixturesAmong(prototypes).find((name) => !STOCK_FIXTURES.has(name));
      if (unknown === undefined) return [character, { prototypes }];
      const known = [...STOCK_FIXTURES.keys(), ...STOCK_GROUNDS.keys()];
      const hint = didYouMean(unknown, known) ?? `it has ${known.join(", ")}. For others, ${USE_SIMULATION}`;
      throw new UsageError(`${what} names "${unknown}", which a pathfinder does not have; ${hint}`);
    }),
  );
}
