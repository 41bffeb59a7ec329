import type { Feature } from "@populace/content";
import { defineSystem } from "@populace/core";
import { geometryCommand } from "../mesh-summary.js";
import { Script } from "../script.js";
import { entityCommands } from "./entity-commands.js";
import { Glyphs, glyphComponent } from "./glyphs.js";
import { legend } from "./legend.js";
import { mapCommands } from "./map-commands.js";
import { Origins } from "./origins.js";
import { Respawning, RespawnQueue, respawnComponent } from "./respawning.js";
import { spawnOperator } from "./spawn-operator.js";
import { Spawner } from "./spawner.js";
import { StaticEntities } from "./static-entities.js";
import { Tiles } from "./tiles.js";
import { tuningCommands } from "./tuning-commands.js";

export const populationFeature: Feature = {
  name: "population",
  stores: [Spawner, Tiles, Script, Glyphs, Respawning, RespawnQueue, Origins, StaticEntities],
  tags: [spawnOperator],
  components: [glyphComponent, respawnComponent],
  systems: [
    defineSystem({
      name: "respawn",
      phase: "rules",
      writes: { respawning: Respawning },
      update: ({ respawning }) => respawning.run(),
    }),
  ],
  commands: [...entityCommands, ...tuningCommands, ...mapCommands, legend, geometryCommand],
};
