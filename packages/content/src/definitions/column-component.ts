import type { Component, Entity, StoreClass, World } from "@populace/core";
import type { z } from "zod";
import { type ComponentDefinition, defineComponent } from "../prototypes/component.js";

/** One entity's values for some of a component's columns. */
type Row<C> = { readonly [Name in keyof C]?: C[Name] extends ArrayLike<infer T> ? T : never };

interface ColumnComponent<S, C, F> extends Pick<ComponentDefinition, "name" | "summary" | "implies" | "mergedByKey"> {
  readonly fields: S;
  /** True if its columns change in play, so that a reload must leave them alone. */
  readonly atSpawn?: boolean;
  /** Without this, each field sets the column of its own name. */
  toColumns?(fields: F, world: World): Row<C>;
  /** Sets any other state. A reload also gives the fields as they were `before`. */
  setState?(store: C, entity: Entity, fields: F, before?: F): void;
}

/** A YAML component whose fields set columns of one store, at spawn and again on a reload. */
export function columnComponent<S extends z.ZodRawShape, C extends Component>(
  store: StoreClass<C>,
  { atSpawn, toColumns, setState, ...definition }: ColumnComponent<S, C, z.output<z.ZodObject<S>>>,
): ComponentDefinition {
  function set(world: World, entity: Entity, { store, ...fields }: { store: C }, before?: never): void {
    const row: Record<string, unknown> = toColumns?.(fields as never, world) ?? fields;
    store.add(entity);
    for (const name in toColumns ? row : definition.fields) (store[name as keyof C] as unknown[])[entity] = row[name];
    setState?.(store, entity, fields as never, before);
  }
  return defineComponent({ ...definition, uses: { store }, add: set, update: atSpawn ? undefined : (set as never) });
}

/** A feature's `inspect`, for the entities that have one component. */
export function inspecting<C extends Component>(
  component: StoreClass<C>,
  describe: (store: C, entity: Entity) => Record<string, unknown>,
): (world: World, entity: Entity) => Record<string, unknown> | undefined {
  return (world, entity) => (world.use(component).has[entity] ? describe(world.use(component), entity) : undefined);
}
