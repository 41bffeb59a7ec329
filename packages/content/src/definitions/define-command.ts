import {
  Arguments,
  type Command,
  type CommandContext,
  CommandError,
  type CommandResult,
  type Controls,
  type Declared,
  type Definition,
  define,
  defused,
  didYouMean,
  type Entity,
  type EntityId,
  type Fields,
  type GameControls,
  type Given,
  NO_ENTITY,
  type None,
  only,
  type PointTuple,
  type RateLimit,
  ROLES,
  type Role,
  refusePromise,
  type StoreClasses,
  UsageError,
  Vitals,
} from "@populace/core";
import type { z } from "zod";
import { choicesOf, coreOf, definitionOf, expectation, isRequired, ruleOf } from "../schema/introspection.js";

/** Whom a command is run for. */
export interface Caller<R extends Role | undefined = undefined> extends Pick<CommandContext, "toggles"> {
  /** For a player's command: the id of the sender's body, or of the entity that an admin has named in its place. */
  readonly entity: R extends "player" ? EntityId : undefined;
  /** The same entity, in the simulation's bitECS world. */
  readonly eid: Entity;
}

export interface CommandDefinition<F extends Fields, U extends StoreClasses, R extends Role | undefined = undefined>
  extends Declared<F, U>,
    Pick<Command, "aliases" | "longestLine" | "wordsFor" | "forPlayer" | "redact" | "completions" | "pointsIn"> {
  /** It changes nothing in the world, so it is not recorded. */
  readonly readOnly?: boolean;
  /** The least role that a server's client needs for it: by default `viewer` if it is `readOnly`, and else `admin`. */
  readonly role?: R;
  /** How often one player may run it: by default 10 times a second. False leaves only the limit on all its actions. */
  readonly rateLimit?: RateLimit | false;
  /** Lets a player run it while its body is critical or dead, as it always may if it is `readOnly`. */
  readonly whileDown?: boolean;
  /** The usage line, for a command whose fields do not describe its words. The number of words is checked against it. */
  readonly parameters?: string;
  /** Its fields are its words, in order. The reply is the text that it returns, or `{ text, data }`. What it throws is the refusal. */
  run(fields: Given<F, U>, simulation: GameControls, caller: Caller<R>): unknown;
}

const PARTS = {
  required: "run",
  functions: "wordsFor forPlayer redact completions pointsIn",
  others: "readOnly role rateLimit whileDown aliases longestLine parameters",
};
/** These come from a mistake in a command's code. Any other error is a refusal. */
const MISTAKES = [TypeError, ReferenceError, RangeError, SyntaxError, UsageError];
const BOOLEANS: Readonly<Record<string, boolean>> = { true: true, false: false };

type NamedField = readonly [name: string, schema: z.ZodType];

const typeOf = (schema: z.ZodType): string => definitionOf(coreOf(schema)).type;

/** As `help` shows it: `X`, `[NAME]`, `on|off` or `TEXT…`. */
function parameterOf(name: string, schema: z.ZodType, isOptional: boolean): string {
  const choices = typeOf(schema) === "enum" ? choicesOf(coreOf(schema)) : [];
  const label = choices.length >= 2 && choices.length <= 4 ? choices.join("|") : name.toUpperCase();
  return (isOptional ? `[${label}]` : label) + (typeOf(schema) === "array" ? "…" : "");
}

/** For a number with both bounds. */
function rangeOf(schema: z.ZodType): string | undefined {
  const { minValue: min, maxValue: max, isInt } = coreOf(schema) as z.ZodNumber;
  const isBounded = [min, max].every((bound) => Math.abs(bound ?? Infinity) < Number.MAX_SAFE_INTEGER);
  if (!isBounded || !schema.safeParse(min).success) return undefined;
  return `expected a ${isInt ? "whole " : ""}number from ${min} to ${max}`;
}

function readWord(args: Arguments, index: number, name: string, schema: z.ZodType, simulation: Controls): unknown {
  const [word, type] = [args.words[index], typeOf(schema)];
  if (type === "array") return args.words.slice(index);
  if (word === undefined) return schema.parse(undefined);
  if ("isEntity" in schema) return schema.isEntity === "eid" ? args.entity(index) : simulation.idOf(args.entity(index));
  const value = type === "number" ? args.number(index) : type === "boolean" ? (BOOLEANS[word] ?? word) : word;
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const cause = type === "enum" ? `expected ${expectation(schema)}` : (rangeOf(schema) ?? error.issues[0].message);
  const hint = type === "enum" && didYouMean(word, choicesOf(coreOf(schema)).map(String));
  throw new CommandError(`${name.toUpperCase()} cannot be "${word}": ${cause}${hint ? `; ${hint}` : ""}`);
}

/**
 * The fields without a height that the words leave out. A word is a height if it is a number, and those that remain are enough
 * for the later fields. Where the next field is a number too, they must be enough for the optional ones as well.
 */
function fieldsGiven(fields: readonly NamedField[], words: readonly string[]): readonly NamedField[] {
  const given: NamedField[] = [];
  for (const [index, each] of fields.entries()) {
    const later = fields.slice(index + 1).map(([, schema]) => schema);
    if ("isHeight" in each[1] && later.length > 0) {
      const needed =
        typeOf(later[0]) === "number" ? later.filter((one) => !("isHeight" in one)) : later.filter(isRequired);
      if (words.length - given.length <= needed.length || !Arguments.isNumber(words[given.length])) continue;
    }
    given.push(each);
  }
  return given;
}

