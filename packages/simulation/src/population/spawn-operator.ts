import { defineOperator } from "@populace/behavior";
import { reference } from "@populace/content";
import { Terrain } from "@populace/navigation";
import { Spawner } from "./spawner.js";

export const spawnOperator = defineOperator({
  name: "SpawnOperator",
  summary: "Makes an entity where the NPC stands, such as what it leaves behind. In a full world it does nothing.",
  fields: { proto: reference("entity") },
  start({ proto }, { world, entity, transforms }) {
    const spawner = world.use(Spawner);
    const grid = world.use(Terrain).grids[transforms.grid[entity]];
    if (!grid || world.population === world.capacity) return;
    const made = spawner.spawn(spawner.prototype(proto.id), transforms.x[entity], transforms.y[entity], {}, grid);
    world.events.emit("spawned", made, { proto: proto.id });
  },
});
