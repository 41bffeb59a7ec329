import { z } from "zod";
import type { Diagnostics, Location } from "../diagnostics/diagnostics.js";
import { quote } from "../diagnostics/wording.js";
import { LIMITS } from "../limits.js";
import { INVALID, type Reading, refuse } from "../schema/reading.js";
import { fieldSchema } from "../schema/schema-anatomy.js";
import { readFields } from "../schema/schema-reader.js";
import { type Field, isEmpty, locate, type YamlNode } from "../yaml/node.js";

export const name = z.string().min(1);
export const coordinate = z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate);
export const point = z.tuple([coordinate, coordinate]);

/** A list whose entries are left as nodes, to be read one by one: a wrong one then costs only itself. */
export function entries(expected: string, entry: z.ZodRawShape): z.ZodType<readonly YamlNode[]> {
  return fieldSchema<readonly YamlNode[]>({
    expected,
    entry,
    read: (node, reading, label) =>
      node.kind === "list" ? node.items : refuse(node, reading, label, `expected ${expected}, with "- " before each`),
  });
}

/** A mapping in a world file, read for as much as it gives. */
export interface Section<S extends z.ZodRawShape> {
  /** A field with an error is undefined. */
  readonly values: Partial<z.output<z.ZodObject<S>>>;
  readonly at: Location;
  /** The field as written, right or wrong; undefined when left out or empty. */
  given(field: keyof S & string): Field | undefined;
  /** Where the field's value is, or the section if it has none. */
  place(field: keyof S & string): Location;
}

export function readSection<S extends z.ZodRawShape>(
  shape: S,
  node: YamlNode,
  reading: Reading,
  label: string,
): Section<S> | undefined {
  const fields = readFields(shape, node, reading, label);
  if (fields === INVALID || node.kind !== "mapping") return undefined;
  const given = (field: string): Field | undefined => {
    const found = node.fields.get(field);
    return found === undefined || isEmpty(found.value) ? undefined : found;
  };
  return {
    values: Object.fromEntries(fields.filter(([, value]) => value !== INVALID)) as Section<S>["values"],
    at: locate(node),
    given,
    place: (field) => locate(given(field)?.value ?? node),
  };
}

/** The names given to one sort of thing in a world, which must differ. */
export class Names {
  private readonly taken = new Map<string, Location>();

  constructor(
    private readonly plural: string,
    private readonly diagnostics: Diagnostics,
  ) {}

  claim(name: string, at: Location): void {
    const first = this.taken.get(name);
    if (first === undefined) this.taken.set(name, at);
    else
      this.diagnostics.error(at, `two ${this.plural} are called ${quote(name)}`, `the first is on line ${first.line}`);
  }
}
