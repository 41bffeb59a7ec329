import { type KeyUse, type Location, type Tagged, tagged } from "@populace/content";
import { z } from "zod";
import type { Operator, Precondition, Service } from "../vocabulary.js";
import type { Npc } from "./npc.js";

/** A precondition with its fields, ready to test. */
export interface Condition {
  readonly name: string;
  readonly at: Location;
  readonly fields: never;
  readonly held: boolean;
  /** As its author wrote it. */
  readonly source: Tagged<Precondition>;
  test(fields: never, npc: Npc): boolean;
}

/** An operator with its fields and all that goes with it: what any brain runs. Shared by all NPCs. */
export interface Task {
  readonly name: string;
  readonly at: Location;
  readonly operator: Operator;
  readonly fields: never;
  /** The fields as their author wrote them. */
  readonly written: Readonly<Record<string, unknown>>;
  readonly keys: readonly KeyUse[];
  readonly preconditions: readonly Condition[];
  readonly services: readonly Tagged<Service>[];
  readonly applyEffectsOnStartup: boolean;
  readonly background: boolean;
  /** The detail of its `task` event. */
  readonly started: { readonly task: string };
}

export interface TaskFields {
  readonly operator: Tagged<Operator>;
  readonly preconditions: readonly Tagged<Precondition>[];
  readonly services: readonly Tagged<Service>[];
  readonly applyEffectsOnStartup: boolean;
}

export const preconditionsField = z.array(tagged<Precondition>("precondition")).default([]);

/** The fields of a task, for a brain's own schemas. */
export function taskFields(legacy: boolean): { [F in keyof TaskFields]: z.ZodType<TaskFields[F]> } {
  return {
    operator: tagged<Operator>("operator", { legacy }),
    preconditions: preconditionsField,
    services: z.array(tagged<Service>("service")).default([]),
    applyEffectsOnStartup: z.boolean().default(true),
  };
}

export const UNKNOWN_OPERATOR: Operator = {
  family: "operator",
  name: "",
  summary: "",
  fields: {},
  plan: () => false,
};
const never = (): boolean => false;

/** One that nothing defines is false. */
export function compileConditions(preconditions: readonly Tagged<Precondition>[]): Condition[] {
  return preconditions.map((source) => {
    const { name, at, fields, definition } = source;
    const held = (fields as { held?: boolean }).held === true;
    return { name, at, fields, held, source, test: definition?.test ?? never };
  });
}

/** An operator that nothing defines fails its branch. */
export function compileTask({ operator, preconditions, services, applyEffectsOnStartup }: TaskFields): Task {
  const { name, at, fields, written, keys, definition = UNKNOWN_OPERATOR } = operator;
  return {
    name,
    at,
    operator: definition,
    fields,
    written,
    keys,
    preconditions: compileConditions(preconditions),
    services: services.filter((service) => service.definition),
    applyEffectsOnStartup: applyEffectsOnStartup && !definition.predictsOnly,
    background: definition.runsInBackground?.(fields) ?? false,
    started: { task: name },
  };
}

/** For a brain whose tasks are bare operators. */
export function compileOperator(operator: Tagged<Operator>): Task {
  return compileTask({ operator, preconditions: [], services: [], applyEffectsOnStartup: true });
}
