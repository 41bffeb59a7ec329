import { DEGREE } from "@populace/core";
import type { z } from "zod";
import { type Location, locate } from "../diagnostics/locations.js";
import { alternatives, choiceHint, quote } from "../diagnostics/wording.js";
import { numberIn, numberOf, oneOrMany, type ScalarNode, scalarAt, textOf, type YamlNode } from "../yaml/node.js";
import { type FieldRule, fieldSchema, mappingOf } from "./introspection.js";
import { INVALID, type Invalid, type Reading, refuse } from "./reading.js";
import { readObject } from "./schema-reader.js";

type Located<S extends z.ZodRawShape> = z.output<z.ZodObject<S>> & { readonly at: Location };

/** Like `z.object`, and the result also says where it was written. */
export function located<S extends z.ZodRawShape>(shape: S): z.ZodType<Located<S>> {
  return objectField(shape, (node) => ({ at: locate(node) }));
}

export interface LocatedName {
  readonly name: string;
  readonly at: Location;
}

/** A name with its location, for one that is not a prototype's id and is checked after loading. */
export function locatedName(): z.ZodType<LocatedName> {
  const rule = { expected: "a name", describe: () => ({ type: "text" }) as const };
  return textField(rule, (node) => ({ name: node.text, at: locate(node) }));
}

/** A name, `"A, B"`, a list of names, or `None`, in any letter case. The result is in the order of `names`. */
export function flags<N extends string>(names: readonly N[], fallback: readonly N[]): z.ZodType<readonly N[]> {
  const choices = [...names, "None"];
  const expected = `${alternatives(choices.map(quote))}, or a list of them`;
  return fieldSchema<readonly N[]>({
    expected,
    describe: () => ({ type: "flags", choices }),
    writtenDefault: fallback.join(", ") || "None",
    fallback: () => fallback,
    read(node, reading, label) {
      const given = oneOrMany(node)
        .flatMap(splitAtCommas)
        .map((word) => {
          const text = textOf(word);
          const choice = choices.find((name) => name.toLowerCase() === text?.toLowerCase());
          return choice ?? refuse(word, reading, label, text ? choiceHint(text, choices) : `expected ${expected}`);
        });
      return given.includes(INVALID) ? INVALID : names.filter((name) => given.includes(name));
    },
  });
}

function splitAtCommas(node: YamlNode): YamlNode[] {
  return node.kind === "scalar" ? node.text.split(",").map((word) => scalarAt(node, word.trim(), "quoted")) : [node];
}

/** Written in degrees, or in radians with the suffix `rad`. Gives radians. */
export function angle(defaultDegrees?: number): z.ZodType<number> {
  const expected = 'an angle in degrees, or in radians such as "1.5rad"';
  return fieldSchema<number>({
    expected,
    fallback: defaultDegrees === undefined ? undefined : () => defaultDegrees * DEGREE,
    describe: () => ({ type: "angle" }),
    writtenDefault: defaultDegrees,
    written: numberOf,
    read(node, reading, label) {
      const degrees = numberOf(node);
      if (degrees !== undefined) return degrees * DEGREE;
      const text = textOf(node)?.trim() ?? "";
      const radians = /rad$/i.test(text) ? numberIn(text.slice(0, -"rad".length)) : undefined;
      return radians ?? refuse(node, reading, label, `expected ${expected}`);
    },
  });
}

/** A field that takes one piece of text, such as a name. */
export function textField<T>(
  rule: Omit<FieldRule<T>, "read">,
  parse: (node: ScalarNode, reading: Reading) => T | Invalid,
): z.ZodType<T> {
  const read: FieldRule<T>["read"] = (node, reading, label) =>
    node.kind === "scalar" && textOf(node)
      ? parse(node, reading)
      : refuse(node, reading, label, `expected ${rule.expected}`);
  return fieldSchema({ ...rule, written: textOf, read });
}

/** Like `z.object`, with more properties in the result. */
export function objectField<S extends z.ZodRawShape, More extends object>(
  shape: S,
  more: (node: YamlNode, reading: Reading) => More,
): z.ZodType<z.output<z.ZodObject<S>> & More> {
  const read: FieldRule<never>["read"] = (node, reading, label) => {
    const fields = readObject(shape, node, reading, label);
    return fields === INVALID ? INVALID : (Object.assign(fields, more(node, reading)) as never);
  };
  return fieldSchema<never>({ expected: mappingOf(shape), shape, read });
}
