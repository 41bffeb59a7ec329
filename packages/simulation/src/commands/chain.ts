import { Guests } from "@populace/behavior";
import type { Feature } from "@populace/content";
import type { Entity, World } from "@populace/core";

/** The NPC's own brain and then its guests, a line each; or nothing if it has no guest. */
export function chainOf(world: World, features: readonly Feature[], entity: Entity): string[] {
  const guests = world.use(Guests).of(entity);
  if (guests.length === 0) return [];
  const own = features.flatMap((feature) => (feature.label ?? feature.task)?.(world, entity) ?? []);
  return [...own, ...guests.map((guest) => guest.label())];
}
