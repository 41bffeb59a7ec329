// `npm run -s soak -- NAME`. Exits with 1 if the run finds a fault, and 2 on wrong usage.

import { Command, CommanderError } from "commander";
import { hardware, progress } from "../bench/harness/report.js";
import { WrongAnswer } from "../bench/harness/wrong-answer.js";
import { clusterCommand } from "./cluster/command.js";
import { dungeonCommand } from "./dungeon.js";
import { playersCommand } from "./players/command.js";
import { probeCommand } from "./probe/command.js";
import { mutationsCommand } from "./probe/mutations-command.js";
import { savesCommand } from "./saves.js";
import { serverCommand } from "./server/command.js";

const program = new Command("soak")
  .description("Runs a server or a world for long, and looks for faults.")
  .exitOverride();
for (const command of [
  serverCommand,
  playersCommand,
  savesCommand,
  dungeonCommand,
  probeCommand,
  mutationsCommand,
  clusterCommand,
]) {
  program.addCommand(command.copyInheritedSettings(program).hook("preAction", () => console.log(hardware())));
}

try {
  await program.parseAsync();
} catch (error) {
  progress("");
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    console.error(error instanceof WrongAnswer ? `failed: ${error.message}` : error);
    process.exitCode = 1;
  }
}
