import type { Command } from "@populace/core";
import { migrationCommands } from "../migration/commands.js";
import { leavingCommands } from "../population/players/leaving.js";
import type { Simulation } from "../simulation.js";
import { helpCommand } from "./help.js";
import { inspectCommand } from "./inspect.js";
import { listCommand } from "./list.js";
import { statsCommand } from "./stats.js";
import { toggleCommands } from "./toggles.js";
import { whyCommand } from "./why.js";

/** In the order of `help`: those that need the whole simulation, and then each feature's, which need only a world. */
export function commandsOf(simulation: Simulation): Command[] {
  const { features } = simulation;
  return [
    helpCommand(simulation),
    listCommand(simulation),
    inspectCommand(simulation),
    statsCommand(simulation),
    whyCommand(simulation),
    ...migrationCommands,
    ...leavingCommands,
    ...toggleCommands(simulation),
    simulation.reloading.command,
    ...features.flatMap((feature) => feature.commands ?? []),
  ];
}
