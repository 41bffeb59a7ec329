import { type Command, CommandError, didYouMean, ROLES, type Role } from "@populace/core";

const OWN_BODY = /^ENTITY ?/;
const BARE = /^[^\s"']+$/;
const LONGEST_LINE = 4096;
const WORD = /"((?:[^"\\]|\\.)*)"(?=\s|$)|'([^']*)'(?=\s|$)|(\S+)/g;

export function usageOf({ name, parameters }: Command): string {
  return `${name} ${parameters}`.trim();
}

/** Who gives a command. */
export interface Caller {
  readonly role: Role;
  /** True of a player that is told only of what it perceives. */
  readonly hasLimitedSight?: boolean;
}

/** The command as the caller knows it. Throws if the caller may not run it. */
export function asSeenBy(caller: Caller, command: Command): Command {
  const { role } = caller;
  if (!mayRun(caller, command)) {
    const needed = command.role ? `a ${command.role} or an admin` : "an admin";
    throw new CommandError(`only ${needed} may run ${command.name}, and you are a ${role}`, { refused: "role" });
  }
  return role === "player" && command.hasCaller
    ? { ...command, parameters: command.parameters.replace(OWN_BODY, "") }
    : command;
}

export function mayRun({ role, hasLimitedSight }: Caller, command: Command): boolean {
  if (hasLimitedSight && !command.forPlayer) return false;
  return ROLES.indexOf(role) >= ROLES.indexOf(command.role ?? "admin");
}

/** The line that is read as just these words. */
export function lineOf(words: readonly string[]): string {
  return words.map((word) => (BARE.test(word) ? word : `"${word.replace(/["\\]/g, "\\$&")}"`)).join(" ");
}

/** A line that names no command, or has the wrong number of words. A diagnostic shows its parts apart. */
export class LineError extends CommandError {
  constructor(
    readonly problem: string,
    readonly hint: string | undefined,
    /** The first parameter that was given no word. */
    readonly missing?: string,
  ) {
    super(hint === undefined ? problem : `${problem}; ${hint}`);
  }
}

/** Throws a `LineError` if there are too few words for the command, or too many. */
export function checkWords(command: Command, words: readonly string[]): void {
  const parameters = command.parameters.split(" ").filter(Boolean);
  const required = parameters.filter((parameter) => !parameter.startsWith("["));
  const most = command.parameters.endsWith("…") ? Infinity : parameters.length;
  const usage = `usage: ${usageOf(command)}`;
  if (words.length < required.length) {
    const missing = required[words.length].replace("…", "");
    throw new LineError(`${missing} is missing`, usage, missing);
  }
  if (words.length > most) throw new LineError(`"${words[most]}" is one word too many`, usage);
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
    if (!command) throw new LineError(`no command is called "${name}"`, didYouMean(name, this.byName.keys()));
    return command;
  }

  /**
   * Turns the line of a viewer or player into the words that an admin would give to the same effect, which are what is
   * run and recorded. `body` is the public id of what the player steers.
   */
  translate(line: string, caller: Caller, body: number | null): { command: Command; words: readonly string[] } {
    const { command, words } = this.parse(line, caller);
    const given = command.wordsFor?.(caller.role, words) ?? words;
    if (!command.hasCaller) return { command, words: given };
    if (body === null) throw new CommandError("you have no body just now; a new one will come");
    return { command, words: [`#${body}`, ...given] };
  }

  /** Words are split at spaces, unless quoted. */
  parse(line: string, caller: Caller = { role: "admin" }): { command: Command; words: string[] } {
    const longest = this.byName.get(line.split(" ", 1)[0])?.longestLine ?? LONGEST_LINE;
    if (line.length > longest) throw new CommandError(`a command has at most ${longest} characters`);
    const [name, ...words] = Array.from(
      line.matchAll(WORD),
      ([, double, single, bare]) => double?.replace(/\\(.)/g, "$1") ?? single ?? bare,
    );
    if (name === undefined) throw new LineError("the command is empty", "help lists them all");
    const command = this.find(name);
    checkWords(asSeenBy(caller, command), words);
    return { command, words };
  }
}
