// `npm run -s bench -- NAME`. Exits with 1 on a wrong answer and 2 on wrong usage. A missed target is only printed.
import { Command, CommanderError } from "commander";
import { clusterCommand } from "./cluster/command.js";
import { contentCommand } from "./content/command.js";
import { crowdCommand } from "./crowd/command.js";
import { dismissAll, profileInto } from "./harness/contestant.js";
import { hardware, progress } from "./harness/report.js";
import { WrongAnswer } from "./harness/wrong-answer.js";
import { inspectorCommand } from "./inspector/command.js";
import { levelCommand } from "./level/command.js";
import { lockstepCommand } from "./lockstep/command.js";
import { meshesCommand } from "./meshes/command.js";
import { pathsCommand } from "./paths/command.js";
import { pathStressCommand } from "./paths/stress-command.js";
import { plansCommand } from "./plans/command.js";
import { savesCommand } from "./saves/command.js";
import { soldiersCommand } from "./soldiers/command.js";
import { startCommand } from "./start/command.js";
import { tickCommand } from "./tick/command.js";
import { wireCommand } from "./wire/command.js";

const program = new Command("bench").description("Measures Populace against its peers.").exitOverride();
for (const command of [
  tickCommand,
  crowdCommand,
  pathsCommand,
  pathStressCommand,
  meshesCommand,
  plansCommand,
  wireCommand,
  lockstepCommand,
  contentCommand,
  savesCommand,
  levelCommand,
  startCommand,
  soldiersCommand,
  inspectorCommand,
  clusterCommand,
]) {
  command
    .copyInheritedSettings(program)
    .option("--no-peer", "leave out the peers")
    .option("--profile <folder>", "write a CPU profile of each contestant there, without its set-up and warm-up")
    .hook("preAction", () => {
      profileInto(command.opts<{ profile?: string }>().profile);
      console.log(hardware());
    });
  program.addCommand(command);
}

try {
  await program.parseAsync();
} catch (error) {
  progress("");
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    console.error(error instanceof WrongAnswer ? `wrong answer: ${error.message}` : error);
    process.exitCode = 1;
  }
} finally {
  await dismissAll();
}
