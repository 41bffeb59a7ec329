import { defineOperator } from "@populace/behavior";
import { type Feature, field } from "@populace/content";
import { defineSystem } from "@populace/core";
import { Exits, entranceOf, Newcomers } from "./exits.js";
import { MigrationCodecs } from "./migrants.js";

/** Well inside the reach of a portal. */
const RANGE_METRES = 0.25;

const pickPortal = defineOperator({
  name: "PickPortalOperator",
  summary:
    "Picks a docked portal to another world at random, and stores where it is and how near to go, for a `MoveToOperator` with the same keys.",
  fields: {
    world: field.text({ optional: true, summary: "Only a portal to this world will do." }),
    targetKey: field.output("coordinates", { default: "TargetCoordinates" }),
    rangeKey: field.output("number", { default: "PortalRange" }),
  },
  uses: { exitsStore: Exits },
  plan({ world, targetKey, rangeKey, exitsStore }, npc) {
    const exits = exitsStore.all.filter((exit) => exit.docked && (world ?? exit.world) === exit.world);
    if (exits.length === 0) {
      npc.dryRun?.remark(`no docked portal leads to ${world ?? "another world"}`);
      return false;
    }
    npc.blackboard.set(targetKey, entranceOf(exits[Math.floor(npc.random() * exits.length)]));
    npc.blackboard.set(rangeKey, RANGE_METRES);
    return true;
  },
});

export const migrationFeature: Feature = {
  name: "migration",
  stores: [Newcomers, Exits, MigrationCodecs],
  tags: [pickPortal],
  systems: [
    defineSystem({ name: "exits", phase: "rules", writes: { exits: Exits }, update: ({ exits }) => exits.run() }),
  ],
};
