import type { Content, Feature } from "@populace/content";
import { restoreWorld, World, type WorldOptions, type WorldState } from "@populace/core";
import { commandsOf } from "./commands/all.js";
import type { SourceReader } from "./reloading.js";
import { Simulation } from "./simulation.js";

/** A simulation with its console commands. They are added here because they depend on the class, not it on them. */
export function assemble(...parts: ConstructorParameters<typeof Simulation>): Simulation {
  const simulation = new Simulation(...parts);
  for (const command of commandsOf(simulation)) simulation.addCommand(command);
  return simulation;
}

export interface Revival extends Pick<WorldOptions, "jobs" | "now"> {
  readonly features: readonly Feature[];
  /** As loaded from the snapshot's sources. */
  readonly content: Content;
  readonly readSources: SourceReader;
}

/** A simulation in a saved state. Throws a `RangeError` that names what does not fit. */
export function revive(state: WorldState, { features, content, readSources, jobs, now }: Revival): Simulation {
  const { seed, tickRate, capacity } = state;
  const simulation = assemble(new World({ seed, tickRate, capacity, jobs, now }), features, content, readSources);
  restoreWorld(simulation.world, state);
  return simulation;
}
