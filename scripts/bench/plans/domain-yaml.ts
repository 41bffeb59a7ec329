import type { Task } from "@populace/behavior";
import { compounds, type Effect, primitives, ROOT, type Test } from "./combat-domain.js";

export const PROTOTYPE = "Trooper";

const PRECONDITIONS = {
  "<": "KeyFloatLessPrecondition",
  ">": "KeyFloatGreaterPrecondition",
  is: "KeyBoolEqualsPrecondition",
};

function preconditions(tests: readonly Test[]): string {
  return `[${tests.map(([key, relation, value]) => `!type:${PRECONDITIONS[relation]} { key: ${key}, value: ${value} }`).join(", ")}]`;
}

function operator([targetKey, change, value]: Effect): Pick<Task, "name" | "written"> {
  if (typeof value === "boolean") return { name: "SetBoolOperator", written: { targetKey, value } };
  return { name: change === "add" ? "AddFloatOperator" : "SetFloatOperator", written: { targetKey, amount: value } };
}

const tagOf = ({ name, written }: Pick<Task, "name" | "written">): string => `!type:${name} ${JSON.stringify(written)}`;

function task(name: string): string {
  if (name in compounds) return `!type:HTNCompoundTask { task: ${name} }`;
  const { when, effect } = primitives[name];
  return `!type:HTNPrimitiveTask { preconditions: ${preconditions(when)}, operator: ${tagOf(operator(effect))} }`;
}

/** The domain in the built-in conditions and operators, and an entity whose brain it is. */
export function domainYaml(): string {
  const lines = Object.entries(compounds).flatMap(([id, branches]) => [
    "- type: htnCompound",
    `  id: ${id}`,
    "  branches:",
    ...branches.flatMap(({ when, tasks }) => [
      `    - preconditions: ${preconditions(when)}`,
      "      tasks:",
      ...tasks.map((name) => `        - ${task(name)}`),
    ]),
  ]);
  return [...lines, `- { type: entity, id: ${PROTOTYPE}, components: [{ type: HTN, rootTask: ${ROOT} }] }`].join("\n");
}

/** The name of the primitive that a compiled task came from. */
export function primitiveOf(compiled: Task): string | undefined {
  return Object.keys(primitives).find((name) => tagOf(operator(primitives[name].effect)) === tagOf(compiled));
}
