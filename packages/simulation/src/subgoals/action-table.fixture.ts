import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { entity, probes, tag } from "../authoring.fixture.js";
import { simulate } from "../simulate.fixture.js";

export const action = (id, fields) => `- { type: plannerAction, id: ${id}, ${fields} }\n`;
export const goal = (id, fields) => `- { type: plannerGoal, id: ${id}, ${fields} }\n`;
export const probing = (id, fields = "") => `tasks: [${tag("ProbeOperator", `id: ${id}, ${fields}`)}]`;

/** The role `Test`, with every goal of `yaml`, and the entity `Npc`, which has it. */
export function withRole(yaml, ...components) {
  const goals = Array.from(yaml.matchAll(/plannerGoal, id: (\w+)/g), ([, id]) => id);
  return `${yaml}- { type: plannerRole, id: Test, goals: [${goals}] }\n${entity("Npc", "Walker", "Subgoals, role: Test", ...components)}`;
}

/** A story in which N is an `Npc`. It has the `calls` and `hooks` of its probes. */
export function planning(yaml, { picture = "N.........", blackboard, cast, components = [], features = [] } = {}) {
  const { calls, hooks, feature } = probes();
  const story = simulate(picture, {
    yaml: withRole(yaml, ...components),
    cast: { N: { proto: "Npc", blackboard }, ...cast },
    features: [feature, ...features],
  });
  return Object.assign(story, { calls, hooks, feature, stacks: (name = "N") => story.inspect(name).subgoals.summary });
}

const demo = (name) => readFileSync(new URL(`../../../../prototypes/demo/${name}.yml`, import.meta.url), "utf8");
export const DUNGEON_CAST = demo("dungeon-cast");

export function dungeon(seed) {
  const { grids, spawn } = parse(demo("dungeon"));
  return simulate(
    grids[0].tiles.replace(/[WBI]/g, (door) => ({ W: "1", B: "2", I: "3" })[door]),
    {
      yaml: DUNGEON_CAST,
      legend: { 1: "WoodenDoor", 2: "BrassDoor", 3: "IronDoor" },
      world: { seed, spawn, capacity: 1021 },
    },
  );
}
