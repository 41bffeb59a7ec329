import type { Feature } from "@populace/content";
import { type AnyDefinition, type Definition, isDefinition } from "./definitions.js";
import { commandOf } from "./game-commands.js";
import { tagOf } from "./game-tags.js";
import { OperatorRuns } from "./operator-runs.js";
import { Space } from "./space.js";
import { UsageError } from "./usage-error.js";

/** A game's definitions, as the features that bring them to a world. */
export function featuresOf(definitions: readonly Definition[] = [], space: Space = new Space()): Feature[] {
  if (!Array.isArray(definitions) || !definitions.every(isDefinition))
    throw new UsageError("definitions must be a list of what defineOperator, defineCondition and the like return");
  const all = [...new Set<AnyDefinition>(definitions)];
  const twice = all.find(
    (one, index) => all.findIndex(({ name, defines }) => name === one.name && defines === one.defines) < index,
  );
  if (twice) throw new UsageError(`two ${twice.defines}s are called ${twice.name}: rename one`);
  if (all.length === 0) return [];
  return [
    {
      name: "game",
      stores: [OperatorRuns],
      tags: all.flatMap((each) => (each.defines === "command" ? [] : tagOf(each, space))),
      commands: all.flatMap((each) => (each.defines === "command" ? commandOf(each, space) : [])),
      why: (world, entity) => world.use(OperatorRuns).account(entity),
      inspect: (world, entity) => world.use(OperatorRuns).account(entity)?.data,
    },
  ];
}
