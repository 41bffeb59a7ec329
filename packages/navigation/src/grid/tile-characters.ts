import { CommandError } from "@populace/core";
import { Ground } from "../ground.js";

/** The built-in tile characters that are floor with something anchored on it, and the prototype of that. */
export const FURNISHED_TILES: Readonly<Record<string, string>> = {
  "+": "Door",
  L: "LockedDoor",
  w: "Window",
  t: "Table",
  _: "Barricade",
};
const BARE: Readonly<Record<string, Ground>> = {
  ".": Ground.Floor,
  "#": Ground.Wall,
  " ": Ground.Void,
  "~": Ground.Void,
};

/** A grid's own tile characters. */
export type Legend = ReadonlyMap<string, { readonly prototypes: readonly string[] }>;

export interface TileKind {
  readonly ground: Ground;
  readonly anchored: readonly string[];
}

/** What a character means on a grid with this legend. */
export function kindOfTile(character: string, legend: Legend): TileKind | undefined {
  const anchored =
    legend.get(character)?.prototypes ??
    (Object.hasOwn(FURNISHED_TILES, character) ? [FURNISHED_TILES[character]] : undefined);
  if (anchored) return { ground: Ground.Floor, anchored };
  return Object.hasOwn(BARE, character) ? { ground: BARE[character], anchored: [] } : undefined;
}

/** As `kindOfTile`, but throws a `CommandError` that lists the grid's characters. */
export function needTileKind(character: string, legend: Legend, gridId: string): TileKind {
  const kind = kindOfTile(character, legend);
  if (kind) return kind;
  const known = ["#", ".", "~", ...Object.keys(FURNISHED_TILES), ...legend.keys()].join(" ");
  throw new CommandError(`"${character}" is not a tile of grid "${gridId}", which has ${known}`);
}
