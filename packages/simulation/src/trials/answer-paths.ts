import { DEFAULT_RADIUS } from "@populace/core";
import type { PathScenario } from "@populace/maps";
import { goalQuery, Navigation, PathFlag, PathQueue, TileGrids, waypointsOf } from "@populace/navigation";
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
  const [grid] = world.use(TileGrids).all();
  const agentProfile = world.use(Navigation).agentProfile(DEFAULT_RADIUS, PathFlag.Interact);
  const tickets = scenarios.map(({ start, goal }) =>
    queue.submit(goalQuery(agentProfile, DEFAULT_RADIUS, grid.centreOf(...start), grid.centreOf(...goal))),
  );
  while (queue.depth > 0) queue.dispatch();
  return tickets.map(({ result, query }) => {
    // A body is helped out of a wall that it starts in, but a query from there has no answer.
    const found = result?.status === "found" && grid.collision.fits(query.from, query.radius);
    return found
      ? { found, length: result.path.length, points: waypointsOf(result.path) }
      : { found, length: null, points: [] };
  });
}
