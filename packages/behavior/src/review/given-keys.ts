import {
  type BlackboardEntry,
  type Content,
  Diagnostics,
  type EntityPrototype,
  type Key,
  type WorldDefinition,
} from "@populace/content";
import { Keys } from "../blackboard/keys.js";
import { checkSettingsKind } from "./settings.js";

const SET_LINE = /^\s*set\s+(?:"(?:[^"\\]|\\.)*"|'[^']*'|\S+)\s+(?:"([^"]*)"|'([^']*)'|(\S+))/i;

/** The first values of the entities that have a brain or are spawned. */
export function startingValues(content: Content, worlds: readonly WorldDefinition[]): BlackboardEntry[] {
  const ids = new Set([...content.brainIds(), ...worlds.flatMap(({ spawn }) => spawn.map(({ proto }) => proto))]);
  // Their faults are for loading to report.
  return [...ids].flatMap((id) => content.entity(id, new Diagnostics()) ?? []).flatMap(valuesOf);
}

export function valuesOf({ components }: EntityPrototype): BlackboardEntry[] {
  return components.flatMap(({ fields }) => Object.values(fields as object).flat()).filter(isEntry);
}

function isEntry(value: unknown): value is BlackboardEntry {
  return typeof value === "object" && value !== null && "key" in value && "value" in value && "at" in value;
}

/** The names of the keys that have a value, or may get one, with no task to set it. */
export function givenKeys(
  content: Content,
  worlds: readonly WorldDefinition[],
  starting: readonly BlackboardEntry[],
): Set<string> {
  const { keys } = content;
  // A feature declares a key because it has a default, is computed, or is the game's to set. Only tasks choose a target.
  const declared = Array.from({ length: keys.seeded }, (_, key) => key as Key).filter((key) => key !== Keys.Target);
  return new Set([
    ...[...declared, ...starting.map(({ key }) => key)].map((key) => keys.name(key)),
    ...keysSetFromOutside(content, worlds),
  ]);
}

/** The names of the keys that the game, a spawn or a script sets. */
export function keysSetFromOutside(content: Content, worlds: readonly WorldDefinition[]): Set<string> {
  return new Set([
    ...content.all(checkSettingsKind).flatMap(({ setByGame }) => setByGame),
    ...worlds.flatMap(({ spawn }) => spawn.flatMap(({ blackboard }) => blackboard.map(({ key }) => key))),
    ...worlds.flatMap(({ script }) => script.flatMap(({ run }) => SET_LINE.exec(run)?.slice(1).join("") ?? [])),
  ]);
}
