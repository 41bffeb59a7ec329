import type { PointTuple } from "@populace/core";
import { z } from "zod";
import { Diagnostics } from "../diagnostics/diagnostics.js";
import { type Location, locate, startOfFile } from "../diagnostics/locations.js";
import { nearMiss } from "../diagnostics/near-miss.js";
import { alternatives, choiceHint, quote } from "../diagnostics/wording.js";
import { plainText, type SourceFile } from "../files/source-text.js";
import type { LocatedName } from "../schema/fields.js";
import type { Reading } from "../schema/reading.js";
import { isEmpty, type MappingNode, type YamlNode } from "../yaml/node.js";
import { startsWithList } from "../yaml/sections.js";
import { readYaml } from "../yaml/yaml-file.js";
import { AMOUNT, type FieldTest, readFieldTests, readWanted, VALUE, type Wanted } from "./world-expect-values.js";
import { coordinate, entries, name, point, readSection, rectangle, type Section } from "./world-section.js";

export interface Scenario {
  readonly at: Location;
  /** They run in parallel. Each is a sequence of steps: the entry itself, and those under its `then`. */
  readonly expectations: readonly (readonly Expectation[])[];
}

export interface Expectation {
  readonly at: Location;
  readonly mode: (typeof MODES)[number];
  /** The time window opens `after` seconds from the step's start, and lasts `seconds`. */
  readonly after: number;
  readonly seconds: number;
  /** At most one of these two is set. With neither, the step is about events that happen to anyone. */
  readonly entity?: LocatedName;
  readonly proto?: LocatedName;
  /** How many events there are or, without `event`, how many of the entities pass the tests. */
  readonly count: Wanted | "all";
  readonly event?: { readonly type: string; readonly at: Location; readonly fields: readonly FieldTest[] };
  /** A kind of bad behaviour. The step is then about the `FAULT_EVENT` that a test raises when it sees that. */
  readonly fault?: LocatedName;
  /** An entity passes when it passes them all. */
  readonly tests: readonly EntityTest[];
}

export type EntityTest =
  | ({ readonly kind: "health" | "life" | "task" | "key" | "inspect" } & FieldTest)
  | {
      readonly kind: "near";
      readonly to: string | PointTuple;
      readonly wanted: Wanted;
      readonly at: Location;
    }
  | {
      readonly kind: "in";
      readonly area: readonly [number, number, number, number];
      readonly z?: number;
      readonly at: Location;
    };

export const FAULT_EVENT = "fault";

const MODES = ["within", "always", "never"] as const;
const MAX_SECONDS = 86_400;
const NEAR_METRES = 1;

const seconds = z.number().min(0).max(MAX_SECONDS).optional();
const values = z.record(z.string(), VALUE).optional();

const STEP = {
  within: seconds.describe("It must hold at some tick within this many seconds."),
  always: seconds.describe("It must hold at every tick for this many seconds."),
  never: seconds.describe("It must hold at no tick for this many seconds."),
  after: seconds.describe("Seconds to let pass before the span opens."),
  entity: name.optional().describe("The name of the entity to test."),
  proto: name.optional().describe("Tests the entities of this prototype; `count` says how many must pass."),
  count: z
    .union([z.enum(["any", "all"]), AMOUNT])
    .optional()
    .describe("How many entities of `proto` pass, or how many events there are."),
  exists: z.boolean().optional().describe("Whether `entity` is in the world."),
  near: z.union([point, name]).optional().describe("A point, or the name of another entity."),
  distance: AMOUNT.optional().describe(`From \`near\`, in metres. A number is the most; ${NEAR_METRES} by default.`),
  in: rectangle.optional().describe("An area: x, y, width and height."),
  z: coordinate.optional().describe("With `in`: it is on the floor that is nearest to this height, within 2 m."),
  health: AMOUNT.optional().describe("Its health."),
  life: z.enum(["alive", "critical", "dead"]).optional().describe("Its life state."),
  task: VALUE.optional().describe("What its brain is running, or null for nothing."),
  key: values.describe("Blackboard keys and their stored values; null for none."),
  inspect: values.describe("Fields of the `inspect` reply, by dotted path, and their values."),
  event: name.optional().describe("The type of an event that happens to the entity, or without one to anyone."),
  with: values.describe("Fields of the event, and their values."),
  fault: name.optional().describe("A kind of bad behaviour that `populace probe` reports, such as `noResponse`."),
};
const EXPECTATION = {
  ...STEP,
  // biome-ignore lint/suspicious/noThenProperty: the YAML's word, on a shape that is never awaited
  then: entries("a list of steps", STEP).optional().describe("Steps that follow, each from when the last was met."),
};

