import {
  Blackboards,
  defineConsideration,
  defineMeasure,
  defineOperator,
  definePrecondition,
  type Npc,
  Status,
  Verdict,
} from "@populace/behavior";
import { blackboardKey, outputKey, type Key as Slot, type TagDefinition } from "@populace/content";
import { Hosted } from "@populace/simulation";
import { z } from "zod";
import { type AnyDefinition, notAtOnce } from "./definitions.js";
import type { FieldData, Fields, ValuesOf } from "./fields.js";
import { type NamedKey, NpcFace } from "./npc-face.js";
import { OperatorRuns, unsavablePart } from "./operator-runs.js";
import type { Space } from "./space.js";
import { finite, UsageError } from "./usage-error.js";

const STATUSES: ReadonlyMap<unknown, Status> = new Map<unknown, Status>([
  ["running", Status.Running],
  ["done", Status.Done],
  ["failed", Status.Failed],
]);

type Of<Kind> = Extract<AnyDefinition, { defines: Kind }>;

export function schemaOf({
  type,
  default: fallback,
  summary,
  min = -Infinity,
  max = Infinity,
  choices = [],
  kind = "text",
}: FieldData): z.ZodType {
  let schema: z.ZodType = type === "boolean" ? z.boolean() : type === "choice" ? z.enum(choices) : z.string();
  if (type === "number")
    schema = [min > -Infinity && z.gte(min), max < Infinity && z.lte(max)].reduce(
      (number, bound) => (bound ? number.check(bound) : number),
      z.number(),
    );
  if (type === "key" || type === "output")
    schema = (type === "key" ? blackboardKey : outputKey)(kind, fallback as string | undefined);
  else if (fallback !== undefined) schema = schema.default(fallback);
  return summary ? schema.describe(summary) : schema;
}

/** Turns what was read from YAML into what the game's functions take. */
function readerOf(fields: Fields): (read: object, npc: Npc) => ValuesOf<Fields> {
  const known = new WeakMap<object, ValuesOf<Fields>>();
  return (read, { world }) => {
    const values =
      known.get(read) ??
      Object.freeze(
        Object.fromEntries(
          Object.entries(fields as Record<string, FieldData>).map(([name, { kind }]) => {
            const value = (read as Record<string, unknown>)[name];
            return [
              name,
              kind
                ? ({
                    name: world.use(Blackboards).keys.name(value as Slot),
                    slot: value as Slot,
                    kind,
                  } satisfies NamedKey)
                : value,
            ];
          }),
        ),
      );
    known.set(read, values);
    return values;
  };
}

export function atOnce<T>(result: T, part: string): T {
  const promise = result as Partial<Promise<unknown>> | undefined;
  if (typeof promise?.then !== "function") return result;
  // It has been reported once, and must not also end the process.
  promise.then(undefined, () => undefined);
  throw new UsageError(`it ${notAtOnce(part)}`);
}

function truth(result: unknown, part: string): boolean {
  if (typeof atOnce(result, part) === "boolean") return result as boolean;
  throw new UsageError(`${part} must return true or false, not ${String(result)}`);
}

function operatorOf(definition: Of<"operator">, common: Common, space: Space): TagDefinition {
  const { name } = definition;
  const valuesOf = readerOf(definition.fields ?? {});
  function act<T>(part: string, npc: Npc, work: (face: NpcFace) => T): T | undefined {
    const run = npc.world.use(OperatorRuns).of(npc.entity, name);
    const result = run && atOnce(work(new NpcFace(npc, space, run)), part);
    const path = unsavablePart(run?.state);
    if (path === undefined) return result;
    throw new UsageError(
      `state${path} cannot be saved: keep only finite numbers, text, true and false, lists and plain objects there`,
    );
  }
  return defineOperator({
    ...common,
    lasts: () => Infinity,
    plan:
      definition.plan &&
      ((read, npc) =>
        truth(definition.plan?.(valuesOf(read, npc), new NpcFace(npc, space, "plans")), "plan")
          ? Verdict.Valid
          : Verdict.Invalid),
    start(read, npc) {
      npc.world.use(OperatorRuns).begin(npc.entity, name, atOnce(definition.state?.(valuesOf(read, npc)), "state"));
      act("start", npc, (face) => definition.start?.(valuesOf(read, npc), face));
    },
    update(read, npc) {
      const result = definition.update
        ? act("update", npc, (face) => definition.update?.(valuesOf(read, npc), face))
        : "done";
      const status = STATUSES.get(result);
      if (status !== undefined) return status;
      throw new UsageError(`update must return "running", "done" or "failed", not ${String(result)}`);
    },
    stop(read, npc, reason) {
      const runs = npc.world.use(OperatorRuns);
      const run = runs.of(npc.entity, name);
      try {
        if (run) atOnce(definition.stop?.(valuesOf(read, npc), new NpcFace(npc, space, run), reason), "stop");
      } finally {
        if (run?.hasMoved) npc.steering.release(npc.entity);
        runs.end(npc.entity, run);
      }
    },
  });
}

interface Common {
  readonly name: string;
  readonly summary: string;
  readonly fields: Record<string, z.ZodType>;
}

export function tagOf(definition: Exclude<AnyDefinition, Of<"command">>, space: Space): TagDefinition {
  const { name, summary = "", fields = {} } = definition;
  const names = Object.keys(fields);
  const common = { name, summary, fields: Object.fromEntries(names.map((each) => [each, schemaOf(fields[each])])) };
  const valuesOf = readerOf(fields);
  const face = (npc: Npc): NpcFace => new NpcFace(npc, space, "looks");
  switch (definition.defines) {
    case "operator":
      return operatorOf(definition, common, space);
    case "condition":
      // It may go by the game's own state, of which `check` can conclude nothing.
      return definePrecondition({
        ...common,
        varies: true,
        test: (read, npc) => truth(definition.test(valuesOf(read, npc), face(npc)), "test"),
      });
    case "consideration":
      return defineConsideration({
        ...common,
        measure(read, npc, target) {
          const candidate = npc.world.use(Hosted).refOf(npc.world.serial[target]);
          return finite(
            atOnce(definition.score(valuesOf(read, npc), face(npc), candidate), "score"),
            `the score of ${name}`,
          );
        },
      });
    case "measure":
      return defineMeasure(`${name}(${names.join()})`, summary, (npc, ...keys) => {
        const read = Object.fromEntries(names.map((each, index) => [each, keys[index]]));
        return finite(atOnce(definition.measure(valuesOf(read, npc), face(npc)), "measure"), `the measure ${name}`);
      });
  }
}
