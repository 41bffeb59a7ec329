import type { BlackboardEntry, TagDefinition } from "@populace/content";
import { Component, type Entity } from "@populace/core";
import { defineCondition, defineConsideration, defineOperator, defineQuery, defineService } from "./define.js";
import { standInEvent } from "./events.js";
import type { Npc } from "./running/npc.js";
import { addHostiles, queries } from "./utility/queries.js";
import type { Query } from "./vocabulary.js";

export const OPERATOR_RESULTS = ["finished", "failed", "running", "invalid"] as const;
export const QUERY_RESULTS = ["same", "none", "hostiles", "nearby"] as const;

const SERVICE_SECONDS = 0.5;
/** So that a duration of whole ticks is not a tick longer for rounding. */
const SLACK_SECONDS = 1e-9;

/** What a stand-in does. A result that is left out lets the behaviour go on. */
export interface StandInAct<Result> {
  readonly id: string;
  readonly result?: Result;
  readonly duration?: number;
  readonly effects: readonly BlackboardEntry[];
  readonly components?: string[];
}

/** How long each running stand-in operator has left. None runs in the background, so an NPC has one at most. */
export class StandInClocks extends Component {
  readonly savedAs = "standInClocks";
  readonly secondsLeft: Float64Array = this.floats("secondsLeft");
}

function common(
  name: string,
  does: string,
): { name: string; summary: string; fields: Record<never, never>; standIn: true } {
  return { name, summary: `in place of the real one, it ${does}`, fields: {}, standIn: true };
}

export function standInOperator(act: StandInAct<(typeof OPERATOR_RESULTS)[number]>): TagDefinition {
  const { id, result = "finished", duration = 0, effects } = act;
  const when = duration > 0 ? `after ${duration} s` : "at once";
  const does = {
    finished: `finishes ${when}`,
    failed: `fails ${when}`,
    running: "runs until it is interrupted",
    invalid: "cannot be planned",
  };
  return defineOperator({
    ...common(id, does[result]),
    uses: { standInClocks: StandInClocks },
    fixedResult: result !== "invalid" && result !== "failed",
    lasts: () => duration,
    predictsOnly: true,
    plan(_, npc) {
      if (result === "invalid") return false;
      npc.blackboard.setAll(effects);
      return true;
    },
    start({ standInClocks }, npc) {
      const { world, eid } = npc;
      if (result === "running") npc.blackboard.setAll(effects);
      standInClocks.add(eid);
      standInClocks.secondsLeft[eid] = duration;
      world.events.emit(standInEvent, eid, { task: id, result, duration });
    },
    update({ standInClocks }, npc) {
      if (result === "running") return "running";
      const { secondsLeft } = standInClocks;
      secondsLeft[npc.eid] -= npc.dt;
      if (secondsLeft[npc.eid] > SLACK_SECONDS) return "running";
      if (result === "failed") return npc.fail("standIn");
      npc.blackboard.setAll(effects);
      return "done";
    },
    stop: ({ standInClocks }, { eid }) => standInClocks.remove(eid),
  });
}

export function standInPrecondition({ id, result = true }: StandInAct<boolean>): TagDefinition {
  return defineCondition({ ...common(id, `is always ${result}`), fixedResult: result, test: () => result });
}

export function standInConsideration({ id, result }: StandInAct<number>): TagDefinition {
  // No measure is safe under every curve: an inverted one would rule out all that a plain one lets through.
  const abstains = result === undefined;
  const does = abstains ? "is left out of the score" : `measures ${result} for every candidate`;
  return defineConsideration({ ...common(id, does), abstains, fixedResult: result, score: () => result ?? 1 });
}

export function standInQuery(act: StandInAct<(typeof QUERY_RESULTS)[number]>): TagDefinition {
  const { id, components = [], result = act.components ? "nearby" : "same" } = act;
  const byComponents = queries.find(({ name }) => name === "ComponentQuery") as Query<{ components: string[] }>;
  const ways: Record<typeof result, [string, (npc: Npc, candidates: Entity[]) => unknown]> = {
    same: ["leaves the candidates as they are", () => undefined],
    none: ["drops every candidate", (_, candidates) => candidates.splice(0)],
    hostiles: ["adds the enemies nearby", addHostiles],
    nearby: [
      `adds all nearby${components.length > 0 ? ` that have ${components.join(" and ")}` : ""}`,
      (npc, candidates) => byComponents.apply({ components }, npc, candidates),
    ],
  };
  const [does, apply] = ways[result];
  return defineQuery({
    ...common(id, does),
    isFilter: result === "same" || result === "none",
    fixedResult: result !== "none",
    apply: (_, npc, candidates) => void apply(npc, candidates),
  });
}

export function standInService({ id, duration = SERVICE_SECONDS, effects }: StandInAct<never>): TagDefinition {
  return defineService({
    ...common(id, effects.length > 0 ? `stores its effects every ${duration} s` : "does nothing"),
    run(_, npc) {
      npc.blackboard.setAll(effects);
      return duration;
    },
  });
}
