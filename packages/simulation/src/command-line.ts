import { type Command, CommandError, didYouMean } from "@populace/core";

const LONGEST_LINE = 4096;
const WORD = /"((?:[^"\\]|\\.)*)"(?=\s|$)|'([^']*)'(?=\s|$)|(\S+)/g;

export function usageOf({ name, parameters }: Command): string {
  return `${name} ${parameters}`.trim();
}

/** A line that names no command, or has the wrong number of words. A diagnostic shows its parts apart. */
export class UsageError extends CommandError {
  constructor(
    readonly problem: string,
    readonly hint: string | undefined,
    /** The first parameter that was given no word. */
    readonly missing?: string,
  ) {
    super(hint === undefined ? problem : `${problem}; ${hint}`);
  }
}

/** The one registry of commands, and the reading of a line into one of them and its words. */
export class CommandLine {
  readonly commands: Command[] = [];
  private readonly byName = new Map<string, Command>();

  /** A command takes the place of an earlier one of the same name. */
  add(command: Command): void {
    const replaced = this.commands.findIndex(({ name }) => name === command.name);
    this.commands.splice(replaced < 0 ? this.commands.length : replaced, 1, command);
    for (const name of [command.name, ...(command.aliases ?? [])]) this.byName.set(name.toLowerCase(), command);
  }

  find(name: string): Command {
    const command = this.byName.get(name.toLowerCase());
    if (!command) throw new UsageError(`no command is called "${name}"`, didYouMean(name, this.byName.keys()));
    return command;
  }

  /** Words are split at spaces, unless quoted. */
  parse(line: string): { command: Command; words: string[] } {
    if (line.length > LONGEST_LINE) throw new CommandError(`a command has at most ${LONGEST_LINE} characters`);
    const [name, ...words] = Array.from(
      line.matchAll(WORD),
      ([, double, single, bare]) => double?.replace(/\\(.)/g, "$1") ?? single ?? bare,
    );
    if (name === undefined) throw new UsageError("the command is empty", "help lists them all");
    const command = this.find(name);
    const parameters = command.parameters.split(" ").filter(Boolean);
    const least = parameters.filter((parameter) => !parameter.startsWith("[")).length;
    const most = command.parameters.endsWith("…") ? Infinity : parameters.length;
    const usage = `usage: ${usageOf(command)}`;
    if (words.length < least) {
      const missing = parameters[words.length].replace("…", "");
      throw new UsageError(`${missing} is missing`, usage, missing);
    }
    if (words.length > most) throw new UsageError(`"${words[most]}" is one word too many`, usage);
    return { command, words };
  }
}
