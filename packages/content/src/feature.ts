import type { Command, DebugView, Entity, StoreClass, System, World } from "@populace/core";
import type { z } from "zod";
import type { Content } from "./content.js";
import type { Diagnostics, Location } from "./diagnostics.js";
import type { KeyKind } from "./key-table.js";
import type { Luggage } from "./luggage.js";
import type { TagDefinition, Tagged } from "./tags.js";
import type { WorldDefinition } from "./world-file.js";

export interface PrototypeKind<T = unknown> {
  readonly type: string;
  /** Other spellings of `type`. They share its ids. */
  readonly aliases?: readonly string[];
  readonly noun: string;
  /** An object schema, maybe transformed, of every field but `type` and `id`. Its result is given `id` and `at`. */
  readonly schema: z.ZodType<T>;
  /** For a kind whose prototypes are tags. Such kinds are read first, and a tag that a feature defines is kept. */
  tag?(prototype: Prototype<T>): TagDefinition;
  /** Names that the prototype says are a game's own, and so no typos. Such kinds are read before all others. */
  namesOfGame?(prototype: Prototype<T>): readonly string[];
  /** Its tags, so that the review of another brain knows which keys they use. */
  tagsOf?(prototype: Prototype<T>): Tagged[];
  /** Runs after linking, and only when the content has no errors. */
  check?(prototype: Prototype<T>, diagnostics: Diagnostics, content: Content): void;
}

export type Prototype<T> = T & { readonly id: string; readonly at: Location };

export interface ComponentDefinition<F = never> {
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly summary: string;
  readonly fields: z.ZodRawShape;
  /** An entity with a brain is validated at load; any other, when it is first asked for. */
  readonly brain?: boolean;
  /** Components added with their defaults when the entity does not list them. Transitive. */
  readonly implies?: readonly string[];
  /** Mappings that a child adds its keys to, as it does to any blackboard values. Other fields it replaces whole. */
  readonly mergedByKey?: readonly string[];
  add(world: World, entity: Entity, fields: F): void;
  /** Brings a living entity up to date with a reloaded prototype. Without it, the edit reaches new spawns only. */
  update?(world: World, entity: Entity, fields: F, before: F): void;
}

/** Types the `fields` that `add` receives by the schemas beside it. */
export function defineComponent<S extends z.ZodRawShape>(
  definition: Omit<ComponentDefinition<z.output<z.ZodObject<S>>>, "fields"> & { fields: S },
): ComponentDefinition {
  return definition;
}

/** A part of some behaviour that a test may or may not reach, such as one branch of a compound. */
export interface CoveragePoint {
  readonly label: string;
  readonly at: Location;
  readonly hits: number;
}

/** An explanation, for people and for programs. */
export interface Account {
  readonly lines: readonly string[];
  readonly data: Readonly<Record<string, unknown>>;
}

/** All that one part of the game brings to a world. */
export interface Feature {
  readonly name: string;
  readonly stores?: readonly StoreClass[];
  readonly systems?: readonly System[];
  readonly kinds?: readonly PrototypeKind[];
  readonly tags?: readonly TagDefinition[];
  readonly components?: readonly ComponentDefinition[];
  /** Seeds of the key table, in feature order. */
  readonly keys?: readonly (readonly [string, KeyKind])[];
  readonly commands?: readonly Command[];
  readonly views?: readonly DebugView[];
  readonly luggage?: readonly Luggage[];
  /** Runs before the first entity is made, and again whenever the content is reloaded. */
  setUp?(world: World, content: Content): void;
  /** Looks sound content over for what loads but cannot be meant. `worlds` are those that are known to use it. */
  review?(content: Content, worlds: readonly WorldDefinition[], diagnostics: Diagnostics): void;
  /** Starts to count what this feature's brains do. The result gives the counts so far. It never changes the run. */
  coverage?(world: World): () => CoveragePoint[];
  /** This feature's part of the `inspect` reply. */
  inspect?(world: World, entity: Entity): Record<string, unknown> | undefined;
  /** This feature's part of the `why` reply. It must leave the run as it was. */
  why?(world: World, entity: Entity): Account | undefined;
  /** This feature's section of the `stats` reply. */
  stats?(world: World): Record<string, number>;
  /** What the entity's brain is running now, if this feature is its brain. */
  task?(world: World, entity: Entity): string | undefined;
  /** What its brain is running, in one line, for the head of a chain of guests. Without this, `task` serves. */
  label?(world: World, entity: Entity): string | undefined;
  /** The names that `task` can give, besides those of operators. */
  taskNames?(content: Content): string[];
  /** The entity's pose, for a client to animate. */
  activity?(world: World, entity: Entity): string | undefined;
}
