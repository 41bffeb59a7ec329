import type { TestReport, WorldTest } from "@populace/toolkit";
import { counted } from "../output.js";
import { shellWord } from "../shell-word.js";

type Run = WorldTest["runs"][number];

const MAX_SEEDS_LISTED = 20;

const hasFailed = (run: Run): boolean => run.failures.length > 0;
const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`.trimEnd());

/** One line for the world, then the first failing run for each expectation that failed. */
export function describeWorld({ file, passed, runs }: WorldTest, flags: readonly string[]): string {
  const failed = runs.filter(hasFailed);
  if (passed) return `ok    ${file}${runs.length > 1 ? `  (${runs.length} seeds)` : ""}`;
  if (failed.length === 0) return `FAIL  ${file}  (it has errors)`;
  const placeOf = ({ failures: [{ at }] }: Run): string => `${at.file}:${at.line}`;
  const places = [...new Set(failed.map(placeOf))].map((place) => {
    const [first, ...others] = failed.filter((run) => placeOf(run) === place);
    const seeds = others.slice(0, MAX_SEEDS_LISTED).map(({ seed }) => seed);
    const rest = others.length > seeds.length ? ` and ${others.length - seeds.length} more` : "";
    const also = others.length > 0 ? `\nIt fails there too with seed ${seeds.join(", ")}${rest}` : "";
    return `\n${describeRun(file, first, flags)}${also}\n`;
  });
  return [`FAIL  ${file}${runs.length > 1 ? `  (${failed.length} of ${runs.length} seeds)` : ""}`, ...places].join(
    "\n",
  );
}

export function describeRun(file: string, { seed, tick, seconds, failures }: Run, flags: readonly string[]): string {
  const lines = failures.flatMap(({ at, wanted, actual, map, why }) => [
    `${at.file}:${at.line}:${at.column} failed at tick ${tick} (${Number(seconds.toFixed(2))} s), with seed ${seed}`,
    ...indented([`wanted: ${wanted}`, `actual: ${actual}`]),
    ...indented([
      `map, from (${map.origin.join(", ")})${map.z === undefined ? "" : `, at z = ${Number(map.z.toFixed(2))}`}:`,
      ...indented(map.rows),
    ]),
    ...indented(why === null ? [] : ["why:", ...indented(why.split("\n"))]),
  ]);
  const words = [file, "--seed", String(seed), ...flags];
  return [...lines, `Run it again with: populace test ${words.map(shellWord).join(" ")}`].join("\n");
}

export function describeTotals({ worlds, coverage }: TestReport, listMissed: boolean): string {
  const passed = worlds.filter((world) => world.passed).length;
  const missed = coverage.filter(({ hits }) => hits === 0);
  const has = (kind: string): boolean => coverage.some(({ label }) => label.startsWith(`${kind} `));
  let nouns: [string, string] = has("schedule") ? ["schedule", "branches and schedules"] : ["branch", "branches"];
  if (has("action")) nouns = ["action", `branches${has("schedule") ? ", schedules" : ""} and actions`];
  const covered = `${coverage.length - missed.length} of ${counted(coverage.length, ...nouns)} taken`;
  const offer = missed.length > 0 && !listMissed ? "; --coverage lists the rest" : "";
  return [
    `${counted(worlds.length, "test")}: ${passed} passed, ${worlds.length - passed} failed`,
    `coverage: ${coverage.length > 0 ? covered + offer : "these worlds reach no compound or schedule of yours"}`,
    ...indented(listMissed ? missed.map(({ at, label }) => `${at.file}:${at.line} ${label} was never taken`) : []),
  ].join("\n");
}

export function reportAsJson({ passed, diagnostics, worlds, coverage }: TestReport): unknown {
  const placed = <T extends { at: TestReport["coverage"][number]["at"] }>({ at, ...rest }: T): unknown => {
    return { file: at.file, line: at.line, column: at.column, ...rest };
  };
  return {
    passed,
    diagnostics: diagnostics.map(placed),
    worlds: worlds.map((world) => ({
      ...world,
      diagnostics: world.diagnostics.map(placed),
      runs: world.runs.map((run) => ({ ...run, failures: run.failures.map(placed) })),
    })),
    coverage: coverage.map(placed),
  };
}