export const SCENARIO = {
  expect: entries("a list of expectations", EXPECTATION)
    .refine((list) => list.length > 0, "expected at least one expectation")
    .optional()
    .describe("What `populace test` requires of the run."),
};

type Step = Section<typeof STEP>;

const TESTS = ["near", "in", "health", "life", "task", "key", "inspect", "exists", "event", "fault"] as const;
const NEEDS = { distance: "near", z: "in", with: "event", exists: "entity" } as const;
const GUESSES: ReadonlyMap<string, string> = new Map([
  ["at", 'write "near: [x, y]"'],
  ["position", 'write "near: [x, y]" or "in: [x, y, width, height]"'],
  ["dead", 'write "life: dead"'],
  ["alive", 'write "life: alive"'],
  ["from", 'write "after: SECONDS"'],
  ["name", 'write "entity: NAME"'],
  ["blackboard", 'write "key: { Name: value }"'],
  ["then", 'list all the steps under the first "then"'],
]);

export function readScenario(world: Section<typeof SCENARIO>, reading: Reading): Scenario | undefined {
  const field = world.given("expect");
  if (field === undefined) return undefined;
  const expectations = (world.values.expect ?? []).flatMap((node) => {
    const first = readStrictly(EXPECTATION, node, reading);
    const later = (first?.values.then ?? []).map((step) => readStrictly(STEP, step, reading));
    const steps = [first, ...later].map((step) => step && readStep(step, reading.diagnostics));
    return steps.every((step) => step !== undefined) ? [steps] : [];
  });
  return { at: locate(field.key), expectations };
}

/**
 * The location of a file's `expect`, if it has one. A typo for that word counts, and so does a file that is too broken
 * to parse, because a test that is silently skipped looks like one that passed.
 */
export function findScenario(source: SourceFile): Location | undefined {
  const text = plainText(source.bytes);
  if (text === undefined) return saysExpect(source.bytes) ? startOfFile(source.path) : undefined;
  if (startsWithList(text)) return undefined;
  const { documents, diagnostics } = readYaml(source);
  const fields = documents.flatMap((top) => (top.kind === "mapping" ? [...top.fields] : []));
  const isWorld = fields.some(([field]) => field === "grids");
  const isTypo = (field: string): boolean => /^expect/i.test(field) || nearMiss(field, ["expect"]) !== undefined;
  const found = fields.find(([field]) => field === "expect" || (isWorld && isTypo(field)));
  if (found !== undefined) return locate(found[1].key);
  return diagnostics.hasErrors && saysExpect(text) ? startOfFile(source.path) : undefined;
}

/** Looks only at ASCII bytes, so that it works on a file in an encoding that we refuse. */
function saysExpect(bytes: SourceFile["bytes"]): boolean {
  const text =
    typeof bytes === "string" ? bytes : new TextDecoder().decode(bytes.filter((byte) => byte > 0 && byte < 0x80));
  return /^[^\S\n]*"?expect"?\s*:/m.test(text);
}

/** An unknown or empty field is an error here, since ignoring it would weaken the test. */
function readStrictly<S extends typeof STEP>(
  shape: S,
  node: YamlNode,
  reading: Reading,
): (Section<S> & { node: MappingNode }) | undefined {
  const found = new Diagnostics();
  const known = node.kind === "mapping" ? withKnownFields(Object.keys(shape), node, found) : node;
  const section = readSection(shape, known, { ...reading, diagnostics: found }, "an expectation");
  if (isEmpty(node)) found.error(node, "this expectation is empty");
  const faults = found.list();
  reading.diagnostics.report(faults);
  return section && faults.length === 0 && known.kind === "mapping" ? { ...section, node: known } : undefined;
}

function withKnownFields(names: readonly string[], node: MappingNode, diagnostics: Diagnostics): MappingNode {
  const eventHint = node.fields.has("event") ? 'an event\'s own fields go in "with: { … }"' : undefined;
  const fields = [...node.fields].filter(([field, { key, value }]) => {
    if (names.includes(field)) {
      const isNoTask = field === "task" && value.kind === "scalar" && value.text !== "";
      if (isEmpty(value) && !isNoTask) diagnostics.error(key, `${quote(field)} has no value`);
      return true;
    }
    const hint = GUESSES.get(field) ?? (nearMiss(field, names) ? undefined : eventHint) ?? choiceHint(field, names);
    diagnostics.error(key, `unknown field ${quote(field)} in an expectation`, hint);
    return false;
  });
  return { ...node, fields: new Map(fields) };
}

