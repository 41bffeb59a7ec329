import { defineComponent, type Feature } from "@populace/content";
import {
  asIs,
  Bodies,
  type Command,
  CommandError,
  Component,
  clamp,
  defineSystem,
  type Entity,
  NO_ENTITY,
  SpatialIndex,
  Vitals,
  type World,
} from "@populace/core";
import { Collider, Fixtures, Surfaces } from "@populace/navigation";
import { z } from "zod";
import { Noises } from "../combat/noises.js";
import { lockedEvent, openedEvent, shutEvent, unlockedEvent } from "../events.js";

/** A door waits for anyone nearer than this to its leaf. */
const SAFETY_METRES = 0.3;
const RECHECK_SECONDS = 0.5;
const MOST_PRY_SECONDS = 100;

export const lockName = z.string().min(1);

/** Doors open at once for whoever may open them, and shut by themselves when the doorway is clear. */
export class Doors extends Component {
  readonly savedAs = "doors";
  /** 0 for a door that stays open. */
  readonly closeAfter: Float64Array = this.floats("closeAfter");
  readonly loudness: Float64Array = this.floats("loudness");
  /** The name of the lock, for a door that a key works. */
  readonly lock: (string | undefined)[] = this.objects("lock", asIs<string>());
  /** The tick at which it next tries to shut, or 0. */
  private readonly closesAt = this.integers("closesAt");

  private readonly fixtures = this.writes(Fixtures);
  private readonly noises = this.writes(Noises);
  private readonly bodies = this.reads(Bodies);
  private readonly spatialIndex = this.reads(SpatialIndex);
  private readonly vitals = this.reads(Vitals);
  private readonly collider = this.reads(Collider);

  open(door: Entity, by: Entity, stayOpen = false): void {
    const { world } = this;
    const seconds = stayOpen ? 0 : this.closeAfter[door];
    this.closesAt[door] = seconds > 0 ? world.tick + world.ticks(seconds) : 0;
    if (!this.fixtures.isSolid(door)) return;
    this.fixtures.change(door, { door: "open" });
    world.events.emit(openedEvent, door, { by: world.serial[by] || null });
    this.noises.clatter(door, this.loudness[door], by);
  }

  shut(door: Entity): void {
    this.closesAt[door] = 0;
    if (this.fixtures.isSolid(door)) return;
    this.fixtures.change(door, { door: "shut" });
    this.world.events.emit(shutEvent, door);
  }

  setLocked(door: Entity, locked: boolean, by: Entity): void {
    if (this.fixtures.barrier[door].locked === locked) return;
    this.fixtures.change(door, { locked });
    this.world.events.emit(locked ? lockedEvent : unlockedEvent, door, { by: this.world.serial[by] || null });
  }

  run(): void {
    const { world, closesAt } = this;
    const members = this.members();
    for (let i = 0; i < members.length; i++) {
      const door = members[i];
      if (closesAt[door] === 0 || world.tick < closesAt[door]) continue;
      if (this.isClear(door)) this.shut(door);
      else closesAt[door] = world.tick + world.ticks(RECHECK_SECONDS);
    }
  }

  /** Whoever shuts it by hand need only be out of the doorway. */
  isClear(door: Entity, shutter: Entity = NO_ENTITY): boolean {
    for (let i = this.spatialIndex.around(door, this.bodies.largestRadius + 2) - 1; i >= 0; i--) {
      const other = this.spatialIndex.entity[this.spatialIndex.found[i]];
      if (!this.bodies.has[other] || !this.vitals.canAct(other)) continue;
      if (this.collider.gapTo(other, door) < (other === shutter ? 0 : SAFETY_METRES)) return false;
    }
    return true;
  }
}

const doorComponent = defineComponent({
  name: "Door",
  summary:
    "A fixture that opens: for anyone, for one of the `access` tags, or if `locked` only by prying or with its key.",
  implies: ["Fixture"],
  fields: {
    access: z.array(z.string()).default([]),
    locked: z.boolean().default(false),
    lock: lockName
      .optional()
      .describe("A `DoorKey` that `opens` this locks and unlocks it. It starts locked only if `locked`."),
    pryTime: z.number().default(2).describe("Seconds, of which at most 100 count. At 0 or less it cannot be pried."),
    closeAfter: z.number().min(0).max(86_400).default(5).describe("Seconds. At 0 it stays open."),
    loudness: z.number().min(0).max(500).default(6).describe("Metres that the sound of its opening carries."),
  },
  add(world, entity, { closeAfter, pryTime, loudness, lock, ...options }) {
    const doors = world.use(Doors);
    world.use(Fixtures).makeDoor(entity, { ...options, pryTime: clamp(pryTime, 0, MOST_PRY_SECONDS) });
    doors.add(entity);
    doors.closeAfter[entity] = closeAfter;
    doors.loudness[entity] = loudness;
    doors.lock[entity] = lock;
  },
});

/** The doors on the tile that holds a point. Throws if there are none. */
export function doorsAt(world: World, x: number, y: number, isKnown = (_: Entity): boolean => true): Entity[] {
  const surfaces = world.use(Surfaces);
  const place = surfaces.locate(x, y);
  const anchored = surfaces.of(place)?.fixturesAt(place) ?? [];
  const found = anchored.filter((entity) => world.use(Doors).has[entity] && isKnown(entity));
  if (found.length === 0) throw new CommandError(`there is no door at (${x}, ${y})`);
  return found;
}

const ACTIONS = ["open", "shut", "lock", "unlock"];

const doorCommand: Command = {
  name: "door",
  parameters: "X Y open|shut|lock|unlock",
  summary: "Opens (and holds open), shuts, locks or unlocks the doors on a tile",
  changesWorld: true,
  run(args, { world }) {
    const [x, y, action] = [args.number(0), args.number(1), args.words[2]];
    if (!ACTIONS.includes(action)) throw CommandError.unknown("door action", action, ACTIONS);
    const doors = world.use(Doors);
    const found = doorsAt(world, x, y);
    world.use(Noises).prepareBetweenTicks();
    for (const door of found) {
      if (action === "open") doors.open(door, NO_ENTITY, true);
      else if (action === "shut") doors.shut(door);
      else doors.setLocked(door, action === "lock", NO_ENTITY);
    }
    return {
      text: `${action}: ${found.map((door) => world.label(door)).join(", ")}`,
      data: { doors: found.map((door) => world.serial[door]) },
    };
  },
};

export const doorsFeature: Feature = {
  name: "doors",
  stores: [Doors],
  components: [doorComponent],
  systems: [
    defineSystem({ name: "doors", phase: "rules", writes: { doors: Doors }, update: ({ doors }) => doors.run() }),
  ],
  commands: [doorCommand],
};
