import { field } from "@populace/content";
import { Juke, Juking } from "@populace/steering";
import { defineOperator } from "../define.js";
import { outlastsTask, shutdownState } from "../fields.js";

export const juke = defineOperator({
  name: "JukeOperator",
  summary: "Dodges until it is stopped: `Away` backs off while melee cools down, and `AdjacentTile` sidesteps.",
  fields: {
    jukeType: field.choice(["AdjacentTile", "Away"], { default: "AdjacentTile" }),
    shutdownState: shutdownState("PlanFinished"),
  },
  uses: { juking: Juking },
  runsInBackground: outlastsTask,
  start({ jukeType, juking }, { eid }) {
    juking.add(eid);
    juking.style[eid] = Juke[jukeType];
  },
  stop: ({ juking }, { eid }) => juking.remove(eid),
});
