// The schemas of the planner's prototypes, and the types of what they hold once they are read.
import { assignmentField, type Finder, type Formula, formulaField, type Operator, testField } from "@populace/behavior";
import {
  type BlackboardEntry,
  blackboardKey,
  blackboardValues,
  type Key,
  located,
  outputKey,
  type Reference,
  reference,
  type Tagged,
  tagged,
  taggedOr,
  variants,
} from "@populace/content";
import { z } from "zod";

/** From the top of an NPC's stacks down. */
export const PRIORITIES = ["Required", "Combat", "Mission"] as const;
export const TRAITS = ["Greed", "Aggression", "Caution", "Curiosity", "Loyalty"] as const;
/** The parts of an action's estimated profit. */
export const TERMS = ["seconds", "chance", "gain", "bonus", "harm", "spent"] as const;

/** A key that holds the target, or a finder of targets. */
export type Source = Key | Tagged<Finder>;

/** An action as a candidate, a child or a resolver. */
export interface UseFields {
  readonly action: Reference<ActionFields>;
  readonly on?: Source;
  readonly with: readonly BlackboardEntry[];
  readonly when?: Formula;
  readonly claims?: boolean;
  readonly gain?: Formula;
}

export interface ActionFields extends z.output<typeof actionSchema> {}
export type GoalFields = z.output<typeof goalSchema>;
export type RoleFields = z.output<typeof roleSchema>;

const actionId: z.ZodType<Reference<ActionFields>> = reference("plannerAction");
const source = taggedOr<Source>(tagged<Finder>("finder"), blackboardKey("any"));
const operator = tagged<Operator>("operator");

const use: z.ZodType<UseFields> = variants<UseFields>({
  noun: "candidate",
  scalar: actionId.transform((action) => ({ action, with: [] })),
  mapping: z.object({
    action: actionId,
    on: source.optional().describe("In place of the action's own."),
    with: blackboardValues().describe("Properties, on top of the action's own."),
    when: testField.optional().describe("It is left off unless this holds."),
    claims: z.boolean().optional().describe("In place of the action's own."),
    gain: formulaField.optional().describe("Added to the action's own."),
  }),
});
const uses = z.array(use).default([]);

const fullCondition = z.object({
  name: z.string().optional().describe("How `why` names it."),
  if: testField,
  coarse: testField.optional().describe("In its place from 2 s ahead."),
  abstract: testField.optional().describe("From 10 s ahead."),
  resolvers: uses.describe("Actions that would make it hold."),
  optional: z.boolean().default(false).describe("If no resolver works, planning goes on without."),
  recheck: z
    .boolean()
    .default(false)
    .describe("It is tested again after a resolver's effects, and may be resolved up to 3 times."),
});
type ConditionFields = z.output<typeof fullCondition>;
const plainCondition = testField.transform(
  (test): ConditionFields => ({ if: test, resolvers: [], optional: false, recheck: false }),
);
const condition = taggedOr(
  plainCondition,
  variants<ConditionFields>({
    noun: "condition",
    scalar: plainCondition,
    mapping: fullCondition,
  }),
);

const forms = z.object({ exact: formulaField, coarse: formulaField.optional(), abstract: formulaField.optional() });
/** A test or a term, at each level of detail that has a form of its own. */
export type Forms = z.output<typeof forms>;
const term = variants<Forms>({
  noun: "term",
  scalar: formulaField.transform((exact) => ({ exact })),
  mapping: forms,
});

const task = taggedOr<{ readonly if?: Formula; readonly do: Tagged<Operator> }>(
  operator.transform((given) => ({ do: given })),
  z.object({ if: testField.optional(), do: operator }),
);

const reaction = z.enum(["Continue", "Complete", "Fail", "Replan"]).default("Continue");

