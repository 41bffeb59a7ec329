import { DEFAULT_RADIUS } from "@populace/core";
import type { PathScenario } from "@populace/maps";
import { Collider, type Grid, Navigation, PathFlag, PathQueue, Terrain, waypointsOf } from "@populace/navigation";
import type { Simulation } from "../simulation.js";

export interface PathAnswer {
  found: boolean;
  length: number | null;
  points: [number, number][];
}

/** Answers from tile centre to tile centre, through the same queue, search and smoothing as a `Walker`'s. */
export function answerPaths(
  { world }: Simulation,
  scenarios: readonly Pick<PathScenario, "start" | "goal">[],
): PathAnswer[] {
  const queue = world.use(PathQueue);
  const grid = world.use(Terrain).grids[0] as Grid;
  const agentProfile = world.use(Navigation).agentProfile(DEFAULT_RADIUS, PathFlag.Interact);
  const tickets = scenarios.map(({ start, goal }) =>
    queue.submit({
      kind: "goal",
      agentProfile,
      radius: DEFAULT_RADIUS,
      grid: 0,
      fromX: start[0] + 0.5,
      fromY: start[1] + 0.5,
      toX: goal[0] + 0.5,
      toY: goal[1] + 0.5,
      range: 0,
      partial: false,
      roll: 0,
    }),
  );
  while (queue.depth > 0) queue.dispatch();
  return tickets.map(({ result, query }) => {
    // A body is helped out of a wall that it starts in, but a query from there has no answer.
    const found = result?.status === "found" && world.use(Collider).fits(grid, query.fromX, query.fromY, query.radius);
    return found
      ? { found, length: result.path.length, points: waypointsOf(result.path) }
      : { found, length: null, points: [] };
  });
}
