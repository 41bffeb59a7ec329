import { type Formula, type Npc, numberText, partsOf, type Value } from "@populace/behavior";
import { serialOf, type World } from "@populace/core";
import { LEVELS, type Use } from "../prototypes/action-table.js";

/** The parts of one action's estimated profit. Those from `gain` on are in coins. */
export interface Terms {
  readonly seconds: number;
  readonly chance: number;
  readonly experience: number;
  readonly gain: number;
  readonly bonus: number;
  readonly time: number;
  readonly harm: number;
  readonly spent: number;
  readonly profit: number;
}

/** How one candidate was judged against one target. Plain JSON, made only when someone asks. */
export class Judgement {
  readonly action: string;
  readonly file: string;
  readonly line: number;
  activation = 0;
  level: (typeof LEVELS)[number] = "exact";
  /** Tile searches and sight tests for its own conditions and terms. */
  queries = 0;
  /** Why it is not viable, or null. */
  objection: string | null = null;
  terms: Terms | null = null;
  /** With its resolvers. */
  total: number | null = null;
  chosen = false;
  /** What the measures and keys in its formulas came to. */
  readonly values: Record<string, string> = {};
  readonly resolvers: { readonly condition: string; readonly tried: Judgement[] }[] = [];

  constructor(
    { action }: Use,
    readonly target: string | null,
  ) {
    this.action = action.id;
    this.file = action.at.file;
    this.line = action.at.line;
  }

  note(formula: Formula, npc: Npc): void {
    Object.assign(this.values, partsOf(formula, npc));
  }

  at(activation: number, level: number): void {
    this.activation = activation;
    this.level = LEVELS[level];
  }
}

export function targetText(world: World, target: Value | undefined): string | null {
  if (typeof target !== "object") return target === undefined ? null : String(target);
  if (!("entity" in target)) return "x" in target ? `(${numberText(target.x)}, ${numberText(target.y)})` : null;
  const entity = world.resolve(target.entity);
  return entity ? world.label(entity) : `#${serialOf(target.entity)}`;
}

export function judgementLines(judgements: readonly Judgement[], indent: string): string[] {
  return judgements.flatMap((judgement) => {
    const { action, target, objection, terms, total, chosen, values, resolvers, activation, level } = judgement;
    const name = `${indent}${chosen ? ">" : objection ? "✗" : "·"} ${action}${target ? ` on ${target}` : ""}`;
    const verdict = objection ?? `${numberText(total ?? 0)}, due in ${numberText(activation)} s, ${level}`;
    const known = Object.entries(values).map(([part, value]) => `${part} = ${value}`);
    return [
      `${name}: ${verdict}  ${judgement.file}:${judgement.line}`,
      ...(terms ? [`${indent}    ${termsText(terms)}`] : []),
      ...(known.length > 0 ? [`${indent}    with ${known.join(", ")}`] : []),
      ...resolvers.flatMap(({ condition, tried }) => [
        `${indent}    for ${condition}:`,
        ...judgementLines(tried, `${indent}      `),
      ]),
    ];
  });
}

function termsText(terms: Terms): string {
  const say = (name: keyof Terms): string => `${name} ${numberText(terms[name])}`;
  const odds = terms.experience < 1 ? `${say("chance")} × ${say("experience")}` : say("chance");
  const costs = `${say("time")} (${numberText(terms.seconds)} s) − ${say("harm")} − ${say("spent")}`;
  return `${odds} × (${say("gain")} + ${say("bonus")}) − ${costs} = ${numberText(terms.profit)}`;
}
