import { type Operator, preconditionsField } from "@populace/behavior";
import {
  angle,
  blackboardKey,
  flags,
  type LocatedName,
  located,
  locatedName,
  type PrototypeKind,
  type Reference,
  reference,
  type Tagged,
  tagged,
  variants,
} from "@populace/content";
import { type Signal, signalField, soundMask } from "@populace/perception";
import { z } from "zod";

/** Saves hold indices into this list, so it may only grow at its end. */
export const STATES = ["Idle", "Alert", "Combat", "Script", "Prone", "Dead"] as const;
export type StateName = (typeof STATES)[number];
export const State = Object.fromEntries(STATES.map((name, index) => [name, index])) as Readonly<
  Record<StateName, number>
>;

/** The conditions that an archetype works out for itself. */
export const ASSESSED = [
  "CanRange1",
  "CanRange2",
  "CanMelee1",
  "CanMelee2",
  "NoAmmo",
  "Provoked",
] as const satisfies readonly (keyof typeof Signal)[];

const tasks = z.array(tagged<Operator>("operator")).default([]);
const signals = z.array(signalField).default([]);
const keys = z.array(blackboardKey("any")).default([]);

/** Tested in this order. */
const GUARD = {
  state: flags(STATES, STATES).describe("The states that it applies in."),
  if: signals.describe("Conditions that must all hold."),
  unless: signals.describe("Conditions of which none may."),
  has: keys.describe("Blackboard keys that must be set, and not to false."),
  lacks: keys.describe("Keys that must not."),
  when: preconditionsField,
  chance: z.number().min(0).max(1).default(1),
};
const CLAUSE = {
  ...GUARD,
  slot: locatedName()
    .optional()
    .describe("A kind of squad slot that must be free. It is held until the schedule ends."),
  do: tasks.describe("Tasks that are over at once, run when it matches."),
};

const rule = located({
  id: z.string().optional().describe("How reports name it."),
  ...CLAUSE,
  type: locatedName()
    .optional()
    .describe("The type of schedule that it asks for. Without one, selection goes on to the next rule."),
  defer: z.boolean().default(false).describe("Skips the rest of this archetype's rules, for its parent's."),
  again: z.boolean().default(false).describe("Starts the selection over."),
});

const override = located({
  ...CLAUSE,
  schedule: reference<ScheduleFields>("schedule").optional(),
  type: locatedName().optional().describe("Another type to look up in its place."),
});

const assessment = located({
  ...GUARD,
  retry: z.number().min(0).default(0).describe("Seconds for which a refusal stands."),
});

/** A rule, an override, a reflex or an assessment: each has the guard's fields, and some of the others. */
export type ClauseFields = Omit<z.output<typeof assessment>, "retry"> &
  Partial<z.output<typeof rule> & z.output<typeof override> & z.output<typeof assessment>>;

function oneOrMore(
  noun: string,
  clause: z.ZodType<ClauseFields>,
  scalar?: z.ZodType<ClauseFields[]>,
): z.ZodType<ClauseFields[]> {
  return variants<ClauseFields[]>({ noun, mapping: clause.transform((one) => [one]), list: z.array(clause), scalar });
}

const always = { state: [...STATES], if: [], unless: [], has: [], lacks: [], when: [], chance: 1 };
const plainOverride = reference<ScheduleFields>("schedule").transform((schedule) => [
  { ...always, schedule, at: schedule.at },
]);

const activity = located({
  seconds: z.number().min(0).max(86_400).default(0),
  speed: z.number().positive().optional().describe("For a gait: the most metres a second."),
  turnSpeed: angle().optional().describe("Degrees a second, in place of `RotateSpeed`."),
  events: z.array(z.object({ at: z.number().min(0), do: tagged<Operator>("operator") })).default([]),
  instead: z.array(z.object({ when: preconditionsField, activity: locatedName() })).default([]),
});
export type ActivityFields = z.output<typeof activity>;

