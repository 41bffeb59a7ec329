import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { FAULT_KINDS } from "@populace/simulation";
import { type Finding, formatDiagnostic, type ProbeOptions, probeWorld } from "@populace/toolkit";
import { Command } from "commander";
import { wholeNumber } from "../../bench/harness/arguments.js";
import { figure, printTable, progress } from "../../bench/harness/report.js";
import { sum } from "../../bench/harness/statistics.js";
import { demand } from "../../bench/harness/wrong-answer.js";
import { builtInNpcs, writeLevel } from "./levels.js";

const DEMOS = ["station", "squad", "dungeon"].map((name) =>
  fileURLToPath(new URL(`../../../prototypes/demo/${name}.yml`, import.meta.url)),
);
const TRIAL_SECONDS = 15;

interface Options {
  readonly levels: number;
  readonly first: number;
  readonly sample: number;
  readonly demos: boolean;
  readonly fighter?: string[];
  readonly trick?: string[];
  readonly out?: string;
}

const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export const probeCommand: Command = new Command("probe")
  .description(
    "the demo worlds and generated levels, against every built-in fighter: `populace probe` must find nothing",
  )
  .option("--levels <n>", "how many levels to generate", wholeNumber(0, 100_000), 100)
  .option("--first <n>", "the seed of the first level", wholeNumber(0, 1e9), 1)
  .option("--sample <n>", "how many tricks to play against each fighter in each world", wholeNumber(1, 100), 3)
  .option("--no-demos", "leave out the demo worlds")
  .option("--fighter <id>", "only this built-in NPC (repeatable)", repeated)
  .option("--trick <name>", "only this trick (repeatable)", repeated)
  .option("--out <dir>", "the folder for the levels and the scenario files (default: a new temporary one)")
  .action(soak);

async function soak({ levels, first, sample, demos, fighter, trick: tricks, out: given }: Options): Promise<void> {
  const began = performance.now();
  const out = given ?? mkdtempSync(join(tmpdir(), "populace-probe-"));
  const npcs = fighter ?? (await builtInNpcs());
  const generated = Array.from({ length: levels }, (_, index) => writeLevel(join(out, "levels"), first + index));
  const runs: [world: string, options: Partial<ProbeOptions>][] = [
    // A demo's own NPCs meet every trick.
    ...(demos && !fighter ? DEMOS.map((world): (typeof runs)[number] => [world, {}]) : []),
    ...[...(demos ? DEMOS : []), ...generated].map((world): (typeof runs)[number] => [world, { npcs, sample }]),
  ];
  const findings: Finding[] = [];
  const errors: string[] = [];
  let trials = 0;
  // A fault that is found in many worlds gets one scenario file.
  const wantsScenario = ({ kind, proto, trick }: Finding): boolean =>
    !findings.some((known) => known.scenario && known.kind === kind && known.proto === proto && known.trick === trick);
  for (const [index, [world, options]] of runs.entries()) {
    progress(`${basename(world)}, ${index + 1} of ${runs.length}: ${findings.length} found so far`);
    const report = probeWorld(world, { seeds: 1, seconds: TRIAL_SECONDS, out, tricks, wantsScenario, ...options });
    findings.push(...report.findings);
    errors.push(
      ...report.diagnostics.filter(({ severity }) => severity === "error").map((each) => formatDiagnostic(each)),
    );
    trials += sum(Object.values(report.trials));
  }
  printFindings(findings);
  console.log(
    `\n${figure(trials)} trials in ${figure((performance.now() - began) / 1000, " s")}. The files are in ${out}`,
  );
  demand(errors.length === 0, errors.join("\n"));
  demand(findings.length === 0, `faults were found ${sum(findings.map(({ count }) => count))} times`);
}

function printFindings(findings: readonly Finding[]): void {
  if (findings.length === 0) return;
  const countOf = (test: (finding: Finding) => boolean): number => sum(findings.filter(test).map(({ count }) => count));
  const kinds = FAULT_KINDS.filter((kind) => findings.some((finding) => finding.kind === kind));
  const protos = [...new Set(findings.map(({ proto }) => proto))].sort();
  const rows = protos.map((proto) => [
    proto,
    ...kinds.map((kind) => String(countOf((each) => each.proto === proto && each.kind === kind) || "-")),
  ]);
  printTable("Trials with a fault", ["", ...kinds], rows);
  console.log("\nScenario files");
  const written = findings
    .filter(({ scenario }) => scenario)
    .sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind));
  for (const { kind, proto, trick, scenario, message } of written) {
    const count = countOf((each) => each.kind === kind && each.proto === proto && each.trick === trick);
    console.log(`  ${basename(scenario ?? "")} (${count}): ${message}`);
  }
}
