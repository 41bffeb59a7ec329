// How an entity's components take their fields from its lineage.

import { coreOf, ruleOf } from "../schema/schema-anatomy.js";
import { type Field, isEmpty, type MappingNode, type YamlNode } from "../yaml/node.js";
import type { ComponentDefinition } from "./component.js";

/** A component as one member of a lineage lists it. */
export interface Listing {
  readonly definition: ComponentDefinition;
  readonly entry: MappingNode;
  /** The member's place in the lineage: 0 for the entity itself, and higher for those that it beats. */
  readonly rank: number;
}

/** What one listing gives for one field. */
interface Given extends Listing {
  readonly name: string;
  readonly field: Field;
}

/**
 * The fields of each component, by its name, from listings in order of rank. The strongest listing gives a field whole,
 * but blackboard values and the fields in `mergedByKey` are inherited key by key.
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
    // Anything else where a mapping belongs is passed on, to be reported.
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

/** All the fields that are given, less those that a stronger listing replaces. */
function inForce(listings: readonly Listing[]): Given[] {
  const replaced = new Set<string>();
  return listings.flatMap((listing) =>
    [...listing.entry.fields].flatMap(([name, field]) => {
      const given = { ...listing, name, field };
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
 * Space Station 14 has this field too, and there it replaces the parent's, which that game's mobs rely on. Its files are
 * told by their form: it needs a `!type:` tag on every value, and we need none.
 */
function isSs14Blackboard(given: Given): boolean {
  const isHtn = given.definition.name === "HTN" && given.name === "blackboard";
  return isHtn && entriesOf(given).every(([, { value }]) => value.tag !== undefined);
}

/** A `null` that is written out takes an inherited key away. A value that was only forgotten is still an error. */
function isRemoval(value: YamlNode): boolean {
  return value.kind === "scalar" && value.text !== "" && isEmpty(value);
}
