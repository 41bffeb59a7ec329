import type { Feature } from "@populace/content";
import { Crouching, defineSystem } from "@populace/core";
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
    defineSystem({
      name: "turn",
      phase: "movement",
      writes: { turning: Turning },
      update: ({ turning }) => turning.run(),
    }),
    defineSystem({ name: "stand", phase: "movement", update: (_, world) => standUpMovers(world) }),
  ],
};
