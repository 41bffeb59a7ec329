import type { z } from "zod";
import type { Diagnostics } from "../diagnostics/diagnostics.js";
import type { Location } from "../diagnostics/locations.js";
import type { SourceFile } from "../files/source-text.js";
import type { KeyTable } from "../schema/key-table.js";
import type { WrittenPoint } from "../schema/reading.js";
import type { TagDefinition } from "../schema/tag-definition.js";
import type { Tagged } from "../schema/tags.js";
import type { EntityPrototype } from "./component.js";

export interface PrototypeKind<T = unknown> {
  readonly type: string;
  /** Other spellings of `type`. They share its ids. */
  readonly aliases?: readonly string[];
  readonly noun: string;
  /** An object schema, maybe transformed, of every field but `type` and `id`. Its result is given `id` and `at`. */
  readonly schema: z.ZodType<T>;
  /** For a kind whose prototypes define tags, such as stand-ins. They are read first, and never replace a feature's. */
  tag?(prototype: Prototype<T>): TagDefinition;
  /** Names that the prototype declares as the game's own, so they are not typos. Such kinds are read before all others. */
  namesOfGame?(prototype: Prototype<T>): readonly string[];
  /** The tags that the prototype uses, so that the review of another brain knows which keys they read and write. */
  tagsOf?(prototype: Prototype<T>): Tagged[];
  /** Runs after linking, and only when the content has no errors. */
  check?(prototype: Prototype<T>, diagnostics: Diagnostics, content: Content): void;
}

export type Prototype<T> = T & { readonly id: string; readonly at: Location };

export interface Content {
  readonly sources: ContentSources;
  readonly keys: KeyTable;
  /** Tags that a prototype uses and nothing defines, as in "operator WaveOperator". */
  readonly unknownTags: ReadonlySet<string>;
  /** The points that the prototypes read so far give as blackboard values. */
  readonly points: readonly WrittenPoint[];
  get<T>(kind: PrototypeKind<T>, id: string): Prototype<T> | undefined;
  /** Sorted by id. */
  all<T>(kind: PrototypeKind<T>): Prototype<T>[];
  /** The entities that are not abstract, sorted. */
  entityIds(): string[];
  /** The entities that have a brain, abstract ones included, sorted. */
  brainIds(): string[];
  /**
   * An entity with its inheritance resolved, or undefined for an unknown id. One without a brain is validated on first
   * use. With `diagnostics`, errors are reported there and give undefined; without, they throw a ContentError.
   */
  entity(id: string, diagnostics?: Diagnostics): EntityPrototype | undefined;
  /** For content that was loaded lazily: reads the rest, so that `keys` has every key that a behaviour uses. */
  readAll(): void;
  /** Compiles something from the prototypes now or, if they were loaded lazily, when the result is first asked for. */
  whenNeeded<T>(compile: () => T): () => T;
  hasEntity(id: string): boolean;
  tagNames(family: string): string[];
  /** The tags of all prototypes whose kind has `tagsOf`. */
  listedTags(): Tagged[];
  /** The components that are defined, and those that any entity lists. */
  componentNames(): string[];
  /** Whether a near miss is only a warning: the game has declared the name, or an earlier release stored the file. */
  excusesTypo(name: string, at?: Location): boolean;
  /** A hash of what a prototype says, and of all that it refers to. Comments, layout and file names do not count. */
  fingerprint(type: string, id: string): string;
}

export interface ContentSources {
  readonly builtIn: readonly SourceFile[];
  /** The files that a save brought, oldest set first. Each set replaces prototypes of those before it. */
  readonly inherited?: readonly (readonly SourceFile[])[];
  readonly user: readonly SourceFile[];
}
