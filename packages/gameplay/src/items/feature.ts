import { LoadedContent } from "@populace/behavior";
import { defineCommand, type Feature, field, inspecting } from "@populace/content";
import { CommandError, type Entity, type StoresOf, Vitals, type World } from "@populace/core";
import { pickedUpEvent, spawnedEvent } from "../events.js";
import { Hands } from "./hands.js";
import { Inventories } from "./inventory.js";
import { Carried, Carriers, carrySystem, Items, itemComponent, STOWED, targetAccessibleCon } from "./items.js";
import { Litter, litterComponent, litterSystem } from "./litter.js";
import { loadoutSize, Outfitter, worldIsFull } from "./outfitting.js";

const uses = {
  hands: Hands,
  inventories: Inventories,
  carried: Carried,
  items: Items,
  litter: Litter,
  outfitter: Outfitter,
  vitals: Vitals,
  loaded: LoadedContent,
};
type Stores = StoresOf<typeof uses>;

function freePlace({ hands, inventories, vitals }: Stores, carrier: Entity): number {
  const [hand] = vitals.canAct(carrier) ? hands.freeHands(carrier) : [];
  if (hand) return hand;
  if (inventories.hasRoom(carrier)) return STOWED;
  const lack = hands.has[carrier] || inventories.has[carrier] ? "can carry no more" : "has no Hands and no Inventory";
  throw new CommandError(`${hands.world.label(carrier)} ${lack}`);
}

function giveExisting(stores: Stores, world: World, item: Entity, carrier: Entity): Entity {
  const { carried, items } = stores;
  const label = world.label(item);
  if (!items.isPortable(item)) throw new CommandError(`${label} is no item that can be carried`);
  if (carried.carrierOf(item) === carrier) throw new CommandError(`${world.label(carrier)} has ${label} already`);
  for (let outer = carrier; outer; outer = carried.carrierOf(outer))
    if (outer === item) throw new CommandError(`${label} cannot be put inside itself`);
  carried.put(item, carrier, freePlace(stores, carrier));
  return item;
}

function giveNew(stores: Stores, world: World, id: string, carrier: Entity): Entity {
  const { litter, outfitter, loaded } = stores;
  const prototype = loaded.content.entity(id);
  if (!prototype) {
    const names = world.names.filter((name) => name !== undefined);
    throw CommandError.unknown("entity or prototype", id, [...names, ...loaded.content.entityIds()]);
  }
  const refusal = outfitter.whyNotMake(prototype, carrier);
  if (refusal) throw new CommandError(refusal);
  const place = freePlace(stores, carrier);
  // The carrier may itself be litter, such as a dropped bag.
  litter.exempt(carrier);
  if (!litter.makeRoom(1 + loadoutSize(prototype))) throw new CommandError(worldIsFull(world));
  const item = outfitter.makeItem(prototype, carrier, place);
  world.events.emit(spawnedEvent, item, { proto: id });
  return item;
}

const give = defineCommand({
  name: "give",
  summary: "Puts an item, or a new one of that prototype, in a free hand or else in the inventory",
  fields: { entity: field.eid(), item: field.text() },
  uses,
  run(given, { world }) {
    const { entity, item: word, carried } = given;
    const existing = world.find(word);
    const item = existing ? giveExisting(given, world, existing, entity) : giveNew(given, world, word, entity);
    const hand = carried.place[item];
    world.events.emit(pickedUpEvent, entity, { target: world.serial[item] });
    return {
      text: `${world.label(entity)} has ${world.label(item)} in ${hand === STOWED ? "its inventory" : `hand ${hand}`}`,
      data: { id: world.serial[entity], item: world.serial[item], hand: hand === STOWED ? null : hand },
    };
  },
});

const drop = defineCommand({
  name: "drop",
  summary: "Makes an entity drop what is in its active hand, or another item that it carries",
  fields: { entity: field.eid(), item: field.eid({ optional: true }) },
  uses,
  run({ entity, hands, carried, item = hands.activeItem(entity) }, { world }) {
    const label = world.label(entity);
    if (!item) throw new CommandError(`${label} has nothing in its active hand`);
    if (carried.carrierOf(item) !== entity) throw new CommandError(`${label} does not carry ${world.label(item)}`);
    carried.drop(item, "chosen");
    return {
      text: `${label} dropped ${world.label(item)}`,
      data: { id: world.serial[entity], item: world.serial[item] },
    };
  },
});

export const itemsFeature: Feature = {
  name: "items",
  stores: [Items, Carriers, Carried, Litter, Outfitter],
  components: [itemComponent, litterComponent],
  tags: [targetAccessibleCon],
  systems: [carrySystem, litterSystem],
  commands: [give, drop],
  inspect: inspecting(Carried, (carried, item) => ({ carriedBy: carried.world.serial[carried.carrierOf(item)] })),
};
