import { Transforms } from "@populace/core";
import { openGenerated } from "../harness/generated-world.js";
import { demand } from "../harness/wrong-answer.js";
import { fieldFor, METRES_PER_SECOND, RADIUS_METRES, TIMED_TICKS_A_TRIP, Trips } from "./trip.js";

/** `Walker`s under `goto`. The whole tick is timed. */
export async function enter({ agents, workers }: { agents: number; workers: number }): Promise<Trips> {
  const { plan, starts } = fieldFor(agents);
  const spawn = starts.map((at) => ({ proto: "Walker", at, radius: RADIUS_METRES, speed: METRES_PER_SECOND }));
  const simulation = await openGenerated({ plan, spawn, workers });
  const { world } = simulation;
  const { x, y } = world.use(Transforms);
  const entities = Array.from(world.entities());
  const trips = new Trips(plan, {
    positions: () => entities.map((entity) => [x[entity], y[entity]]),
    send(agent, goal) {
      const { ok, text } = simulation.execute(`goto ${world.serial[entities[agent]]} ${goal.join(" ")}`);
      demand(ok, text);
    },
    step: () => simulation.step(),
  });
  trips.walk(TIMED_TICKS_A_TRIP);
  return trips;
}
