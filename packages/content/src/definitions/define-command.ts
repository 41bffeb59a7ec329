import {
  type Arguments,
  type Command,
  type CommandContext,
  CommandError,
  type CommandResult,
  type Controls,
  type Declared,
  type Definition,
  define,
  didYouMean,
  type Fields,
  type Given,
  type None,
  type Role,
  refusePromise,
  type StoreClasses,
  UsageError,
} from "@populace/core";
import type { z } from "zod";
import { choicesOf, coreOf, definitionOf, expectation, isRequired, ruleOf } from "../schema/introspection.js";

export interface CommandDefinition<F extends Fields, U extends StoreClasses>
  extends Declared<F, U>,
    Pick<Command, "aliases" | "longestLine" | "wordsFor" | "forPlayer" | "completions"> {
  /** It changes nothing in the world, so it is not recorded. */
  readonly readOnly?: boolean;
  /** The least role that a server's client needs for it: by default `viewer` if it is `readOnly`, and else `admin`. */
  readonly role?: Role;
  /** The usage line, for a command whose fields do not describe its words. The number of words is checked against it. */
  readonly parameters?: string;
  /** Its fields are its words, in order. The reply is the text that it returns, or `{ text, data }`. What it throws is the refusal. */
  run(fields: Given<F, U>, simulation: Controls, caller: Pick<CommandContext, "toggles">): unknown;
}

const PARTS = {
  required: "run",
  functions: "wordsFor forPlayer completions",
  others: "readOnly role aliases longestLine parameters",
};
const BOOLEANS: Readonly<Record<string, boolean>> = { true: true, false: false };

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

export function defineCommand<F extends Fields = None, U extends StoreClasses = None>(
  given: CommandDefinition<F, U>,
): Command & Definition {
  return define("command", given, PARTS, () => {
    const { summary = "", fields: shape = {}, uses, readOnly = false, role = readOnly ? "viewer" : "admin" } = given;
    const fields = Object.entries(shape as Record<string, z.ZodType>);
    const key = fields.find(([, schema]) => ruleOf(coreOf(schema)));
    if (key) throw new UsageError(`the command ${given.name} has a field ${key[0]} that only YAML can give`);
    const lastRequired = fields.findLastIndex(([, schema]) => isRequired(schema));
    const usage = fields.map(([name, schema], index) => parameterOf(name, schema, index > lastRequired));
    return {
      ...given,
      family: "command",
      summary,
      parameters: given.parameters ?? usage.join(" "),
      changesWorld: !readOnly,
      role: role === "admin" ? undefined : role,
      run(args: Arguments, { world, simulation, toggles }: CommandContext): CommandResult {
        const values = fields.map(([name, schema], index) => [name, readWord(args, index, name, schema, simulation)]);
        try {
          const result = given.run(world.stores.bind(Object.fromEntries(values), uses), simulation, { toggles });
          refusePromise(result, "run");
          if (typeof (result as CommandResult | undefined)?.text === "string") return result as CommandResult;
          return { text: typeof result === "string" ? result : "done" };
        } catch (error) {
          if (error instanceof CommandError) throw error;
          throw new CommandError(error instanceof Error ? error.message : String(error));
        }
      },
    };
  });
}
