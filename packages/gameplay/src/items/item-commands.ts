import { LoadedContent } from "@populace/behavior";
import { ContentError, type EntityPrototype } from "@populace/content";
import { type Command, CommandError, type Entity, Vitals, type World } from "@populace/core";
import { pickedUpEvent, spawnedEvent } from "../events.js";
import { Hands } from "./hands.js";
import { Inventories } from "./inventory.js";
import { Carried, Items, STOWED } from "./items.js";
import { Litter } from "./litter.js";
import { loadoutSize, makeItem, objectionTo, worldIsFull } from "./outfitting.js";

function freePlace(world: World, carrier: Entity): number {
  const hands = world.use(Hands);
  const inventories = world.use(Inventories);
  const [hand] = world.use(Vitals).canAct(carrier) ? hands.freeHands(carrier) : [];
  if (hand) return hand;
  if (inventories.hasRoom(carrier)) return STOWED;
  const lack = hands.has[carrier] || inventories.has[carrier] ? "can carry no more" : "has no Hands and no Inventory";
  throw new CommandError(`${world.label(carrier)} ${lack}`);
}

function handOver(world: World, item: Entity, carrier: Entity): Entity {
  const carried = world.use(Carried);
  const label = world.label(item);
  if (!world.use(Items).isPortable(item)) throw new CommandError(`${label} is no item that can be carried`);
  if (carried.carrierOf(item) === carrier) throw new CommandError(`${world.label(carrier)} has ${label} already`);
  for (let outer = carrier; outer; outer = carried.carrierOf(outer)) {
    if (outer === item) throw new CommandError(`${label} cannot be put inside itself`);
  }
  carried.put(item, carrier, freePlace(world, carrier));
  return item;
}

function prototypeCalled(world: World, id: string): EntityPrototype {
  const { content } = world.use(LoadedContent);
  try {
    const prototype = content.entity(id);
    if (prototype) return prototype;
  } catch (error) {
    throw error instanceof ContentError ? new CommandError(error.message) : error;
  }
  const names = world.names.filter((name) => name !== undefined);
  throw CommandError.unknown("entity or prototype", id, [...names, ...content.entityIds()]);
}

function conjure(world: World, id: string, carrier: Entity): Entity {
  const prototype = prototypeCalled(world, id);
  const objection = objectionTo(world, prototype, carrier);
  if (objection) throw new CommandError(objection);
  const place = freePlace(world, carrier);
  // The carrier may itself be litter, such as a dropped bag.
  world.use(Litter).exempt(carrier);
  if (!world.use(Litter).makeRoom(1 + loadoutSize(prototype))) throw new CommandError(worldIsFull(world));
  const item = makeItem(world, prototype, carrier, place);
  world.events.emit(spawnedEvent, item, { proto: id });
  return item;
}

export const giveCommand: Command = {
  name: "give",
  parameters: "ENTITY ITEM",
  summary: "Puts an item, or a new one of that prototype, in a free hand or else in the inventory",
  changesWorld: true,
  run(args, { world }) {
    const carrier = args.entity(0);
    const existing = world.find(args.words[1]);
    const item = existing ? handOver(world, existing, carrier) : conjure(world, args.words[1], carrier);
    const hand = world.use(Carried).place[item];
    world.events.emit(pickedUpEvent, carrier, { target: world.serial[item] });
    return {
      text: `${world.label(carrier)} has ${world.label(item)} in ${hand === STOWED ? "its inventory" : `hand ${hand}`}`,
      data: { id: world.serial[carrier], item: world.serial[item], hand: hand === STOWED ? null : hand },
    };
  },
};

export const dropCommand: Command = {
  name: "drop",
  parameters: "ENTITY [ITEM]",
  summary: "Makes an entity drop what is in its active hand, or another item that it carries",
  changesWorld: true,
  run(args, { world }) {
    const carrier = args.entity(0);
    const carried = world.use(Carried);
    const label = world.label(carrier);
    const item = args.words.length > 1 ? args.entity(1) : world.use(Hands).activeItem(carrier);
    if (!item) throw new CommandError(`${label} has nothing in its active hand`);
    if (carried.carrierOf(item) !== carrier) throw new CommandError(`${label} does not carry ${world.label(item)}`);
    carried.drop(item, "chosen");
    return {
      text: `${label} dropped ${world.label(item)}`,
      data: { id: world.serial[carrier], item: world.serial[item] },
    };
  },
};
