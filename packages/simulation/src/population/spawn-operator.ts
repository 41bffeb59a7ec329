import { defineOperator, Problems } from "@populace/behavior";
import { reference } from "@populace/content";
import { CommandError, NO_SURFACE } from "@populace/core";
import { Litter, spawnedEvent, whyNotPortable } from "@populace/gameplay";
import { dropSecondsOf, Spawner } from "./spawner.js";

export const spawnOperator = defineOperator({
  name: "SpawnOperator",
  summary: "Makes an entity where the NPC stands, such as what it leaves behind. In a full world it only warns.",
  fields: { proto: reference("entity") },
  uses: { spawner: Spawner, litter: Litter, problems: Problems },
  start({ proto, spawner, litter, problems }, { world, eid, transforms }) {
    if (transforms.surface[eid] === NO_SURFACE) return;
    const [prototype, maker] = [spawner.prototype(proto.id), spawner.prototype(world.prototypes[eid])];
    try {
      const made = spawner.spawn(prototype, transforms.placeOf(eid));
      if (!whyNotPortable(prototype)) litter.markSpare(made, dropSecondsOf(maker));
      world.events.emit(spawnedEvent, made, { proto: proto.id });
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      const message = `${world.label(eid)} could not make its ${proto.id}`;
      problems.report({ severity: "warning", at: proto.at, message, hint: error.message });
    }
  },
});
