import type { KeyKind } from "./key-table.js";

// Plain JSON throughout, so that a browser can be sent these and build its forms from them.

/** Named as in JSON Schema. */
export type Bounds = Readonly<Partial<Record<"minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum", number>>>;

/** What a field takes. */
export type ValueDescription =
  | { readonly type: "any" | "text" | "boolean" | "angle" | "formula" }
  | { readonly type: "number"; readonly whole: boolean; readonly bounds: Bounds }
  /** One of the choices; or for flags, any number of them. */
  | { readonly type: "choice" | "flags"; readonly choices: readonly (string | number | boolean)[] }
  | { readonly type: "key"; readonly holds: KeyKind; readonly role: "reads" | "writes" }
  | { readonly type: "id"; readonly kinds: readonly string[] }
  /** A blackboard value, which may carry one of these tags. */
  | { readonly type: "literal"; readonly tags: readonly string[] }
  | { readonly type: "tag"; readonly family: string; readonly legacy: boolean }
  /** A table maps names of the author's choosing to values. */
  | { readonly type: "list" | "table"; readonly of: ValueDescription }
  | { readonly type: "tuple"; readonly items: readonly ValueDescription[]; readonly required: number }
  /** An open mapping takes other fields too, and ignores them. */
  | { readonly type: "mapping"; readonly fields: readonly FieldDescription[]; readonly open: boolean }
  | {
      readonly type: "variants";
      readonly options: readonly { readonly tag?: string; readonly value: ValueDescription }[];
    };

export interface FieldDescription {
  readonly name: string;
  readonly value: ValueDescription;
  readonly required: boolean;
  /** As an author would write it. */
  readonly default?: unknown;
  readonly text?: string;
}

/** A kind of prototype, or a component. */
export interface TypeDescription {
  readonly name: string;
  readonly aliases: readonly string[];
  readonly text: string;
  readonly fields: readonly FieldDescription[];
}

export interface TagDescription extends Omit<TypeDescription, "aliases"> {
  readonly family: string;
  /** These take the place of those of the same name in the legacy dialect. */
  readonly legacyFields: readonly FieldDescription[];
}

/** All that prototype files can name. */
export interface Vocabulary {
  readonly events?: readonly { readonly name: string; readonly text: string; readonly fields: readonly string[] }[];
  readonly kinds: readonly TypeDescription[];
  readonly tags: readonly TagDescription[];
  readonly components: readonly (TypeDescription & { readonly implies: readonly string[] })[];
}
