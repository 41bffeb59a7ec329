import { placeAt, Transforms } from "@populace/core";
import { goalQuery, Navigation, PathFlag, PathQueue, type PathTicket, Surfaces } from "@populace/navigation";
import type { Simulation } from "@populace/toolkit";
import { ratePerSecond } from "../harness/rounds.js";
import { demand } from "../harness/wrong-answer.js";
import { METRES_PER_SECOND, openLevel, type Point, RADIUS_METRES, type Trip } from "./level.js";
import { type Walk, walk } from "./walk.js";

/** Populace on one level: paths through the queue, as a `Walker`'s go, and `Walker`s under `goto`. */
export class Ours {
  constructor(private readonly simulation: Simulation) {}

  /** Finding the two ends' polygons is timed too, as it is for the peer. */
  pathsPerSecond(trips: readonly Trip[], leastMs: number): number {
    const ends = this.placesOf(trips);
    return ratePerSecond(leastMs, () => this.answer(ends).length);
  }

  lengths(trips: readonly Trip[]): (number | undefined)[] {
    return this.answer(this.placesOf(trips)).map(({ result }) =>
      result?.status === "found" ? result.path.length : undefined,
    );
  }

  walk(goals: readonly Point[]): Walk {
    const { world } = this.simulation;
    const { x, y, z } = world.use(Transforms);
    const entities = Array.from(world.entities());
    for (const [agent, goal] of goals.entries()) this.run(`goto ${world.serial[entities[agent]]} ${goal.join(" ")}`);
    return walk(
      () => this.simulation.step(),
      () => entities.map((entity) => [x[entity], y[entity], z[entity]]),
    );
  }

  /** The milliseconds that it takes to put an obstacle at each point and find a path, and to take it away and find one again. */
  carve(trips: readonly Trip[]): number[] {
    return trips.flatMap((trip) =>
      [`spawn Table ${trip[0].join(" ")} obstacle`, "despawn obstacle"].map((line) => {
        const start = performance.now();
        this.run(line);
        this.lengths([trip]);
        return performance.now() - start;
      }),
    );
  }

  private placesOf(trips: readonly Trip[]) {
    const surfaces = this.simulation.world.use(Surfaces);
    return trips.map((trip) => trip.map((point) => surfaces.onFloor(placeAt(0, ...point))));
  }

  private answer(ends: ReturnType<Ours["placesOf"]>): PathTicket[] {
    const { world } = this.simulation;
    const queue = world.use(PathQueue);
    const agent = world.use(Navigation).agentProfile(RADIUS_METRES, PathFlag.Interact);
    const tickets = ends.map(([from, to]) => queue.submit(goalQuery(agent, RADIUS_METRES, from, to)));
    while (queue.depth > 0) queue.dispatch();
    return tickets;
  }

  private run(line: string): void {
    const { ok, text } = this.simulation.execute(line);
    demand(ok, text);
  }
}

export async function enter({
  source,
  starts,
}: {
  source: Parameters<typeof openLevel>[0];
  starts: readonly Point[];
}): Promise<Ours> {
  const spawn = starts.map((at) => ({ proto: "Walker", at, radius: RADIUS_METRES, speed: METRES_PER_SECOND }));
  return new Ours(await openLevel(source, spawn));
}
