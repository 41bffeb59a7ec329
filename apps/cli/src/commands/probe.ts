import { type Finding, type ProbeOptions, type ProbeReport, printDiagnostics, probeWorld } from "@populace/toolkit";
import { counted, Exit, print, printJson, printNotice } from "../output.js";
import { Progress } from "../progress.js";
import { shellWord } from "../shell-word.js";

const SLOWEST_FAULT_SECONDS = 12;

interface Options extends ProbeOptions {
  readonly npc?: readonly string[];
  readonly trick?: readonly string[];
  readonly plugin?: readonly string[];
  readonly json?: boolean;
}

export default async function probe(file: string, options: Options): Promise<Exit> {
  const plugins = (options.plugin ?? []).flatMap((plugin) => ["--plugin", plugin]);
  const commandFor = (name: string, path: string): string =>
    ["populace", name, path, ...plugins].map(shellWord).join(" ");
  const progress = new Progress();
  let report: ProbeReport;
  try {
    report = probeWorld(file, {
      ...options,
      npcs: options.npc,
      tricks: options.trick,
      mustPlay: true,
      testCommand: (path) => commandFor("test", path),
      onProgress: (describe) => progress.update(describe),
    });
  } finally {
    progress.clear();
  }
  const { diagnostics, ...results } = report;
  const passed = report.findings.length === 0 && diagnostics.every(({ severity }) => severity !== "error");
  printDiagnostics(diagnostics);
  if (options.seconds < SLOWEST_FAULT_SECONDS)
    printNotice(`warning: some faults take ${SLOWEST_FAULT_SECONDS} s to show, and --seconds is less than that`);
  if (options.json) await printJson({ passed, ...results });
  else await print([...report.findings.map(describeFinding), ...describeTotals(report, commandFor)].join("\n"));
  return passed ? Exit.Done : Exit.WrongInput;
}

function describeFinding({ kind, proto, trick, count, message, scenario }: Finding): string {
  const file = scenario ?? "No file was written: its scenario test did not fail with this fault.";
  return `${proto}: ${kind}, with the trick ${trick}, in ${counted(count, "trial")}\n  ${message}\n  ${file}\n`;
}

function describeTotals(
  { npcs, seeds, trials, findings }: ProbeReport,
  commandFor: (name: string, path: string) => string,
): string[] {
  const total = Object.values(trials).reduce((sum, count) => sum + count, 0);
  const unplayed = Object.keys(trials).filter((trick) => trials[trick] === 0);
  const example = findings.find(({ scenario }) => scenario)?.scenario;
  const played = `${counted(total, "trial")} of ${counted(npcs.length, "prototype")} on ${counted(seeds.length, "seed")}`;
  return [
    `${counted(findings.length, "finding")} in ${played}`,
    ...(unplayed.length > 0 ? [`Not played, for lack of a place or an NPC that suits: ${unplayed.join(", ")}`] : []),
    ...(example
      ? [`To run one:   ${commandFor("test", example)}`, `To watch it:  ${commandFor("serve", example)} --paused`]
      : []),
  ];
}
