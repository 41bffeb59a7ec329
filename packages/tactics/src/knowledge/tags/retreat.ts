import type { Npc } from "@populace/behavior";
import { defineOperator, type Operator } from "@populace/behavior";
import { field } from "@populace/content";
import { atan2, cos, DEGREE, type Given, type Place, separationOf, sin } from "@populace/core";
import { Surfaces } from "@populace/navigation";
import { Beliefs } from "../beliefs.js";

/** From straight back. */
const ANGLES = [0, 20, -20, 45, -45, 75, -75].map((degrees) => degrees * DEGREE);
const STEP_METRES = 0.5;
const MIN_GAIN_METRES = 1.5;

const fields = {
  threatKey: field.key("coordinates", { default: "Threat" }),
  key: field.output("coordinates", { default: "Retreat" }),
  distance: field.number({ min: 2, max: 50, default: 4 }),
};
const uses = { beliefs: Beliefs, surfaces: Surfaces };

function retreatFrom(surfaces: Surfaces, here: Place, threat: Place, most: number, avoided: number): Place | undefined {
  const away = atan2(here.y - threat.y, here.x - threat.x);
  let best: Place | undefined;
  let furthest = separationOf(here, threat) + MIN_GAIN_METRES;
  for (const angle of ANGLES) {
    const at = (metres: number): Place => surfaces.step(here, cos(away + angle) * metres, sin(away + angle) * metres);
    let metres = 0;
    while (
      metres + STEP_METRES <= most &&
      surfaces.isBare(at(metres + 2 * STEP_METRES), avoided) &&
      surfaces.isBare(at(metres + STEP_METRES), avoided)
    )
      metres += STEP_METRES;
    if (separationOf(at(metres), threat) <= furthest) continue;
    best = at(metres);
    furthest = separationOf(best, threat);
  }
  return best;
}

/** Stores the place. If there is none, it gives the reason. */
function store(
  { threatKey, key, distance, beliefs, surfaces }: Given<typeof fields, typeof uses>,
  npc: Npc,
): string | undefined {
  const threat = beliefs.place(npc, threatKey);
  const place =
    threat && retreatFrom(surfaces, beliefs.here(npc), threat, distance, npc.agentProfiles.avoidedBy(npc.eid));
  npc.blackboard.set(key, place);
  if (!threat) return "noTarget";
  return place ? undefined : "cornered";
}

export const findRetreat: Operator = defineOperator({
  name: "FindRetreatOperator",
  summary:
    "Stores the place, at most `distance` off in a straight walk, that is furthest from the threat. Unless that gains 1.5 m it is invalid, or fails as `cornered`.",
  fields,
  uses,
  // The threat may have moved between the planning and the running.
  predictsOnly: true,
  plan(given, npc) {
    const objection = store(given, npc);
    return objection ? npc.refuse(objection) : true;
  },
  lasts: () => 0,
  update(given, npc) {
    const objection = store(given, npc);
    return objection ? npc.fail(objection) : "done";
  },
});
