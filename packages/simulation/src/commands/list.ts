import {
  Arguments,
  type Command,
  CommandError,
  type CommandResult,
  type Entity,
  table,
  type World,
} from "@populace/core";
import { Origins } from "../population/origins.js";
import type { EntitySummary, Simulation } from "../simulation.js";
import { summaryFor } from "./outward.js";

/** The text of `list` stops here. Its data does not. */
const MOST_ROWS = 200;
/** The most that one `list` gives to anyone but an admin. */
const PAGE = 1000;

function list(
  args: Arguments,
  world: World,
  isShown: (entity: Entity) => boolean,
  summarize: (entity: Entity) => EntitySummary,
): CommandResult {
  const after = args.words.length > 0 ? args.number(0) : 0;
  const count = args.words.length > 1 ? args.number(1) : Infinity;
  if (count < 0) throw new CommandError(`COUNT must be 0 or more, not ${count}`);
  const { furniture } = world.use(Origins);
  const all = world
    .entities()
    .filter((entity) => !furniture[entity] && world.serial[entity] > after && isShown(entity));
  const entities = Array.from(all.subarray(0, count), summarize);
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
}

export function listCommand(simulation: Simulation): Command {
  return {
    name: "list",
    parameters: "[AFTER] [COUNT]",
    summary: "Lists the entities, or so many after an id, apart from the map's own doors, windows and tables",
    changesWorld: false,
    role: "viewer",
    wordsFor: (_role, [after = "0", count = `${PAGE}`]) => [
      after,
      Arguments.isNumber(count) && Number(count) > PAGE ? `${PAGE}` : count,
    ],
    forPlayer: (args, visibility) =>
      list(
        args,
        visibility.world,
        (entity) => visibility.perceives(entity),
        (entity) => summaryFor(visibility, simulation, entity),
      ),
    run: (args, { world }) =>
      list(
        args,
        world,
        () => true,
        (entity) => simulation.summarize(entity),
      ),
  };
}
