import type { Controls, EntityState } from "./controls.js";
import type { FieldData, Fields, Key, ValuesOf } from "./fields.js";
import type { Point } from "./space.js";
import { only, UsageError } from "./usage-error.js";
import type { EntityId, Value } from "./values.js";

// A definition is plain data and the game's functions, so any copy of the package can take it in.

/** The NPC that a definition is being asked about. It is good only during the call. */
export interface Npc {
  readonly id: EntityId;
  /** Where it is or, in a plan, will be by then. */
  readonly position: Point;
  /** Seconds since the world began. */
  readonly time: number;
  get<T>(key: Key<T>): T | undefined;
  get(name: string): Value | undefined;
  entity(id: EntityId): EntityState | undefined;
  /** Adds a remark to what `why` says of this condition or task. */
  explain(text: string): void;
}

/** In `plan`, what is set is a prediction. */
export interface PlanningNpc extends Npc {
  set<T>(key: Key<T>, value: T | undefined): void;
  set(name: string, value: Value | undefined): void;
  /** From 0 up to 1, from its own seeded stream. */
  random(): number;
}

export interface ActingNpc<State> extends PlanningNpc {
  /** Seconds since the operator was last updated. */
  readonly dt: number;
  /** This run's own. It is saved, and shown by `why` and `inspect`. */
  readonly state: State;
  /** `moving`, `arrived` or why its last move failed. */
  readonly move: string;
  /** The move ends with the operator. It may be called in every update, as in a chase. */
  moveTo(point: Point, within?: number): void;
  /** For `update` to return. */
  fail(reason: string): "failed";
  emit(type: string, detail?: Readonly<Record<string, string | number | boolean | null>>): void;
}

export type Status = "running" | "done" | "failed";
export type StopReason = "finished" | "failed" | "betterPlan" | "interrupted";

interface Named<F> {
  readonly name: string;
  readonly summary?: string;
  readonly fields?: F;
}

export interface OperatorDefinition<F extends Fields, State> extends Named<F> {
  /** Makes the state of one run, of plain JSON. */
  state?(fields: ValuesOf<F>): State;
  /** False if it cannot be done. It must not touch the game. */
  plan?(fields: ValuesOf<F>, npc: PlanningNpc): boolean;
  start?(fields: ValuesOf<F>, npc: ActingNpc<State>): void;
  /** Without this, it is done as soon as it has started. */
  update?(fields: ValuesOf<F>, npc: ActingNpc<State>): Status;
  /** Called once for each `start`. */
  stop?(fields: ValuesOf<F>, npc: ActingNpc<State>, reason: StopReason): void;
}

export interface ConditionDefinition<F extends Fields> extends Named<F> {
  test(fields: ValuesOf<F>, npc: Npc): boolean;
}

export interface ConsiderationDefinition<F extends Fields> extends Named<F> {
  /** From 0 to 1. */
  score(fields: ValuesOf<F>, npc: Npc, candidate: EntityId): number;
}

export interface MeasureDefinition<F extends Fields> extends Named<F> {
  /** Its fields, at most two and all keys, are the arguments that a formula gives it. */
  measure(fields: ValuesOf<F>, npc: Npc): number;
}

export interface CommandDefinition<F extends Fields> extends Named<F> {
  /** It only looks, so it is not recorded, and any client that sees the whole world may run it. */
  readonly readOnly?: boolean;
  /** Its fields are its words, in order. Text that it returns is the reply, and what it throws the refusal. */
  run(fields: ValuesOf<F>, simulation: Controls): unknown;
}

export type AnyDefinition =
  | ({ readonly defines: "operator" } & OperatorDefinition<Fields, unknown>)
  | ({ readonly defines: "condition" } & ConditionDefinition<Fields>)
  | ({ readonly defines: "consideration" } & ConsiderationDefinition<Fields>)
  | ({ readonly defines: "measure" } & MeasureDefinition<Fields>)
  | ({ readonly defines: "command" } & CommandDefinition<Fields>);

/** What the `define` functions give. */
export interface Definition {
  readonly defines: "operator" | "condition" | "consideration" | "measure" | "command";
  readonly name: string;
}

