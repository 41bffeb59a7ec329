import {
  type Entity,
  type EntityId,
  type Field,
  type Fields,
  type GamePoint,
  type GameValue,
  type None,
  UsageError,
  type ValuesOf,
} from "@populace/core";
import { z } from "zod";
import { keyField } from "../schema/blackboard-fields.js";
import { KEY_KINDS, type Key, type KeyKind } from "../schema/key-table.js";

/** What `npc.get` gives for each kind of blackboard key. */
interface KeyTypes {
  number: number;
  boolean: boolean;
  text: string;
  entity: EntityId;
  coordinates: GamePoint;
  path: never;
  any: GameValue;
}

interface FieldOptions<T> {
  /** Without one, the field is required, unless it is `optional`. */
  readonly default?: T;
  /** It may be left out, and is then undefined. */
  readonly optional?: boolean;
  /** For an event or a component: it may be null. */
  readonly nullable?: boolean;
  /** For editors and `schema`. */
  readonly summary?: string;
}

interface Bounds {
  readonly min?: number;
  readonly max?: number;
  readonly above?: number;
  readonly whole?: boolean;
}

type Made<T, O> = z.ZodType<
  T | (O extends { optional: true } ? undefined : never) | (O extends { nullable: true } ? null : never)
>;

function withOptions<T, O>(schema: z.ZodType, options: FieldOptions<unknown> = {}): Made<T, O> {
  const { default: fallback, optional, nullable, summary } = options;
  if (fallback !== undefined && !schema.safeParse(fallback).success)
    throw new UsageError(`a field cannot hold its default, ${String(fallback)}`);
  let made = fallback === undefined ? schema : schema.default(schema.parse(fallback));
  if (nullable) made = made.nullable();
  if (optional) made = made.optional();
  return (summary ? made.describe(summary) : made) as Made<T, O>;
}

function inner(given: Field): z.ZodType {
  if (!given?._zod) throw new UsageError("a list, record or object is made of fields, as in field.list(field.text())");
  if ("isEntity" in given)
    throw new UsageError("an entity cannot be kept in a list, record or object: give it a field of its own");
  return given as z.ZodType;
}

function keyOf(role: "reads" | "writes") {
  return <K extends KeyKind, const O extends FieldOptions<string> = None>(
    kind: K,
    options?: O,
  ): Made<Key<KeyTypes[K]>, O> => {
    if (!KEY_KINDS.includes(kind)) throw new UsageError(`a key's kind is one of ${KEY_KINDS.join(", ")}, not ${kind}`);
    return withOptions(keyField(role, kind, options?.default, kind), { ...options, default: undefined });
  };
}

/** The fields of operators, conditions, commands, events and components. */
export const field = {
  number<const O extends FieldOptions<number> & Bounds = None>(options?: O): Made<number, O> {
    const { min, max, above, whole }: Bounds = options ?? {};
    let schema = whole ? z.number().int() : z.number();
    if (min !== undefined) schema = schema.min(min);
    if (above !== undefined) schema = schema.gt(above);
    if (max !== undefined) schema = schema.max(max);
    return withOptions(schema, options);
  },
  text: <const O extends FieldOptions<string> = None>(options?: O): Made<string, O> => withOptions(z.string(), options),
  boolean: <const O extends FieldOptions<boolean> = None>(options?: O): Made<boolean, O> =>
    withOptions(z.boolean(), options),
  choice<const C extends string, const O extends FieldOptions<NoInfer<C>> = None>(
    choices: readonly C[],
    options?: O,
  ): Made<C, O> {
    if (!Array.isArray(choices) || choices.length === 0) throw new UsageError("field.choice needs a list of choices");
    return withOptions(z.enum(choices), options);
  },
  /** These three are for a component or a tag. A record's keys are any text. */
  list: <T, const O extends FieldOptions<readonly NoInfer<T>[]> = None>(
    item: Field<T>,
    options?: O,
  ): Made<readonly T[], O> => withOptions(z.array(inner(item)), options),
  record: <T, const O extends FieldOptions<Readonly<Record<string, NoInfer<T>>>> = None>(
    value: Field<T>,
    options?: O,
  ): Made<Readonly<Record<string, T>>, O> => withOptions(z.record(z.string(), inner(value)), options),
  object<F extends Fields, const O extends FieldOptions<NoInfer<Partial<ValuesOf<F>>>> = None>(
    fields: F,
    options?: O,
  ): Made<ValuesOf<F>, O> {
    const shape = Object.entries(fields).map(([name, each]) => [name, inner(each)]);
    return withOptions(z.strictObject(Object.fromEntries(shape)), options);
  },
  /** The name of a blackboard key that is read. Its default is a name too. */
  key: keyOf("reads"),
  /** The name of a blackboard key that is given a value. */
  output: keyOf("writes"),
  /** For a command, an event or a component: an entity, by the game's id for it. */
  entity: <const O extends Omit<FieldOptions<never>, "default"> = None>(options?: O): Made<EntityId, O> =>
    Object.assign(withOptions<EntityId, O>(z.union([z.number(), z.string()]), options), { isEntity: "id" }),
  /** For a command: an entity, by its id in the simulation's bitECS world. */
  eid: <const O extends Omit<FieldOptions<never>, "default"> = None>(options?: O): Made<Entity, O> =>
    Object.assign(withOptions<Entity, O>(z.number(), options), { isEntity: "eid" }),
  /** For a command: the z that may follow a point's x and y. It may be left out even where other words come after it. */
  height: (): z.ZodType<number | undefined> => Object.assign(z.number().optional(), { isHeight: true }),
  /** For a command's last field: all the words that are left. */
  words: (options?: Pick<FieldOptions<never>, "optional">): z.ZodType<string[]> =>
    options?.optional ? z.array(z.string()).default([]) : z.array(z.string()),
} as const;
