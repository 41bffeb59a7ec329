import { defineMigrationCodec, type MigrationCodec } from "@populace/content";
import type { Component, Entity, StoreClass } from "@populace/core";
import { z } from "zod";

/** For a component whose whole story is one amount. It is dropped where the prototype has no such component. */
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
