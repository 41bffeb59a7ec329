import { defineCommand, field } from "@populace/content";
import {
  Arguments,
  type Command,
  CommandError,
  type CommandResult,
  Overlaps,
  table,
  type Visibility,
} from "@populace/core";
import { Origins } from "../population/origins.js";
import type { Simulation } from "../simulation.js";
import { summaryFor } from "./outward.js";

/** The text of `list` stops here. Its data does not. */
const MAX_ROWS = 200;
/** The most that one `list` gives to anyone but an admin. */
const PAGE = 1000;

/** With a `visibility`, it lists only what that player perceives. */
function list(simulation: Simulation, after: number, count: number, visibility?: Visibility): CommandResult {
  const { world } = simulation;
  if (count < 0) throw new CommandError(`COUNT must be 0 or more, not ${count}`);
  const { furniture } = world.use(Origins);
  const all = world
    .entities()
    .filter((entity) => !furniture[entity] && world.serial[entity] > after && (visibility?.perceives(entity) ?? true));
  const entities = Array.from(all.subarray(0, count), (entity) =>
    visibility ? summaryFor(visibility, simulation, entity) : simulation.summarize(entity),
  );
  const axes = world.use(Overlaps).hasHeights ? (["x", "y", "z"] as const) : (["x", "y"] as const);
  const rows = entities
    .slice(0, MAX_ROWS)
    .map(({ id, name, proto, health, task, ...at }) =>
      [id, name, proto, ...axes.map((axis) => at[axis].toFixed(1)), health, task].map((cell) => String(cell ?? "-")),
    );
  const rest = all.length > rows.length ? `\n… and ${all.length - rows.length} more` : "";
  return {
    text: table([["id", "name", "proto", ...axes, "health", "task"], ...rows]) + rest,
    data: { entities, more: all.length - entities.length },
  };
}

export function listCommand(simulation: Simulation): Command {
  return defineCommand({
    name: "list",
    summary: "Lists the entities, or so many after an id, apart from the map's own doors, windows and tables",
    fields: { after: field.number({ optional: true }), count: field.number({ optional: true }) },
    readOnly: true,
    wordsFor: (_role, [after = "0", count = `${PAGE}`]) => [
      after,
      Arguments.isNumber(count) && Number(count) > PAGE ? `${PAGE}` : count,
    ],
    forPlayer: (args, visibility) => list(simulation, args.number(0), args.number(1), visibility),
    run: ({ after = 0, count = Infinity }) => list(simulation, after, count),
  });
}
