import { DEGREE } from "@populace/core";
import { z } from "zod";
import type { Location } from "../diagnostics/diagnostics.js";
import { alternatives, choiceHint, quote } from "../diagnostics/wording.js";
import { locate, numberIn, numberOf, scalarAt, textOf, type YamlNode } from "../yaml/node.js";
import { INVALID, refuse } from "./reading.js";
import { fieldSchema, mappingOf } from "./schema-anatomy.js";
import { readObject } from "./schema-reader.js";

type Located<S extends z.ZodRawShape> = z.output<z.ZodObject<S>> & { readonly at: Location };

/** Like `z.object`, and the result also says where it was written. */
export function located<S extends z.ZodRawShape>(shape: S): z.ZodType<Located<S>> {
  return fieldSchema<Located<S>>({
    expected: mappingOf(shape),
    shape,
    read(node, reading, label) {
      const fields = readObject(shape, node, reading, label);
      return fields === INVALID ? INVALID : (Object.assign(fields, { at: locate(node) }) as Located<S>);
    },
  });
}

export interface LocatedName {
  readonly name: string;
  readonly at: Location;
}

/** A name that no prototype has as its id, and that is checked later, once all are read. */
export function locatedName(): z.ZodType<LocatedName> {
  return fieldSchema<LocatedName>({
    expected: "a name",
    describe: (part) => part(z.string()),
    written: textOf,
    read(node, reading, label) {
      const name = textOf(node);
      return name === undefined ? refuse(node, reading, label, "expected a name") : { name, at: locate(node) };
    },
  });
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
      const given = (node.kind === "list" ? node.items : [node]).flatMap(splitAtCommas).map((word) => {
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
