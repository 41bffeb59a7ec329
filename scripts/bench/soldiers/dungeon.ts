import { Dice } from "../harness/dice.js";
import { FloorPlan } from "../harness/floor-plan.js";

/** A room with one of its walls. */
const PITCH = 13;
const ROOMS_EACH = 1;
const SOLDIERS_A_VENDOR = 20;

export interface Dungeon {
  readonly plan: FloorPlan;
  readonly spawn: readonly object[];
}

/** A square of rooms, one for each soldier. Each has a pillar and a table, and every other way between two has a door. */
function floorPlan(rooms: number): FloorPlan {
  const side = rooms * PITCH + 1;
  const dice = new Dice(1);
  const tiles = Array.from({ length: side }, (_, y) =>
    Array.from({ length: side }, (_, x): string => (x % PITCH === 0 || y % PITCH === 0 ? "#" : ".")),
  );
  const inside = (): number => 3 + dice.below(PITCH - 6);
  for (let top = 0; top < side - 1; top += PITCH) {
    for (let left = 0; left < side - 1; left += PITCH) {
      if (left > 0) tiles[top + inside()][left] = ".+"[dice.below(2)];
      if (top > 0) tiles[top][left + inside()] = ".+"[dice.below(2)];
      tiles[top + inside()][left + inside()] = "#";
      const [x, y, isUpright] = [left + inside(), top + inside(), dice.below(2)];
      tiles[y][x] = "t";
      tiles[y + isUpright][x + 1 - isUpright] = "t";
    }
  }
  return new FloorPlan(tiles.map((row) => row.join("")));
}

/** The teams start in stripes eight rooms wide, so that at any time some fight and the rest loot. */
export function dungeon(soldiers: number): Dungeon {
  const rooms = Math.max(2, Math.round(Math.sqrt(soldiers * ROOMS_EACH)));
  const plan = floorPlan(rooms);
  const stripes = 2 * Math.max(1, Math.round(rooms / 16));
  const width = Math.floor(plan.width / stripes);
  const everywhere = [0, 0, plan.width, plan.height];
  const teams = Array.from({ length: stripes }, (_, index) => ({
    proto: index % 2 === 0 ? "RedSoldier" : "BlueSoldier",
    count: Math.floor((soldiers + index) / stripes),
    in: [index * width, 0, width, plan.height],
  }));
  const loot = { Hoard: soldiers, Trinket: soldiers, Jewel: soldiers / 2, Merchant: soldiers / SOLDIERS_A_VENDOR };
  return {
    plan,
    spawn: [
      ...teams,
      ...Object.entries(loot).map(([proto, count]) => ({ proto, count: Math.ceil(count), in: everywhere })),
    ],
  };
}
