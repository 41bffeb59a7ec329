import { availableParallelism, cpus } from "node:os";

export type Row = readonly string[];

export function hardware(): string {
  const processor = cpus()[0]?.model.trim() ?? process.arch;
  return `${processor}, ${availableParallelism()} cores, ${process.platform}, Node ${process.versions.node}`;
}

/** One line on a terminal, each in place of the last. */
export function progress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

/** Three significant digits, or all those before the point. A dash stands for what was not measured. */
export function figure(value: number | undefined, unit = ""): string {
  if (value === undefined) return "-";
  const digits = Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return value.toLocaleString("en-US", digits) + unit;
}

export function printTable(title: string, head: Row, rows: readonly Row[]): void {
  const lines = [head, ...rows];
  const widths = head.map((_, column) => Math.max(...lines.map((line) => line[column]?.length ?? 0)));
  progress("");
  console.log(`\n${title}`);
  for (const line of lines) {
    const cells = line.map((cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[column])));
    console.log(`  ${cells.join("  ").trimEnd()}`);
  }
}

const COMPARISONS = {
  "at least": (value: number, bound: number): boolean => value >= bound,
  "at most": (value: number, bound: number): boolean => value <= bound,
  under: (value: number, bound: number): boolean => value < bound,
};

export function target(what: string, value: number, relation: keyof typeof COMPARISONS, bound: number, unit = ""): Row {
  const verdict = COMPARISONS[relation](value, bound) ? "met" : "missed";
  return [what, figure(value, unit), `${relation} ${figure(bound, unit)}`, verdict];
}

export function printTargets(targets: readonly Row[]): void {
  if (targets.length > 0) printTable("Targets", ["", "measured", "target", ""], targets);
}
