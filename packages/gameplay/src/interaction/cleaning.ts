import { defineQuery } from "@populace/behavior";
import { defineComponent, type Feature } from "@populace/content";
import { Component, defineSystem } from "@populace/core";
import { z } from "zod";
import { seconds } from "../durations.js";
import { cleanedEvent } from "../events.js";
import { Hands } from "../items/hands.js";
import { Interactions, type Use } from "./interaction.js";

class Puddles extends Component {
  readonly savedAs = "puddles";
  readonly volume: Float64Array = this.floats("volume");
}

/** The puddles that go by themselves. */
class Drying extends Component {
  readonly savedAs = "drying";
  readonly dryAt: Float64Array = this.floats("dryAt");

  run(): void {
    const { world } = this;
    const members = this.members();
    for (let i = 0; i < members.length; i++) if (world.tick >= this.dryAt[members[i]]) world.destroy(members[i]);
  }
}

class Absorbents extends Component {
  readonly savedAs = "absorbents";
  readonly pickupAmount: Float64Array = this.floats("pickupAmount");
}

const mopping: Use = {
  name: "mop",
  suits: ({ world }, target) => world.use(Puddles).has[target] === 1,
  perform(npc, puddle) {
    const { world, eid } = npc;
    const { volume } = world.use(Puddles);
    const absorbents = world.use(Absorbents);
    const amount = absorbents.pickupAmount[world.use(Hands).toolOf(eid, absorbents)];
    if (amount === 0) return npc.fail("noMop", "give it an Absorbent component, or an item with one to hold");
    volume[puddle] = Math.max(0, volume[puddle] - amount);
    world.events.emit(cleanedEvent, eid, { target: world.serial[puddle], left: volume[puddle] });
    if (volume[puddle] === 0) world.destroy(puddle);
    return "done";
  },
};

const puddle = defineComponent({
  name: "Puddle",
  summary: "A spill, which is removed once its `volume` has been mopped up.",
  fields: {
    volume: z.number().min(0).default(20),
    driesAfter: seconds.optional().describe("Seconds after which it is removed, mopped or not. Without it, it stays."),
  },
  add(world, entity, { volume, driesAfter }) {
    const [puddles, drying] = [world.use(Puddles), world.use(Drying)];
    puddles.add(entity);
    puddles.volume[entity] = volume;
    if (driesAfter === undefined) return;
    drying.add(entity);
    drying.dryAt[entity] = world.tick + world.ticks(driesAfter);
  },
});

const absorbent = defineComponent({
  name: "Absorbent",
  summary:
    "Takes `pickupAmount` from a puddle at each use: as part of an NPC, or as an `Item` in its active hand. It never fills.",
  fields: { pickupAmount: z.number().min(0).default(10) },
  add(world, entity, { pickupAmount }) {
    const absorbents = world.use(Absorbents);
    absorbents.add(entity);
    absorbents.pickupAmount[entity] = pickupAmount;
  },
  update(world, entity, { pickupAmount }) {
    world.use(Absorbents).pickupAmount[entity] = pickupAmount;
  },
});

const puddleFilter = defineQuery({
  name: "PuddleFilter",
  summary: "Keeps the candidates that are puddles and will not dry by themselves.",
  uses: { puddlesStore: Puddles, dryingStore: Drying },
  isFilter: true,
  apply({ puddlesStore, dryingStore }, _npc, candidates) {
    const [puddles, drying] = [puddlesStore, dryingStore];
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
  systems: [
    defineSystem({ name: "drying", phase: "rules", writes: { drying: Drying }, update: ({ drying }) => drying.run() }),
  ],
  setUp: (world) => world.use(Interactions).offer(mopping),
  inspect(world, entity) {
    const { has, volume } = world.use(Puddles);
    return has[entity] ? { puddle: { volume: volume[entity], dries: world.use(Drying).has[entity] === 1 } } : undefined;
  },
};
