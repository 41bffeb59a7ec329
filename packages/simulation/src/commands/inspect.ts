import { defineCommand, field } from "@populace/content";
import { type Command, type CommandResult, type Entity, Life, outline, Transforms, Vitals } from "@populace/core";
import { Surfaces } from "@populace/navigation";
import type { Simulation } from "../simulation.js";
import { componentsFor, detailsFor } from "./outward.js";

const LIFE_NAMES = Object.keys(Life).map((name) => name.toLowerCase());

function detailsOf(simulation: Simulation, entity: Entity): Record<string, unknown> {
  const { world, features } = simulation;
  const { facing, surface } = world.use(Transforms);
  const { has, life } = world.use(Vitals);
  const data: Record<string, unknown> = {
    ...simulation.summarize(entity),
    life: has[entity] ? LIFE_NAMES[life[entity]] : null,
    facing: facing[entity],
    grid: world.use(Surfaces).all[surface[entity]]?.id ?? null,
  };
  for (const feature of features) Object.assign(data, feature.inspect?.(world, entity));
  return data;
}

const resultOf = (data: Record<string, unknown>): CommandResult => ({ text: outline(data), data });

export function inspectCommand(simulation: Simulation): Command {
  return defineCommand({
    name: "inspect",
    summary: "Shows all about an entity",
    fields: { entity: field.eid() },
    readOnly: true,
    forPlayer({ words }, visibility) {
      const entity = visibility.find(words[0]);
      return resultOf(detailsFor(visibility, entity, detailsOf(simulation, entity)));
    },
    redact({ data: { components: _, ...data } = {} }, body) {
      const { world } = simulation;
      return resultOf({ ...data, ...componentsFor(world, world.withId(data.id as number), world.withId(body ?? 0)) });
    },
    run: ({ entity }) => resultOf(detailsOf(simulation, entity)),
  });
}
