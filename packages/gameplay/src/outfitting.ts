import { Problems } from "@populace/behavior";
import { type EntityPrototype, type Reference, reference } from "@populace/content";
import type { Entity, World } from "@populace/core";
import { z } from "zod";
import { Carried } from "./items.js";

export const itemList: z.ZodType<Reference<EntityPrototype>[]> = z
  .array(reference<EntityPrototype>("entity"))
  .default([]);

/** Why one of these cannot be made for the carrier, if it cannot. */
export function objectionTo(
  world: World,
  { id, abstract, componentNames }: EntityPrototype,
  carrier: Entity,
): string | undefined {
  if (abstract) return `${id} is abstract, and so can only be a parent`;
  if (!componentNames.has("Item")) return `${id} has no Item component`;
  if (componentNames.has("Body") || componentNames.has("Fixture")) return `${id} has a Body or a Fixture`;
  if (world.population >= world.capacity) return `the world is full: its capacity is ${world.capacity} entities`;
  for (let outer = carrier; outer; outer = world.use(Carried).carrierOf(outer)) {
    if (world.prototypes[outer] === id) return `${id} would be inside another ${id}`;
  }
  return undefined;
}

/** Makes an item that is carried from the start. */
export function makeItem(
  world: World,
  prototype: EntityPrototype,
  carrier: Entity,
  place: number,
  name?: string,
): Entity {
  const item = world.create(prototype.id, name);
  world.use(Carried).put(item, carrier, place);
  for (const { definition, fields } of prototype.components) definition.add(world, item, fields);
  return item;
}

/** Makes what a prototype lists. `placeFor` gives the place of the next, or undefined if there is no room. */
export function outfit(
  world: World,
  carrier: Entity,
  items: readonly Reference<EntityPrototype>[],
  placeFor: () => number | undefined,
): void {
  for (const { value, at } of items) {
    const place = placeFor();
    const hint = place === undefined ? "there is no room for it" : objectionTo(world, value, carrier);
    if (place !== undefined && hint === undefined) makeItem(world, value, carrier, place);
    else {
      const message = `${world.prototypes[carrier]} starts without its ${value.id}`;
      world.use(Problems).report({ severity: "warning", at, message, hint });
    }
  }
}
