import { type Command, Life, outline, Transforms, Vitals } from "@populace/core";
import { Terrain } from "@populace/navigation";
import type { Simulation } from "../simulation.js";
import { chainOf } from "./chain.js";

const LIFE_NAMES = Object.keys(Life).map((name) => name.toLowerCase());

export function inspectCommand(simulation: Simulation): Command {
  const { features } = simulation;
  return {
    name: "inspect",
    parameters: "ENTITY",
    summary: "Shows all about an entity",
    changesWorld: false,
    role: "viewer",
    run(args, { world }) {
      const entity = args.entity(0);
      const { facing, grid } = world.use(Transforms);
      const { has, life } = world.use(Vitals);
      const data: Record<string, unknown> = {
        ...simulation.summarize(entity),
        life: has[entity] ? LIFE_NAMES[life[entity]] : null,
        facing: facing[entity],
        grid: world.use(Terrain).grids[grid[entity]]?.id ?? null,
      };
      for (const feature of features) Object.assign(data, feature.inspect?.(world, entity));
      const chain = chainOf(world, features, entity);
      if (chain.length > 0) data.chain = chain;
      return { text: outline(data), data };
    },
  };
}
