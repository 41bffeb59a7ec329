import { defineCondition, defineOperator, Keys, type Operator, type Precondition } from "@populace/behavior";
import { type Feature, field } from "@populace/content";
import type { z } from "zod";
import { freedEvent } from "../events.js";

// Nothing here buckles, pulls or shuts in an NPC. Each is only a flag on its blackboard, for a host or a test to set.

type Flag = "Buckled" | "Pulled" | "InContainer";

function condition(flag: Flag): Precondition {
  const label = `is${flag}`;
  return defineCondition({
    name: `${flag}Precondition`,
    summary: `The blackboard flag \`${flag}\`, which is false until something sets it, equals \`${label}\`.`,
    fields: { [label]: field.boolean({ default: true }) },
    test: (fields, { blackboard }) => (blackboard.get(Keys[flag]) === true) === fields[label],
  });
}

function release(name: string, flag: Flag, fields: z.ZodRawShape = {}): Operator {
  return defineOperator({
    name,
    summary: `Clears the blackboard flag \`${flag}\`, with a \`freed\` event. Invalid unless the flag is set.`,
    fields,
    plan(_, { blackboard }) {
      if (blackboard.get(Keys[flag]) !== true) return false;
      blackboard.set(Keys[flag], false);
      return true;
    },
    start(_, { world, eid, blackboard }) {
      blackboard.delete(Keys[flag]);
      world.events.emit(freedEvent, eid, { from: flag });
    },
  });
}

const target = {
  targetKey: field.key("entity", { default: "Target", summary: "Not used, as a container is no entity here." }),
};

const container = defineOperator({
  name: "ContainerOperator",
  summary: "Does nothing. Invalid unless the blackboard flag `InContainer` is set.",
  fields: target,
  plan: (_, { blackboard }) => blackboard.get(Keys.InContainer) === true,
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
