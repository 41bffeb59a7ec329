import { type Command, CommandError, ROLES, table } from "@populace/core";
import type { Simulation } from "../simulation.js";
import { asSeenBy, mayRun, usageOf } from "./command-line.js";

export function helpCommand({ commandLine }: Simulation): Command {
  return {
    name: "help",
    parameters: "[COMMAND] [ROLE]",
    summary: "Lists the commands that you may run, or that a lesser role may",
    changesWorld: false,
    role: "viewer",
    wordsFor: (role, words) => [...words.filter((word) => !ROLES.some((name) => name === word)).slice(0, 1), role],
    run({ words }, { world }) {
      const role = ROLES.find((name) => name === words.at(-1));
      if (words.length > 1 && !role) throw new CommandError(`ROLE must be viewer, player or admin, not "${words[1]}"`);
      const allowed = commandLine.commands.filter((command) => mayRun(role ?? "admin", command));
      const named = words.length > (role ? 1 : 0) ? [commandLine.find(words[0])] : allowed;
      const shown = named.map((command) => asSeenBy(role ?? "admin", command));
      const completions = Object.assign(
        { COMMAND: allowed.map(({ name }) => name) },
        ...commandLine.commands.map((command) => command.completions?.(world)),
      );
      const commands = shown.map(({ name, aliases = [], parameters, summary }) => ({
        name,
        aliases,
        parameters,
        summary,
      }));
      return {
        text: table(shown.map((command) => [usageOf(command), command.summary])),
        data: { commands, completions },
      };
    },
  };
}
