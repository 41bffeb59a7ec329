// Shorthands for migration codecs that carry one number.

import { defineMigrationCodec, type MigrationCodec } from "@populace/content";
import type { Component, Entity, StoreClass } from "@populace/core";
import { z } from "zod";

/** Migrates one number. It is dropped if the prototype in the other world lacks the component. */
export function amountCodec<C extends Component>(
  name: string,
  component: StoreClass<C>,
  read: (store: C, entity: Entity) => number,
  write: (store: C, entity: Entity, amount: number) => void,
): MigrationCodec {
  return defineMigrationCodec({
    name,
    component,
    schema: z.number(),
    pack: (world, entity) => read(world.use(component), entity),
    unpack(world, entity, amount) {
      if (world.use(component).has[entity]) write(world.use(component), entity, amount);
    },
  });
}

/** An `amountCodec` for a column that is copied as it is. */
export function columnCodec<Name extends string>(
  name: string,
  component: StoreClass<Component & Record<Name, Float64Array>>,
  column: Name,
): MigrationCodec {
  const write = (store: Record<Name, Float64Array>, entity: Entity, amount: number): void => {
    store[column][entity] = amount;
  };
  return amountCodec(name, component, (store, entity) => store[column][entity], write);
}
