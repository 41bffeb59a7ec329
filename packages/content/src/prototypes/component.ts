import type { Entity, None, StoreClasses, StoresOf, World } from "@populace/core";
import type { z } from "zod";
import type { Location } from "../diagnostics/locations.js";

export interface ComponentDefinition<F = never> {
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly summary: string;
  readonly fields: z.ZodRawShape;
  /** An entity with a brain is validated at load; any other, when it is first asked for. */
  readonly brain?: boolean;
  /** True if no other game has a component of this name, so that a field which it lacks is an error. */
  readonly isStrict?: boolean;
  /** Components added with their defaults when the entity does not list them. Transitive. */
  readonly implies?: readonly string[];
  /** Mapping fields that are merged with the parent's key by key, as blackboard values are. Others are replaced. */
  readonly mergedByKey?: readonly string[];
  /** The stores that `add` and `update` need. They are given beside the fields. */
  readonly uses?: StoreClasses;
  add(world: World, entity: Entity, fields: F): void;
  /** Brings a living entity up to date with a reloaded prototype. Without it, the edit reaches new spawns only. */
  update?(world: World, entity: Entity, fields: F, before: F): void;
}

/** Types the `fields` that `add` receives by the schemas beside it. */
export function defineComponent<S extends z.ZodRawShape, U extends StoreClasses = None>(
  definition: Omit<ComponentDefinition<z.output<z.ZodObject<S>> & StoresOf<U>>, "fields"> & { fields: S; uses?: U },
): ComponentDefinition {
  const { uses, add, update } = definition;
  return {
    ...definition,
    add: (world, entity, fields) => add(world, entity, world.stores.bind(fields, uses)),
    update:
      update && ((world, entity, fields, before) => update(world, entity, world.stores.bind(fields, uses), before)),
  };
}

export interface EntityPrototype {
  readonly id: string;
  readonly at: Location;
  readonly abstract: boolean;
  /** Canonical names, with the implied and the unknown ones. */
  readonly componentNames: ReadonlySet<string>;
  /** In the order in which features list their components, not the YAML's. */
  readonly components: readonly { readonly definition: ComponentDefinition; readonly fields: never }[];
}
