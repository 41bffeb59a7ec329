import { Blackboards } from "@populace/behavior";
import type { Key } from "@populace/content";
import { Arguments, type Command, CommandError, Life, outline, Transforms, table, Vitals } from "@populace/core";
import { Domain } from "@populace/htn";
import { Navigation, Terrain } from "@populace/navigation";
import { asSeenBy, type CommandLine, type GuardedCommand, mayRun, ROLES, usageOf } from "./command-line.js";
import { Exits } from "./migration/exits.js";
import { Origins } from "./origins.js";
import type { Simulation } from "./simulation.js";
import { chainOf } from "./why.js";

/** The text of `list` stops here. Its data does not. */
const MOST_ROWS = 200;
/** The most that one `list` gives to anyone but an admin. */
const PAGE = 1000;
const LIFE_NAMES = Object.keys(Life).map((name) => name.toLowerCase());

/** The commands that only look. */
export function queryCommands(simulation: Simulation, commandLine: CommandLine): Command[] {
  const { features } = simulation;

  const help: GuardedCommand = {
    name: "help",
    parameters: "[COMMAND] [ROLE]",
    summary: "Lists the commands that you may run, or that a lesser role may",
    changesWorld: false,
    role: "viewer",
    wordsFor: (role, words) => [...words.filter((word) => !ROLES.some((name) => name === word)).slice(0, 1), role],
    run({ words }, { world }) {
      const role = ROLES.find((name) => name === words.at(-1));
      if (words.length > 1 && !role) throw new CommandError(`ROLE must be viewer, player or admin, not "${words[1]}"`);
      const allowed = commandLine.commands.filter((command) => mayRun(role ?? "admin", command));
      const named = words.length > (role ? 1 : 0) ? [commandLine.find(words[0])] : allowed;
      const shown = named.map((command) => asSeenBy(role ?? "admin", command));
      const { keys } = world.use(Blackboards);
      const views = features.flatMap((feature) => feature.views ?? []);
      const completions = {
        COMMAND: allowed.map(({ name }) => name),
        PROTO: simulation.content.entityIds(),
        COMPOUND: [...world.use(Domain).ids()],
        MODE: views.filter(({ group }) => group === "pathfinding").map(({ name }) => name),
        VIEW: views.map(({ name }) => name),
        PORTAL: [...world.use(Navigation).graph.portals, ...world.use(Exits).all].map(({ id }) => id),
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

  const list: GuardedCommand = {
    name: "list",
    parameters: "[AFTER] [COUNT]",
    summary: "Lists the entities, or so many after an id, apart from the map's own doors, windows and tables",
    changesWorld: false,
    role: "viewer",
    wordsFor: (_role, [after = "0", count = `${PAGE}`]) => [
      after,
      Arguments.isNumber(count) && Number(count) > PAGE ? `${PAGE}` : count,
    ],
    run(args, { world }) {
      const after = args.words.length > 0 ? args.number(0) : 0;
      const count = args.words.length > 1 ? args.number(1) : Infinity;
      if (count < 0) throw new CommandError(`COUNT must be 0 or more, not ${count}`);
      const { furniture } = world.use(Origins);
      const all = world.entities().filter((entity) => !furniture[entity] && world.serial[entity] > after);
      const entities = Array.from(all.subarray(0, count), (entity) => simulation.summarize(entity));
      const rows = entities
        .slice(0, MOST_ROWS)
        .map(({ id, name, proto, x, y, health, task }) =>
          [id, name, proto, x.toFixed(1), y.toFixed(1), health, task].map((cell) => String(cell ?? "-")),
        );
      const rest = all.length > rows.length ? `\n… and ${all.length - rows.length} more` : "";
      return {
        text: table([["id", "name", "proto", "x", "y", "health", "task"], ...rows]) + rest,
        data: { entities, more: all.length - entities.length },
      };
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
      const chain = chainOf(world, features, entity);
      if (chain.length > 0) data.chain = chain;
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
