import { type Command, Transforms } from "@populace/core";
import { spawnedEvent } from "@populace/gameplay";
import { Spawner } from "./spawner.js";

const spawn: Command = {
  name: "spawn",
  parameters: "PROTO X Y [NAME]",
  summary: "Makes an entity",
  changesWorld: true,
  completions: (world) => ({ PROTO: world.use(Spawner).content.entityIds() }),
  run(args, { world }) {
    const spawner = world.use(Spawner);
    const prototype = spawner.prototype(args.words[0]);
    const name: string | undefined = args.words[3];
    const entity = spawner.spawn(prototype, spawner.floorAt(args.number(1), args.number(2)), { name });
    const { x, y } = world.use(Transforms);
    const id = world.serial[entity];
    world.events.emit(spawnedEvent, entity, { proto: prototype.id });
    return {
      text: `spawned ${prototype.id} ${name === undefined ? "" : `"${name}" `}with id ${id}`,
      data: { id, name: name ?? null, proto: prototype.id, x: x[entity], y: y[entity] },
    };
  },
};

const despawn: Command = {
  name: "despawn",
  parameters: "ENTITY",
  summary: "Removes an entity",
  changesWorld: true,
  run(args, { world }) {
    const entity = args.entity(0);
    const result = { text: `removed ${world.label(entity)}`, data: { id: world.serial[entity] } };
    world.destroy(entity);
    return result;
  },
};

export const entityCommands: readonly Command[] = [spawn, despawn];
