import { defineOperator, Problems } from "@populace/behavior";
import { reference } from "@populace/content";
import { CommandError } from "@populace/core";
import { Litter, whyNotPortable } from "@populace/gameplay";
import { Terrain } from "@populace/navigation";
import { dropSecondsOf, Spawner } from "./spawner.js";

export const spawnOperator = defineOperator({
  name: "SpawnOperator",
  summary: "Makes an entity where the NPC stands, such as what it leaves behind. In a full world it only warns.",
  fields: { proto: reference("entity") },
  start({ proto }, { world, entity, transforms }) {
    const spawner = world.use(Spawner);
    const grid = world.use(Terrain).grids[transforms.grid[entity]];
    if (!grid) return;
    const [prototype, maker] = [spawner.prototype(proto.id), spawner.prototype(world.prototypes[entity])];
    try {
      const made = spawner.spawn(prototype, transforms.x[entity], transforms.y[entity], {}, grid);
      if (!whyNotPortable(prototype)) world.use(Litter).markSpare(made, dropSecondsOf(maker));
      world.events.emit("spawned", made, { proto: proto.id });
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      const message = `${world.label(entity)} could not make its ${proto.id}`;
      world.use(Problems).report({ severity: "warning", at: proto.at, message, hint: error.message });
    }
  },
});
