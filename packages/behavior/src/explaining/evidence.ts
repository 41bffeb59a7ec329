import type { Location } from "@populace/content";
import { table } from "@populace/core";

/** How a target query rated its candidates, best first. */
export interface ScoreTable {
  readonly query: string;
  readonly considerations: readonly string[];
  readonly rows: readonly ScoreRow[];
  /** Candidates that are left out of `rows`. */
  readonly more: number;
}

export interface ScoreRow {
  readonly entity: number;
  readonly label: string;
  /** The geometric mean of the outputs. */
  readonly score: number;
  /** By consideration: what it measured, and what its curve made of that. */
  readonly terms: readonly { readonly input: number; readonly output: number }[];
  readonly note: string | null;
}

/** What one condition or operator made of the world. Plain JSON. */
export interface Evidence {
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly ok: boolean;
  /** What its result rested on: the keys that it reads, its other fields, and what it measured. */
  readonly values: Readonly<Record<string, string>>;
  /** What an operator would store. */
  readonly effects: Readonly<Record<string, string>>;
  readonly notes: readonly string[];
  readonly scores: readonly ScoreTable[];
}

export function placeText({ file, line }: Pick<Location, "file" | "line">): string {
  return `${file}:${line}`;
}

export function numberText(value: number): string {
  return String(Number(Math.abs(value) >= 1 ? value.toFixed(2) : value.toPrecision(2)));
}

/** The lines that go under a heading which names the condition or operator. */
export function evidenceLines({ values, effects, notes, scores }: Evidence): string[] {
  const listed = (prefix: string, entries: Evidence["values"]): string[] => {
    const pairs = Object.entries(entries).map(([name, value]) => `${name} = ${value}`);
    return pairs.length > 0 ? [prefix + pairs.join(", ")] : [];
  };
  return [...listed("with ", values), ...notes, ...scores.flatMap(scoreLines), ...listed("sets ", effects)];
}

function scoreLines({ query, considerations, rows, more }: ScoreTable): string[] {
  if (rows.length === 0) return [`${query} found no candidates`];
  const cells = rows.map(({ label, score, terms, note }) => [
    label,
    numberText(score),
    ...terms.map(({ input, output }) => `${numberText(input)} → ${numberText(output)}`),
    note ?? "",
  ]);
  const lines = table([[query, "score", ...considerations], ...cells]).split("\n");
  return more > 0 ? [...lines, `… and ${more} more`] : lines;
}
