import { defineConsideration } from "@populace/behavior";
import { columnComponent } from "@populace/content";
import {
  Bodies,
  Component,
  Crossings,
  defineSystem,
  type Entity,
  Observers,
  SpatialIndex,
  Transforms,
  Vitals,
} from "@populace/core";
import { Fixtures } from "@populace/navigation";
import { droppedEvent } from "../events.js";
import { Litter } from "./litter.js";

/** The place of an item that is in no hand. Hands are numbered from 1. */
export const STOWED = 0;

/** `chosen` is by an operator or a command; `down` is because the holder is critical or dead. */
export type DropReason = "chosen" | "down" | "removed";

export class Items extends Component {
  readonly savedAs = "items";
  private readonly bodies = this.reads(Bodies);
  private readonly fixtures = this.reads(Fixtures);

  isPortable(entity: Entity): boolean {
    return this.has[entity] === 1 && !this.bodies.has[entity] && !this.fixtures.has[entity];
  }
}

/** Entities that have carried something. The items are a linked list, oldest first, which continues in `Carried.next`. */
export class Carriers extends Component {
  readonly savedAs = "carriers";
  readonly first = this.handles("first");
}

/**
 * Items in a hand or an inventory. Such an item has no `Transforms`, which keeps it out of every search and off the
 * wire. The position columns still say where its bearer is, for whoever asks about the item itself.
 *
 * The carrier is a column and not a bitECS relation, because bitECS makes a component for each carrier, and removing any
 * entity then takes time in proportion to their number.
 */
export class Carried extends Component {
  readonly savedAs = "carried";
  private readonly carriers = this.writes(Carriers);
  private readonly transforms = this.writes(Transforms);
  private readonly index = this.writes(SpatialIndex);
  private readonly litter = this.writes(Litter);
  private readonly crossings = this.reads(Crossings);
  private readonly observers = this.reads(Observers);

  /** The number of the hand that holds it, or `STOWED`. */
  readonly place: Uint8Array = this.bytes("place");
  /** 1 for an item in the active hand that takes up another hand too. */
  readonly wielded: Uint8Array = this.bytes("wielded");
  private readonly carrier = this.handles("carrier");
  private readonly next = this.handles("next");

  /** `NO_ENTITY` for what is not carried. */
  carrierOf(item: Entity): Entity {
    return this.world.resolve(this.carrier[item]);
  }

  /** The outermost carrier, which is on the map; or the entity itself if it is not carried. */
  bearerOf(entity: Entity): Entity {
    let bearer = entity;
    while (this.has[bearer]) bearer = this.carrierOf(bearer);
    return bearer;
  }

  /** The first item in that place, or `NO_ENTITY`. */
  itemIn(carrier: Entity, place: number): Entity {
    let item = this.firstOf(carrier);
    while (item && this.place[item] !== place) item = this.after(item);
    return item;
  }

  loadOf(carrier: Entity): Entity[] {
    const load: Entity[] = [];
    for (let item = this.firstOf(carrier); item; item = this.after(item)) load.push(item);
    return load;
  }

  /** Takes an item from wherever it is. The place must have room, and the item must not hold the carrier. */
  put(item: Entity, carrier: Entity, place: number): void {
    const { world } = this;
    if (this.isWithPlayer(item) || this.isWithPlayer(carrier)) this.litter.exempt(item);
    else this.litter.pickedUp(item);
    this.remove(item);
    this.index.wake(item);
    this.transforms.remove(item);
    this.add(item);
    this.carriers.add(carrier);
    const last = this.loadOf(carrier).at(-1);
    if (last) this.next[last] = world.handle(item);
    else this.carriers.first[carrier] = world.handle(item);
    this.carrier[item] = world.handle(carrier);
    this.place[item] = place;
    this.follow(item);
  }

  /** Leaves it at its bearer's feet. */
  drop(item: Entity, reason: DropReason): void {
    const carrier = this.carrierOf(item);
    this.letGo(item, reason);
    this.world.events.emit(droppedEvent, carrier, { target: this.world.serial[item], reason });
  }

  /** As `drop`, for a caller that has an event of its own. */
  letGo(item: Entity, reason: DropReason = "chosen"): void {
    if (reason === "chosen" && this.isWithPlayer(item)) this.litter.exempt(item);
    else this.litter.dropped(item);
    this.follow(item);
    this.remove(item);
    this.transforms.add(item);
  }

  override restored(): void {
    for (const item of this.members()) this.follow(item);
  }

  override forget(entity: Entity): void {
    if (this.carriers.has[entity]) for (const item of this.loadOf(entity)) this.drop(item, "removed");
    super.forget(entity);
  }

  protected override removed(item: Entity): void {
    const carrier = this.carrierOf(item);
    const before = this.loadOf(carrier).find((other) => this.after(other) === item);
    if (before) this.next[before] = this.next[item];
    else this.carriers.first[carrier] = this.next[item];
  }

  /** With `after`, walks a load without making an array. Both give `NO_ENTITY` at the end. */
  firstOf(carrier: Entity): Entity {
    return this.world.resolve(this.carriers.first[carrier]);
  }

  after(item: Entity): Entity {
    return this.world.resolve(this.next[item]);
  }

  /** A body that a player steers is always an observer. */
  private isWithPlayer(entity: Entity): boolean {
    return this.observers.has[this.bearerOf(entity)] === 1;
  }

  /** Copies the position of its bearer. What is let go of on a link comes down where its bearer would. */
  follow(item: Entity): void {
    const { x, y, surface } = this.transforms;
    const bearer = this.bearerOf(item);
    if (this.crossings.has[bearer]) {
      const landing = this.crossings.footingOf(bearer);
      this.transforms.move(item, landing.x, landing.y, landing.z, landing.surface);
    } else this.transforms.move(item, x[bearer], y[bearer], this.transforms.z[bearer], surface[bearer]);
  }
}

/** Moves items with their bearers, and drops what is in the hands of one that goes down. */
export const carrySystem = defineSystem({
  name: "carry",
  phase: "rules",
  reads: { vitals: Vitals },
  writes: { carried: Carried },
  update({ vitals, carried }) {
    for (const item of carried.members()) {
      if (carried.place[item] !== STOWED && !vitals.canAct(carried.carrierOf(item))) carried.drop(item, "down");
      else carried.follow(item);
    }
  },
});

export const itemComponent = columnComponent(Items, {
  name: "Item",
  summary: "Can be picked up and carried, unless it also has a `Body` or a `Fixture`.",
  fields: {},
});

export const targetAccessibleCon = defineConsideration({
  name: "TargetAccessibleCon",
  summary: "0 if someone else carries the target, else 1. It does not look for a path.",
  uses: { carried: Carried },
  score: ({ carried }, { eid, candidate }) => +(carried.has[candidate] === 0 || carried.bearerOf(candidate) === eid),
});
