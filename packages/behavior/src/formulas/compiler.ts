import {
  type Key,
  type KeyKind,
  type KeyUse,
  kindReadBy,
  type TextContext,
  TextError,
  withKind,
} from "@populace/content";
import { didYouMean } from "@populace/core";
import type { Measure } from "../vocabulary.js";
import { subjectOf } from "./forecast.js";
import { type Evaluate, FUNCTIONS } from "./functions.js";
import type { Node } from "./syntax.js";

const NO_KEY = -1 as Key;
const WRITTEN_FUNCTIONS = ["abs", "sqrt", "min", "max", "clamp", "if", "has"];

/** A measure or a key that a formula reads, as it was written. */
export interface Part {
  readonly text: string;
  readonly value: Evaluate;
}

export interface Measuring {
  readonly measure: Measure;
  /** The key of its first argument, or `NO_KEY`. */
  readonly first: Key;
  readonly fields: never;
}

/** How a measure's field is shown to authors: `placeKey` as `Place`. */
function parameterName(label: string): string {
  return label[0].toUpperCase() + label.slice(1).replace(/Key$/, "");
}

/** A key's name starts with a capital, and a measure's does not. */
export function isKey(node: Node): node is Node & { kind: "name" } {
  return node.kind === "name" && !/^\p{Ll}/u.test(node.name);
}

/** Turns one formula's syntax into closures, and notes what it reads. */
export class Compiler {
  readonly keys: KeyUse[] = [];
  readonly parts = new Map<string, Part>();
  readonly measures = new Set<Measure>();
  /** The first measure in it that searches tiles or tests sight. */
  exactMeasure: string | undefined;

  constructor(
    private readonly text: string,
    private readonly context: TextContext,
  ) {}

  number(node: Node): Evaluate {
    if (node.kind === "number") return () => node.value;
    if (node.kind === "text") refuse(node, "text is no number", 'compare a key with it, as in Seeking == "ammo"');
    if (node.kind === "name" && (node.name === "true" || node.name === "false")) {
      const truth = +(node.name === "true");
      return () => truth;
    }
    if (isKey(node)) return this.part(node, this.numberUnder(this.key(node, "any")));
    const args = node.kind === "call" ? node.args : [];
    if (node.name === "has") return this.part(node, this.presence(node, args));
    if ((node.name === "==" || node.name === "!=") && args.some(({ kind }) => kind === "text"))
      return this.part(node, this.textTest(node, args, node.name === "=="));
    const builtin = FUNCTIONS.get(node.name);
    if (!builtin) return this.part(node, this.reading(this.measuring(node)));
    const [least, most] = builtin.takes;
    if (args.length < least || args.length > most)
      refuse(node, `${node.name} takes ${least === most ? least : `${least} to ${most}`} values, not ${args.length}`);
    return builtin.build(...args.map((arg) => this.number(arg)));
  }

  key(node: Node, kind: KeyKind, role: KeyUse["role"] = "reads"): Key {
    if (!isKey(node)) refuse(node, "this must be a blackboard key", "a key's name starts with a capital, as in Target");
    const key = this.context.key(node.name, kind);
    this.keys.push({ field: "formula", key, kind, role });
    return key;
  }

  measuring(node: Node): Measuring {
    if (node.kind !== "name" && node.kind !== "call") refuse(node, "this must be a key or a measure");
    const measures = this.context.definitions("measure") as ReadonlyMap<string, Measure>;
    const measure = measures.get(node.name);
    if (!measure) {
      const hint = didYouMean(node.name, [...measures.keys(), ...WRITTEN_FUNCTIONS]);
      const span = { start: node.start, end: node.start + node.name.length };
      refuse(span, `no measure is called "${node.name}"`, hint ?? "a blackboard key's name starts with a capital");
    }
    const args = node.kind === "call" ? node.args : [];
    const { name } = measure;
    const shape = Object.entries(measure.fields);
    const parameters = shape.map(([label]) => parameterName(label));
    if (args.length !== parameters.length) {
      const usage = parameters.length > 0 ? `${name}(${parameters.join(", ")})` : name;
      refuse(node, `${name} takes ${["no key", "one key", "two keys"][parameters.length]}`, `write ${usage}`);
    }
    const keys = args.map((arg) => this.key(arg, "any"));
    const fields = shape.map(([label, schema], at) => [label, withKind(keys[at], kindReadBy(schema) ?? "any")]);
    return { measure, first: keys[0] ?? NO_KEY, fields: Object.fromEntries(fields) as never };
  }

  private reading({ measure, first, fields }: Measuring): Evaluate {
    const { work = 0 } = measure;
    this.measures.add(measure);
    if (work > 0) this.exactMeasure ??= measure.name;
    return (npc) => {
      const { forecast } = npc;
      if (forecast.length > 0) {
        const expected = forecast.expected(measure, first < 0 ? 0 : subjectOf(npc.blackboard.target(first)));
        if (expected !== undefined) return expected;
      }
      if (work > 0) {
        forecast.work += work;
        forecast.exactQueries++;
      }
      return measure.measure(fields, npc);
    };
  }

  private numberUnder(key: Key): Evaluate {
    return ({ blackboard }) => {
      const value = blackboard.get(key);
      return typeof value === "number" ? value : +(value === true);
    };
  }

  private presence(node: Node, args: readonly Node[]): Evaluate {
    if (args.length !== 1) refuse(node, "has takes one key", "write has(Target)");
    const key = this.key(args[0], "any");
    return ({ blackboard }) => +blackboard.has(key);
  }

  private textTest(node: Node, args: readonly Node[], wanted: boolean): Evaluate {
    const [subject, text] = args[0].kind === "text" ? args.toReversed() : args;
    if (text.kind !== "text" || !isKey(subject)) refuse(node, "only a key can be compared with text");
    const key = this.key(subject, "any");
    return ({ blackboard }) => +((blackboard.get(key) === text.value) === wanted);
  }

  private part({ start, end }: Node, value: Evaluate): Evaluate {
    const text = this.text.slice(start, end);
    this.parts.set(text, { text, value });
    return value;
  }
}

function refuse({ start, end }: { start: number; end: number }, message: string, hint?: string): never {
  throw new TextError(message, start, end, hint);
}
