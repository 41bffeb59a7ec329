import { defineCommand, field } from "@populace/content";
import { type Command, CommandError, type CommandResult, ROLES, table } from "@populace/core";
import type { Simulation } from "../simulation.js";
import { asSeenBy, type Caller, type CommandLine, mayRun, usageOf } from "./command-line.js";

/** Of one command, or of all that the caller may run. */
function help(commandLine: CommandLine, caller: Caller, wanted: string | undefined, offers: object[]): CommandResult {
  const allowed = commandLine.commands.filter((command) => mayRun(caller, command));
  const shown = (wanted === undefined ? allowed : [commandLine.find(wanted)]).map((each) => asSeenBy(caller, each));
  const completions = Object.assign({ COMMAND: allowed.map(({ name }) => name) }, ...offers);
  const commands = shown.map(({ name, aliases = [], parameters, summary }) => ({ name, aliases, parameters, summary }));
  return { text: table(shown.map((command) => [usageOf(command), command.summary])), data: { commands, completions } };
}

export function helpCommand({ commandLine }: Simulation): Command {
  return defineCommand({
    name: "help",
    summary: "Lists the commands that you may run, or that a lesser role may",
    fields: { command: field.text({ optional: true }), role: field.text({ optional: true }) },
    readOnly: true,
    wordsFor: (role, words) => [...words.filter((word) => !ROLES.some((name) => name === word)).slice(0, 1), role],
    // Completions such as the blackboard's keys come from the whole world.
    forPlayer: ({ words }) => help(commandLine, { role: "player", hasLimitedSight: true }, words.at(-2), []),
    run({ command, role: last }, { world }) {
      const words = [command, last].filter((word) => word !== undefined);
      const role = ROLES.find((name) => name === words.at(-1));
      if (words.length > 1 && !role) throw new CommandError(`ROLE must be viewer, player or admin, not "${words[1]}"`);
      const offers = commandLine.commands.map((command) => command.completions?.(world) ?? {});
      return help(commandLine, { role: role ?? "admin" }, words.length > (role ? 1 : 0) ? words[0] : undefined, offers);
    },
  });
}
