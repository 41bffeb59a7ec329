import type { Precondition } from "@populace/behavior";
import type { Feature } from "@populace/content";
import {
  type Command,
  type Definition,
  type EventDefinition,
  Hosted,
  isDefinition,
  Space,
  UsageError,
} from "@populace/core";
import { builtInEvents } from "@populace/simulation";
/** A game's definitions and units, as the feature that brings them to a world. */
export function featuresOf(definitions: readonly Definition[] = [], space: Space = new Space()): Feature[] {
  if (!Array.isArray(definitions) || !definitions.every(isDefinition))
    throw new UsageError(
      "definitions must be a list of what defineOperator, defineCondition and the like return, from this copy of populace",
    );
  const all = [...new Set(definitions)];
  for (const [index, { name, family }] of all.entries()) {
    const noun = family === "precondition" ? "condition" : family;
    if (!/^[A-Za-z]\w*$/.test(name)) throw new UsageError(`the ${noun} ${name} needs a name of letters and digits`);
    if (all.findIndex((other) => other.name === name && other.family === family) < index)
      throw new UsageError(`two ${noun}s are called ${name}: rename one`);
    if (family === "event" && Object.values(builtInEvents).some((event) => event.name === name))
      throw new UsageError(`a built-in event is called ${name}: rename yours`);
  }
  if (all.length === 0 && space.isPlain) return [];
  const tags = all.filter(({ family }) => family !== "command" && family !== "event") as Precondition[];
  return [
    {
      name: "game",
      // A game's condition may go by the game's own state, of which `check` can conclude nothing.
      tags: tags.map((tag) => (tag.family === "precondition" ? { ...tag, varies: tag.varies ?? !tag.claim } : tag)),
      commands: all.filter(({ family }) => family === "command") as (Command & Definition)[],
      events: all.filter(({ family }) => family === "event") as EventDefinition[],
      setUp(world) {
        world.use(Hosted).space = space;
      },
    },
  ];
}
