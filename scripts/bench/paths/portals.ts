import { createPathfinder, type Pathfinder } from "@populace/navigation/pathfinder";
import { Dice } from "../harness/dice.js";
import { FloorPlan, type Point } from "../harness/floor-plan.js";
import { ratePerSecond } from "../harness/rounds.js";
import { demand } from "../harness/wrong-answer.js";
import { type Query, tripsOn } from "./course.js";

const TRIPS = 100;
const WARM_UP_MS = 300;
const LEVEL_SIDE = 256;
const ROOM_SIDE = 12;
const ROOMS_A_ROW = 32;
const PORTALS_A_TRIP = 10;

/** `far` and `short` trips are on one furnished level, whose portals join random spots. A `chain` has a grid for each room. */
export const LAYOUTS = ["far", "short", "chain"] as const;

export interface PortalSetUp {
  readonly layout: (typeof LAYOUTS)[number];
  readonly portals: number;
}

type Trip = Omit<Query, "optimal">;

class PortalSearcher {
  constructor(
    private readonly pathfinder: Pathfinder,
    private readonly trips: readonly Trip[],
  ) {
    this.microseconds(WARM_UP_MS);
  }

  /** For one search. */
  microseconds(leastMs: number): number {
    return 1e6 / ratePerSecond(leastMs, () => this.trips.map((trip) => this.search(trip)).length);
  }

  private search({ from, to }: Trip): void {
    const path = this.pathfinder.findPath({ x: from[0], y: from[1] }, { x: to[0], y: to[1] });
    if (!path) demand(false, `there is no path from ${from} to ${to}`);
  }
}

function onLevel({ layout, portals }: PortalSetUp): PortalSearcher {
  const plan = FloorPlan.furnished(LEVEL_SIDE);
  const world = { grids: [{ tiles: plan.rows }], portals: tripsOn(plan, portals, new Dice(7)) };
  const isWanted = ({ from, to }: Trip): boolean =>
    layout === "far" || Math.hypot(from[0] - to[0], from[1] - to[1]) < 10;
  const trips = tripsOn(plan, TRIPS * (layout === "far" ? 1 : 400), new Dice(8)).filter(isWanted);
  return new PortalSearcher(createPathfinder({ world }), trips.slice(0, TRIPS));
}

function inChain({ portals: count }: PortalSetUp): PortalSearcher {
  const tiles = FloorPlan.pillared(ROOM_SIDE).rows;
  const inRoom = (room: number, at: number): Point => [
    2 * ROOM_SIDE * (room % ROOMS_A_ROW) + at,
    2 * ROOM_SIDE * Math.floor(room / ROOMS_A_ROW) + at,
  ];
  const grids = Array.from({ length: count + 1 }, (_, room) => ({ tiles, origin: inRoom(room, 0) }));
  const portals = Array.from({ length: count }, (_, room) => ({ from: inRoom(room, 10.5), to: inRoom(room + 1, 1.5) }));
  const dice = new Dice(8);
  const trips = Array.from({ length: TRIPS }, () => dice.below(count - PORTALS_A_TRIP)).map((room) => ({
    from: inRoom(room, 2.5),
    to: inRoom(room + PORTALS_A_TRIP, 9.5),
  }));
  return new PortalSearcher(createPathfinder({ world: { grids, portals } }), trips);
}

export function enter(setUp: PortalSetUp): PortalSearcher {
  return setUp.layout === "chain" ? inChain(setUp) : onLevel(setUp);
}
