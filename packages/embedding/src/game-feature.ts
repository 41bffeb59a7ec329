import { type Feature, nearMissOfOwnName, typoHint } from "@populace/content";
import { type Definition, inOrderOfDefinition, isDefinition, Space, UsageError } from "@populace/core";
import { builtInEvents, builtInFeatures, type GameListener, gameFeature } from "@populace/simulation";

function refuseBuiltInName({ family, name }: Definition): void {
  const [events, components] = [
    Object.values(builtInEvents),
    builtInFeatures.flatMap(({ components = [] }) => components),
  ];
  const isTaken =
    (family === "event" && events.some((event) => event.name === name)) ||
    (family === "component" && components.some((each) => each.name === name || each.aliases?.includes(name)));
  if (isTaken) throw new UsageError(`a built-in ${family} is called ${name}: rename yours`);
}

function refuseUnknownEvent({ name, type }: GameListener, all: readonly Definition[]): void {
  const events = [...Object.values(builtInEvents), ...all.filter(({ family }) => family === "event")];
  const known = events.map((event) => event.name);
  if (known.includes(type)) return;
  const meant = nearMissOfOwnName(type, known);
  const hint =
    meant === undefined ? "declare it with defineEvent, and put that among the definitions" : typoHint(meant);
  throw new UsageError(`the listener ${name} is for "${type}", but no event is called that: ${hint}`);
}

/** Checks a game's definitions, and gives the feature that brings them and its units to a world. */
export function featuresOf(definitions: readonly Definition[] = [], space: Space = new Space()): Feature[] {
  if (!Array.isArray(definitions) || !definitions.every(isDefinition))
    throw new UsageError(
      "definitions must be a list of what defineOperator, defineCondition and the like return, from this copy of populace",
    );
  const all = inOrderOfDefinition(new Set(definitions));
  for (const [index, definition] of all.entries()) {
    const { name, family } = definition;
    const noun = family === "precondition" ? "condition" : family;
    if (!/^[A-Za-z]\w*$/.test(name)) throw new UsageError(`the ${noun} ${name} needs a name of letters and digits`);
    if (all.findIndex((other) => other.name === name && other.family === family) < index)
      throw new UsageError(
        family === "accounts"
          ? "a game can have only one defineAccounts"
          : `two ${noun}s are called ${name}: rename one`,
      );
    refuseBuiltInName(definition);
    if (family === "listener") refuseUnknownEvent(definition as GameListener, all);
  }
  return all.length === 0 && space.isPlain ? [] : [gameFeature(all, space)];
}
