import type {
  Command,
  DebugView,
  Definition,
  Entity,
  EventDefinition,
  StoreClass,
  System,
  World,
} from "@populace/core";
import type { Diagnostics } from "./diagnostics/diagnostics.js";
import type { Location } from "./diagnostics/locations.js";
import type { MigrationCodec } from "./migration-codec.js";
import type { ComponentDefinition } from "./prototypes/component.js";
import type { Content, PrototypeKind } from "./prototypes/content.js";
import type { KeyKind } from "./schema/key-table.js";
import type { TagDefinition } from "./schema/tag-definition.js";
import type { WorldDefinition } from "./world/world-file.js";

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
  readonly events?: readonly EventDefinition[];
  /** A game's own definitions, of every family. */
  readonly definitions?: readonly Definition[];
  readonly views?: readonly DebugView[];
  readonly migrationCodecs?: readonly MigrationCodec[];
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
  /** The names that its brains can give as their running task, besides those of operators. */
  taskNames?(content: Content): string[];
  /** The entity's pose, for a client to animate. */
  activity?(world: World, entity: Entity): string | undefined;
}
