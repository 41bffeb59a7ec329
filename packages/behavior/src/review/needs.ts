import {
  type Content,
  Diagnostics,
  type EntityPrototype,
  type Key,
  type Location,
  type Tagged,
  type WorldDefinition,
} from "@populace/content";
import { Keys } from "../blackboard/keys.js";
import type { Need, Operator, Reviewable } from "../vocabulary.js";
import { keysSetFromOutside, valuesOf } from "./given-keys.js";

/** The keys that only `Senses` store. */
const SENSED_KEYS: readonly Key[] = [
  Keys.Enemy,
  Keys.LastKnownPosition,
  Keys.BestSound,
  Keys.BestSoundRadius,
  Keys.BestScent,
  Keys.Disturbance,
];
/** This field's key only says whom to aim ahead of, and the shot works without it. */
const OPTIONAL_FIELD = "leadKey";

/** A tag that an entity may run, and what the tags around it make up for. */
interface Use {
  readonly tag: Tagged;
  readonly provided: readonly string[];
}

/** These tags, and all those within them. */
export function usesWithin(tags: readonly Tagged[], content: Content): Use[] {
  const uses: Use[] = [];
  const seen = new Map<string, Set<Tagged>>();
  const add = (found: readonly Tagged[], provided: readonly string[]): void => {
    const known = seen.get(provided.join()) ?? new Set();
    seen.set(provided.join(), known);
    for (const tag of found) {
      if (!known.has(tag)) uses.push({ tag, provided });
      known.add(tag);
    }
  };
  add(tags, []);
  for (const { tag, provided } of uses) {
    const definition = tag.definition as Operator | undefined;
    if (!definition?.tagsWithin) continue;
    add(definition.tagsWithin(tag.fields, content), [...new Set([...provided, ...(definition.provides ?? [])])]);
  }
  return uses;
}

/**
 * Reports what the entities with one sort of brain lack for the behaviour that they run. `tagsOf` is given the fields
 * of that brain's `component`.
 */
export function reviewNeeds<F>(
  component: string,
  tagsOf: (fields: F, content: Content) => Tagged[],
  content: Content,
  worlds: readonly WorldDefinition[],
  diagnostics: Diagnostics,
): void {
  const builtIn = new Set(content.sources.builtIn.map(({ path }) => path));
  const outside = keysSetFromOutside(content, worlds);
  for (const id of content.brainIds()) {
    // Its faults are for loading to report.
    const entity = content.entity(id, new Diagnostics());
    const brain = entity?.components.find(({ definition }) => definition.name === component);
    if (!entity || !brain || entity.abstract) continue;
    const uses = usesWithin(tagsOf(brain.fields, content), content);
    const placeOf = ({ at }: Tagged): Location => (builtIn.has(at.file) ? entity.at : at);
    reviewComponents(entity, uses, placeOf, diagnostics);
    if (entity.componentNames.has("Senses")) continue;
    const stored = new Set([
      ...valuesOf(entity).map(({ key }) => key),
      ...uses.flatMap(({ tag }) => tag.keys.flatMap(({ key, role }) => (role === "writes" ? key : []))),
    ]);
    const unset = SENSED_KEYS.filter((key) => !stored.has(key) && !outside.has(content.keys.name(key)));
    for (const { tag } of uses) {
      const use = tag.keys.find(({ key, field }) => field !== OPTIONAL_FIELD && unset.includes(key));
      if (!use) continue;
      const message = `"${id}" has no Senses component, so nothing sets its key "${content.keys.name(use.key)}"`;
      diagnostics.warn(
        placeOf(tag),
        message,
        `${tag.name} reads it: add "{ type: Senses }" to the entity's components`,
      );
      break;
    }
  }
}

function reviewComponents(
  entity: EntityPrototype,
  uses: readonly Use[],
  placeOf: (tag: Tagged) => Location,
  diagnostics: Diagnostics,
): void {
  const { id, componentNames, components } = entity;
  const detected = new Set(uses.flatMap(({ tag }) => (tag.definition as Reviewable | undefined)?.detects ?? []));
  // In the game that defines its other components, one of those may give it what it needs.
  const isForeign = componentNames.size > components.length;
  const told = new Set<string>();
  for (const { tag, provided } of uses) {
    for (const need of needsOf(tag)) {
      const names = [need].flat();
      if (names.some((name) => componentNames.has(name) || provided.includes(name) || detected.has(name))) continue;
      const message = `${tag.name} cannot work for "${id}", which has no ${names.join(" or ")} component`;
      if (told.has(message)) continue;
      told.add(message);
      const source = placeOf(tag) === tag.at ? "" : `its behaviour has that at ${tag.at.file}:${tag.at.line}: `;
      diagnostics[isForeign ? "warn" : "error"](
        placeOf(tag),
        message,
        `${source}add one to the entity, or give it other behaviour`,
      );
    }
  }
}

function needsOf({ definition, fields }: Tagged): readonly Need[] {
  const { needs = [] } = (definition ?? {}) as Partial<Reviewable>;
  return typeof needs === "function" ? needs(fields) : needs;
}
