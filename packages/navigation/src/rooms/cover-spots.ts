import type { Entity, Place } from "@populace/core";
import type { Fixtures } from "../grid/fixtures.js";
import { placeOn, tileAt } from "../grid/grid.js";
import { Ground } from "../ground.js";
import type { FloorPlan } from "./floor-plan.js";
import type { CoverSpot } from "./room.js";
import { DOORWAY, FLOOR } from "./tile-kinds.js";

export const NO_SPOTS: readonly CoverSpot[] = [];
const WAYS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

/** In order of height. Glass stops shots but hides no one. */
export const Obstacle = { None: 0, Low: 1, Glass: 2, Tall: 3 } as const;
export type Obstacle = (typeof Obstacle)[keyof typeof Obstacle];

export function obstacleOf(fixtures: Fixtures, fixture: Entity): Obstacle {
  if (fixtures.isDoor(fixture)) return Obstacle.None;
  if (fixtures.opaque[fixture]) return Obstacle.Tall;
  if (fixtures.low[fixture]) return Obstacle.Low;
  return fixtures.isShotOver(fixture) ? Obstacle.None : Obstacle.Glass;
}

function obstacleAt({ grid, fixtures, kinds }: FloorPlan, tile: number): number {
  if (kinds[tile] === FLOOR) return Obstacle.None;
  if (grid.live[tile] & Ground.Wall) return Obstacle.Tall;
  let highest: number = Obstacle.None;
  for (const fixture of fixtures.anchoredAt(grid, tile)) highest = Math.max(highest, obstacleOf(fixtures, fixture));
  return highest;
}

/** The spots of one tile of a grid. */
export function spotsOn(plan: FloorPlan, x: number, y: number): readonly CoverSpot[] {
  const { grid, kinds } = plan;
  const tile = tileAt(grid, x, y);
  const sides =
    (kinds[tile - 1] ^ FLOOR) |
    (kinds[tile + 1] ^ FLOOR) |
    (kinds[tile - grid.stride] ^ FLOOR) |
    (kinds[tile + grid.stride] ^ FLOOR);
  return kinds[tile] === FLOOR && sides !== 0 ? spotsBesideObstacle(plan, x, y) : NO_SPOTS;
}

function spotsBesideObstacle(plan: FloorPlan, x: number, y: number): readonly CoverSpot[] {
  const { grid, kinds } = plan;
  const centre = (dx: number, dy: number): Place => placeOn(grid, x + dx + 0.5, y + dy + 0.5);
  let spots = NO_SPOTS;
  for (const [dx, dy] of WAYS) {
    const obstacle = obstacleAt(plan, tileAt(grid, x + dx, y + dy));
    const low = obstacle === Obstacle.Low;
    if (!low && obstacle !== Obstacle.Tall) continue;
    const sides = (low ? [] : [-1, 1])
      .filter((hand) => {
        const side = tileAt(grid, x - hand * dy, y + hand * dx);
        return (kinds[side] & ~DOORWAY) === FLOOR && obstacleAt(plan, side + dx + dy * grid.stride) <= Obstacle.Low;
      })
      .map((hand) => centre(-hand * dy, hand * dx));
    if (!low && sides.length === 0) continue;
    // Adding 0 turns -0 into 0.
    const towardX = dx * grid.cos - dy * grid.sin + 0;
    const towardY = dx * grid.sin + dy * grid.cos + 0;
    const own = centre(0, 0);
    // Spreading `own` would give the spots several shapes in V8, which slows every loop over them.
    spots = [...spots, { surface: own.surface, x: own.x, y: own.y, z: own.z, towardX, towardY, low, sides }];
  }
  return spots;
}
