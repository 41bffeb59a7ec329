import { type Key, type KeyUse, type Location, parsedText, type Tagged, tagged, taggedOr } from "@populace/content";
import { placeOf } from "@populace/core";
import type { z } from "zod";
import { Keys } from "../blackboard/keys.js";
import type { Value } from "../blackboard/value.js";
import { numberText } from "../explaining/evidence.js";
import type { Npc } from "../running/npc.js";
import type { Measure, Precondition, Reviewable } from "../vocabulary.js";
import { Compiler, isKey, type Part } from "./compiler.js";
import { subjectOf } from "./forecast.js";
import type { Evaluate } from "./functions.js";
import { Parser } from "./syntax.js";

/** A compiled expression. As a test, it holds when it is not 0. */
export interface Formula {
  readonly text: string;
  readonly at: Location;
  readonly keys: readonly KeyUse[];
  readonly parts: readonly Part[];
  /** The measures that it reads, in the form of tags. */
  readonly measures: readonly Tagged[];
  /** The first measure in it that searches tiles or tests sight. */
  readonly exactMeasure: string | undefined;
  /** Set if it was written as a precondition. */
  readonly source: Tagged<Precondition> | undefined;
  readonly value: Evaluate;
}

/** `Key = formula`, `Key = OtherKey`, or for a prediction `measure(Key) = formula`. */
export interface Assignment {
  readonly formula: Formula;
  readonly measure: Measure | undefined;
  /** The key that is set, or the measure's first; less than 0 if it has none. */
  readonly key: Key;
  /** Set where a key's value, of whatever sort, is copied. */
  readonly copies: Key | undefined;
}

/** What an assignment came to, which can be put into effect again with none of its keys at hand. */
export interface Effect {
  readonly measure: Measure | undefined;
  /** The key, or the measure's subject. */
  readonly subject: number;
  readonly value: Value | undefined;
}

function assemble(text: string, at: Location, compiler: Compiler, value: Evaluate): Formula {
  const { keys, parts, exactMeasure } = compiler;
  return {
    text: text.replace(/\s+/g, " ").trim(),
    at,
    keys,
    parts: [...parts.values()],
    measures: Array.from(compiler.measures, (definition) => ({
      name: definition.name,
      definition,
      fields: {} as never,
      written: {},
      keys: [],
      at,
    })),
    exactMeasure,
    source: undefined,
    value,
  };
}

export const formulaField: z.ZodType<Formula> = parsedText("a formula", (text, context) => {
  const compiler = new Compiler(text, context);
  return assemble(text, context.at, compiler, compiler.number(new Parser(text).formula()));
});

/** A formula, or any precondition. One that nothing defines is false. */
export const testField: z.ZodType<Formula> = taggedOr(
  tagged<Precondition>("precondition").transform((source): Formula => {
    const { name, at, keys, definition, fields } = source;
    const value: Evaluate = (npc) => +(definition?.test(fields, npc) ?? false);
    return { text: name, at, keys, parts: [], measures: [], exactMeasure: undefined, source, value };
  }),
  formulaField,
);

export const assignmentField: z.ZodType<Assignment> = parsedText('an assignment, as in "Key = 1"', (text, context) => {
  const parser = new Parser(text);
  const compiler = new Compiler(text, context);
  const [left, right] = [parser.assignee(), parser.formula()];
  const predicted = isKey(left) ? undefined : compiler.measuring(left);
  return {
    key: predicted ? predicted.first : compiler.key(left, "any", "writes"),
    measure: predicted?.measure,
    copies: !predicted && isKey(right) ? compiler.key(right, "any") : undefined,
    formula: assemble(text, context.at, compiler, compiler.number(right)),
  };
});

export function effectOf({ formula, measure, key, copies }: Assignment, npc: Npc): Effect {
  const { blackboard } = npc;
  if (measure) return { measure, subject: key < 0 ? 0 : subjectOf(blackboard.target(key)), value: formula.value(npc) };
  if (copies === undefined) return { measure, subject: key, value: formula.value(npc) };
  const place = key === Keys.OwnerCoordinates ? blackboard.point(copies) : undefined;
  return { measure, subject: key, value: place ? placeOf(place) : blackboard.get(copies) };
}

export function applyEffect({ measure, subject, value }: Effect, { blackboard, forecast }: Npc): void {
  if (measure) forecast.predict(measure, subject, value as number);
  else blackboard.set(subject as Key, value);
}

/** What each measure and key in it comes to now, for people. Asking is not charged. */
export function partsOf({ parts }: Formula, npc: Npc): Record<string, string> {
  const { work, exactQueries } = npc.forecast;
  const values = parts.map(({ text, value }) => [text, numberText(value(npc))]);
  Object.assign(npc.forecast, { work, exactQueries });
  return Object.fromEntries(values);
}

/** In the form of a tag, for the review. */
export function asTag({ source, keys, at, measures }: Pick<Formula, "source" | "keys" | "at" | "measures">): Tagged {
  return source ?? { name: "the formula", definition: FORMULA, fields: { measures } as never, written: {}, keys, at };
}

const FORMULA: Reviewable<{ measures: Tagged[] }> = {
  family: "formula",
  name: "",
  summary: "",
  fields: {},
  tagsWithin: ({ measures }) => measures,
};
