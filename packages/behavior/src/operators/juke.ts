import { Juke, Juking } from "@populace/steering";
import { z } from "zod";
import { outlastsTask, shutdownState } from "../fields.js";
import { defineOperator } from "../vocabulary.js";

export const juke = defineOperator({
  name: "JukeOperator",
  summary: "Dodges until it is stopped: `Away` backs off while melee cools down, and `AdjacentTile` sidesteps.",
  fields: {
    jukeType: z.enum(["AdjacentTile", "Away"]).default("AdjacentTile"),
    shutdownState: shutdownState("PlanFinished"),
  },
  runsInBackground: outlastsTask,
  start({ jukeType }, { world, entity }) {
    const juking = world.use(Juking);
    juking.add(entity);
    juking.style[entity] = Juke[jukeType];
  },
  stop: (_, { world, entity }) => world.use(Juking).remove(entity),
});
