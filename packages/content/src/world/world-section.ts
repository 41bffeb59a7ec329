import { z } from "zod";
import { getOrInsert } from "../collections.js";
import type { Diagnostics } from "../diagnostics/diagnostics.js";
import { type Location, locate, place } from "../diagnostics/locations.js";
import { quote } from "../diagnostics/wording.js";
import { LIMITS } from "../limits.js";
import { fieldSchema } from "../schema/introspection.js";
import { INVALID, type Reading, refuse } from "../schema/reading.js";
import { readFields } from "../schema/schema-reader.js";
import { type Field, isEmpty, type YamlNode } from "../yaml/node.js";

export const name = z.string().min(1);
export const coordinate = z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate);
/** x, y and perhaps z. */
export const point = z.tuple([coordinate, coordinate, coordinate.optional()]);
const extent = z.number().gt(0).max(LIMITS.coordinate);
/** x, y, width and height. */
export const rectangle = z.tuple([coordinate, coordinate, extent, extent]);

/** A list whose entries stay nodes, to be read one by one, so that an invalid entry does not invalidate the rest. */
export function entries(expected: string, entry: z.ZodRawShape): z.ZodType<readonly YamlNode[]> {
  return fieldSchema<readonly YamlNode[]>({
    expected,
    entry,
    read: (node, reading, label) =>
      node.kind === "list" ? node.items : refuse(node, reading, label, `expected ${expected}, with "- " before each`),
  });
}

/** A mapping in a world file, with those of its fields that are valid. */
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
    values: Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== INVALID)) as Section<S>["values"],
    at: locate(node),
    given,
    place: (field) => locate(given(field)?.value ?? node),
  };
}

/** Claims a name among things whose names must differ, such as a world's grids. */
export type ClaimName = (name: string, at: Location) => void;

export function uniqueNames(plural: string, diagnostics: Diagnostics): ClaimName {
  const taken = new Map<string, Location>();
  return (name, at) => {
    const first = getOrInsert(taken, name, () => at);
    const where = first.file === at.file ? `on line ${first.line}` : `at ${place(first)}`;
    if (first !== at) diagnostics.error(at, `two ${plural} are called ${quote(name)}`, `the first is ${where}`);
  };
}
