import { type Command, CommandError } from "@populace/core";

const LONGEST_LINE = 4096;
const WORD = /"((?:[^"\\]|\\.)*)"(?=\s|$)|'([^']*)'(?=\s|$)|(\S+)/g;

export function usageOf({ name, parameters }: Command): string {
  return `${name} ${parameters}`.trim();
}

/** The one registry of commands, and the reading of a line into one of them and its words. */
export class CommandLine {
  readonly commands: Command[] = [];
  private readonly byName = new Map<string, Command>();

  /** A command takes the place of an earlier one of the same name. */
  add(command: Command): void {
    const replaced = this.commands.findIndex(({ name }) => name === command.name);
    this.commands.splice(replaced < 0 ? this.commands.length : replaced, 1, command);
    for (const name of [command.name, ...(command.aliases ?? [])]) this.byName.set(name, command);
  }

  find(name: string): Command {
    const command = this.byName.get(name.toLowerCase());
    if (!command) throw CommandError.unknown("command", name, this.byName.keys());
    return command;
  }

  /** Words are split at spaces, unless quoted. */
  parse(line: string): { command: Command; words: string[] } {
    if (line.length > LONGEST_LINE) throw new CommandError(`a command has at most ${LONGEST_LINE} characters`);
    const [name, ...words] = Array.from(
      line.matchAll(WORD),
      ([, double, single, bare]) => double?.replace(/\\(.)/g, "$1") ?? single ?? bare,
    );
    if (name === undefined) throw new CommandError("the command is empty; help lists them all");
    const command = this.find(name);
    const parameters = command.parameters.split(" ").filter(Boolean);
    const least = parameters.filter((parameter) => !parameter.startsWith("[")).length;
    const most = command.parameters.endsWith("…") ? Infinity : parameters.length;
    if (words.length < least)
      throw new CommandError(`${parameters[words.length].replace("…", "")} is missing; usage: ${usageOf(command)}`);
    if (words.length > most)
      throw new CommandError(`"${words[most]}" is one word too many; usage: ${usageOf(command)}`);
    return { command, words };
  }
}
