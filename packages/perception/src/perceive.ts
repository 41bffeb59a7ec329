import { Attention, Detail, defineSystem, SpatialIndex, Vitals } from "@populace/core";
import { Perception } from "./perception.js";
import { SENSE_SECONDS, Senses } from "./senses.js";
import { Emitters } from "./sound-sources.js";
export const perceiveSystem = defineSystem({
  name: "perceive",
  phase: "senses",
  reads: { vitals: Vitals },
  writes: { senses: Senses, attention: Attention, index: SpatialIndex, emitters: Emitters, perception: Perception },
  update({ senses, attention, vitals, index, emitters, perception }, world) {
    emitters.emit();
    if (senses.count === 0) return;
    const period = world.ticks(SENSE_SECONDS);
    for (const entity of index.awake()) {
      if (!senses.has[entity] || senses.driven[entity] || !world.isDue(entity, period)) continue;
      if (vitals.canAct(entity) && attention.detail[entity] !== Detail.Asleep) perception.senseAll(entity);
    }
  },
});
