import type { Feature } from "@populace/content";
import { defineSystem } from "@populace/core";
import { Perception } from "./perception.js";
import { senseTags } from "./sense-tags.js";
import { Senses, sensesComponent } from "./senses.js";
import { signalNames } from "./signals.js";
import { Emitters, emitSounds, emitterComponent, soundCommand } from "./sound-sources.js";
import { senseViews } from "./views.js";

export const sensesFeature: Feature = {
  name: "senses",
  stores: [Senses, Emitters, Perception],
  components: [sensesComponent, emitterComponent],
  tags: senseTags,
  systems: [
    defineSystem({
      name: "perceive",
      phase: "senses",
      writes: { perception: Perception },
      update({ perception }, world) {
        emitSounds(world);
        perception.run();
      },
    }),
  ],
  commands: [soundCommand],
  views: senseViews,
  inspect(world, entity) {
    const senses = world.use(Senses);
    return senses.has[entity] ? { conditions: signalNames(senses.signals[entity]) } : undefined;
  },
};
