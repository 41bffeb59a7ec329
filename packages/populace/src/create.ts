import { type CreateOptions, createSimulation as create, type Simulation } from "@populace/embedding";
import { bakeInThread } from "@populace/toolkit/thread-baker";

/** Makes a simulation from text, in Node or a browser. Throws a `ContentError` that lists all that is wrong with it. */
export function createSimulation(options?: CreateOptions): Simulation {
  bakeInThread();
  return create(options);
}
