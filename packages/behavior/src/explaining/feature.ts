import type { Feature } from "@populace/content";
import { type Command, defineSystem, table } from "@populace/core";
import { Flags } from "./flags.js";
import { Journal } from "./journal.js";

const MOST_LISTED = 200;

const flagsCommand: Command = {
  name: "flags",
  parameters: "",
  summary: "Lists the NPCs whose plans flap, whose tasks keep failing, or that make no progress",
  changesWorld: false,
  role: "viewer",
  run(_args, { world }) {
    const flagged = Array.from(world.entities()).flatMap((entity) =>
      world
        .use(Flags)
        .of(entity)
        .map((report) => ({ id: world.serial[entity], label: world.label(entity), ...report })),
    );
    const listed = flagged.slice(0, MOST_LISTED);
    const more = flagged.length - listed.length;
    const text = table(listed.map(({ label, flag, message }) => [label, flag, message])) || "no one is flagged";
    return { text: more > 0 ? `${text}\n… and ${more} more` : text, data: { flagged: listed, more } };
  },
};

export const flagsFeature: Feature = {
  name: "flags",
  stores: [Journal, Flags],
  systems: [
    defineSystem({ name: "flags", phase: "rules", writes: { flags: Flags }, update: ({ flags }) => flags.run() }),
  ],
  commands: [flagsCommand],
};
