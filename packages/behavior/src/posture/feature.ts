import type { Feature } from "@populace/content";
import { Crouching } from "@populace/core";
import { crouch, standUpMovers } from "./crouching.js";
import { memoryOperators } from "./memories.js";
import { Pauses, pause } from "./pausing.js";
import { routeOperators } from "./routes.js";
import { Turning, turningOperators } from "./turning.js";

/** The small acts that a list of tasks is made of: turning, pausing, following a route, remembering. */
export const postureFeature: Feature = {
  name: "posture",
  stores: [Turning, Pauses, Crouching],
  tags: [...turningOperators, pause, crouch, ...routeOperators, ...memoryOperators],
  systems: [
    { name: "turn", phase: "movement", run: (world) => world.use(Turning).run() },
    { name: "stand", phase: "movement", run: standUpMovers },
  ],
};
