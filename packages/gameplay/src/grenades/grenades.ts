import { columnComponent } from "@populace/content";
import { Component, type Entity } from "@populace/core";
import { z } from "zod";
import { metres, secondsUpToADay } from "../fields.js";

const UNLIMITED = -1;
export const HAND_SPEED = 12;
const LAUNCHER_SPEED = 25;

/** The grenades that a creature carries. */
export class Grenades extends Component {
  readonly savedAs = "grenades";
  /** Or `UNLIMITED`. */
  readonly left: Float64Array = this.floats("left");
  /** The least and the most seconds between two throws. */
  readonly cooldown: Float64Array = this.floats("cooldown");
  readonly maxCooldown: Float64Array = this.floats("maxCooldown");
  readonly damage: Float64Array = this.floats("damage");
  readonly radius: Float64Array = this.floats("radius");
  readonly fuse: Float64Array = this.floats("fuse");
  readonly speed: Float64Array = this.floats("speed");
  readonly launcher: Uint8Array = this.bytes("launcher");
  readonly dangerRadius: Float64Array = this.floats("dangerRadius");
  readonly dangerSeconds: Float64Array = this.floats("dangerSeconds");
  readonly loudness: Float64Array = this.floats("loudness");
  private readonly readyAt = this.floats("readyAt");

  hasOne(entity: Entity): boolean {
    return this.left[entity] !== 0;
  }

  /** Undefined if they never run out. */
  countOf(entity: Entity): number | undefined {
    return this.left[entity] === UNLIMITED ? undefined : this.left[entity];
  }

  secondsToWait(entity: Entity): number {
    return Math.max(0, this.readyAt[entity] - this.world.tick) / this.world.tickRate;
  }

  spend(entity: Entity): void {
    const { world } = this;
    const [least, most] = [this.cooldown[entity], this.maxCooldown[entity]];
    if (this.left[entity] > 0) this.left[entity]--;
    this.readyAt[entity] = world.tick + world.ticks(most > least ? world.random.between(entity, least, most) : least);
  }
}

export const grenadesComponent = columnComponent(Grenades, {
  name: "Grenades",
  summary:
    "Carries grenades, for `ThrowGrenadeOperator` and `DropGrenadeOperator`. A blast hurts friend, foe and fixture alike, but not through what stops a shot.",
  fields: {
    count: z.number().int().min(0).optional().describe("How many it starts with. Without this, they never run out."),
    cooldown: secondsUpToADay.default(6).describe("Seconds after a throw until `CanThrowPrecondition` allows another."),
    maxCooldown: secondsUpToADay.optional().describe("If above `cooldown`, each wait is drawn from between the two."),
    damage: z.number().min(0).default(100).describe("At the centre of the blast."),
    radius: metres.default(7.8).describe("Metres at which the damage has faded to nothing."),
    fuse: secondsUpToADay.default(3.5).describe("Seconds from the throw to the burst."),
    speed: z.number().min(1).max(1000).optional().describe("Metres a second. Unless given, 12, or 25 from a launcher."),
    launcher: z
      .boolean()
      .default(false)
      .describe("A launcher needs sight, leads its target, and its grenades burst on contact."),
    dangerRadius: metres.default(12.5).describe("Of the `Danger` sound at the place where one is about to burst."),
    dangerSeconds: secondsUpToADay.default(1).describe("How long before the burst that sound begins."),
    loudness: metres.default(32).describe("Metres that the `Combat` sound of the burst carries."),
  },
  toColumns: ({ count: _, maxCooldown = 0, speed, launcher, ...sameNames }) => ({
    ...sameNames,
    maxCooldown,
    speed: speed ?? (launcher ? LAUNCHER_SPEED : HAND_SPEED),
    launcher: +launcher,
  }),
  setState({ left }, entity, { count }, before) {
    if (!before || count !== before.count) left[entity] = count ?? UNLIMITED;
  },
});
