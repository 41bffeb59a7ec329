import type { Barrier } from "../barrier.js";
import type { Rectangle } from "../grid/rectangle.js";
import type { GroundKind } from "../grounds/ground-kind.js";
import { PathFlag } from "../path-flags.js";

/** All that a search needs to know of a fixture's prototype. */
export interface StockFixture {
  readonly shape?: Rectangle;
  readonly health?: number;
  readonly climbTime?: number;
  readonly door?: Pick<Barrier, "locked" | "access" | "pryTime">;
}

const door = { locked: false, access: [], pryTime: 2 };
const windoor = (left: number, top: number, right: number, bottom: number): StockFixture => ({
  shape: { left, top, right, bottom },
  health: 50,
  door,
});

/** Those of `prototypes/built-in/fixtures.yml`, for a map that loads no YAML. A test holds the two to the same paths. */
export const STOCK_FIXTURES: ReadonlyMap<string, StockFixture> = new Map([
  ["Door", { door }],
  ["LockedDoor", { door: { ...door, locked: true } }],
  ["SecurityAirlock", { door: { ...door, access: ["Security"], pryTime: 4 } }],
  ["Window", { health: 50 }],
  ["Table", { climbTime: 0.5 }],
  ["Barricade", {}],
  ["Partition", {}],
  ["WindoorNorth", windoor(0, 0, 1, 0.25)],
  ["WindoorSouth", windoor(0, 0.75, 1, 1)],
  ["WindoorWest", windoor(0, 0, 0.25, 1)],
  ["WindoorEast", windoor(0.75, 0, 1, 1)],
]);

/** The same, for `prototypes/built-in/ground.yml`. */
export const STOCK_GROUNDS: ReadonlyMap<string, GroundKind> = new Map(
  [
    { id: "Mud", speed: 0.5, cost: 2, damage: 0, needs: 0, avoid: false },
    { id: "Water", speed: 0.5, cost: 2, damage: 0, needs: PathFlag.Swim, avoid: false },
    { id: "Lava", speed: 1, cost: 1, damage: 20, needs: 0, avoid: true },
  ].map((kind) => [kind.id, kind]),
);

/** Those of a tile's prototypes that are not its ground. */
export function fixturesAmong(prototypes: readonly string[]): string[] {
  return prototypes.filter((id) => !STOCK_GROUNDS.has(id));
}
