import type { Feature } from "@populace/content";
import { Crouching } from "@populace/core";
import { crouch, standSystem } from "./crouching.js";
import { memoryOperators } from "./memories.js";
import { Pauses, pause } from "./pausing.js";
import { routeOperators } from "./routes.js";
import { Turning, turningOperators, turnSystem } from "./turning.js";

/** The small acts that a list of tasks is made of: turning, pausing, following a route, remembering. */
export const postureFeature: Feature = {
  name: "posture",
  stores: [Turning, Pauses, Crouching],
  tags: [...turningOperators, pause, crouch, ...routeOperators, ...memoryOperators],
  systems: [turnSystem, standSystem],
};
