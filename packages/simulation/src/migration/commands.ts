import { defineCommand, field } from "@populace/content";
import { type Command, CommandError } from "@populace/core";
import { spawnedEvent } from "@populace/gameplay";
import { emigratedEvent, immigratedEvent } from "../events.js";
import { Spawner } from "../population/spawner.js";
import { Exits } from "./exits.js";
import { destroyWithLoad, pack, parseJson, takeIn } from "./migrants.js";

const LONGEST_MIGRANT = 1 << 20;

const emigrate = defineCommand({
  name: "emigrate",
  summary: "Removes an NPC with all that it carries, and replies with it as data. A cluster does this at a portal",
  fields: { entity: field.eid(), world: field.text({ optional: true }) },
  run({ entity, world: destination = null }, { world }) {
    const label = world.label(entity);
    if (!world.use(Exits).mayLeave(entity))
      throw new CommandError(
        `${label} cannot leave: it must have a body, be on its feet, and be no player's or host's`,
      );
    world.events.emit(emigratedEvent, entity, { world: destination });
    const migrant = pack(world, entity);
    destroyWithLoad(world, entity);
    return { text: `${label} has left`, data: { migrant } };
  },
});

const immigrate = defineCommand({
  name: "immigrate",
  summary: "Brings in an NPC that `emigrate` took from a world",
  fields: {
    x: field.number(),
    y: field.number(),
    z: field.height(),
    migrant: field.text(),
    world: field.text({ optional: true }),
  },
  longestLine: LONGEST_MIGRANT,
  run({ x, y, z, migrant, world: source = null }, { world }) {
    const given = parseJson(migrant, "MIGRANT must be the JSON that `emigrate` gave");
    const entity = takeIn(world, given, world.use(Spawner).floorAt(x, y, z));
    const id = world.serial[entity];
    world.events.emit(spawnedEvent, entity, { proto: world.prototypes[entity] });
    world.events.emit(immigratedEvent, entity, { world: source });
    return {
      text: `${world.label(entity)} has come, with id ${id}`,
      data: { id, name: world.names[entity] ?? null },
    };
  },
});

/** The two halves of a crossing. They are commands, so that a recording of either world has its half. */
export const migrationCommands: readonly Command[] = [emigrate, immigrate];