function readStep(step: Step & { node: MappingNode }, diagnostics: Diagnostics): Expectation | undefined {
  const { entity, proto, event, count = "any", exists = true, after = 0 } = step.values;
  const [mode, other] = MODES.filter((field) => step.given(field));
  const tests = readTests(step, step.node, diagnostics);
  const fault = other ? { message: `an expectation cannot have both "${mode}" and "${other}"` } : faultOf(step, tests);
  if (mode === undefined) {
    diagnostics.error(step.at, 'an expectation needs "within", "always" or "never"', "each takes a number of seconds");
  }
  if (fault) diagnostics.error(step.at, fault.message, fault.hint);
  if (mode === undefined || fault) return undefined;
  const counted = count === "any" ? { atLeast: 1 } : count === "all" ? count : readWanted(count);
  const fields = readFieldTests(step.values.with, step.given("with"), diagnostics);
  return {
    at: step.at,
    mode,
    after,
    seconds: step.values[mode] ?? 0,
    entity: entity === undefined ? undefined : { name: entity, at: step.place("entity") },
    proto: proto === undefined ? undefined : { name: proto, at: step.place("proto") },
    count: exists ? counted : { is: 0 },
    event: event === undefined ? undefined : { type: event, at: step.place("event"), fields },
    tests,
    ...readBehaviorFault(step),
  };
}

function readBehaviorFault(step: Step): Pick<Expectation, "fault" | "event"> | undefined {
  const { fault: name } = step.values;
  if (name === undefined) return undefined;
  const at = step.place("fault");
  return {
    fault: { name, at },
    event: { type: FAULT_EVENT, at, fields: [{ field: "kind", wanted: { is: name }, at }] },
  };
}

function readTests(step: Step, node: MappingNode, diagnostics: Diagnostics): EntityTest[] {
  const { near, distance = NEAR_METRES, in: area, z } = step.values;
  const tests: EntityTest[] = [];
  const wanted = typeof distance === "number" ? { atMost: distance } : distance;
  if (near !== undefined) tests.push({ kind: "near", to: near, wanted, at: step.place("near") });
  if (area !== undefined) tests.push({ kind: "in", area, z, at: step.place("in") });
  for (const kind of ["health", "life", "task"] as const) {
    if (!node.fields.has(kind)) continue;
    tests.push({ kind, field: kind, wanted: readWanted(step.values[kind] ?? null), at: step.place(kind) });
  }
  for (const kind of ["key", "inspect"] as const) {
    tests.push(...readFieldTests(step.values[kind], step.given(kind), diagnostics).map((test) => ({ kind, ...test })));
  }
  return tests;
}

/** The first conflict between fields that are each valid alone. */
function faultOf(step: Step, tests: readonly EntityTest[]): { message: string; hint?: string } | undefined {
  const { entity, proto, fault, event = fault, count, exists, always, within, never } = step.values;
  if (step.given("event") && step.given("fault"))
    return { message: 'an expectation cannot have both "event" and "fault"' };
  for (const [field, needed] of Object.entries(NEEDS)) {
    if (step.given(field as keyof typeof NEEDS) && !step.given(needed))
      return { message: `"${field}" needs "${needed}"` };
  }
  if (entity && proto) return { message: 'an expectation cannot have both "entity" and "proto"' };
  if (exists === false && (event || tests.length > 0))
    return { message: '"exists: false" leaves nothing else to test' };
  if (event) {
    if (always !== undefined)
      return { message: `${fault ? "a fault" : "an event"} cannot hold "always"`, hint: 'use "within" or "never"' };
    if (count === "all") return { message: 'the count of an event cannot be "all"', hint: "give a number" };
    return (within ?? never) === 0 ? { message: "no event can happen in 0 seconds" } : undefined;
  }
  const countsEntities = proto !== undefined && count !== undefined && count !== "all";
  if (tests.length === 0 && exists === undefined && !countsEntities) {
    return { message: "this expectation tests nothing", hint: `add ${alternatives(TESTS.map(quote))}` };
  }
  if (!entity && !proto)
    return { message: "this expectation does not say whom it tests", hint: 'add "entity" or "proto"' };
  if (entity && count !== undefined) return { message: '"count" needs "proto" or "event"' };
  if (proto && count === undefined) return { message: '"proto" needs "count"', hint: 'write "any", "all" or a number' };
  return undefined;
}
