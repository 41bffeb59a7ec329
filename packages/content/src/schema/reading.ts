import type { Diagnostics, Location } from "../diagnostics/diagnostics.js";
import { locate, shown, type YamlNode } from "../yaml/node.js";
import type { KeyTable } from "./key-table.js";
import type { TagDefinition } from "./tag-definition.js";

/** A mention of an id, waiting to be looked up. */
export interface Link {
  readonly kinds: readonly string[];
  readonly weak: boolean;
  readonly reference: { readonly id: string; readonly at: Location; value: unknown; kind: string };
}

/** What reading a value draws on and adds to. */
export interface Reading {
  readonly diagnostics: Diagnostics;
  readonly keys: KeyTable;
  /** What a built-in file keeps under a key does not bind a game that has its own use for that name. */
  readonly isBuiltIn?: boolean;
  /** By family, then by name. */
  readonly tags: ReadonlyMap<string, ReadonlyMap<string, TagDefinition>>;
  /** By name: the stand-ins whose tags are defined. */
  readonly unusedStandIns?: ReadonlyMap<string, TagDefinition>;
  /** Collects the tags that nothing defines, each as its family and name. */
  readonly unknownTags?: Set<string>;
  /** Every id mentioned so far, even by a value that turned out wrong: they are all checked. */
  readonly links: Link[];
}

/** Stands for a value whose error has been reported. What holds it is invalid too, and says nothing more. */
export const INVALID: unique symbol = Symbol("invalid");
export type Invalid = typeof INVALID;

/** Reports a value of the wrong sort. `label` is how messages speak of its place, such as `"radius"`. */
export function refuse(node: YamlNode, reading: Reading, label: string, hint: string | undefined): Invalid {
  reading.diagnostics.error(locate(node), `${label} cannot be ${shown(node)}`, hint);
  return INVALID;
}
