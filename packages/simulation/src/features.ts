import { behaviorFeature, brainsFeature, detailFeature, postureFeature } from "@populace/behavior";
import type { Feature } from "@populace/content";
import {
  Airborne,
  Attention,
  Bodies,
  Crossings,
  defineSystem,
  Factions,
  Intents,
  type KernelFactory,
  Observers,
  Overlaps,
  Possessed,
  SightRules,
  SpatialIndex,
  Transforms,
  Vitals,
} from "@populace/core";
import { evasionFeature, gameplayFeatures, healthFeature } from "@populace/gameplay";
import { htnFeature } from "@populace/htn";
import { navigationFeature, navigationKernels } from "@populace/navigation";
import { sensesFeature } from "@populace/perception";
import { schedulesFeature } from "@populace/schedules";
import { steeringFeature, steeringKernel } from "@populace/steering";
import { subgoalsFeature } from "@populace/subgoals";
import { coverFeature, knowledgeFeature, squadsFeature } from "@populace/tactics";
import { builtInEvents } from "./built-in-events.js";
import { hostingFeature } from "./hosting/feature.js";
import { migrationFeature } from "./migration/feature.js";
import { populationFeature } from "./population/feature.js";
import { playersFeature } from "./population/players/players.js";

const coreFeature: Feature = {
  name: "core",
  events: Object.values(builtInEvents),
  stores: [
    Overlaps,
    Transforms,
    Bodies,
    Vitals,
    Airborne,
    Crossings,
    Factions,
    Intents,
    SpatialIndex,
    Attention,
    Observers,
    Possessed,
    SightRules,
  ],
  systems: [
    defineSystem({
      name: "index",
      phase: "senses",
      writes: { spatialIndex: SpatialIndex },
      update: ({ spatialIndex }) => spatialIndex.rebuild(),
    }),
  ],
};

/** Components are added in this order and removed in the reverse, so the brains come after all that they drive. */
export const builtInFeatures: readonly Feature[] = [
  coreFeature,
  healthFeature,
  navigationFeature,
  steeringFeature,
  behaviorFeature,
  detailFeature,
  squadsFeature,
  sensesFeature,
  knowledgeFeature,
  coverFeature,
  postureFeature,
  ...gameplayFeatures,
  hostingFeature,
  brainsFeature,
  htnFeature,
  schedulesFeature,
  subgoalsFeature,
  evasionFeature,
  migrationFeature,
  populationFeature,
  playersFeature,
];

/** The built-in features and then those given. One with the name of a built-in one takes its place. */
export function featuresWith(added: readonly Feature[] = []): readonly Feature[] {
  return [...new Map([...builtInFeatures, ...added].map((feature) => [feature.name, feature])).values()];
}

/** What a worker must be able to run. */
export const kernels: readonly KernelFactory[] = [...navigationKernels, steeringKernel];
