// The functions that every operator, condition and the like is written with, built in or a game's own. What they return
// hands the definition its stores, limits what `npc` lets it do, and checks its result.

import { field, kindReadBy, tagged } from "@populace/content";
import {
  type Declared,
  define,
  type Entity,
  type EntityId,
  type Fields,
  type Given,
  type None,
  type Parts,
  refusePromise,
  refuseResult,
  type StoreClasses,
  UsageError,
  type ValuesOf,
} from "@populace/core";
import type { z } from "zod";
import type { Targets } from "./formulas/targets.js";
import { Callee, Scope } from "./running/callee.js";
import type { Npc } from "./running/npc.js";
import type { Status, StopReason, Verdict } from "./running/status.js";
import type {
  Consideration,
  Curve,
  Finder,
  Measure,
  Operator,
  Precondition,
  Query,
  Reviewable,
  Service,
} from "./vocabulary.js";

type Written<D, F extends Fields, U extends StoreClasses> = Omit<
  D,
  "family" | "name" | "summary" | "fields" | "hasState"
> &
  Declared<F, U>;
type AnyWritten = Written<Reviewable, Fields, StoreClasses>;

const held = field.boolean({
  default: false,
  summary: "Keep testing this while the task runs, and replan if it turns false.",
});
const curve = tagged<Curve>("curve");
const most = field.number({ whole: true, min: 1, max: 50, default: 5, summary: "The most targets that are judged." });
const NO_LIMIT = (): number => Infinity;

/** Checks a definition, and gives it what all families share. `own` lists every property, so that V8 gives a family's tags one shape. */
function defineTag<Own extends object>(
  family: string,
  given: AnyWritten,
  { required, functions = "", others = "" }: Parts,
  own: (callee: Callee) => Own,
): Reviewable & Own {
  const noun = family === "precondition" ? "condition" : family;
  const parts = {
    required,
    functions: `${functions} tagsWithin review`.trim(),
    others: `${others} needs detects standIn fixedResult legacyFields`.trim(),
  };
  return define(noun, given, parts, () => {
    const { name, summary: text = "", fields = {}, legacyFields, standIn, fixedResult, needs, detects } = given;
    const misplaced = Object.keys(fields).find((label) => "isEntity" in fields[label]);
    if (misplaced) throw new UsageError(`the ${noun} ${name} has a field ${misplaced} that only a command can have`);
    const listed = typeof needs === "object" ? needs.map((need) => `\`${[need].flat().join("` or `")}\``) : [];
    const summary = listed.length > 0 ? `${text} Needs ${listed.join(", and ")}.` : text;
    const { tagsWithin, review } = given;
    const shape = fields as z.ZodRawShape;
    return {
      family,
      name,
      summary,
      fields: shape,
      uses: given.uses,
      legacyFields,
      standIn,
      fixedResult,
      needs,
      detects,
      tagsWithin,
      review,
      ...own(new Callee(given)),
    };
  });
}

function finiteResult(result: unknown, part: string): number {
  return Number.isFinite(result) ? (result as number) : refuseResult(result, part, "a finite number");
}

export function defineOperator<F extends Fields = None, U extends StoreClasses = None, State = undefined>(
  given: Written<Operator<ValuesOf<F>, Given<F, U>, Npc<State>>, F, U> & {
    /** Makes the state of one run, of plain JSON. */
    state?(fields: Given<F, U>): State;
  },
): Operator {
  const functions = "state plan start update stop runsInBackground lasts isIndefinite needsEnemy alwaysPlans";
  return defineTag("operator", given, { functions, others: "predictsOnly provides" }, (callee) => {
    const { name, state, plan, start, update, stop, lasts } = given;
    const { predictsOnly, runsInBackground, isIndefinite, needsEnemy, alwaysPlans, provides } = given;
    function planned(fields: never, npc: Npc): Verdict {
      const result = npc.ask(Scope.Plans, callee, plan as CallableFunction, fields);
      return result === true || result === false || result === "waiting"
        ? result
        : refuseResult(result, "plan", "true or false");
    }
    function started(fields: never, npc: Npc): void {
      if (state) {
        const initial = npc.ask(Scope.Looks, callee, state, fields);
        refusePromise(initial, "state");
        npc.runs.begin(npc.eid, name, initial);
      }
      if (start) refusePromise(npc.act(callee, start, fields), "start");
      if (state) npc.runs.checkState(npc.eid, name);
    }
    function updated(fields: never, npc: Npc): Status {
      const result = npc.act(callee, update as CallableFunction, fields);
      if (state) npc.runs.checkState(npc.eid, name);
      if (result === "running" || result === "done" || result === "failed") return result;
      return refuseResult(result, "update", '"running", "done" or "failed"');
    }
    function stopped(fields: never, npc: Npc, reason: StopReason): void {
      // Its `state` threw, so it never started.
      if (state && !npc.runs.of(npc.eid, name)) return;
      refusePromise(npc.act(callee, stop as CallableFunction, fields, reason), "stop");
    }
    return {
      plan: plan && planned,
      start: (state ?? start) && started,
      update: update && updated,
      stop: stop && stopped,
      lasts: lasts ? (fields: never, npc: Npc) => npc.ask(Scope.Looks, callee, lasts, fields) as number : NO_LIMIT,
      hasState: state !== undefined,
      predictsOnly,
      runsInBackground,
      isIndefinite,
      needsEnemy,
      alwaysPlans,
      provides,
    };
  });
}

