import { defineOperator } from "@populace/behavior";
import { z } from "zod";
import { simulate } from "./simulate.fixture.js";

// Builders of flow-style YAML, so that a test's domain fits beside its story.

/** `tag("Wait", "key: T")` is `!type:Wait { key: T }`. */
export const tag = (name, fields = "") => `!type:${name} { ${fields} }`;
export const when = (name, fields) => tag(`${name}Precondition`, fields);
export const call = (id) => tag("HTNCompoundTask", `task: ${id}`);

/** A primitive. `more` adds fields of the task itself. */
export function act(name, fields, more) {
  return tag("HTNPrimitiveTask", [`operator: ${tag(`${name}Operator`, fields)}`, ...(more ? [more] : [])].join(", "));
}

/** Each branch is a list of tasks, or `{ when, tasks }`. */
export function compound(id, ...branches) {
  const written = branches.map((branch) => {
    const { when: conditions = [], tasks } = Array.isArray(branch) ? { tasks: branch } : branch;
    return `{ preconditions: [${conditions.join(", ")}], tasks: [${tasks.join(", ")}] }`;
  });
  return `- { type: htnCompound, id: ${id}, branches: [${written.join(", ")}] }\n`;
}

/** Its tasks are operators, as `tag` writes them. `more` adds fields. */
export const schedule = (id, tasks, more = "") =>
  `- { type: schedule, id: ${id}, tasks: [${tasks.join(", ")}], ${more} }\n`;

/** Each component is its type and then its fields, as in `"Health, max: 5"`. */
export function entity(id, parent, ...components) {
  const list = components.map((component) => `{ type: ${component} }`).join(", ");
  return `- { type: entity, id: ${id}, parent: [${parent}], components: [${list}] }\n`;
}

/** A `ProbeOperator` that writes down its life. It runs for ever, unless it `ends` or has an entry in `hooks`. */
export function probes() {
  const calls = [];
  const hooks = {};
  const operator = defineOperator({
    name: "ProbeOperator",
    summary: "",
    fields: {
      id: z.string(),
      ends: z.enum(["Running", "Done", "Failed"]).default("Running"),
      behind: z.boolean().default(false),
    },
    runsInBackground: ({ behind }) => behind,
    start: ({ id }) => void calls.push(`+${id}`),
    update: ({ id, ends }, npc) => hooks[id]?.(npc) ?? ends.toLowerCase(),
    stop: ({ id }, _npc, reason) => void calls.push(`-${id} ${reason}`),
  });
  return { calls, hooks, feature: { name: "probes", tags: [operator] } };
}

export const probe = (id, fields = "", more = "") => act("Probe", `id: ${id}, ${fields}`, more);

/**
 * A story in which N is an `Npc`: a Walker rooted at the compound `Root` of `yaml`. It has the `calls` and `hooks` of
 * its probes.
 */
export function brain(picture, yaml, { blackboard, htn = "", components = [], cast, features = [], ...options } = {}) {
  const { calls, hooks, feature } = probes();
  const story = simulate(picture, {
    ...options,
    cast: { N: { proto: "Npc", blackboard }, ...cast },
    yaml: yaml + entity("Npc", "Walker", `HTN, rootTask: Root, ${htn}`, ...components),
    features: [feature, ...features],
  });
  return Object.assign(story, { calls, hooks });
}

export const failures = (story, name = "N") => story.events("taskFailed", name).map(({ reason }) => reason);
