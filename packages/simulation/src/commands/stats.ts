import { type Command, outline } from "@populace/core";
import type { Simulation } from "../simulation.js";

export function statsCommand(simulation: Simulation): Command {
  return {
    name: "stats",
    parameters: "",
    summary: "Shows the tick, its cost by system, the queues and the counts of events",
    changesWorld: false,
    role: "viewer",
    run() {
      const data = simulation.stats();
      return { text: outline(data), data };
    },
  };
}
