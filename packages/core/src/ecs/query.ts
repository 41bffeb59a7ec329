import { hasComponent, observe, onAdd, onRemove, query } from "bitecs";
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
  constructor(world: World, all: readonly object[], listener?: QueryListener, none: readonly object[] = []) {
    super(world.serial);
    const { ecs } = world;
    const join = (entity: Entity): unknown => this.set(entity, 1) && listener?.added(entity);
    const leave = (entity: Entity): unknown => this.set(entity, 0) && listener?.removed(entity);
    const matches = (entity: Entity): boolean =>
      all.every((each) => hasComponent(ecs, entity, each)) && !none.some((each) => hasComponent(ecs, entity, each));
    const review = (entity: Entity): unknown => matches(entity) && join(entity);
    // Each component is observed alone: bitECS does not tell of an entity that returns to a query by losing a `Not` term.
    for (const component of all) {
      observe(ecs, onAdd(component), all.length + none.length === 1 ? join : review);
      observe(ecs, onRemove(component), leave);
    }
    for (const component of none) {
      observe(ecs, onAdd(component), leave);
      observe(ecs, onRemove(component), review);
    }
    for (const entity of query(ecs, [all[0]])) if (matches(entity)) this.set(entity, 1);
  }
}

/** The entities with all of some components and none of others. Name it where a store can stand, as in a system's `reads`. */
export function queryOf(
  all: readonly StoreClass[],
  none: readonly StoreClass[] = [],
  listenerFor?: (world: World) => QueryListener,
): StoreClass<Query> {
  return class extends Query {
    constructor(world: World) {
      const made = (types: readonly StoreClass[]): object[] => types.map((type) => world.stores.get(type));
      super(world, made(all), listenerFor?.(world), made(none));
    }
  };
}
