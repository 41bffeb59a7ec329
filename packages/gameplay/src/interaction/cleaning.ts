import { defineQuery } from "@populace/behavior";
import { columnComponent, defineComponent, type Feature, inspecting } from "@populace/content";
import { Component, defineSystem, type StoresOf } from "@populace/core";
import { z } from "zod";
import { cleanedEvent } from "../events.js";
import { seconds } from "../fields.js";
import { Hands } from "../items/hands.js";
import { Interactions, type Use } from "./interaction.js";

class Puddles extends Component {
  readonly savedAs = "puddles";
  readonly volume: Float64Array = this.floats("volume");
}

/** The puddles that dry by themselves. */
class Drying extends Component {
  readonly savedAs = "drying";
  readonly dryAt: Float64Array = this.floats("dryAt");
}

const dryingSystem = defineSystem({
  name: "drying",
  phase: "rules",
  writes: { drying: Drying },
  update({ drying }, world) {
    for (const puddle of drying.members()) if (world.tick >= drying.dryAt[puddle]) world.destroy(puddle);
  },
});

class Absorbents extends Component {
  readonly savedAs = "absorbents";
  readonly pickupAmount: Float64Array = this.floats("pickupAmount");
}

const uses = { puddles: Puddles, drying: Drying, absorbents: Absorbents, hands: Hands };

function mopping({ puddles: { has, volume }, absorbents, hands }: StoresOf<typeof uses>): Use {
  return {
    name: "mop",
    suits: (_, target) => has[target] === 1,
    perform(npc, puddle) {
      const { world, eid } = npc;
      const amount = absorbents.pickupAmount[hands.toolOf(eid, absorbents)];
      if (amount === 0) return npc.fail("noMop", "give it an Absorbent component, or an item with one to hold");
      volume[puddle] = Math.max(0, volume[puddle] - amount);
      world.events.emit(cleanedEvent, eid, { target: world.serial[puddle], left: volume[puddle] });
      if (volume[puddle] === 0) world.destroy(puddle);
      return "done";
    },
  };
}

const puddle = defineComponent({
  name: "Puddle",
  summary: "A spill, which is removed once its `volume` has been mopped up.",
  fields: {
    volume: z.number().min(0).default(20),
    driesAfter: seconds.optional().describe("Seconds after which it is removed, mopped or not. Without it, it stays."),
  },
  uses,
  add(world, entity, { volume, driesAfter, puddles, drying }) {
    puddles.add(entity);
    puddles.volume[entity] = volume;
    if (driesAfter === undefined) return;
    drying.add(entity);
    drying.dryAt[entity] = world.tick + world.ticks(driesAfter);
  },
});

const absorbent = columnComponent(Absorbents, {
  name: "Absorbent",
  summary:
    "Takes `pickupAmount` from a puddle at each use: as part of an NPC, or as an `Item` in its active hand. It never fills.",
  fields: { pickupAmount: z.number().min(0).default(10) },
});

const puddleFilter = defineQuery({
  name: "PuddleFilter",
  summary: "Keeps the candidates that are puddles and will not dry by themselves.",
  uses,
  isFilter: true,
  apply({ puddles, drying }, _npc, candidates) {
    let kept = 0;
    for (const candidate of candidates)
      if (puddles.has[candidate] && !drying.has[candidate]) candidates[kept++] = candidate;
    candidates.length = kept;
  },
});

export const cleaningFeature: Feature = {
  name: "cleaning",
  stores: [Puddles, Drying, Absorbents],
  components: [puddle, absorbent],
  tags: [puddleFilter],
  systems: [dryingSystem],
  setUp: (world) => world.use(Interactions).offer(mopping(world.stores.named(uses))),
  inspect: inspecting(Puddles, ({ world, volume }, entity) => ({
    puddle: { volume: volume[entity], dries: world.use(Drying).has[entity] === 1 },
  })),
};