/** Each height that follows a `y` makes a point with the two fields before it. */
function pointsGiven(fields: readonly NamedField[], words: readonly string[]): PointTuple[] {
  const given = fieldsGiven(fields, words);
  return fields.flatMap((each, index) => {
    if (!("isHeight" in each[1]) || fields[index - 1]?.[0] !== "y") return [];
    const y = given.indexOf(fields[index - 1]);
    const point = words.slice(y - 1, y + (given.includes(each) ? 2 : 1));
    return point.length >= 2 && point.every(Arguments.isNumber) ? [point.map(Number) as unknown as PointTuple] : [];
  });
}

function rateLimitOf(name: string, given: RateLimit | false = { perSecond: 10 }): RateLimit | undefined {
  if (given === false) return undefined;
  const { perSecond, burst = 1 } = only(given, "perSecond burst", `the rateLimit of ${name}`);
  if (perSecond > 0 && burst >= 1 && Number.isFinite(perSecond + burst)) return given;
  throw new UsageError(`the rateLimit of ${name} needs a perSecond above 0, and any burst must be 1 or more`);
}

/** Holds the words that name entities to those that the player perceives. */
function withinSight(fields: readonly NamedField[]): Command["forPlayer"] {
  return ({ words }, visibility) => {
    const given = fieldsGiven(fields, words.slice(1));
    for (const [index, word] of words.slice(1).entries())
      if ("isEntity" in (given[index]?.[1] ?? {})) visibility.find(word);
    return words;
  };
}

export function defineCommand<
  F extends Fields = None,
  U extends StoreClasses = None,
  const R extends Role | undefined = undefined,
>(given: CommandDefinition<F, U, R>): Command & Definition {
  return define("command", given, PARTS, () => {
    const { name, summary = "", fields: shape = {}, uses, readOnly = false, whileDown = readOnly } = given;
    const role: Role = given.role ?? (readOnly ? "viewer" : "admin");
    if (!ROLES.includes(role)) throw new UsageError(`the role of the command ${name} is one of ${ROLES.join(", ")}`);
    if (role === "viewer" && !readOnly) throw new UsageError(`the command ${name} is for viewers, so make it readOnly`);
    const hasCaller = role === "player";
    const fields = Object.entries(shape as Record<string, z.ZodType>);
    const key = fields.find(([, schema]) => ruleOf(coreOf(schema)));
    if (key) throw new UsageError(`the command ${name} has a field ${key[0]} that only YAML can give`);
    const lastRequired = fields.findLastIndex(([, schema]) => isRequired(schema));
    const labels = new Map(
      fields.map(([name, schema], index) => [
        name,
        parameterOf(name, schema, index > lastRequired || "isHeight" in schema),
      ]),
    );
    const parametersOf = (some: readonly NamedField[]): string =>
      `${hasCaller ? "ENTITY " : ""}${given.parameters ?? some.map(([name]) => labels.get(name)).join(" ")}`.trim();
    const parameters = parametersOf(fields);
    const hasInnerHeight = fields.slice(0, -1).some(([, schema]) => "isHeight" in schema);
    return {
      ...given,
      family: "command",
      summary,
      parameters,
      changesWorld: !readOnly,
      role: role === "admin" ? undefined : role,
      hasCaller,
      rateLimit: hasCaller ? rateLimitOf(name, given.rateLimit) : undefined,
      forPlayer: given.forPlayer ?? (hasCaller ? withinSight(fields) : undefined),
      pointsIn: given.pointsIn ?? ((words) => pointsGiven(fields, words.slice(+hasCaller))),
      run(typed: Arguments, { world, simulation, toggles }: CommandContext): CommandResult {
        const present = hasInnerHeight ? fieldsGiven(fields, typed.words.slice(+hasCaller)) : fields;
        const words = hasCaller ? typed.words.map(defused) : typed.words;
        const args = new Arguments(words, present === fields ? parameters : parametersOf(present), world);
        const extra = words[present.length + +hasCaller];
        if (present.length < fields.length && extra !== undefined && typeOf(present[present.length - 1][1]) !== "array")
          throw new CommandError(`"${extra}" is one word too many; usage: ${name} ${parameters}`);
        const eid = hasCaller ? typed.entity(0) : NO_ENTITY;
        if (!whileDown) world.use(Vitals).refuseIfDown(eid);
        const values = present.map((each, index) => [each[0], readWord(args, index + +hasCaller, ...each, simulation)]);
        const caller = { toggles, eid, entity: eid ? simulation.idOf(eid) : undefined } as Caller<R>;
        try {
          const result = given.run(world.stores.bind(Object.fromEntries(values), uses), simulation, caller);
          refusePromise(result, "run");
          if (typeof (result as CommandResult | undefined)?.text === "string") return result as CommandResult;
          return { text: typeof result === "string" ? result : "done" };
        } catch (error) {
          if (error instanceof CommandError) throw error;
          const isMistake = hasCaller && MISTAKES.some((kind) => error instanceof kind);
          const message = error instanceof Error ? error.message : String(error);
          throw Object.assign(new CommandError(message, isMistake ? { refused: "fault" } : {}), { cause: error });
        }
      },
    };
  });
}
