import type { Feature } from "@populace/content";
import { type Command, CommandError } from "@populace/core";
import { spawnedEvent } from "@populace/gameplay";
import { emigratedEvent, immigratedEvent } from "../events.js";
import { Spawner } from "../population/spawner.js";
import { Exits } from "./exits.js";
import { sendOff, takeIn } from "./migrants.js";

const LONGEST_MIGRANT = 1 << 20;

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new CommandError("MIGRANT must be the JSON that `emigrate` gave");
  }
}

/** The two halves of a crossing. They are commands, so that a recording of either world has its half. */
export function migrationCommands(features: readonly Feature[]): Command[] {
  const codecs = features.flatMap((feature) => feature.migrationCodecs ?? []);
  const emigrate: Command = {
    name: "emigrate",
    parameters: "ENTITY [WORLD]",
    summary: "Removes an NPC with all that it carries, and replies with it as data. A cluster does this at a portal",
    changesWorld: true,
    run(args, { world }) {
      const entity = args.entity(0);
      const label = world.label(entity);
      if (!world.use(Exits).mayLeave(entity))
        throw new CommandError(
          `${label} cannot leave: it must have a body, be on its feet, and be no player's or host's`,
        );
      world.events.emit(emigratedEvent, entity, { world: args.words[1] ?? null });
      return { text: `${label} has left`, data: { migrant: sendOff(world, entity, codecs) } };
    },
  };
  const immigrate: Command = {
    name: "immigrate",
    parameters: "X Y MIGRANT [WORLD]",
    summary: "Brings in an NPC that `emigrate` took from a world",
    changesWorld: true,
    longestLine: LONGEST_MIGRANT,
    run(args, { world }) {
      const entity = takeIn(
        world,
        parse(args.words[2]),
        world.use(Spawner).floorAt(args.number(0), args.number(1)),
        codecs,
      );
      const id = world.serial[entity];
      world.events.emit(spawnedEvent, entity, { proto: world.prototypes[entity] });
      world.events.emit(immigratedEvent, entity, { world: args.words[3] ?? null });
      return {
        text: `${world.label(entity)} has come, with id ${id}`,
        data: { id, name: world.names[entity] ?? null },
      };
    },
  };
  return [emigrate, immigrate];
}
