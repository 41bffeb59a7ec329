import { defineCommand } from "@populace/content";
import { type Command, outline } from "@populace/core";
import type { Simulation } from "../simulation.js";

export function statsCommand(simulation: Simulation): Command {
  return defineCommand({
    name: "stats",
    summary: "Shows the tick, its cost by system, the queues and the counts of events",
    readOnly: true,
    run() {
      const data = simulation.stats();
      return { text: outline(data), data };
    },
  });
}
