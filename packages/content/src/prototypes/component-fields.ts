// How an entity's components inherit fields from its ancestors.

import { coreOf, ruleOf } from "../schema/introspection.js";
import { type Field, isEmpty, type MappingNode, type YamlNode } from "../yaml/node.js";
import type { ComponentDefinition } from "./component.js";

/** One entry of the `components` list of an entity or of an ancestor. */
export interface Listing {
  readonly definition: ComponentDefinition;
  readonly entry: MappingNode;
  /** The position in the lineage: 0 for the entity itself. A lower rank overrides a higher one. */
  readonly rank: number;
}

/** One field of one listing. */
interface Given extends Listing {
  readonly name: string;
  readonly field: Field;
}

/**
 * The fields of each component, by its name, from listings in order of rank. The lowest rank gives a field's whole
 * value, but blackboard values and the fields in `mergedByKey` are inherited key by key.
 */
export function inheritFields(listings: readonly Listing[]): Map<string, Map<string, Field>> {
  const given = inForce(listings);
  // An entity has one blackboard, so a child's value in one component beats its parent's in another.
  const blackboardRanks = new Map<string, number>();
  for (const each of given.toReversed())
    if (isBlackboard(each) && !each.entry.source.storedBy)
      for (const [key] of entriesOf(each)) blackboardRanks.set(key, each.rank);
  const components = new Map(listings.map(({ definition }) => [definition.name, new Map<string, Field>()]));
  for (const strongest of given) {
    const { definition, name, field } = strongest;
    const fields = components.get(definition.name);
    if (fields === undefined || fields.has(name)) continue;
    const chain = given.filter((each) => each.definition === definition && each.name === name);
    const last = chain[chain.length - 1].field;
    // A value that should be a mapping and is not is passed on, so that validation reports it.
    if (field.value.kind !== "mapping" || !mergesByKey(strongest)) fields.set(name, field);
    else if (last.value.kind !== "mapping" && !isEmpty(last.value)) fields.set(name, last);
    else {
      const entries = new Map<string, Field>();
      for (const each of chain)
        for (const [key, entry] of entriesOf(each)) {
          const isBeaten = isBlackboard(each) && (blackboardRanks.get(key) ?? each.rank) < each.rank;
          if (!isBeaten && !entries.has(key)) entries.set(key, entry);
        }
      const kept = [...entries].filter(([, { value }]) => !isRemoval(value));
      fields.set(name, { key: field.key, value: { ...field.value, fields: new Map(kept) } });
    }
  }
  return components;
}

/** The fields of all listings, without those that a lower rank replaces. */
function inForce(listings: readonly Listing[]): Given[] {
  const replaced = new Set<string>();
  return listings.flatMap((listing) =>
    [...listing.entry.fields].flatMap(([name, field]) => {
      const given = { definition: listing.definition, entry: listing.entry, rank: listing.rank, name, field };
      const path = `${listing.definition.name}.${name}`;
      if (name === "type" || replaced.has(path)) return [];
      const merges = mergesByKey(given) && !listing.entry.source.storedBy;
      if (merges && isEmpty(field.value)) return [];
      if (!merges || field.value.kind !== "mapping" || isSs14Blackboard(given)) replaced.add(path);
      return given;
    }),
  );
}

function entriesOf({ field: { value } }: Given): [string, Field][] {
  return value.kind === "mapping" ? [...value.fields] : [];
}

function isBlackboard({ definition: { fields }, name }: Given): boolean {
  return Object.hasOwn(fields, name) && ruleOf(coreOf(fields[name]))?.isBlackboard === true;
}

function mergesByKey(given: Given): boolean {
  return isBlackboard(given) || given.definition.mergedByKey?.includes(given.name) === true;
}

/**
 * In Space Station 14, `HTN.blackboard` replaces the parent's, and that game's mobs rely on it. Its files are
 * recognised by the `!type:` tag that it needs on every value.
 */
function isSs14Blackboard(given: Given): boolean {
  const isHtn = given.definition.name === "HTN" && given.name === "blackboard";
  return isHtn && entriesOf(given).every(([, { value }]) => value.tag !== undefined);
}

/** An explicit `null` removes an inherited key. A value that is left blank is still an error. */
function isRemoval(value: YamlNode): boolean {
  return value.kind === "scalar" && value.text !== "" && isEmpty(value);
}