const NEEDED = { operator: undefined, condition: "test", consideration: "score", measure: "measure", command: "run" };
const OPTIONAL = ["state", "plan", "start", "update", "stop"];
const KEY_KINDS = ["number", "boolean", "text", "entity", "coordinates"];
const FIELD_TYPES = {
  tag: ["number", "text", "boolean", "choice", "key", "output"],
  measure: ["key"],
  command: ["number", "text", "boolean", "choice", "entity"],
};

function define(defines: Definition["defines"], given: Named<Fields>): Definition {
  const { name, fields = {} } = given ?? {};
  const parts = given as unknown as Record<string, unknown>;
  const refuse = (message: string): never => {
    throw new UsageError(`the ${defines} ${name ?? "without a name"} ${message}`);
  };
  if (typeof name !== "string" || !/^[A-Za-z]\w*$/.test(name)) refuse("needs a name of letters and digits");
  if (defines === "measure" && (!/^[a-z]/.test(name) || Object.keys(fields).length > 2))
    refuse("needs a name with a small first letter, and at most two fields");
  const needed = NEEDED[defines];
  if (needed && typeof parts[needed] !== "function") refuse(`needs a function called ${needed}`);
  const functions = needed ? [needed] : OPTIONAL;
  const others = defines === "command" ? "name summary fields readOnly defines" : "name summary fields defines";
  only(given, `${functions.join(" ")} ${others}`, `the ${defines} ${name}`);
  for (const part of functions)
    if (parts[part] !== undefined && typeof parts[part] !== "function") refuse(`needs its ${part} to be a function`);
  for (const [part, value] of Object.entries(parts))
    if (typeof value === "function" && /Async|Generator/.test(value.constructor.name)) refuse(notAtOnce(part));
  const types = FIELD_TYPES[defines === "measure" || defines === "command" ? defines : "tag"];
  for (const [label, each] of Object.entries(fields))
    if (!types.includes((each as FieldData | undefined)?.type ?? ""))
      refuse(`has a field ${label} that is none of ${types.map((type) => `field.${type}()`).join(", ")}`);
  for (const [label, each] of Object.entries(fields as Record<string, FieldData>)) {
    const fault = faultIn(each);
    if (fault) refuse(`has a field ${label} ${fault}`);
  }
  return { ...given, defines };
}

function faultIn({
  type,
  kind,
  choices,
  default: given,
  min = -Infinity,
  max = Infinity,
}: FieldData): string | undefined {
  if ((type === "key" || type === "output") && !KEY_KINDS.includes(kind as string))
    return `whose kind is none of ${KEY_KINDS.join(", ")}`;
  if (type === "choice" && !(Array.isArray(choices) && choices.length > 0)) return "with no list of choices";
  const fits =
    type === "number"
      ? typeof given === "number" && given >= min && given <= max
      : type === "choice"
        ? choices?.includes(given as string)
        : typeof given === (type === "boolean" ? "boolean" : "string");
  return given === undefined || fits ? undefined : `that cannot hold its default, ${String(given)}`;
}

export function notAtOnce(part: string): string {
  return `has an async ${part}, but a tick cannot wait: begin slow work in an operator's start, and return "running" from its update until that is over`;
}

export function defineOperator<F extends Fields = Record<never, never>, State = undefined>(
  definition: OperatorDefinition<F, State>,
): Definition {
  return define("operator", definition);
}

/** Written in YAML wherever a precondition is. */
export function defineCondition<F extends Fields = Record<never, never>>(
  definition: ConditionDefinition<F>,
): Definition {
  return define("condition", definition);
}

export function defineConsideration<F extends Fields = Record<never, never>>(
  definition: ConsiderationDefinition<F>,
): Definition {
  return define("consideration", definition);
}

export function defineMeasure<F extends Fields = Record<never, never>>(definition: MeasureDefinition<F>): Definition {
  return define("measure", definition);
}

export function defineCommand<F extends Fields = Record<never, never>>(definition: CommandDefinition<F>): Definition {
  return define("command", definition);
}

export function isDefinition(value: unknown): value is AnyDefinition {
  return typeof value === "object" && value !== null && Object.hasOwn(NEEDED, (value as Definition).defines);
}
