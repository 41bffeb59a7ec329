import { Dice } from "../harness/dice.js";
import { FloorPlan, type Point, TABLES_SHARE } from "../harness/floor-plan.js";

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

/** The same map with tables on 3% of its floor. Each has bare floor all round it, so none closes a way, and none is on a spot to be kept. */
export function withTables(plan: FloorPlan, kept: readonly Point[]): FloorPlan {
  const dice = new Dice(5);
  const rows = plan.rows.map((row) => [...row]);
  const taken = new Set(kept.map(([x, y]) => Math.floor(y) * plan.width + Math.floor(x)));
  const floor = rows.flatMap((row, y) =>
    row.flatMap((tile, x) => (tile === "." ? [{ x, y, rank: dice.between(0, 1) }] : [])),
  );
  let left = Math.round(floor.length * TABLES_SHARE);
  for (const { x, y } of floor.sort((a, b) => a.rank - b.rank)) {
    const isFree = [-1, 0, 1].every((dy) => [-1, 0, 1].every((dx) => rows[y + dy]?.[x + dx] === "."));
    if (isFree && !taken.has(y * plan.width + x) && left-- > 0) rows[y][x] = "t";
  }
  return new FloorPlan(rows.map((row) => row.join("")));
}

/** The same map with floor in place of these kinds of tile. */
export function without(plan: FloorPlan, tiles: RegExp): FloorPlan {
  return new FloorPlan(plan.rows.map((row) => row.replace(tiles, ".")));
}
