import { defineCommand, type Feature } from "@populace/content";
import { type Command, defineSystem, table } from "@populace/core";
import { Flags } from "../explaining/flags.js";
import { Journal } from "../explaining/journal.js";
import { Brains } from "./brains.js";

const MAX_LISTED = 200;

const flagsCommand: Command = defineCommand({
  name: "flags",
  summary: "Lists the NPCs whose plans flap, whose tasks keep failing, or that make no progress",
  readOnly: true,
  uses: { flags: Flags },
  run({ flags }, { world }) {
    const flagged = Array.from(world.entities()).flatMap((entity) =>
      flags.of(entity).map((report) => ({ id: world.serial[entity], label: world.label(entity), ...report })),
    );
    const listed = flagged.slice(0, MAX_LISTED);
    const more = flagged.length - listed.length;
    const text = table(listed.map(({ label, flag, message }) => [label, flag, message])) || "no one is flagged";
    return { text: more > 0 ? `${text}\n… and ${more} more` : text, data: { flagged: listed, more } };
  },
});

/** Runs the brains of every kind. Each kind is a feature of its own, listed after this one. */
export const brainsFeature: Feature = {
  name: "brains",
  stores: [Journal, Flags, Brains],
  systems: [
    // Through `Brains` it also writes what each `BrainKind` lists in its first lines, and what each operator `uses`.
    defineSystem({ name: "think", phase: "brains", writes: { brains: Brains }, update: ({ brains }) => brains.run() }),
    defineSystem({ name: "flags", phase: "rules", writes: { flags: Flags }, update: ({ flags }) => flags.run() }),
  ],
  commands: [flagsCommand],
  inspect(world, entity) {
    const brains = world.use(Brains);
    const chain = brains.chainOf(entity);
    // Of two brains of one kind, the outer one is shown.
    const stack = brains.stackOf(entity).reverse();
    const described = Object.fromEntries(stack.map((brain) => [brain.kind.savedAs, brain.kind.describe(brain)]));
    return chain.length > 0 ? { ...described, chain } : described;
  },
};
