import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import {
  angle,
  blackboardKey,
  blackboardValues,
  type Diagnostic,
  Diagnostics,
  defineComponent,
  type Feature,
  flags,
  loadContent,
  located,
  memoryFiles,
  type PrototypeKind,
  readWorldFile,
  reference,
  type SourceFile,
  tagged,
  variants,
  weakReference,
} from "./index.js";

export const CORPUS = fileURLToPath(new URL("../../../../shared/corpus", import.meta.url));
export const NO_CORPUS = !existsSync(CORPUS);

const preconditions = z.array(tagged("precondition")).default([]);
const task = variants<unknown>({
  noun: "task",
  tags: {
    HTNPrimitiveTask: located({ operator: tagged("operator"), preconditions }),
    HTNCompoundTask: located({ task: reference("htnCompound") }).transform(({ task }) => ({ link: task })),
  },
  mapping: located({ id: reference("htnCompound", "htnPrimitive") }).transform(({ id }) => ({ link: id })),
});

export const compound: PrototypeKind = {
  type: "htnCompound",
  noun: "compound",
  schema: z.object({ branches: z.array(z.object({ preconditions, tasks: z.array(task) })) }),
};
export const primitive: PrototypeKind = {
  type: "htnPrimitive",
  noun: "primitive",
  schema: z.object({ operator: tagged("operator", { legacy: true }), preconditions }),
};
export const faction: PrototypeKind = {
  type: "npcFaction",
  aliases: ["faction"],
  noun: "faction",
  schema: z.object({ hostile: z.array(weakReference("npcFaction")).default([]) }),
};

const add = (): void => undefined;
const rootTask = variants({
  noun: "root task",
  mapping: z.object({ task: reference("htnCompound") }).transform(({ task }) => task),
  scalar: reference("htnCompound"),
});

/** A small game's schemas, which between them use every field builder. */
export const game: Feature = {
  name: "game",
  keys: [
    ["Owner", "entity"],
    ["IdleRange", "number"],
  ],
  kinds: [compound, primitive, faction],
  tags: [
    {
      family: "operator",
      name: "WaitOperator",
      summary: "",
      fields: { key: blackboardKey("number").describe("Time") },
    },
    {
      family: "operator",
      name: "MoveToOperator",
      summary: "",
      fields: {
        targetKey: blackboardKey("coordinates", "TargetCoordinates"),
        pathfindInPlanning: z.boolean().default(true),
        shutdownState: flags(["TaskFinished", "PlanFinished"], ["TaskFinished"]),
        tolerance: angle(1),
      },
      legacyFields: { targetKey: blackboardKey("coordinates", "MovementTarget") },
    },
    { family: "precondition", name: "KeyExistsPrecondition", summary: "", fields: { key: blackboardKey("any") } },
    { family: "precondition", name: "ActiveHandFreePrecondition", summary: "", fields: {} },
  ],
  components: [
    defineComponent({ name: "Transform", summary: "", fields: {}, add }),
    defineComponent({
      name: "Body",
      aliases: ["Physics"],
      summary: "",
      implies: ["Transform"],
      fields: { radius: z.number().gt(0).max(4).default(0.35), speed: z.number().default(4.5) },
      add,
    }),
    defineComponent({
      name: "HTN",
      summary: "",
      brain: true,
      implies: ["Body"],
      fields: { rootTask, blackboard: blackboardValues() },
      add,
    }),
  ],
};

type Texts = SourceFile["bytes"] | Record<string, SourceFile["bytes"]>;

function sources(texts: Texts, path: string): SourceFile[] {
  if (typeof texts === "string" || texts instanceof Uint8Array) return [{ path, bytes: texts }];
  return Object.entries(texts).map(([name, bytes]) => ({ path: name, bytes }));
}

/** One line a diagnostic: its place, severity and message, then its count and hint. */
export function brief({ at, severity, message, hint, count }: Diagnostic): string {
  return `${at.line}:${at.column} ${severity}: ${message}${count ? ` x${count}` : ""}${hint ? ` | ${hint}` : ""}`;
}

export function load(user: Texts, builtIn: Texts = {}, features = [game]) {
  const diagnostics = new Diagnostics();
  const input = { features, builtIn: sources(builtIn, "built-in.yml"), user: sources(user, "user.yml") };
  return { content: loadContent(input, diagnostics), diagnostics, said: diagnostics.list().map(brief) };
}

/** Reads `yaml`, which starts at 1:29, as the one field of a prototype. */
export function field(schema: z.ZodType, yaml: string) {
  const kind = { type: "box", noun: "box", schema: z.object({ value: schema }) };
  const { content, said } = load(`- {type: box, id: b, value: ${yaml} }`, {}, [game, { name: "box", kinds: [kind] }]);
  return { value: content.get(kind, "b")?.value, keys: content.keys, said };
}

/** A world whose grids name no map file. */
export function world(text: SourceFile["bytes"]) {
  const diagnostics = new Diagnostics();
  const definition = readWorldFile(
    { path: "worlds/w.yml", bytes: text },
    memoryFiles({}),
    diagnostics,
    () => undefined,
    () => undefined,
  );
  return { definition, diagnostics, said: diagnostics.list().map(brief) };
}
