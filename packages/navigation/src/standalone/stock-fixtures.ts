import type { Barrier } from "../barrier.js";
import type { Rectangle } from "../grid/rectangle.js";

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
