import { simulate } from "../simulate.fixture.js";

/** Three metres above the ground floor, over its left half, with a wall at (2, 2), a door at (3, 1) and a hole at (4, 3). */
export const UPSTAIRS = { id: "upstairs", origin: [0, 0, 3], tiles: "######\n#..+.#\n#.#..#\n#...~#\n######" };
export const STAIRS = { id: "stairs", from: [8.5, 3.5], to: [1.5, 3.5, 3] };
export const GROUND_FLOOR = "##########/#..+.....#/#........#/#........#/##########";

/** A house of two storeys. `world` adds to its file. */
export function house(world = {}, options = {}) {
  return simulate(GROUND_FLOOR, { ...options, world: { grids: [UPSTAIRS], portals: [STAIRS], ...world } });
}

export const walker = (name, at, more = {}) => ({ proto: "Walker", name, at, ...more });
