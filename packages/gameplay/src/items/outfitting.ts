import { Problems } from "@populace/behavior";
import { type EntityPrototype, type Reference, reference } from "@populace/content";
import { type Entity, MAX_CAPACITY, Store, type World } from "@populace/core";
import { z } from "zod";
import { Carried } from "./items.js";
import { Litter } from "./litter.js";

type ItemList = readonly Reference<EntityPrototype>[];

export const itemList: z.ZodType<ItemList> = z.array(reference<EntityPrototype>("entity")).default([]);

/** The field in which each component lists the items that an entity starts with. */
const LOADOUT_FIELDS: Readonly<Record<string, string>> = { Hands: "holding", Inventory: "items" };

/** Why no one could carry one of these, if that is so. */
export function whyNotPortable({ id, abstract, componentNames }: EntityPrototype): string | undefined {
  if (abstract) return `${id} is abstract, and so can only be a parent`;
  if (!componentNames.has("Item")) return `${id} has no Item component`;
  if (componentNames.has("Body") || componentNames.has("Fixture")) return `${id} has a Body or a Fixture`;
  return undefined;
}

export const worldIsFull = (world: World): string => `the world is full: its capacity is ${world.capacity} entities`;

/** How many items one of these starts with, counting those inside others. */
export function loadoutSize(prototype: EntityPrototype): number {
  let size = 0;
  function count({ components }: EntityPrototype, within: readonly string[]): void {
    for (const { definition, fields } of components) {
      const lists = fields as Readonly<Record<string, ItemList | undefined>>;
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

/** Makes the items that an entity is spawned with, or is given by a command. */
export class Outfitter extends Store {
  private readonly problems = this.reads(Problems);
  private readonly carried = this.writes(Carried);
  private readonly litter = this.writes(Litter);

  /** Why one of these cannot be made for the carrier, if it cannot. */
  whyNotMake(prototype: EntityPrototype, carrier: Entity): string | undefined {
    const { id } = prototype;
    for (let outer = carrier; outer; outer = this.carried.carrierOf(outer))
      if (this.world.prototypes[outer] === id) return `${id} would be inside another ${id}`;
    return whyNotPortable(prototype);
  }

  /** Makes an item that is carried from the start. */
  makeItem(prototype: EntityPrototype, carrier: Entity, place: number, name?: string): Entity {
    const item = this.world.create(prototype.id, name);
    this.carried.put(item, carrier, place);
    for (const { definition, fields } of prototype.components) definition.add(this.world, item, fields);
    return item;
  }

  /** Makes what a prototype lists. `nextPlace` gives the place for the next item, or undefined if there is no room. */
  outfit(carrier: Entity, items: ItemList, nextPlace: () => number | undefined): void {
    const { world } = this;
    for (const { value, at } of items) {
      const place = nextPlace();
      const full = world.population < world.capacity ? undefined : worldIsFull(world);
      const hint = place === undefined ? "there is no room for it" : (this.whyNotMake(value, carrier) ?? full);
      if (place !== undefined && hint === undefined) this.makeItem(value, carrier, place);
      else {
        const message = `${world.prototypes[carrier]} starts without its ${value.id}`;
        this.problems.report({ severity: "warning", at, message, hint });
      }
    }
  }

  /** Marks all that a new entity carries as spare, to be removed after so many seconds on the floor. */
  markLoadout(carrier: Entity, floorSeconds: number): void {
    for (let item = this.carried.firstOf(carrier); item; item = this.carried.after(item)) {
      this.litter.markSpare(item, floorSeconds);
      this.markLoadout(item, floorSeconds);
    }
  }
}
