import type { Point } from "./space.js";
import type { EntityId } from "./values.js";

/** What each kind of blackboard key holds. */
export interface KeyTypes {
  number: number;
  boolean: boolean;
  text: string;
  entity: EntityId;
  coordinates: Point;
}

declare const holds: unique symbol;

/** A blackboard key that a designer has named, for `npc.get` and `npc.set`. */
export interface Key<T> {
  readonly name: string;
  readonly [holds]?: T;
}

export interface FieldOptions<T> {
  /** Without one, the field is required. */
  readonly default?: T;
  /** For editors and `schema`. */
  readonly summary?: string;
}

/** One field of a definition. Make it with `field`. */
export interface Field<T> {
  readonly type: "number" | "text" | "boolean" | "choice" | "key" | "output" | "entity";
  readonly [holds]?: T;
}

export interface FieldData extends Field<unknown>, FieldOptions<unknown> {
  readonly min?: number;
  readonly max?: number;
  readonly choices?: readonly string[];
  readonly kind?: keyof KeyTypes;
}

export type Fields = Readonly<Record<string, Field<unknown>>>;
export type ValuesOf<F extends Fields> = { readonly [Name in keyof F]: F[Name] extends Field<infer T> ? T : never };

const made = <T>(data: FieldData): Field<T> => data as Field<T>;

export const field = {
  number: (options?: FieldOptions<number> & { readonly min?: number; readonly max?: number }): Field<number> =>
    made({ ...options, type: "number" }),
  text: (options?: FieldOptions<string>): Field<string> => made({ ...options, type: "text" }),
  boolean: (options?: FieldOptions<boolean>): Field<boolean> => made({ ...options, type: "boolean" }),
  choice: <const C extends string>(choices: readonly C[], options?: FieldOptions<NoInfer<C>>): Field<C> =>
    made({ ...options, choices, type: "choice" }),
  /** The name of a key that is read. Its default is a name too. */
  key: <K extends keyof KeyTypes>(kind: K, options?: FieldOptions<string>): Field<Key<KeyTypes[K]>> =>
    made({ ...options, kind, type: "key" }),
  /** The name of a key that is given a value. */
  output: <K extends keyof KeyTypes>(kind: K, options?: FieldOptions<string>): Field<Key<KeyTypes[K]>> =>
    made({ ...options, kind, type: "output" }),
  /** For a command: an entity's name or id. */
  entity: (options?: Pick<FieldOptions<never>, "summary">): Field<EntityId> => made({ ...options, type: "entity" }),
} as const;
