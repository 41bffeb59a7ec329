import { behaviorEvents } from "@populace/behavior";
import { coreEvents } from "@populace/core";
import { gameplayEvents } from "@populace/gameplay";
import { htnEvents } from "@populace/htn";
import { navigationEvents } from "@populace/navigation";
import { perceptionEvents } from "@populace/perception";
import { schedulesEvents } from "@populace/schedules";
import { steeringEvents } from "@populace/steering";
import { subgoalsEvents } from "@populace/subgoals";
import { tacticsEvents } from "@populace/tactics";
import * as simulationEvents from "./events.js";

/** Each package declares its events in its `events.ts`. */
export const builtInEvents = {
  ...coreEvents,
  ...navigationEvents,
  ...steeringEvents,
  ...behaviorEvents,
  ...perceptionEvents,
  ...tacticsEvents,
  ...htnEvents,
  ...schedulesEvents,
  ...subgoalsEvents,
  ...gameplayEvents,
  ...simulationEvents,
};
