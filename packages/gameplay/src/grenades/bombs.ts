import { columnComponent } from "@populace/content";
import { Component } from "@populace/core";
import { z } from "zod";
import { metres, secondsUpToADay } from "../fields.js";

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

export const bombComponent = columnComponent(Bombs, {
  name: "Bomb",
  summary: "An `Item` that becomes a live grenade when `TossOperator` throws it.",
  implies: ["Item"],
  fields: {
    damage: z.number().min(0).default(60).describe("At the centre of the blast."),
    radius: metres.default(4).describe("Metres at which the damage has faded to nothing."),
    fuse: secondsUpToADay.default(2).describe("Seconds from the throw to the burst."),
  },
});

export const decoyComponent = columnComponent(Decoys, {
  name: "Decoy",
  summary: "An `Item` that makes a `Combat` sound, with no source, where it lands. It can be thrown again.",
  implies: ["Item"],
  fields: { loudness: metres.default(16).describe("Metres that the sound carries.") },
});
