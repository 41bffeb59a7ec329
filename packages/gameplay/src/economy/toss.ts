import { defineComponent } from "@populace/content";
import { Component, type Entity, type Place, type World } from "@populace/core";
import { z } from "zod";
import { threwEvent } from "../events.js";
import { HAND_SPEED } from "../grenades/grenades.js";
import { Missiles } from "../grenades/missiles.js";
import { Carried } from "../items/items.js";
import { Goods } from "./goods.js";

export const TOSS_METRES = 12;
/** A bomb warns of itself this much further than it hurts, for so long before it bursts. */
const DANGER_SHARE = 1.6;
const DANGER_SECONDS = 1.5;
const BLAST_LOUDNESS_METRES = 32;

export class Bombs extends Component {
  readonly savedAs = "bombs";
  readonly damage: Float64Array = this.floats("damage");
  readonly radius: Float64Array = this.floats("radius");
  readonly fuse: Float64Array = this.floats("fuse");
}

export class Decoys extends Component {
  readonly savedAs = "decoys";
  readonly loudness: Float64Array = this.floats("loudness");
}

/** Throws an item that the thrower carries. A bomb is used up, and a live grenade flies in its place. */
export function toss(world: World, thrower: Entity, item: Entity, aim: Place): void {
  const missiles = world.use(Missiles);
  const { has: isBomb, damage, radius, fuse } = world.use(Bombs);
  world.events.emit(threwEvent, thrower, { x: aim.x, y: aim.y, item: world.prototypes[item] });
  if (isBomb[item]) {
    missiles.throwGrenade(thrower, aim, {
      damage: damage[item],
      radius: radius[item],
      fuse: fuse[item],
      speed: HAND_SPEED,
      onContact: false,
      dangerRadius: radius[item] * DANGER_SHARE,
      dangerSeconds: DANGER_SECONDS,
      loudness: BLAST_LOUDNESS_METRES,
    });
    world.use(Goods).useUp(item);
  } else {
    world.use(Carried).letGo(item);
    missiles.throwItem(thrower, item, missiles.landingPlace(thrower, aim), world.use(Decoys).loudness[item]);
  }
}

function fitBomb(world: World, item: Entity, given: { damage: number; radius: number; fuse: number }): void {
  const bombs = world.use(Bombs);
  bombs.add(item);
  bombs.damage[item] = given.damage;
  bombs.radius[item] = given.radius;
  bombs.fuse[item] = given.fuse;
}

function fitDecoy(world: World, item: Entity, { loudness }: { loudness: number }): void {
  const decoys = world.use(Decoys);
  decoys.add(item);
  decoys.loudness[item] = loudness;
}

const metres = z.number().min(0).max(500);

export const bombComponent = defineComponent({
  name: "Bomb",
  summary: "An `Item` that becomes a live grenade when `TossOperator` throws it.",
  implies: ["Item"],
  fields: {
    damage: z.number().min(0).default(60).describe("At the centre of the blast."),
    radius: metres.default(4).describe("Metres at which the damage has faded to nothing."),
    fuse: z.number().min(0).max(86_400).default(2).describe("Seconds from the throw to the burst."),
  },
  add: fitBomb,
  update: fitBomb,
});

export const decoyComponent = defineComponent({
  name: "Decoy",
  summary: "An `Item` that makes a `Combat` sound, with no source, where it lands. It can be thrown again.",
  implies: ["Item"],
  fields: { loudness: metres.default(16).describe("Metres that the sound carries.") },
  add: fitDecoy,
  update: fitDecoy,
});