export const actionSchema = z
  .object({
    as: outputKey("any", "Subject").describe(
      "The key that holds its target. With no `on`, the target is what is inherited there.",
    ),
    on: source.optional().describe("A finder of targets, or a key that holds one."),
    discover: uses.describe("Actions that may turn up a target, which is then bound on activation."),
    bind: z
      .array(located({ key: outputKey("any"), to: source }))
      .default([])
      .describe("More keys to set, each `to` a finder's first result or another key's value."),
    with: blackboardValues().describe("Properties, for it and all that is planned under it."),
    remote: z
      .boolean()
      .default(false)
      .describe("It needs no trip to its target, so none is added to its activation time."),
    claims: z.boolean().default(false).describe("Team-mates keep off its target while its stack lasts."),
    conditions: z.array(condition).default([]),
    guards: z.array(testField).default([]).describe("Must go on holding, even before it starts."),
    let: z.array(assignmentField).default([]).describe("Keys for its terms to use."),
    seconds: term.optional(),
    chance: term.optional(),
    gain: term.optional(),
    bonus: term.optional(),
    harm: term.optional(),
    spent: term.optional(),
    effects: z.array(assignmentField).default([]).describe("What later steps of its stack are planned with."),
    done: testField.optional().describe("It has succeeded as soon as this holds."),
    tasks: z
      .array(task)
      .default([])
      .describe("For an action: operators, run in order. One written as `{ if, do }` may be skipped."),
    repeat: z.boolean().default(false).describe("Runs the tasks again and again until `done`."),
    timeout: z.number().positive().optional().describe("Seconds, in place of twice the estimate plus 5."),
    children: uses.describe("For a subgoal: the alternatives that it chooses among, again and again."),
    thrifty: z
      .boolean()
      .default(false)
      .describe("It takes only a child that profits, and succeeds when there is none."),
    finally: z
      .array(operator)
      .default([])
      .describe("Instant tasks, run when an action succeeds or fails, or a thrifty subgoal runs out."),
    links: z
      .array(
        z.object({
          to: actionId,
          if: testField.optional(),
          succeeded: reaction,
          failed: reaction,
          cancelled: reaction,
        }),
      )
      .default([])
      .describe("What it does when that action ends in a stack that covers it."),
  })
  .describe("An action or, with `children`, a subgoal, for the `Subgoals` brain.");

export const goalSchema = z
  .object({
    priority: z.enum(PRIORITIES).default("Mission"),
    urgency: z
      .number()
      .int()
      .min(0)
      .max(99)
      .default(0)
      .describe("Its place in the planner's queue, within its priority."),
    when: testField.optional().describe("It is requested whenever this holds."),
    every: z.number().min(0).max(3600).default(0).describe("Seconds between tests of `when`. At 0, every think."),
    on: blackboardKey("any").optional().describe("The key that holds its target when it is requested."),
    as: outputKey("any", "Subject").describe("The key under which its actions find that."),
    with: blackboardValues().describe("Properties, for all that is planned under it."),
    candidates: z.array(use).min(1),
  })
  .describe("Something that an NPC may want, and the alternatives by which it can be had.");

const level = z.number().min(0).max(2);
const trait = variants<readonly [number, number]>({
  noun: "trait",
  scalar: level.transform((value) => [value, value] as const),
  list: z.tuple([level, level]),
}).prefault(1 as never);

export const roleSchema = z
  .object({
    goals: z.array(reference<GoalFields>("plannerGoal")),
    without: z.array(actionId).default([]).describe("Actions that it never plans."),
    personality: z
      .object(Object.fromEntries(TRAITS.map((name) => [name, trait])) as Record<(typeof TRAITS)[number], typeof trait>)
      .prefault({})
      .describe(
        `${TRAITS.join(", ")}: each from 0 to 2, or a range that each NPC draws from. They are stored as keys.`,
      ),
    secondCost: formulaField.prefault("0.2" as never).describe("Coins that a second is worth."),
    healthCost: formulaField.prefault("Caution" as never).describe("Coins that a point of health is worth."),
  })
  .describe("The goals that one sort of NPC has, and its temper.");
