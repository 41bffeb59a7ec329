import { type Feature, inspecting } from "@populace/content";
import { Enemies } from "./enemies.js";
import { perceiveSystem } from "./perceive.js";
import { Perception } from "./perception.js";
import { senseTags } from "./sense-tags.js";
import { Senses, sensesComponent } from "./senses.js";
import { Sight } from "./sight.js";
import { signalNames } from "./signals.js";
import { Emitters, emitterComponent, soundCommand } from "./sound-sources.js";
import { Sounds } from "./sounds.js";
import { senseViews } from "./views.js";

export const sensesFeature: Feature = {
  name: "senses",
  stores: [Senses, Emitters, Sounds, Sight, Enemies, Perception],
  components: [sensesComponent, emitterComponent],
  tags: senseTags,
  systems: [perceiveSystem],
  commands: [soundCommand],
  views: senseViews,
  inspect: inspecting(Senses, ({ signals }, entity) => ({ conditions: signalNames(signals[entity]) })),
};
