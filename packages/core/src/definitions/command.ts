import type { Entity } from "../ecs/handle.js";
import type { World } from "../ecs/world.js";
import type { PointTuple } from "../space/place.js";
import { didYouMean } from "../text/suggest.js";
import type { GameControls } from "./controls.js";

/** A command that cannot be carried out. Its message is the reply, and the world is as it was. */
export class CommandError extends Error {
  constructor(
    message: string,
    /** For programs. */
    readonly data: Readonly<Record<string, unknown>> = {},
  ) {
    super(message);
  }

  /** Finds an item by its id or its name, or throws an error that suggests a similar one. */
  static need<T extends { readonly id: string } | { readonly name: string }>(
    what: string,
    name: string,
    items: readonly T[],
  ): T {
    const names = items.map((item) => ("id" in item ? item.id : item.name));
    if (names.includes(name)) return items[names.indexOf(name)];
    throw CommandError.unknown(what, name, names);
  }

  static unknown(what: string, name: string, known: Iterable<string>): CommandError {
    const hint = didYouMean(name, known);
    return new CommandError(`no ${what} is called "${name}"${hint ? `; ${hint}` : ""}`);
  }
}

export interface CommandResult {
  /** For people. */
  readonly text: string;
  /** For programs: plain JSON data. */
  readonly data?: Readonly<Record<string, unknown>>;
  /** For work that a server spreads over several ticks: the final result, which replaces this one. */
  readonly later?: Promise<CommandResult>;
}

export interface CommandContext {
  readonly world: World;
  readonly simulation: GameControls;
  /** The debug views that the caller has turned on, each with the public id it is limited to, or 0 for all. */
  readonly toggles: Map<string, number>;
}

/** What one player perceives of the world at this moment. */
export interface Visibility {
  readonly world: World;
  /** What the player steers, or `NO_ENTITY`. */
  readonly body: Entity;
  /** Whether it is the player's own body or of its team, or is carried by one that is. */
  isAlly(entity: Entity): boolean;
  /** Whether it is an ally, or in sight. */
  perceives(entity: Entity): boolean;
  /** The entity with that name or id. One that the player does not perceive is refused as one that does not exist is. */
  find(nameOrId: string): Entity;
}

/** The `forPlayer` of a command that tells and changes nothing beyond the player's own body. */
export const asGiven = ({ words }: Arguments): readonly string[] => words;

/** How often one player may run a command. Commands that have the same object share one allowance. */
export interface RateLimit {
  readonly perSecond: number;
  /** How many may come at once. By default two seconds' worth, and at least 1. */
  readonly burst?: number;
}

/** For the commands that send events to everyone nearby. */
export const LOUD_RATE: RateLimit = { perSecond: 2, burst: 10 };

/** Each may run all that those before it may, but for what a player's `Visibility` forbids. */
export const ROLES = ["viewer", "player", "admin"] as const;
export type Role = (typeof ROLES)[number];

export interface Command {
  readonly name: string;
  readonly aliases?: readonly string[];
  /** Such as `PROTO X Y [NAME]` or `[MODE]…`. The number of arguments is checked against it. */
  readonly parameters: string;
  readonly summary: string;
  /** False for queries, toggles and run control, which are no part of the run. */
  readonly changesWorld: boolean;
  /** The least role that a server's client needs for it. Without this, only an admin may. */
  readonly role?: Exclude<Role, "admin">;
  /** True if its first word is the body that it is run for, which a player leaves out. */
  readonly hasCaller?: boolean;
  readonly rateLimit?: RateLimit;
  /** A longer limit, for a command that programs pass data to. Clients are still held to the usual length. */
  readonly longestLine?: number;
  /** For a command that does less for viewers and players: turns their words into those that it is run with. */
  wordsFor?(role: Role, words: readonly string[]): readonly string[];
  /**
   * For a player that is told only of what it perceives, who may not run a command without this. It returns the words
   * to run the command with, or an answer in place of running it. It may refuse, and must change nothing: only the
   * line that is run is recorded, and a replay runs that as an admin's.
   */
  forPlayer?(args: Arguments, visibility: Visibility): readonly string[] | CommandResult;
  /** For a viewer, or a player that sees all: the result without what is private to others. `body` is a public id. */
  redact?(result: CommandResult, body: number | null): CommandResult;
  /** What a console may offer, by the name of a parameter. It then serves every command with a parameter so named. */
  completions?(world: World): Readonly<Record<string, readonly string[]>>;
  /** The points in the world that these words give, so that a script's can be checked before it runs. */
  pointsIn?(words: readonly string[]): readonly PointTuple[];
  run(args: Arguments, context: CommandContext): CommandResult;
}

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** The words after a command's name, read by position. A wrong word throws a `CommandError` that names it. */
export class Arguments {
  constructor(
    readonly words: readonly string[],
    private readonly parameters: string,
    private readonly world: World,
  ) {}

  static isNumber(word: string): boolean {
    return DECIMAL.test(word) && Number.isFinite(Number(word));
  }

  number(index: number): number {
    const word = this.words[index];
    if (Arguments.isNumber(word)) return Number(word);
    const parameter = this.parameters.split(" ")[index]?.replace(/[[\]…]/g, "") ?? "the value";
    throw new CommandError(`${parameter} must be a number, not "${word}"`);
  }

  entity(index: number): Entity {
    const entity = this.world.find(this.words[index]);
    if (entity) return entity;
    const names = this.world.names.filter((name) => name !== undefined);
    throw CommandError.unknown("entity", this.words[index], names);
  }
}
