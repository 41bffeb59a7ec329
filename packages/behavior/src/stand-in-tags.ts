import type { BlackboardEntry, TagDefinition } from "@populace/content";
import { Component, type Entity } from "@populace/core";
import { Blackboards } from "./blackboards.js";
import type { Npc } from "./npc.js";
import { addHostiles, queries } from "./utility/queries.js";
import { fromLiteral } from "./value.js";
import {
  defineConsideration,
  defineOperator,
  definePrecondition,
  defineQuery,
  defineService,
  type Query,
  Status,
  Verdict,
} from "./vocabulary.js";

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

function store(effects: readonly BlackboardEntry[], { world, blackboard }: Npc): void {
  const { keys } = world.use(Blackboards);
  for (const { key, value } of effects) blackboard.set(key, fromLiteral(value, keys.kind(key)));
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
    fixedResult: result !== "invalid" && result !== "failed",
    lasts: () => duration,
    predictsOnly: true,
    plan(_, npc) {
      if (result === "invalid") return Verdict.Invalid;
      store(effects, npc);
      return Verdict.Valid;
    },
    start(_, npc) {
      const { world, entity } = npc;
      if (result === "running") store(effects, npc);
      const clocks = world.use(StandInClocks);
      clocks.add(entity);
      clocks.secondsLeft[entity] = duration;
      world.events.emit("standIn", entity, { task: id, result, duration });
    },
    update(_, npc) {
      if (result === "running") return Status.Running;
      const { secondsLeft } = npc.world.use(StandInClocks);
      secondsLeft[npc.entity] -= npc.dt;
      if (secondsLeft[npc.entity] > SLACK_SECONDS) return Status.Running;
      if (result === "failed") return npc.fail("standIn");
      store(effects, npc);
      return Status.Done;
    },
    stop: (_, { world, entity }) => world.use(StandInClocks).remove(entity),
  });
}

export function standInPrecondition({ id, result = true }: StandInAct<boolean>): TagDefinition {
  return definePrecondition({ ...common(id, `is always ${result}`), fixedResult: result, test: () => result });
}

export function standInConsideration({ id, result }: StandInAct<number>): TagDefinition {
  // No measure is safe under every curve: an inverted one would rule out all that a plain one lets through.
  const abstains = result === undefined;
  const does = abstains ? "is left out of the score" : `measures ${result} for every candidate`;
  return defineConsideration({ ...common(id, does), abstains, fixedResult: result, measure: () => result ?? 1 });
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
      store(effects, npc);
      return duration;
    },
  });
}