/** Written in YAML wherever a precondition is. */
export function defineCondition<F extends Fields = None, U extends StoreClasses = None>(
  given: Written<Precondition<ValuesOf<F>, Given<F, U>>, F, U>,
): Precondition {
  return defineTag("precondition", given, { required: "test", functions: "claim", others: "varies" }, (callee) => {
    const { fields, test, claim, varies } = given;
    return {
      fields: { ...fields, held },
      test(fields: never, npc: Npc): boolean {
        const result = npc.ask(Scope.Looks, callee, test, fields);
        return result === true || result === false ? result : refuseResult(result, "test", "true or false");
      },
      claim,
      varies,
    };
  });
}

/** `score` is given the game's id for the candidate, and `npc.candidate` is its bitECS id. */
export function defineConsideration<F extends Fields = None, U extends StoreClasses = None>(
  given: Written<Consideration<ValuesOf<F>, Given<F, U>, EntityId>, F, U>,
): Consideration {
  return defineTag("consideration", given, { required: "score", others: "abstains" }, (callee) => {
    const { fields, score, abstains } = given;
    // An id may be text that has to be built, which one that takes no third argument is spared.
    const takesId = score.length !== 2;
    return {
      fields: { curve, ...fields },
      score(fields: never, npc: Npc, candidate: Entity): number {
        npc.candidate = candidate;
        const id = takesId ? npc.hosted.idOf(candidate) : undefined;
        return finiteResult(npc.ask(Scope.Looks, callee, score, fields, id), "score");
      },
      abstains,
    };
  });
}

export function defineMeasure<F extends Fields = None, U extends StoreClasses = None>(
  given: Written<Measure<ValuesOf<F>, Given<F, U>>, F, U>,
): Measure {
  const summary = given?.work ? `${given.summary} Exact forms only.` : given?.summary;
  return defineTag("measure", { ...given, summary }, { required: "measure", others: "work" }, (callee) => {
    const { name, fields = {}, measure, work } = given;
    const keys = Object.values(fields as z.ZodRawShape);
    if (!/^[a-z]\w*$/.test(name) || keys.length > 2 || !keys.every(kindReadBy))
      throw new UsageError(
        `the measure ${name} needs a name with a small first letter, and at most two fields, each a field.key()`,
      );
    return {
      measure: (fields: never, npc: Npc) => finiteResult(npc.ask(Scope.Looks, callee, measure, fields), "measure"),
      work,
    };
  });
}

export function defineQuery<F extends Fields = None, U extends StoreClasses = None>(
  given: Written<Query<ValuesOf<F>, Given<F, U>>, F, U>,
): Query {
  return defineTag(
    "query",
    given,
    { required: "apply", others: "isFilter addsOnlyEnemies" },
    (callee, { apply } = given) => ({
      apply: (fields: never, npc: Npc, candidates: Entity[]) =>
        void npc.ask(Scope.Looks, callee, apply, fields, candidates),
      isFilter: given.isFilter,
      addsOnlyEnemies: given.addsOnlyEnemies,
    }),
  );
}

export function defineService<F extends Fields = None, U extends StoreClasses = None>(
  given: Written<Service<ValuesOf<F>, Given<F, U>>, F, U>,
): Service {
  return defineTag("service", given, { required: "run" }, (callee, { run } = given) => ({
    run: (fields: never, npc: Npc) => npc.ask(Scope.Plans, callee, run, fields) as number,
  }));
}

export function defineFinder<F extends Fields = None, U extends StoreClasses = None>(
  given: Written<Finder<ValuesOf<F>, Given<F, U>>, F, U>,
): Finder {
  return defineTag("finder", given, { required: "find" }, (callee, { find } = given) => ({
    fields: { ...given.fields, most },
    find: (fields: never, npc: Npc, targets: Targets) => void npc.ask(Scope.Looks, callee, find, fields, targets),
  }));
}

export function defineCurve<F extends z.ZodRawShape>(
  given: Omit<Curve<z.output<z.ZodObject<F>>>, "family" | "fields"> & { readonly fields: F },
): Curve {
  return { family: "curve", ...given };
}
