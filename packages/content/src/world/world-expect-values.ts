import { z } from "zod";
import type { Diagnostics } from "../diagnostics/diagnostics.js";
import { type Location, locate } from "../diagnostics/locations.js";
import { quote } from "../diagnostics/wording.js";
import type { Field } from "../yaml/node.js";

/** The tests on one value. All that are set must hold. Null means that there is no value. */
export interface Wanted {
  readonly is?: unknown;
  readonly not?: unknown;
  readonly oneOf?: readonly unknown[];
  readonly contains?: unknown;
  readonly exists?: boolean;
  readonly above?: number;
  readonly below?: number;
  readonly atLeast?: number;
  readonly atMost?: number;
}

export interface FieldTest {
  readonly field: string;
  readonly wanted: Wanted;
  readonly at: Location;
}

const BOUNDS = {
  above: z.number().optional().describe("It is greater than this."),
  below: z.number().optional().describe("It is less than this."),
  atLeast: z.number().optional().describe("It is this or greater."),
  atMost: z.number().optional().describe("It is this or less."),
};
const plain = z.union([z.number(), z.boolean(), z.string(), z.array(z.unknown())]);
const COMPARISONS = {
  ...BOUNDS,
  not: plain.optional().describe("It is anything but this."),
  oneOf: z.array(z.unknown()).min(1).optional().describe("It is one of these."),
  contains: plain.optional().describe("It is a list with this entry, or text with this in it."),
  exists: z.boolean().optional().describe("Whether it has a value."),
};

const comparesSomething = (value: unknown): boolean =>
  !isComparison(value) || Object.values(value).some((operand) => operand !== undefined);

export const AMOUNT = z
  .union([z.number(), z.object(BOUNDS)])
  .refine(comparesSomething, 'expected a number, or a comparison such as "{ above: 0 }"');
export const VALUE = z
  .union([z.null(), ...plain.options, z.object(COMPARISONS)])
  .refine(comparesSomething, 'expected a value, or a comparison such as "{ exists: true }"');

function isComparison(value: unknown): value is Wanted {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function readWanted(value: z.output<typeof VALUE>): Wanted {
  return isComparison(value) ? value : { is: value };
}

export function readFieldTests(
  values: Readonly<Record<string, z.output<typeof VALUE>>> | undefined,
  written: Field | undefined,
  diagnostics: Diagnostics,
): FieldTest[] {
  if (values === undefined || written?.value.kind !== "mapping") return [];
  const { fields } = written.value;
  if (fields.size === 0) diagnostics.error(written.key, `${quote(written.key.text)} has no value`);
  return Array.from(fields, ([field, { key }]) => ({ field, wanted: readWanted(values[field]), at: locate(key) }));
}
