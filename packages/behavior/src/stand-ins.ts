import {
  blackboardValues,
  type Diagnostics,
  type Literal,
  literal,
  type Prototype,
  type PrototypeKind,
  type TagDefinition,
  tagSource,
} from "@populace/content";
import { z } from "zod";
import { componentList } from "./fields.js";
import {
  OPERATOR_RESULTS,
  QUERY_RESULTS,
  type StandInAct,
  standInConsideration,
  standInOperator,
  standInPrecondition,
  standInQuery,
  standInService,
} from "./stand-in-tags.js";

interface Family {
  /** How the names of its tags end. */
  readonly ending: RegExp;
  readonly takes: readonly string[];
  readonly expected?: string;
  /** Undefined for a result that it cannot have. */
  result(written: Literal): unknown;
  define(act: StandInAct<never>): TagDefinition;
}

function oneOf(words: readonly string[]): Pick<Family, "expected" | "result"> {
  return {
    expected: `${words.slice(0, -1).join(", ")} or ${words.at(-1)}`,
    result: (written) => words.find((word) => word === String(written).toLowerCase()),
  };
}

const FAMILIES = {
  operator: {
    ending: /Operator$/,
    takes: ["result", "duration", "effects"],
    ...oneOf(OPERATOR_RESULTS),
    define: standInOperator,
  },
  precondition: {
    ending: /(Precondition|Condition)$/,
    takes: ["result"],
    expected: "true or false",
    result: (written) => (typeof written === "boolean" ? written : undefined),
    define: standInPrecondition,
  },
  query: { ending: /(Query|Filter)$/, takes: ["result", "components"], ...oneOf(QUERY_RESULTS), define: standInQuery },
  consideration: {
    ending: /(Con|Consideration)$/,
    takes: ["result"],
    expected: "a number from 0 to 1",
    result: (written) => (typeof written === "number" && written >= 0 && written <= 1 ? written : undefined),
    define: standInConsideration,
  },
  service: { ending: /Service$/, takes: ["duration", "effects"], result: () => undefined, define: standInService },
} satisfies Record<string, Family>;

type FamilyName = keyof typeof FAMILIES;
const FAMILY_NAMES = Object.keys(FAMILIES) as FamilyName[];

const ACT = {
  result: literal()
    .optional()
    .describe(
      "For an operator, `finished`, `failed`, `running` or `invalid`; for a precondition, true or false; for a query, `same`, `none`, `hostiles` or `nearby`; for a consideration, its measure.",
    ),
  duration: z.number().min(0).max(86_400).optional().describe("How long an operator runs, or a service rests."),
  effects: blackboardValues().describe("What an operator or a service stores on the blackboard."),
  components: componentList.optional().describe("What a query's `nearby` entities must have."),
};

const schema = tagSource({
  family: z.enum(FAMILY_NAMES).optional().describe("Needed only where the end of the name does not tell."),
  ...ACT,
}).describe("Plays the part of a tag that nothing defines. Its id is the tag's name.");

type StandIn = Prototype<z.output<typeof schema>>;

function familyOf({ id, family }: StandIn): FamilyName | undefined {
  return family ?? FAMILY_NAMES.find((name) => FAMILIES[name].ending.test(id));
}

function checkStandIn(standIn: StandIn, diagnostics: Diagnostics): void {
  const { id, at, result, placeOf } = standIn;
  const name = familyOf(standIn);
  if (name === undefined) {
    const hint = `add "family:" with one of ${FAMILY_NAMES.join(", ")}`;
    diagnostics.error(at, `the name "${id}" does not tell what sort of tag this stands in for`, hint);
    return;
  }
  const family: Family = FAMILIES[name];
  if (!standIn.inForce(name, id)?.standIn) {
    diagnostics.warn(at, `this stand-in is unused, since the ${name} "${id}" is defined`, "remove it");
  }
  for (const field of Object.keys(ACT)) {
    const place = family.takes.includes(field) ? undefined : placeOf(field);
    if (place) diagnostics.warn(place, `a stand-in ${name} ignores "${field}"`, `it takes ${family.takes.join(", ")}`);
  }
  if (result !== undefined && family.expected !== undefined && family.result(result) === undefined) {
    const message = `the "result" of a stand-in ${name} cannot be ${JSON.stringify(result)}`;
    diagnostics.error(placeOf("result") ?? at, message, `expected ${family.expected}`);
  }
}

export const standInKind: PrototypeKind<z.output<typeof schema>> = {
  type: "standIn",
  noun: "stand-in",
  schema,
  // No need to validate: `check` reports mistakes here, and content with an error is never run.
  tag(standIn) {
    const family: Family = FAMILIES[familyOf(standIn) ?? "operator"];
    const result = standIn.result === undefined ? undefined : family.result(standIn.result);
    return family.define({ ...standIn, result: result as never });
  },
  check: checkStandIn,
};
