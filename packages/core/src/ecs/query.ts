import { Not, observe, onAdd, onRemove, type QueryTerm, query } from "bitecs";
import type { Entity } from "./handle.js";
import { SpawnOrder } from "./spawn-order.js";
import type { StoreClass, World } from "./world.js";

/** What hears of the entities that join and leave a query. */
export interface QueryListener {
  added(entity: Entity): void;
  removed(entity: Entity): void;
}

/**
 * The result of a bitECS query, kept by its observers as a packed list in spawn order. The order of bitECS's own list
 * depends on what was removed earlier, which a save does not hold, so a run that went by it would not repeat.
 */
export class Query extends SpawnOrder {
  constructor(world: World, terms: QueryTerm[], listener?: QueryListener) {
    super(world.serial);
    observe(world.ecs, onAdd(...terms), (entity: Entity) => this.set(entity, 1) && listener?.added(entity));
    observe(world.ecs, onRemove(...terms), (entity: Entity) => this.set(entity, 0) && listener?.removed(entity));
    for (const entity of query(world.ecs, terms)) this.set(entity, 1);
  }
}

/** The entities with all of some components and none of others. Name it where a store can stand, as in a system's `reads`. */
export function queryOf(all: readonly StoreClass[], none: readonly StoreClass[] = []): StoreClass<Query> {
  return class extends Query {
    constructor(world: World) {
      const made = (types: readonly StoreClass[]): object[] => types.map((type) => world.stores.get(type));
      super(world, [...made(all), ...made(none).map((component) => Not(component))]);
    }
  };
}
