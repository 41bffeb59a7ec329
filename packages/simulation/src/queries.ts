import { Blackboards } from "@populace/behavior";
import type { Key } from "@populace/content";
import { type Command, Life, outline, Transforms, table, Vitals } from "@populace/core";
import { Domain } from "@populace/htn";
import { Navigation, Terrain } from "@populace/navigation";
import { type CommandLine, usageOf } from "./command-line.js";
import type { Simulation } from "./simulation.js";

/** The text of `list` stops here. Its data does not. */
const MOST_ROWS = 200;
const LIFE_NAMES = Object.keys(Life).map((name) => name.toLowerCase());

/** The commands that only look. */
export function queryCommands(simulation: Simulation, commandLine: CommandLine): Command[] {
  const { features } = simulation;

  const help: Command = {
    name: "help",
    parameters: "[COMMAND]",
    summary: "Lists the commands",
    changesWorld: false,
    role: "viewer",
    run({ words }, { world }) {
      const shown = words.length > 0 ? [commandLine.find(words[0])] : commandLine.commands;
      const { keys } = world.use(Blackboards);
      const views = features.flatMap((feature) => feature.views ?? []);
      const completions = {
        COMMAND: commandLine.commands.map(({ name }) => name),
        PROTO: simulation.content.entityIds(),
        COMPOUND: [...world.use(Domain).ids()],
        MODE: views.filter(({ group }) => group).map(({ name }) => name),
        VIEW: views.map(({ name }) => name),
        PORTAL: world.use(Navigation).graph.portals.map(({ id }) => id),
        KEY: Array.from({ length: keys.size }, (_, key) => keys.name(key as Key)),
      };
      const commands = shown.map(({ name, aliases = [], parameters, summary }) => ({
        name,
        aliases,
        parameters,
        summary,
      }));
      return {
        text: table(shown.map((command) => [usageOf(command), command.summary])),
        data: { commands, completions },
      };
    },
  };

  const list: Command = {
    name: "list",
    parameters: "",
    summary: "Lists the entities, apart from the map's own doors, windows and tables",
    changesWorld: false,
    role: "viewer",
    run() {
      const entities = simulation.summary();
      const rows = entities
        .slice(0, MOST_ROWS)
        .map(({ id, name, proto, x, y, health, task }) =>
          [id, name, proto, x.toFixed(1), y.toFixed(1), health, task].map((cell) => String(cell ?? "-")),
        );
      const more = entities.length > MOST_ROWS ? `\n… and ${entities.length - MOST_ROWS} more` : "";
      return { text: table([["id", "name", "proto", "x", "y", "health", "task"], ...rows]) + more, data: { entities } };
    },
  };

  const inspect: Command = {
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
      return { text: outline(data), data };
    },
  };

  const stats: Command = {
    name: "stats",
    parameters: "",
    summary: "Shows the tick, its cost by system, the queues and the counts of events",
    changesWorld: false,
    role: "viewer",
    run() {
      const data = simulation.stats();
      return { text: outline(data), data };
    },
  };

  return [help, list, inspect, stats];
}
