import {
  behaviorFeature,
  coverFeature,
  detailFeature,
  flagsFeature,
  knowledgeFeature,
  patrolFeature,
  postureFeature,
  sensesFeature,
} from "@populace/behavior";
import type { Feature } from "@populace/content";
import {
  Airborne,
  Attention,
  Bodies,
  Factions,
  Intents,
  type KernelFactory,
  Observers,
  Possessed,
  SpatialIndex,
  Transforms,
  Vitals,
} from "@populace/core";
import { gameplayFeatures, healthFeature } from "@populace/gameplay";
import { htnFeature } from "@populace/htn";
import { navigationFeature, navigationKernels } from "@populace/navigation";
import { schedulesFeature } from "@populace/schedules";
import { steeringFeature, steeringKernel } from "@populace/steering";
import { subgoalsFeature } from "@populace/subgoals";
import { entityCommands, spawnOperator } from "./entity-commands.js";
import { Glyphs, glyphComponent } from "./glyphs.js";
import { hostingFeature } from "./hosting/feature.js";
import { legend } from "./legend.js";
import { mapCommands } from "./map-commands.js";
import { migrationFeature } from "./migration/feature.js";
import { playersFeature } from "./players.js";
import { Respawning, respawnComponent } from "./respawning.js";
import { Script } from "./script.js";
import { Spawner } from "./spawner.js";
import { Tiles } from "./tiles.js";

const coreFeature: Feature = {
  name: "core",
  stores: [Transforms, Bodies, Vitals, Airborne, Factions, Intents, SpatialIndex, Attention, Observers, Possessed],
  systems: [{ name: "index", phase: "senses", run: (world) => world.use(SpatialIndex).rebuild() }],
};

const populationFeature: Feature = {
  name: "population",
  stores: [Spawner, Tiles, Script, Glyphs, Respawning],
  tags: [spawnOperator],
  components: [glyphComponent, respawnComponent],
  systems: [{ name: "respawn", phase: "rules", run: (world) => world.use(Respawning).run() }],
  commands: [...entityCommands, ...mapCommands, legend],
  setUp(world, content) {
    world.use(Spawner).content = content;
  },
};

/** Components are added in this order and removed in the reverse, so the brains come after all that they drive. */
export const builtInFeatures: readonly Feature[] = [
  coreFeature,
  healthFeature,
  navigationFeature,
  steeringFeature,
  behaviorFeature,
  detailFeature,
  sensesFeature,
  knowledgeFeature,
  coverFeature,
  postureFeature,
  patrolFeature,
  ...gameplayFeatures,
  hostingFeature,
  flagsFeature,
  htnFeature,
  schedulesFeature,
  subgoalsFeature,
  migrationFeature,
  populationFeature,
  playersFeature,
];

/** What a worker must be able to run. */
export const kernels: readonly KernelFactory[] = [...navigationKernels, steeringKernel];
