import { FloorPlan } from "../harness/floor-plan.js";
import type { Dungeon } from "./dungeon.js";

/** The ground of so many NPCs of the tick's battle. */
const SPACES_EACH = 10;

/** Both teams are scattered over one hall, so nearly all fight from the start, and combat asks for the whole budget. */
export function battlefield(soldiers: number): Dungeon {
  const side = FloorPlan.sideFor(SPACES_EACH * soldiers);
  const everywhere = [0, 0, side, side];
  const teams = ["RedSoldier", "BlueSoldier"].map((proto) => ({ proto, count: soldiers / 2, in: everywhere }));
  return { plan: FloorPlan.pillared(side), spawn: [...teams, { proto: "Trinket", count: soldiers, in: everywhere }] };
}
