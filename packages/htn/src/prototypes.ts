import { type Precondition, preconditionsField, type TaskFields, taskFields } from "@populace/behavior";
import {
  type Location,
  located,
  type PrototypeKind,
  type Reference,
  reference,
  type Tagged,
  variants,
} from "@populace/content";
import { z } from "zod";

export type TaskEntry =
  | { readonly primitive: TaskFields }
  /** `- id: Name` is the legacy dialect, and may name a compound or a primitive. */
  | { readonly named: Reference<CompoundFields | TaskFields>; readonly legacy: boolean };

export interface BranchFields {
  readonly preconditions: readonly Tagged<Precondition>[];
  readonly tasks: readonly TaskEntry[];
  readonly at: Location;
}

export interface CompoundFields {
  readonly branches: readonly BranchFields[];
}

export interface RootTask {
  readonly task: Reference<CompoundFields>;
  readonly maximumTasks?: number;
}

const compoundTask = z.object({
  task: reference<CompoundFields>("htnCompound"),
  maximumTasks: z.number().int().min(1).optional().describe("On a root task: how many tasks one search may try."),
});

const taskEntry = variants<TaskEntry>({
  noun: "task",
  tags: {
    HTNPrimitiveTask: z.object(taskFields(false)).transform((primitive) => ({ primitive })),
    HTNCompoundTask: compoundTask.transform(({ task }) => ({ named: task, legacy: false })),
  },
  mapping: z
    .object({ id: reference<CompoundFields | TaskFields>("htnCompound", "htnPrimitive") })
    .transform(({ id }) => ({ named: id, legacy: true })),
});

export const rootTaskField = variants<RootTask>({
  noun: "root task",
  tags: { HTNCompoundTask: compoundTask },
  mapping: compoundTask,
  scalar: reference<CompoundFields>("htnCompound").transform((task) => ({ task })),
});

export const compoundKind: PrototypeKind<CompoundFields> = {
  type: "htnCompound",
  noun: "compound",
  schema: z
    .object({ branches: z.array(located({ preconditions: preconditionsField, tasks: z.array(taskEntry) })) })
    .describe(
      "A task that is planned as the first of its `branches` that can be. Each has `preconditions` and `tasks`.",
    ),
  tagsOf: ({ branches }) =>
    branches.flatMap(({ preconditions, tasks }) => [
      ...preconditions,
      ...tasks.flatMap((entry) => ("primitive" in entry ? tagsOf(entry.primitive) : [])),
    ]),
};

export const primitiveKind: PrototypeKind<TaskFields> = {
  type: "htnPrimitive",
  noun: "primitive",
  schema: z
    .object(taskFields(true))
    .describe("A primitive of the legacy dialect, which a branch names as `- id: Name`."),
  tagsOf,
};

/** The tags of a compound, and of all the compounds and primitives below it. */
export function tagsBelow(root: CompoundFields): Tagged[] {
  const tags: Tagged[] = [];
  const compounds = new Set([root]);
  for (const { branches } of compounds) {
    for (const { preconditions, tasks } of branches) {
      tags.push(...preconditions);
      for (const entry of tasks) {
        const task = "primitive" in entry ? entry.primitive : entry.named.value;
        if ("branches" in task) compounds.add(task);
        else tags.push(...tagsOf(task));
      }
    }
  }
  return tags;
}

export function tagsOf({ operator, preconditions, services }: TaskFields): Tagged[] {
  return [...preconditions, operator, ...services];
}

export const RUN_COMPOUND = "RunCompoundOperator";

/** The id of the compound that a task runs as a child brain, if it does. */
export function compoundRunBy({ name, fields }: Pick<Tagged, "name" | "fields">): string | undefined {
  return name === RUN_COMPOUND ? (fields as { task: Reference<unknown> }).task.id : undefined;
}
