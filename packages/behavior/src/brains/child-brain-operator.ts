import type { Content, Tagged } from "@populace/content";
import type { StoreClass } from "@populace/core";
import type { z } from "zod";
import { defineOperator } from "../define.js";
import { type Condition, compileConditions, preconditionsField } from "../running/task.js";
import { TaskRunner } from "../running/task-runner.js";
import type { Need, Operator, Precondition } from "../vocabulary.js";
import { type Brain, type BrainKind, MAX_DEPTH } from "./brain.js";
import { Brains } from "./brains.js";

export type FieldsOf<S extends z.ZodRawShape> = z.output<z.ZodObject<S>>;

/** The operator by which a task of any brain runs a child brain of one kind. Each also gets the field `until`. */
export interface ChildBrainOperator<S extends z.ZodRawShape> {
  readonly name: string;
  readonly summary: string;
  readonly fields: S;
  readonly needs?: readonly Need[];
  readonly provides?: readonly string[];
  /** For `check`: the tags that the child may run. */
  tagsOf(fields: FieldsOf<S>, content: Content): Tagged[];
}

type Until = readonly Tagged<Precondition>[];
const until = preconditionsField.describe("If there are any, it is done as soon as they all hold.");
const compiled = new WeakMap<Until, readonly Condition[]>();

function conditionsOf(written: Until): readonly Condition[] {
  if (!compiled.has(written)) compiled.set(written, compileConditions(written));
  return compiled.get(written) as readonly Condition[];
}

export function childBrainOperator<S extends z.ZodRawShape>(
  Kind: StoreClass<BrainKind>,
  { tagsOf, fields: own, ...definition }: ChildBrainOperator<S>,
): Operator {
  return defineOperator({
    ...definition,
    fields: { ...own, until } as { until: typeof until },
    uses: { brains: Brains, runner: TaskRunner, brainKind: Kind },
    tagsWithin: (fields, content) => [...fields.until, ...tagsOf(fields as never, content)],
    start({ brains }) {
      brains.isTaskBlocked = brains.current?.child !== undefined;
    },
    update(fields, npc) {
      const { brains, runner, brainKind } = fields;
      const { dt } = npc;
      const parent = brains.current as Brain;
      if (brains.isTaskBlocked)
        return npc.fail("busy", "another task of the same brain is running a child brain: make this a task of its own");
      if (fields.until.length > 0 && runner.allHold(conditionsOf(fields.until))) {
        brains.discardChild(parent, "interrupted");
        return "done";
      }
      if (parent.depth === MAX_DEPTH)
        return npc.fail("tooDeep", `brains nest at most ${MAX_DEPTH} deep: look for one that runs itself`);
      // The child starts here and not in `start`, since a reload may discard it and leave this task running.
      const child = parent.child ?? brainKind.start(npc, fields as never, parent);
      if (!child) return "failed";
      if (!parent.child) brains.push(child, parent);
      const status = brains.update(child);
      // The child's own tasks have overwritten these.
      npc.dt = dt;
      npc.rest = 0;
      npc.countdown = undefined;
      return child.hasEnded ? "running" : status;
    },
    stop({ brains }, _npc, reason) {
      if (brains.isTaskBlocked) brains.isTaskBlocked = false;
      else brains.discardChild(brains.current as Brain, reason);
    },
  });
}

export function runsChildBrain({ definition }: Tagged): boolean {
  return definition?.fields.until === until;
}
