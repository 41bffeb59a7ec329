import type { PointTuple } from "@populace/core";
import type { Diagnostics } from "../diagnostics/diagnostics.js";
import type { Location, Where } from "../diagnostics/locations.js";
import { shown, type YamlNode } from "../yaml/node.js";
import { KeyTable } from "./key-table.js";
import type { TagDefinition } from "./tag-definition.js";

/** A reference to an id, waiting to be resolved. */
export interface Link {
  readonly kinds: readonly string[];
  readonly weak: boolean;
  readonly reference: { readonly id: string; readonly at: Location; value: unknown; kind: string };
}

export interface WrittenPoint {
  readonly value: PointTuple;
  readonly at: Location;
}

/** The context that is passed down while values are read. */
export interface Reading {
  readonly diagnostics: Diagnostics;
  readonly keys: KeyTable;
  /** Set for built-in files. They do not fix a key's kind, since a game may use the same name for something else. */
  readonly isBuiltIn?: boolean;
  /** By family, then by name. */
  readonly tags: ReadonlyMap<string, ReadonlyMap<string, TagDefinition>>;
  /** By name: the stand-ins that are unused, because a feature defines their tag. */
  readonly unusedStandIns?: ReadonlyMap<string, TagDefinition>;
  /** Collects the tags that nothing defines, each as its family and name. */
  readonly unknownTags?: Set<string>;
  /** Collects the points that are given as blackboard values, which only a world can check. */
  readonly points?: WrittenPoint[];
  /** Every reference so far, including those in invalid values: they are all checked. */
  readonly links: Link[];
}

/** A reading whose keys and links are thrown away: for a file that has none, or to see whether a value would fit. */
export function scratchReading(diagnostics: Diagnostics, tags: Reading["tags"] = new Map()): Reading {
  return { diagnostics, tags, keys: new KeyTable(), links: [] };
}

/** The result for a value whose error has been reported. Its container is invalid too, with no further error. */
export const INVALID: unique symbol = Symbol("invalid");
export type Invalid = typeof INVALID;

/** Reports a value of the wrong type. `label` names it in the message, such as `"radius"`. */
export function refuse(node: YamlNode, reading: Reading, label: string, hint: string | undefined): Invalid {
  return reject(reading, node, `${label} cannot be ${shown(node)}`, hint);
}

export function reject({ diagnostics }: Reading, at: Where, message: string, hint?: string): Invalid {
  diagnostics.error(at, message, hint);
  return INVALID;
}
