import { defineOperator, Problems } from "@populace/behavior";
import { reference } from "@populace/content";
import { CommandError } from "@populace/core";
import { Litter, spawnedEvent, whyNotPortable } from "@populace/gameplay";
import { Terrain } from "@populace/navigation";
import { dropSecondsOf, Spawner } from "./spawner.js";

export const spawnOperator = defineOperator({
  name: "SpawnOperator",
  summary: "Makes an entity where the NPC stands, such as what it leaves behind. In a full world it only warns.",
  fields: { proto: reference("entity") },
  uses: { spawner: Spawner, terrain: Terrain, litter: Litter, problems: Problems },
  start({ proto, spawner, terrain, litter, problems }, { world, eid, transforms }) {
    const grid = terrain.grids[transforms.grid[eid]];
    if (!grid) return;
    const [prototype, maker] = [spawner.prototype(proto.id), spawner.prototype(world.prototypes[eid])];
    try {
      const made = spawner.spawn(prototype, transforms.x[eid], transforms.y[eid], {}, grid);
      if (!whyNotPortable(prototype)) litter.markSpare(made, dropSecondsOf(maker));
      world.events.emit(spawnedEvent, made, { proto: proto.id });
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      const message = `${world.label(eid)} could not make its ${proto.id}`;
      problems.report({ severity: "warning", at: proto.at, message, hint: error.message });
    }
  },
});
