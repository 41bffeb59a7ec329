import { Dice } from "../harness/dice.js";
import { FloorPlan } from "../harness/floor-plan.js";

const TILES_PER_DOOR = 200;

/**
 * The same map with a shut door for every 200 tiles of floor. Doorways, which have a wall on either side, get them
 * first; on a map with too few, the rest stand in the open.
 */
export function withDoors(plan: FloorPlan): FloorPlan {
  const dice = new Dice(3);
  const rows = plan.rows.map((row) => [...row]);
  const floor = rows.flatMap((row, y) => row.flatMap((tile, x) => (tile === "." ? [{ x, y }] : [])));
  const ranked = floor.map(({ x, y }) => {
    const across = +plan.isWall(x - 1, y) + +plan.isWall(x + 1, y);
    const along = +plan.isWall(x, y - 1) + +plan.isWall(x, y + 1);
    return { x, y, rank: dice.between(0, 1) - +(Math.abs(across - along) === 2) };
  });
  ranked.sort((a, b) => a.rank - b.rank);
  for (const { x, y } of ranked.slice(0, Math.ceil(floor.length / TILES_PER_DOOR))) rows[y][x] = "+";
  return new FloorPlan(rows.map((row) => row.join("")));
}
