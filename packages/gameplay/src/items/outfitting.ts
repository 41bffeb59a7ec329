import { Problems } from "@populace/behavior";
import { type EntityPrototype, type Reference, reference } from "@populace/content";
import { type Entity, MAX_CAPACITY, type World } from "@populace/core";
import { z } from "zod";
import { Carried } from "./items.js";
import { Litter } from "./litter.js";

export const itemList: z.ZodType<Reference<EntityPrototype>[]> = z
  .array(reference<EntityPrototype>("entity"))
  .default([]);

/** The field in which each component lists the items that an entity starts with. */
const LOADOUT_FIELDS: Readonly<Record<string, string>> = { Hands: "holding", Inventory: "items" };

/** Why no one could carry one of these, if that is so. */
export function whyNotPortable({ id, abstract, componentNames }: EntityPrototype): string | undefined {
  if (abstract) return `${id} is abstract, and so can only be a parent`;
  if (!componentNames.has("Item")) return `${id} has no Item component`;
  if (componentNames.has("Body") || componentNames.has("Fixture")) return `${id} has a Body or a Fixture`;
  return undefined;
}

/** Why one of these cannot be made for the carrier, if it cannot. */
export function objectionTo(world: World, prototype: EntityPrototype, carrier: Entity): string | undefined {
  const { id } = prototype;
  for (let outer = carrier; outer; outer = world.use(Carried).carrierOf(outer)) {
    if (world.prototypes[outer] === id) return `${id} would be inside another ${id}`;
  }
  return whyNotPortable(prototype);
}

export const worldIsFull = (world: World): string => `the world is full: its capacity is ${world.capacity} entities`;

/** How many items one of these starts with, counting those inside others. */
export function loadoutSize(prototype: EntityPrototype): number {
  let size = 0;
  function count({ components }: EntityPrototype, within: readonly string[]): void {
    for (const { definition, fields } of components) {
      const lists = fields as Readonly<Record<string, readonly Reference<EntityPrototype>[] | undefined>>;
      for (const { value: item } of lists[LOADOUT_FIELDS[definition.name]] ?? []) {
        if (size === MAX_CAPACITY || whyNotPortable(item) || within.includes(item.id)) continue;
        size++;
        count(item, [...within, item.id]);
      }
    }
  }
  count(prototype, [prototype.id]);
  return size;
}

/** Marks all that a new entity carries as spare, to be cleared away after so many seconds on the floor. */
export function markLoadout(world: World, carrier: Entity, floorSeconds: number): void {
  const carried = world.use(Carried);
  for (let item = carried.firstOf(carrier); item; item = carried.after(item)) {
    world.use(Litter).markSpare(item, floorSeconds);
    markLoadout(world, item, floorSeconds);
  }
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
    const full = world.population < world.capacity ? undefined : worldIsFull(world);
    const hint = place === undefined ? "there is no room for it" : (objectionTo(world, value, carrier) ?? full);
    if (place !== undefined && hint === undefined) makeItem(world, value, carrier, place);
    else {
      const message = `${world.prototypes[carrier]} starts without its ${value.id}`;
      world.use(Problems).report({ severity: "warning", at, message, hint });
    }
  }
}
