import { entity, probes, tag } from "../authoring.fixture.js";
import { simulate } from "../simulate.fixture.js";

export const op = (name, fields) => tag(`${name}Operator`, fields);
export const schedule = (id, tasks, more = "") =>
  `- { type: schedule, id: ${id}, tasks: [${tasks.join(", ")}], ${more} }\n`;
export const archetype = (id, fields) => `- { type: archetype, id: ${id}, ${fields} }\n`;

/** Prototypes in which an `Npc` is of the archetype `Own`, a child of `Monster`. */
export const own = (fields) =>
  archetype("Own", `parent: Monster, ${fields}`) + entity("Npc", "Shambler", "Schedules, archetype: Own");

/** A story in which N is an `Npc`. `started` lists its schedules so far. */
export function monster(picture, yaml, { cast, blackboard, ...options } = {}) {
  const { calls, hooks, feature } = probes();
  const features = [feature, ...(options.features ?? [])];
  const story = simulate(picture, { ...options, yaml, features, cast: { N: { proto: "Npc", blackboard }, ...cast } });
  const started = (name = "N") => story.events("task", name).flatMap(({ task, cause }) => (cause ? task : []));
  return Object.assign(story, { calls, hooks, started });
}