const scheduleSchema = z
  .object({
    tasks: z.array(tagged<Operator>("operator")).min(1),
    interrupts: signals.describe("Conditions, any of which ends it."),
    interruptWhen: preconditionsField.describe("Preconditions, any of which does."),
    sounds: soundMask([]).describe("The kinds of sound and scent that can be noticed during it."),
    onFail: locatedName().optional().describe("The type to go to if a task fails, in place of `Fail`."),
    timeout: z.number().positive().default(10).describe("Seconds that a task may take beyond what is expected of it."),
    indefinite: z.boolean().default(false).describe("Says that it is meant to wait for ever with no interrupts."),
  })
  .describe("A list of tasks, for the `Schedules` brain.");
export type ScheduleFields = z.output<typeof scheduleSchema>;

export const scheduleKind: PrototypeKind<ScheduleFields> = {
  type: "schedule",
  noun: "schedule",
  schema: scheduleSchema,
  tagsOf: ({ tasks: steps, interruptWhen }) => [...steps, ...interruptWhen],
};

export interface ArchetypeFields {
  readonly parent?: Reference<ArchetypeFields>;
  readonly rules: readonly ClauseFields[];
  readonly types: Readonly<Record<string, readonly ClauseFields[]>>;
  readonly conditions: Readonly<Partial<Record<(typeof ASSESSED)[number], readonly ClauseFields[]>>>;
  readonly reflexes: readonly ClauseFields[];
  readonly activities: Readonly<Record<string, ActivityFields>>;
}

export const archetypeKind: PrototypeKind<ArchetypeFields> = {
  type: "archetype",
  noun: "archetype",
  schema: z
    .object({
      parent: reference<ArchetypeFields>("archetype").optional(),
      rules: z.array(rule).default([]).describe("Pick a type. They are tried before its parent's."),
      types: z
        .record(z.string(), oneOrMore("override", override, plainOverride))
        .default({})
        .describe("Turn a type into a schedule, before its parent's do."),
      conditions: z
        .object(Object.fromEntries(ASSESSED.map((name) => [name, oneOrMore("condition", assessment).optional()])))
        .prefault({})
        .describe("When each of these holds. Each replaces its parent's."),
      reflexes: z
        .array(located(CLAUSE))
        .default([])
        .describe("Tried at every think, with its parent's, whatever the schedule."),
      activities: z
        .record(z.string(), activity)
        .default({})
        .describe("Its poses and motions, by name. Each replaces its parent's."),
    })
    .describe("How one sort of NPC chooses its schedules."),
  tagsOf: (archetype) => [
    ...clausesOf(archetype).flatMap((clause) => [...clause.when, ...(clause.do ?? []), keysTestedBy(clause)]),
    ...Object.values(archetype.activities).flatMap(({ events, instead }) => [
      ...events.map((event) => event.do),
      ...instead.flatMap(({ when }) => when),
    ]),
  ],
};

/** The archetype, and then its ancestors. It stops short of a cycle. */
export function lineageOf<A extends ArchetypeFields>(archetype: A): A[] {
  const lineage = new Set([archetype]);
  for (const { parent } of lineage) if (parent?.value) lineage.add(parent.value as A);
  return [...lineage];
}

export function clausesOf({ rules, types, conditions, reflexes }: ArchetypeFields): ClauseFields[] {
  return [
    ...rules,
    ...Object.values(types).flat(),
    ...Object.values(conditions).flatMap((each) => each ?? []),
    ...reflexes,
  ];
}

/** Its `has` and `lacks`, in the form of a tag that reads them. */
function keysTestedBy({ has, lacks, at }: ClauseFields): Tagged {
  const uses = [...has, ...lacks].map((key) => ({ field: "has", key, kind: "any", role: "reads" }) as const);
  return { name: "the rule", definition: undefined, fields: {} as never, written: {}, keys: uses, at };
}

export const RUN_SCHEDULE = "RunScheduleOperator";

/** The one type that a task runs as a child brain, if it does. */
export function typeRunBy({ name, fields }: Tagged): LocatedName | undefined {
  return name === RUN_SCHEDULE ? (fields as { schedule?: LocatedName }).schedule : undefined;
}
