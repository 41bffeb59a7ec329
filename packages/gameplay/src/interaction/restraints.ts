import {
  defineOperator,
  definePrecondition,
  Keys,
  type Operator,
  type Precondition,
  Verdict,
} from "@populace/behavior";
import { blackboardKey, type Feature } from "@populace/content";
import { z } from "zod";

// Nothing here buckles, pulls or shuts in an NPC. Each is only a flag on its blackboard, for a host or a test to set.

type Flag = "Buckled" | "Pulled" | "InContainer";

function condition(flag: Flag): Precondition {
  const field = `is${flag}`;
  return definePrecondition({
    name: `${flag}Precondition`,
    summary: `The blackboard flag \`${flag}\`, which is false until something sets it, equals \`${field}\`.`,
    fields: { [field]: z.boolean().default(true) },
    test: (fields, { blackboard }) => (blackboard.get(Keys[flag]) === true) === fields[field],
  });
}

function release(name: string, flag: Flag, fields: z.ZodRawShape = {}): Operator {
  return defineOperator({
    name,
    summary: `Clears the blackboard flag \`${flag}\`, with a \`freed\` event. Invalid unless the flag is set.`,
    fields,
    plan(_, { blackboard }) {
      if (blackboard.get(Keys[flag]) !== true) return Verdict.Invalid;
      blackboard.set(Keys[flag], false);
      return Verdict.Valid;
    },
    start(_, { world, entity, blackboard }) {
      blackboard.delete(Keys[flag]);
      world.events.emit("freed", entity, { from: flag });
    },
  });
}

const target = { targetKey: blackboardKey("entity", "Target").describe("Not used, as a container is no entity here.") };

const container = defineOperator({
  name: "ContainerOperator",
  summary: "Does nothing. Invalid unless the blackboard flag `InContainer` is set.",
  fields: target,
  plan: (_, { blackboard }) => (blackboard.get(Keys.InContainer) === true ? Verdict.Valid : Verdict.Invalid),
});

export const restraintsFeature: Feature = {
  name: "restraints",
  tags: [
    condition("Buckled"),
    condition("Pulled"),
    condition("InContainer"),
    release("UnbuckleOperator", "Buckled"),
    release("UnPullOperator", "Pulled"),
    release("EscapeOperator", "InContainer", target),
    container,
  ],
};
