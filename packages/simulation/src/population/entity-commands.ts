import { defineCommand, field } from "@populace/content";
import { type Command, Transforms } from "@populace/core";
import { spawnedEvent } from "@populace/gameplay";
import { Spawner } from "./spawner.js";

const spawn = defineCommand({
  name: "spawn",
  summary: "Makes an entity",
  fields: {
    proto: field.text(),
    x: field.number(),
    y: field.number(),
    z: field.height(),
    name: field.text({ optional: true }),
  },
  completions: (world) => ({ PROTO: world.use(Spawner).spawnableIds() }),
  uses: { spawner: Spawner, transforms: Transforms },
  run({ proto, name, spawner, transforms, ...at }, { world }) {
    const prototype = spawner.prototype(proto);
    const entity = spawner.spawn(prototype, spawner.floorAt(at.x, at.y, at.z), { name });
    const { x, y, z } = transforms;
    const id = world.serial[entity];
    world.events.emit(spawnedEvent, entity, { proto: prototype.id });
    return {
      text: `spawned ${prototype.id} ${name === undefined ? "" : `"${name}" `}with id ${id}`,
      data: { id, name: name ?? null, proto: prototype.id, x: x[entity], y: y[entity], z: z[entity] },
    };
  },
});

const despawn = defineCommand({
  name: "despawn",
  summary: "Removes an entity",
  fields: { entity: field.eid() },
  run({ entity }, { world }) {
    const result = { text: `removed ${world.label(entity)}`, data: { id: world.serial[entity] } };
    world.destroy(entity);
    return result;
  },
});

export const entityCommands: readonly Command[] = [spawn, despawn];
