import { columnComponent, defineCommand, type Feature, field } from "@populace/content";
import {
  asIs,
  Bodies,
  CommandError,
  Component,
  clamp,
  defineSystem,
  type Entity,
  NO_ENTITY,
  pointText,
  SpatialIndex,
  SpawnOrder,
  Vitals,
} from "@populace/core";
import { Collider, Fixtures, Surfaces } from "@populace/navigation";
import { z } from "zod";
import { Noises } from "../combat/noises.js";
import { lockedEvent, openedEvent, shutEvent, unlockedEvent } from "../events.js";
import { lockName, metres, secondsUpToADay } from "../fields.js";

/** A door does not shut while anyone is nearer to it than this. */
const SAFETY_METRES = 0.3;
const RECHECK_SECONDS = 0.5;
const MAX_PRY_SECONDS = 100;

/** Doors open at once for whoever may open them, and shut by themselves when the doorway is clear. */
export class Doors extends Component {
  readonly savedAs = "doors";
  readonly fixtures = this.writes(Fixtures);
  private readonly noises = this.writes(Noises);
  private readonly bodies = this.reads(Bodies);
  private readonly spatialIndex = this.reads(SpatialIndex);
  private readonly vitals = this.reads(Vitals);
  private readonly collider = this.reads(Collider);
  private readonly surfaces = this.reads(Surfaces);

  /** 0 for a door that stays open. */
  readonly closeAfter: Float64Array = this.floats("closeAfter");
  readonly loudness: Float64Array = this.floats("loudness");
  /** The name of the lock, for a door that a key works. */
  readonly lock: (string | undefined)[] = this.objects("lock", asIs<string>());
  /** The tick at which it next tries to shut, or 0. */
  readonly closesAt: Int32Array = this.integers("closesAt");
  /** The doors whose `closesAt` is set, so that the shut ones cost a tick nothing. */
  private readonly closing = new SpawnOrder(this.world.serial);

  open(door: Entity, by: Entity, stayOpen = false): void {
    const { world } = this;
    const seconds = stayOpen ? 0 : this.closeAfter[door];
    this.closeAt(door, seconds > 0 ? world.tick + world.ticks(seconds) : 0);
    if (!this.fixtures.isSolid(door)) return;
    this.fixtures.change(door, { door: "open" });
    world.events.emit(openedEvent, door, { by: world.serial[by] || null });
    this.noises.clatter(door, this.loudness[door], by);
  }

  shut(door: Entity): void {
    this.closeAt(door, 0);
    if (this.fixtures.isSolid(door)) return;
    this.fixtures.change(door, { door: "shut" });
    this.world.events.emit(shutEvent, door);
  }

  setLocked(door: Entity, locked: boolean, by: Entity): void {
    if (this.fixtures.barrier[door].locked === locked) return;
    this.fixtures.change(door, { locked });
    this.world.events.emit(locked ? lockedEvent : unlockedEvent, door, { by: this.world.serial[by] || null });
  }

  /** The doors on the tile that holds a point. Throws if there are none. */
  at(x: number, y: number, z: number | undefined, isKnown = (_: Entity): boolean => true): Entity[] {
    const place = this.surfaces.locate(x, y, z);
    const found = this.surfaces
      .of(place)
      ?.fixturesAt(place)
      .filter((entity) => this.has[entity] && isKnown(entity));
    if (!found?.length) throw new CommandError(`there is no door at ${pointText(x, y, z)}`);
    return found;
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

  shutDue(): void {
    const { world, closesAt } = this;
    const closing = this.closing.entities();
    for (let i = 0; i < closing.length; i++) {
      const door = closing[i];
      if (closesAt[door] === 0 || world.tick < closesAt[door]) continue;
      if (this.isClear(door)) this.shut(door);
      else closesAt[door] = world.tick + world.ticks(RECHECK_SECONDS);
    }
  }

  override restored(): void {
    for (const door of this.members()) this.closeAt(door, this.closesAt[door]);
  }

  protected override removed(door: Entity): void {
    this.closeAt(door, 0);
  }

  private closeAt(door: Entity, tick: number): void {
    this.closesAt[door] = tick;
    this.closing.set(door, tick === 0 ? 0 : 1);
  }
}

const doorsSystem = defineSystem({
  name: "doors",
  phase: "rules",
  writes: { doors: Doors },
  update: ({ doors }) => doors.shutDue(),
});

const doorComponent = columnComponent(Doors, {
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
    closeAfter: secondsUpToADay.default(5).describe("Seconds. At 0 it stays open."),
    loudness: metres.default(6).describe("Metres that the sound of its opening carries."),
  },
  atSpawn: true,
  toColumns: ({ closeAfter, loudness, lock }) => ({ closeAfter, loudness, lock }),
  setState: ({ fixtures }, door, { access, locked, pryTime }) =>
    fixtures.makeDoor(door, { access, locked, pryTime: clamp(pryTime, 0, MAX_PRY_SECONDS) }),
});

const doorCommand = defineCommand({
  name: "door",
  summary: "Opens (and holds open), shuts, locks or unlocks the doors on a tile",
  fields: {
    x: field.number(),
    y: field.number(),
    z: field.height(),
    action: field.choice(["open", "shut", "lock", "unlock"]),
  },
  uses: { doors: Doors, noises: Noises },
  run({ x, y, z, action, doors, noises }, { world }) {
    const found = doors.at(x, y, z);
    noises.prepareBetweenTicks();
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
});

export const doorsFeature: Feature = {
  name: "doors",
  stores: [Doors],
  components: [doorComponent],
  systems: [doorsSystem],
  commands: [doorCommand],
};
